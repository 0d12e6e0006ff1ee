"""What the battle cost each side and each of its units, by their accounts."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from warroom.engine.accounts import Account
from warroom.engine.picture import Bar, Counter, Ladder, Picture, Pool
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.files.losses import (
    PEOPLE,
    began_and_left,
    casualties,
    count,
    figure,
    left,
    measure,
    measure_of_pieces,
)
from warroom.files.reports.blocks import Block, Heading, Paragraph, Passage, Table, aside
from warroom.files.reports.formations import formations
from warroom.files.reports.happenings import Happening
from warroom.files.reports.seat_history import SeatHistory

_BECAME = " \N{RIGHTWARDS ARROW} "


@dataclass(frozen=True)
class _Row:
    name: str
    units: Sequence[Muster]
    more: Mapping[str, str]
    """The cells that are not from the account, by their columns."""


def losses(history: SeatHistory, found: Sequence[Happening]) -> Iterator[Block]:
    dealt: dict[str, float] = {}
    for striker, _, harm in (blow for each in found for blow in each.blows()):
        dealt[striker] = dealt.get(striker, 0) + harm
    for side in SIDES:
        yield Heading(history.sides[side], 3, side)
        if told := [*_totals(history, side), *map(Passage, _changes(history, side))]:
            yield Paragraph((*told,))
        else:
            yield aside("No losses are known." if history.sees_only_part else "No losses.")
        mapped = history.counters(history.now)
        if army := history.regiments(side):
            column = f"Dealt ({measure_of_pieces(history.rules)})"
            cells = ({column: _dealt(each.ids, dealt)} if mapped else {} for each in army.units)
            yield _table(
                [_Row(u.name, [u], more) for u, more in zip(army.units, cells, strict=True)]
            )
        elif rows := _formations(history, side, dealt) if mapped else _contingents(history, side):
            yield _table(rows)


def _totals(history: SeatHistory, side: Side) -> Iterator[Passage]:
    """A side's losses. Where the rules count them in Morale or the like, people are told too."""
    account, name = history.account(history.now, side), measure(history.rules)
    lost = history.losses(history.now)[side]
    if lost > 0 and not history.counts_losses(account):
        yield Passage(f"Lost {history.amount(lost)}.", strong=True)
    if army := history.regiments(side):
        account, name = army.account, PEOPLE
    if account:
        if told := casualties(account, name):
            yield Passage(f"{told}.", strong=True)
        yield Passage(began_and_left(account, name))


def _repeats_the_account(history: SeatHistory, side: Side, label: str) -> bool:
    counted = history.account(history.now, side) is not None
    return counted and label.casefold() == measure(history.rules).casefold()


def _changes(history: SeatHistory, side: Side) -> Iterator[str]:
    """The gauges of an army without counters, or what stood in for them where they were hidden."""

    def readings(picture: Picture) -> dict[str, str]:
        return {
            each.label: each.text.partition(". ")[0].rstrip(".")
            for panel in picture.panels
            for each in panel.gauges
            if panel.side == side and not picture.counters
            if isinstance(each, Bar | Ladder | Pool) or each.seen_by is Seen.outside(side)
        }

    before = readings(history.picture(0))
    for label, now in readings(history.picture(history.now)).items():
        was = before.get(label, now)
        if was != now and not _repeats_the_account(history, side, label):
            yield f"{label}: {now if ' of ' in now else _from(was, now)}."


def _formations(history: SeatHistory, side: Side, dealt: Mapping[str, float]) -> list[_Row]:
    counters, rows = history.counters(history.now), []
    for formation in (each for each in formations(history) if each.side == side and each.mustered):
        units = formation.units(history, history.now)
        more = {"Dealt": _dealt(formation.ids, dealt)}
        if not all(unit.account for unit in units):
            own = [counters[key] for key in formation.ids]
            more = {"Left": _left_by_counters(own, by_figure=len(own) > len(units))} | more
        rows.append(_Row(formation.listed_as, units, more))
    return rows


def _dealt(ids: Sequence[str], dealt: Mapping[str, float]) -> str:
    return figure(sum(dealt.get(key, 0) for key in ids))


def _left_by_counters(counters: Sequence[Counter], by_figure: bool) -> str:
    if by_figure:
        return f"{sum(each.strength > 0 for each in counters):,} of {len(counters):,} figures"
    return f"{sum(each.strength for each in counters):,} of {sum(c.full for c in counters):,}"


def _contingents(history: SeatHistory, side: Side) -> list[_Row]:
    """For a battle without counters, a row for each unit: its account, and what changed."""
    units = history.units(history.now, side)
    mustered = {u.ids: {fact.label: fact.text for fact in u.facts} for u in history.units(0, side)}

    def changed(unit: Muster) -> dict[str, str]:
        was = mustered.get(unit.ids, {})
        return {
            fact.label: _from(was.get(fact.label, fact.text), fact.text)
            for fact in (unit.facts if unit.ids else ())
            if not _repeats_the_account(history, side, fact.label)
        }

    changes = [changed(unit) for unit in units]
    labels = [*dict.fromkeys(key for each in changes for key in each if _BECAME in each[key])]
    if len(units) < 2 or not (labels or any(unit.account for unit in units)):
        return []
    return [
        _Row(unit.name, [unit], {label: facts.get(label, "") for label in labels})
        for unit, facts in zip(units, changes, strict=True)
    ]


def _from(was: str, now: str) -> str:
    return now if was == now else f"{was}{_BECAME}{now}"


def _table(rows: Sequence[_Row]) -> Table:
    whole = Account.total(unit.account for row in rows for unit in row.units if unit.account)
    cells = [
        {"Unit": row.name, **_counts(row.units, whole), **row.more, "Fate": _fate(row.units)}
        for row in rows
    ]
    columns = (*dict.fromkeys(column for each in cells for column in each),)
    return Table(columns, tuple(tuple(each.get(key, "") for key in columns) for each in cells))


def _counts(units: Sequence[Muster], whole: Account) -> dict[str, str]:
    """The units' counts by column, less the columns that are empty for the `whole` side."""
    if not all(unit.account for unit in units):
        return {}
    own = Account.total(unit.account for unit in units if unit.account)
    columns = {
        "Standing": (own.standing, whole.fled),
        "Fled": (own.fled, whole.fled),
        "Dead": (own.dead, whole.dead),
        "Deserted": (own.deserted, whole.deserted),
        "Captured": (own.captured, whole.captured),
        "Gone": (own.left, whole.left),
        "Joined": (own.joined, whole.joined),
    }
    counts = {column: count(number) for column, (number, wanted) in columns.items() if wanted}
    return {"Left": left(own), **counts}


def _fate(members: Sequence[Muster]) -> str:
    fates = dict(Tally(unit.fate or "standing" for unit in members).most_common())
    return ", ".join(fates if len(fates) == 1 else (f"{n} {fate}" for fate, n in fates.items()))
