"""Puts a report together."""

from collections.abc import Iterator, Sequence

from warroom.analysis import review
from warroom.analysis.review import Standing
from warroom.engine.seats import Seat
from warroom.files.reports import cost
from warroom.files.reports.blocks import (
    Block,
    Bullets,
    Chart,
    Heading,
    Paragraph,
    Passage,
    Report,
    aside,
)
from warroom.files.reports.chapters import course, span
from warroom.files.reports.characters import characters, fates
from warroom.files.reports.clashes import Narrator
from warroom.files.reports.happenings import Happening, happenings, highlights
from warroom.files.reports.witness import Witness
from warroom.play.battle import Battle
from warroom.text.wording import counted

TRIALS, SECONDS = 300, 4
"""The most that sampled odds may take: for each point of the chart, and for all of them."""


def tell(battle: Battle, seat: str = Seat.GM, title: str = "") -> Report:
    """The story as a seat saw it. Unlike the table, it opens no secret when the battle is over."""
    witness = Witness(battle, battle.seat(seat))
    rules, view = witness.rules, witness.battle.view(witness.seat)
    found = happenings(witness.record, witness.seat)
    cast = characters(witness, found)
    standings = review.history(witness.battle, witness.seat, trials=TRIALS, seconds=SECONDS)

    def blocks() -> Iterator[Block]:
        notes = rules.scenario.notes.split("\n\n")
        yield from (aside(each) for each in notes if each.strip())
        yield Heading("The battle")
        yield from course(witness, found, standings)
        if view.outcome:
            yield Paragraph((Passage(view.outcome.text, strong=True),))
        elif not found:
            yield aside("The fighting has not begun.")
        yield from _turning_points(witness, found, standings)
        if deeds := [each for each in found if each.deed]:
            yield Heading("Deeds")
            yield Bullets(tuple(map(_deed, deeds)))
        yield Heading("Losses")
        yield from cost.losses(witness, found)
        if cast:
            yield Heading("The characters")
            yield fates(witness, cast, found)

    edition, outcome = _edition(witness), view.outcome
    about: dict[str, str | int | list[str] | None] = {
        "rules": view.rules,
        "edition": edition,
        "sides": [*view.sides],
        "winner": outcome.winner if outcome else None,
        "ending": outcome.reason.value if outcome else "unfinished",
        "length": counted(view.rounds, rules.round_name),
        "characters": [*dict.fromkeys(each.name for each in cast)],
    }
    result = outcome.text if outcome else f"Not yet decided: {view.clock.lower()}."
    credit = f"Rules: {rules.title}. Credit: {rules.credit}."
    return Report(title or view.name, edition, view.sides, result, about, (*blocks(),), credit)


def _edition(witness: Witness) -> str:
    if (side := witness.seat.side) is not None:
        return f"As {witness.sides[side]} saw it"
    return "The GM's edition" if witness.seat is Seat.GM else "The players' edition"


def _deed(deed: Happening) -> Paragraph:
    told = deed.passage
    when = Passage(f"{deed.line.clock}.", strong=True)
    return Paragraph((when, Passage(told.text, secret=told.secret)))


def _by_turn(standings: Sequence[Standing]) -> list[Standing]:
    return [*{each.after.partition(",")[0]: each for each in standings}.values()]


def _turning_points(
    witness: Witness, found: Sequence[Happening], standings: Sequence[Standing]
) -> Iterator[Block]:
    if len(standings) < 2:
        return
    chances = review.has_quick_odds(witness.battle)
    # A rough count wavers with every move, and its leap to a certainty at the end is no turn.
    steps = standings if chances else _by_turn(standings[: -1 if witness.battle.outcome else None])
    turns = review.turning_points(witness.record, steps, witness.seat)
    measure = "chance of victory" if chances else "share of the advantage"
    yield Heading("Turning points")
    caption = "How the odds moved" if chances else "Who was ahead, by a rough count"
    if witness.in_the_dark:
        caption += ", on what was known"
    narrator = Narrator(witness) if witness.picture(witness.now).counters else None
    yield Chart((*standings,), tuple(each.moment for each in turns), caption)
    entries = []
    for turn in turns:
        since = max(each.moment for each in steps if each.moment < turn.moment)
        during = [e for e in found if since < e.moment <= turn.moment and not e.reminder]
        moved = f"{'rose' if turn.after > turn.before else 'fell'} from {turn.before:.0%}"
        swing = f"The {measure} for {witness.sides[turn.side]} {moved} to {turn.after:.0%}."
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
    luck = review.luck(witness.record) if witness.seat is Seat.GM else ()
    if rolled := [each for each in luck if each.rolls]:
        told = (f"{each.side}, {each.verdict} in {counted(each.rolls, 'roll')}" for each in rolled)
        yield aside(f"The dice: {'; '.join(told)}.")
