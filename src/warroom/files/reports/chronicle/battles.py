"""The story of each battle and siege of a war."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile

from warroom.analysis.deadlines import Deadline
from warroom.campaign.book.battles import GiveResult
from warroom.campaign.book.state import Fought
from warroom.campaign.tactics.policies import fielded, fought_by_bots
from warroom.engine.seats import Seat
from warroom.files.reports.blocks import Block, Heading, Map, Paragraph, Passage, Table, aside
from warroom.files.reports.chapters import in_brief
from warroom.files.reports.chronicle.history import WarHistory
from warroom.files.reports.happenings import Happening
from warroom.files.reports.seat_history import SeatHistory
from warroom.play.battle import Battle

Played = Callable[[int], Battle | None]
"""Finds a battle that was played for this war, by its number in the library."""

SECONDS = 30
"""After this long, the remaining battles are told by their results alone."""
MOST_SIEGE_LINES = 16
_AFTERMATH = ("losses", "character", "destroyed", "retreat", "walls")
_TOLL = {"dead": "Dead", "wounded": "Wounded", "fled": "Scattered", "deserted": "Deserted"}
_TOLL |= {"captured": "Captured", "left": "Gone"}


def stories(history: WarHistory, played: Played) -> Iterator[Block]:
    found, deadline = history.happenings, Deadline(SECONDS)
    ends = [at for at, each in enumerate(found) if each.event.kind == "battle"]
    for at, fought in zip(ends, history.known.state.fought, strict=False):
        what, where = "siege" if fought.siege else "battle", history.setting.where(fought.at)
        yield Heading(f"The {what} of {where}, day {fought.day}", 3, fought.winner)
        if fought.siege:
            yield from _siege(history, found[:at], where)
        elif history.seat not in (Seat.GM, *map(Seat.of, fought.factions)):
            yield aside("Allies led this battle, and sent word of it.")
        elif not fought.rules:
            yield aside("It was fought elsewhere.")
        elif not deadline.passed() and (battle := _battle(history, fought, found[at], played)):
            yield from _fighting(history, fought, battle)
        else:
            yield aside(f"It was fought under {fought.rules}. Only its result is at hand.")
        after = [*takewhile(lambda each: each.event.kind in _AFTERMATH, found[at + 1 :])]
        fates = (history.passage(each) for each in after if each.event.kind != "losses")
        yield Paragraph((history.passage(found[at], strong=True), *fates))
        yield from _toll(history, [each for each in after if each.event.kind == "losses"])


def _battle(history: WarHistory, fought: Fought, end: Happening, played: Played) -> Battle | None:
    """The bots' battle is fought again from its seed. None if it does not end as the war has it,
    which a GM's correction, an undo in that battle or newer rules may cause."""
    battle = played(fought.battle) if fought.battle else None
    if fought.seed and not fought.battle:
        before = history.rules.war(history.battle.position(Seat.GM, end.moment - 1).state)
        for met in before.state.encounters:
            if (met.at, met.factions) == (fought.at, fought.factions):
                battle = fought_by_bots(fielded(GiveResult(before, met)), fought.seed)
    if battle is None or (outcome := battle.position().outcome) is None:
        return None
    winner = None if outcome.winner is None else fought.factions[outcome.winner]
    return battle if winner == fought.winner else None


def _fighting(history: WarHistory, fought: Fought, battle: Battle) -> Iterator[Block]:
    """A faction is told what its side would be shown at the table."""
    side = history.seat.side
    seat = Seat.GM if side is None else Seat.of(fought.factions.index(side))
    seen = SeatHistory(battle, seat)
    musters = [(name, seen.regiments(each)) for each, name in enumerate(seen.sides)]
    forces = [f"{name} brought {m.account.began:,.0f}." for name, m in musters if m and m.account]
    yield Paragraph(tuple(map(Passage, (*forces, f"Fought under {fought.rules}."))), aside=True)
    yield from in_brief(seen)
    if board := battle.board:
        last, liveries = seen.picture(seen.now), battle.rules.scenario.liveries
        yield Map(board, last, "The field at the end", liveries=liveries)


def _siege(history: WarHistory, before: Sequence[Happening], where: str) -> Iterator[Block]:
    """Its first day, and the last of those on which there was more than a line to tell."""
    lines: list[Happening] = []
    for each in reversed(before):
        if each.event.kind == "siege" and each.event.text.endswith(f" in {where}."):
            yield Paragraph((Passage(f"{each.turn}.", strong=True), history.passage(each)))
            break
        if each.event.kind == "siege day" and each.event.text.startswith(f"{where}: "):
            lines.append(each)
    days = [[*day] for _, day in groupby(reversed(lines), lambda each: each.turn)]
    busy = [each for day in days if len(day) > 1 or day is days[-1] for each in day]
    for turn, day in groupby(busy[-MOST_SIEGE_LINES:], lambda each: each.turn):
        passages = (history.passage(each) for each in day)
        told = (Passage(e.text.removeprefix(f"{where}: "), secret=e.secret) for e in passages)
        yield Paragraph((Passage(f"{turn}.", strong=True), *told))


def _toll(history: WarHistory, losses: Sequence[Happening]) -> Iterator[Table]:
    if not losses:
        return
    names = {each.id: each.name for each in history.picture(losses[0].moment - 1).counters}
    kinds = [how for how in _TOLL if any(each.event.numbers.get(how) for each in losses)]
    rows = (
        (
            f"{names.get(event.units[0], 'An army')} ({history.setting.names[event.side or 0]})",
            *(f"{event.numbers.get(how, 0):,.0f}" for how in kinds),
        )
        for event in (each.event for each in losses)
    )
    yield Table(("Army", *(_TOLL[how] for how in kinds)), (*rows,))
