"""Puts a report together."""

from collections.abc import Callable, Iterator, Sequence

from warroom.analysis import review
from warroom.analysis.review import Standing
from warroom.engine.seats import Seat
from warroom.files.reports import casualties
from warroom.files.reports.blocks import (
    Block,
    Bullets,
    Chart,
    Heading,
    Paragraph,
    Passage,
    Report,
    aside,
    edition,
)
from warroom.files.reports.chapters import course, span
from warroom.files.reports.characters import characters, fates
from warroom.files.reports.clashes import Narrator
from warroom.files.reports.happenings import Happening, happenings, highlights
from warroom.files.reports.seat_history import SeatHistory
from warroom.play.battle import Battle
from warroom.play.plans.commands import in_words
from warroom.text.wording import counted

TRIALS, SECONDS = 300, 4
"""The most that sampled odds may take: for each point of the chart, and for all of them."""


def tell(
    battle: Battle,
    seat: str = Seat.GM,
    title: str = "",
    *,
    played: Callable[[int], Battle | None] = lambda number: None,
) -> Report:
    """The story as a seat saw it. Unlike the table, it opens no secret when the battle is over.

    Of a war it is the chronicle, and `played` finds that war's battles by their library numbers.
    """
    if battle.is_war:
        from warroom.files.reports.chronicle.story import chronicle

        return chronicle(battle, battle.seat(seat), title, played)
    history = SeatHistory(battle, battle.seat(seat))
    rules, view = history.rules, history.battle.view(history.seat)
    found = happenings(history.record, history.seat)
    cast = characters(history, found)
    standings = review.history(history.battle, history.seat, trials=TRIALS, seconds=SECONDS)

    def blocks() -> Iterator[Block]:
        notes = rules.scenario.notes.split("\n\n")
        yield from (aside(each) for each in notes if each.strip())
        yield Heading("The battle")
        yield from course(history, found, standings)
        if view.outcome:
            yield Paragraph((Passage(view.outcome.text, strong=True),))
        elif not found:
            yield aside("The fighting has not begun.")
        yield from _turning_points(history, found, standings)
        if deeds := [each for each in found if each.deed]:
            yield Heading("Deeds")
            yield Bullets(tuple(map(_deed, deeds)))
        if plans := [*_plans(history)]:
            yield Heading("The plans")
            yield Bullets((*plans,))
        yield Heading("Losses")
        yield from casualties.losses(history, found)
        if cast:
            yield Heading("The characters")
            yield fates(history, cast, found)

    whose, outcome = edition(history.seat, view.sides), view.outcome
    about: dict[str, str | int | list[str] | None] = {
        "rules": view.rules,
        "edition": whose,
        "sides": [*view.sides],
        "winner": outcome.winner if outcome else None,
        "ending": outcome.reason.value if outcome else "unfinished",
        "length": counted(view.rounds, rules.round_name),
        "characters": [*dict.fromkeys(each.name for each in cast)],
    }
    result = outcome.text if outcome else f"Not yet decided: {view.clock.lower()}."
    credit = f"Rules: {rules.title}. Credit: {rules.credit}."
    return Report(
        title or view.name,
        whose,
        view.sides,
        result,
        about,
        (*blocks(),),
        credit,
        rules.scenario.liveries,
    )


def _deed(deed: Happening) -> Paragraph:
    told = deed.passage
    when = Passage(f"{deed.line.clock}.", strong=True)
    return Paragraph((when, Passage(told.text, secret=told.secret)))


def _plans(history: SeatHistory) -> Iterator[Paragraph]:
    """Of the sides whose secrets this edition holds."""
    battle = history.battle
    for side, name in zip(battle.sides, history.record.header.sides, strict=True):
        if battle.board and history.seat in (Seat.GM, side):
            told = in_words(battle.command(side, side), battle.board.layout, postures=True)
            if text := " ".join(told):
                yield Paragraph((Passage(f"{name}.", strong=True), Passage(text, secret=True)))


def _by_turn(standings: Sequence[Standing]) -> list[Standing]:
    return [*{each.after.partition(",")[0]: each for each in standings}.values()]


def _turning_points(
    history: SeatHistory, found: Sequence[Happening], standings: Sequence[Standing]
) -> Iterator[Block]:
    if len(standings) < 2:
        return
    chances = review.has_quick_odds(history.battle)
    # A rough count wavers with every move, and its leap to a certainty at the end is no turn.
    steps = standings if chances else _by_turn(standings[: -1 if history.battle.outcome else None])
    turns = review.turning_points(history.record, steps, history.seat)
    measure = "chance of victory" if chances else "share of the advantage"
    yield Heading("Turning points")
    caption = "How the odds moved" if chances else "Who was ahead, by a rough count"
    if history.sees_only_part:
        caption += ", on what was known"
    narrator = Narrator(history) if history.picture(history.now).counters else None
    yield Chart((*standings,), tuple(each.moment for each in turns), caption)
    entries = []
    for turn in turns:
        since = max(each.moment for each in steps if each.moment < turn.moment)
        during = [e for e in found if since < e.moment <= turn.moment and not e.reminder]
        moved = f"{'rose' if turn.after > turn.before else 'fell'} from {turn.before:.0%}"
        swing = f"The {measure} for {history.sides[turn.side]} {moved} to {turn.after:.0%}."
        if narrator:
            lines = [passage for _, passage in narrator.tell(during, since, turn.moment, 1)]
        else:
            lines = [each.passage for each in highlights(during, 2)]
        when = span(during) if during and not chances else turn.clock
        entries.append(Paragraph((Passage(f"{when}.", strong=True), *lines, Passage(swing))))
    if entries:
        yield Bullets(tuple(entries), numbered=True)
    else:
        yield aside("No one moment swung the battle far.")
    luck = review.luck(history.record) if history.seat is Seat.GM else ()
    if rolled := [each for each in luck if each.rolls]:
        told = (f"{each.side}, {each.verdict} in {counted(each.rolls, 'roll')}" for each in rolled)
        yield aside(f"The dice: {'; '.join(told)}.")
