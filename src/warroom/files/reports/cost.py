"""What the battle cost: each side's losses, and what became of the player characters."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence

from warroom.engine.picture import Bar, Counter, Ladder, Picture, Pool
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seat, Seen, Side
from warroom.engine.words import counted, listed
from warroom.files.reports.blocks import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Passage,
    Table,
    aside,
)
from warroom.files.reports.formations import Formation, formations
from warroom.files.reports.happenings import Happening
from warroom.files.reports.witness import Witness

Whereabouts = dict[str, tuple[Side, Muster | None]]
"""Each character's side, and their unit if the seat knows of it."""

_BECAME = " \N{RIGHTWARDS ARROW} "
_FATES = {"fled": "fled", "broke": "broke", "withdrew": "withdrew", "destroyed": "was destroyed"}


def losses(witness: Witness, found: Sequence[Happening]) -> Iterator[Block]:
    dealt: dict[str, float] = {}
    for striker, _, harm in (blow for each in found for blow in each.blows()):
        dealt[striker] = dealt.get(striker, 0) + harm
    for side in SIDES:
        yield Heading(witness.sides[side], 3, side)
        lost, changes = witness.losses(witness.now)[side], [*_changes(witness, side)]
        told = [Passage(f"Lost {witness.amount(lost)}.", strong=True)] * (lost > 0)
        if told or changes:
            yield Paragraph((*told, *map(Passage, changes)))
        else:
            yield aside("No losses are known." if witness.in_the_dark else "No losses.")
        if (table := _units(witness, side, dealt)).rows:
            yield table


def _changes(witness: Witness, side: Side) -> Iterator[str]:
    """The gauges of an army without counters, or what stood in for them where they were hidden."""

    def readings(picture: Picture) -> dict[str, str]:
        return {
            each.label: each.text.partition(". ")[0].rstrip(".")
            for panel in picture.panels
            for each in panel.gauges
            if panel.side == side and not picture.counters
            if isinstance(each, Bar | Ladder | Pool) or each.seen_by is Seen.outside(side)
        }

    before = readings(witness.picture(0))
    for label, now in readings(witness.picture(witness.now)).items():
        if (was := before.get(label, now)) != now:
            yield f"{label}: {now if ' of ' in now else _from(was, now)}."


def _units(witness: Witness, side: Side, dealt: Mapping[str, float]) -> Table:
    if not (counters := witness.counters(witness.now)):
        return _contingents(witness.units(0, side), witness.units(witness.now, side))

    def row(formation: Formation) -> tuple[str, ...]:
        own = [counters[key] for key in formation.ids]
        units = formation.units(witness, witness.now)
        harm = f"{round(sum(dealt.get(each.id, 0) for each in own), 1):,.10g}"
        return formation.name, _left(own, by_figure=len(own) > len(units)), harm, _fate(units)

    own = (each for each in formations(witness) if each.side == side and each.mustered)
    return Table(("Unit", "Left", "Dealt", "Fate"), tuple(map(row, own)))


def _left(counters: Sequence[Counter], by_figure: bool) -> str:
    if by_figure:
        return f"{sum(each.strength > 0 for each in counters):,} of {len(counters):,} figures"
    return f"{sum(each.strength for each in counters):,} of {sum(c.full for c in counters):,}"


def _fate(members: Sequence[Muster]) -> str:
    fates = dict(Tally(unit.fate or "standing" for unit in members).most_common())
    return ", ".join(fates if len(fates) == 1 else (f"{n} {fate}" for fate, n in fates.items()))


def _contingents(before: Sequence[Muster], after: Sequence[Muster]) -> Table:
    """Without counters, a unit's losses are the figures that changed."""
    mustered = {unit.ids: {fact.label: fact.text for fact in unit.facts} for unit in before}

    def changed(unit: Muster) -> dict[str, str]:
        was = mustered.get(unit.ids, {})
        return {
            fact.label: _from(was.get(fact.label, fact.text), fact.text)
            for fact in (unit.facts if unit.ids else ())
        }

    changes = [changed(unit) for unit in after]
    labels = [*dict.fromkeys(key for each in changes for key in each if _BECAME in each[key])]
    rows = (
        (unit.name, *(facts.get(label, "") for label in labels), _fate([unit]))
        for unit, facts in zip(after, changes, strict=True)
    )
    return Table(("Unit", *labels, "Fate"), tuple(rows) if labels and len(after) > 1 else ())


def _from(was: str, now: str) -> str:
    return now if was == now else f"{was}{_BECAME}{now}"


def characters(witness: Witness, found: Sequence[Happening]) -> Whereabouts:
    """Those in the armies, and anyone else who was credited with a deed."""
    where: Whereabouts = {}
    for side, army in enumerate(witness.muster(witness.now)):
        known = witness.units(witness.now, side)
        for unit in (army, *army.units):
            apart = bool(unit.characters) and unit.name != army.name and unit in known
            where |= dict.fromkeys(unit.characters, (side, unit if apart else None))
    for deed in (each.event for each in found if each.deed):
        for name in deed.characters:
            if deed.side is not None:
                where.setdefault(name, (deed.side, None))
    return where


def fates(witness: Witness, found: Sequence[Happening]) -> Bullets:
    def entry(name: str, side: Side, unit: Muster | None) -> Iterator[Passage]:
        army, own = witness.sides[side], [each for each in found if name in each.event.characters]
        yield Passage(name, strong=True)
        alone = unit and len(unit.ids) == 1 and any(each.label == name for each in unit.facts)
        place = f"{unit.name} ({army})" if unit else army
        yield Passage(
            f"fought {'as' if alone else 'with'} {place}{_ending(witness, name, side, unit)}."
        )
        if deeds := [each for each in own if each.deed]:
            when = listed(dict.fromkeys(each.turn for each in deeds))
            yield Passage(f"{counted(len(deeds), 'deed')} of note: {when.lower()}.")
        if last := [each for each in own if each.reminder and witness.seat is Seat.GM][-1:]:
            told = last[0].passage
            yield Passage(f"{last[0].line.clock}: {told.text}", secret=told.secret)

    whereabouts = characters(witness, found).items()
    return Bullets(tuple(Paragraph((*entry(name, *where),)) for name, where in whereabouts))


def _ending(witness: Witness, name: str, side: Side, unit: Muster | None) -> str:
    """A fact under a character's own name is their own condition, which outranks their unit's."""
    outcome = witness.battle.outcome
    for fact in unit.facts if unit else ():
        if fact.label == name:
            return f", and {'ended' if outcome else 'is'} {fact.text}"
    if unit and unit.fate:
        return f", which {_FATES.get(unit.fate, f'was left {unit.fate}')}"
    if outcome is None or outcome.winner is None:
        return ", and was still on the field at the end" if outcome else ", and fights on"
    won = outcome.winner == witness.sides[side]
    return ", and shared in the victory" if won else ", and shared in the defeat"
