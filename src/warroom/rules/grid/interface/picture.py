"""The battle as counters, areas and gauges. Nothing in it is secret."""

from collections.abc import Iterator
from itertools import compress, count
from operator import is_not
from typing import NamedTuple

from warroom.engine.board import Point
from warroom.engine.picture import Area, Bar, Counter, Fact, Marking, Panel, Picture, Symbol
from warroom.engine.previews import Profile
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.grid.book import movement, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.might import shoots
from warroom.rules.grid.book.state import Order, Phase, State, Unit
from warroom.rules.grid.book.stats import HALF_ACTION, Stats
from warroom.rules.grid.book.unit_action import Do, allowance
from warroom.rules.grid.interface import musters
from warroom.rules.grid.scenario.units import Kind
from warroom.text.wording import counted, listed, signed

_GENERAL = "general"
_HEAVY_ARMOUR = 3
_BY_RELOAD = {0: Symbol.SHOOTERS, HALF_ACTION: Symbol.SLINGS}
_ORDER_TAGS = {
    Order.ADVANCE: "advancing",
    Order.SHOOT: "holding",
    Order.FIGHT: "fighting",
    Order.BOT: "bot",
}


def _symbol(stats: Stats) -> Symbol:
    if stats.kind is not Kind.TROOPS:
        return Symbol.MAGE if stats.kind is Kind.MAGE else Symbol.MONSTER
    heavy = stats.armour >= _HEAVY_ARMOUR
    if stats.cavalry:
        mounted = Symbol.HEAVY_HORSE if heavy else Symbol.HORSE
        return Symbol.HORSE_ARCHERS if shoots(stats) else mounted
    if stats.ranged and shoots(stats):
        return _BY_RELOAD.get(stats.ranged.reload, Symbol.CROSSBOWS)
    if stats.weapon.reach:
        return Symbol.PIKES if stats.weapon.reach > 2 else Symbol.SPEARS
    if heavy:
        return Symbol.MONSTER if stats.attacks > 2 else Symbol.HEAVY_FOOT
    if stats.attacks > 1:
        return Symbol.AXES
    return Symbol.FOOT if stats.attack > 0 or stats.armour else Symbol.LEVY


def tags(field: Battlefield, unit: Unit) -> tuple[str, ...]:
    """The most telling first."""
    if unit.fate:
        return (unit.fate.value,)
    states = {
        "fleeing": unit.fleeing,
        "braced": unit.braced,
        "shield wall": unit.wall,
        "in cover": unit.covered,
        "double time": unit.double_time,
        "unloaded": unit.unloaded,
        _GENERAL: field.general_with(unit),
    }
    ordered = [_ORDER_TAGS[unit.order]] if unit.order else []
    return (*(tag for tag, holds in states.items() if holds), *ordered)


def counter(field: Battlefield, unit: Unit) -> Counter:
    stats = field.stats(unit)
    return Counter(
        id=unit.id,
        name=stats.name,
        side=unit.side,
        seen_by=Seen.ALL,
        symbol=_symbol(stats),
        at=unit.at,
        facing=field.lattice.degrees(unit.facing),
        strength=unit.strength,
        full=unit.full,
        tags=tags(field, unit),
        fleeing=unit.fleeing and not unit.fate,
        spent=0 < unit.acted == field.state.turn,
        group=stats.group,
    )


class _Drawn(NamedTuple):
    state: State
    counters: tuple[Counter, ...]
    full: list[int]
    """Each side's starting strength."""
    turn_order: tuple[str, ...]


class Pictures:
    """Pictures one state after another, making only the counters that differ from the last."""

    def __init__(self) -> None:
        self._last: _Drawn | None = None

    def of(self, field: Battlefield) -> Picture:
        state, units, last = field.state, field.units, self._last
        if last and _alike(last.state, state):
            counters, full = list(last.counters), last.full.copy()
            # Among 2,000 units, finding the changed ones must not be a loop in Python.
            for index in compress(count(), map(is_not, last.state.units, units)):
                old, new = last.state.units[index], units[index]
                counters[index] = counter(field, new)
                full[new.side] += new.full - old.full
        else:
            counters = [counter(field, unit) for unit in units]
            full = [sum(unit.full for unit in units if unit.side == side) for side in SIDES]
        if last and last.state.order is state.order:
            order = last.turn_order
        else:
            order = tuple(counters[index].id for index in state.order)
        self._last = drawn = _Drawn(state, tuple(counters), full, order)
        panels = (Panel(field.side_name(s), s, tuple(_gauges(field, s, full[s]))) for s in SIDES)
        return Picture(tuple(panels), drawn.counters, tuple(_areas(field)), turn_order=order)


def _alike(old: State, new: State) -> bool:
    return (old.turn, old.generals, len(old.units)) == (new.turn, new.generals, len(new.units))


def _gauges(field: Battlefield, side: Side, full: int) -> Iterator[Bar | Fact]:
    state, forces = field.state, field.forces
    left = forces.fighters[side]
    yield Bar("Fighters", f"{left:,} of {full:,}", Seen.ALL, left, full)
    standing = f"{forces.steady[side]:,} of {counted(forces.mustered[side], 'unit')}"
    beaten = f"beaten once {field.options.army_breaks}% are fleeing or gone"
    yield Fact("Standing", standing, Seen.ALL, (beaten,))
    if general := state.generals[side]:
        host = field.units[general.unit]
        where = "gone from the field" if host.fate or general.out else f"with {field.name(host)}"
        yield Fact("General", f"{general.name} ({signed(general.command)}), {where}", Seen.ALL)
    if state.holders:
        held = zip(field.setting.scenario.objectives, state.holders, strict=True)
        names = listed(each.name for each, holder in held if holder == side)
        yield Fact("Objectives", names or "none", Seen.ALL)
    for each in state.modifiers:
        if each.side == side:
            whose = "".join(f" for {field.name(field.units[int(id) - 1])}" for id in each.units)
            span = "" if each.last is None else f" until turn {each.last} ends"
            yield Fact(each.name, f"{signed(each.amount)} {each.trait}{whose}{span}", Seen.ALL)


def _areas(field: Battlefield) -> Iterator[Area]:
    setting = field.setting
    named = zip(setting.scenario.objectives, setting.objectives, field.state.holders, strict=True)
    for objective, cell, holder in named:
        yield Area(Marking.OBJECTIVE, objective.name, Seen.ALL, (cell,), side=holder)
    if field.state.phase is Phase.DEPLOYMENT:
        for side in SIDES:
            if zone := setting.zones[side]:
                yield Area(Marking.ZONE, field.side_name(side), Seen.ALL, tuple(zone), side=side)


def reach(field: Battlefield, unit: Unit) -> tuple[Area, ...]:
    """Where a plain move or a skirmish can take it, and where only a turn or double time can."""
    if not unit.at or unit.fleeing or (unit.covered and field.engaged(unit)):
        return ()
    near: dict[Point, int] = {}
    far: dict[Point, int] = {}
    if field.engaged(unit):
        near = movement.clear_of_enemies(field, unit)
    else:
        for facing in field.lattice.facings:
            if unit.covered or facing == unit.facing:
                near |= movement.ahead(field, unit, allowance(field, unit, Do.MOVE), facing)
                far |= movement.ahead(field, unit, allowance(field, unit, Do.DOUBLE), facing)
            else:
                far |= movement.ahead(field, unit, allowance(field, unit, Do.TURN), facing)
    areas = (
        (Marking.REACH, "skirmish" if field.engaged(unit) else "move", near.keys() - {unit.at}),
        (Marking.FAR_REACH, "by a turn or at double time", far.keys() - near.keys()),
    )
    return tuple(
        Area(marking, label, Seen.ALL, tuple(sorted(cells)), side=unit.side)
        for marking, label, cells in areas
        if cells
    )


def profile(field: Battlefield, unit: Unit) -> Profile:
    strength = f"{unit.strength} of {unit.full}"
    gauges: list[Bar | Fact] = [Bar("Strength", strength, Seen.ALL, unit.strength, unit.full)]
    gauges += musters.facts(field, unit)
    if general := field.general_with(unit):
        gauges.append(Fact("General", f"{general.name} ({signed(general.command)})", Seen.ALL))
    if condition := [tag for tag in tags(field, unit) if tag != _GENERAL]:
        gauges.append(Fact("Condition", ", ".join(condition), Seen.ALL))
    if unit.initiative is not None:
        gauges.append(Fact("Initiative", str(unit.initiative), Seen.ALL))
    aims = targets.within_reach(field, unit) if unit.at else []
    return Profile(tuple(gauges), reach(field, unit), tuple(each.id for each in aims))
