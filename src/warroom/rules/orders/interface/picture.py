"""What the seats see: all of it, as these rules keep no secrets."""

from collections.abc import Iterator

from warroom.engine.picture import (
    Area,
    Bar,
    Counter,
    Fact,
    Gauge,
    Marking,
    Panel,
    Picture,
    Pool,
    Sheet,
)
from warroom.engine.previews import Profile
from warroom.engine.seats import SIDES, Seen, Side
from warroom.ground.measured.blocks import outline
from warroom.mechanics.sums import total
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import least_intelligent, standing_brigades
from warroom.rules.orders.book.house import morale, victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import Scene
from warroom.rules.orders.book.state import Character, Phase, State, Unit
from warroom.rules.orders.interface import counters, musters, outlook
from warroom.text.wording import counted, listed, percent

OUTLINE_MARGIN = 60


def picture(state: State, setting: Setting) -> Picture:
    mapped, most = setting.ground is not None, setting.options.orders_per_unit
    found = [each for side in SIDES if mapped for each in standing_brigades(state, side)]
    groups = {unit.index: f"{brigade[0].id}'s brigade" for brigade in found for unit in brigade}
    return Picture(
        (
            *(Panel(setting.names[s], s, tuple(_army(state, s, setting))) for s in SIDES),
            Panel("The field", None, tuple(_field(state, setting))),
        ),
        (
            *(counters.of_unit(u, groups.get(u.index, ""), mapped, most) for u in state.units),
            *(_figure(state, each, mapped) for each in state.characters),
        ),
        tuple(_areas(state, found, setting)),
    )


def _figure(state: State, character: Character, mapped: bool) -> Counter:
    spent = character.moved if state.phase is Phase.CHARACTERS else not character.orders
    unit = "" if character.joined is None else state.units[character.joined].id
    return counters.of_character(character, mapped, spent, unit)


def _army(state: State, side: Side, setting: Setting) -> Iterator[Gauge]:
    leaders = [each for each in state.characters if each.side == side]
    if state.turn:
        tokens, full = state.bag[side], sum(each.allowance for each in leaders if each.alive)
        held = " and 1 drawn" * (state.phase is Phase.ORDERS and state.acting == side)
        text = counted(tokens, "token") + held
        yield Pool("In the bag", text, Seen.ALL, tokens, max(full, tokens))
    gone, limit = victory.breaking_point(state, side, setting)
    text = f"{counted(limit - gone, 'more unit')} lost" if gone < limit else "Broken"
    yield Bar("Breaks at", text, Seen.ALL, max(limit - gone, 0), limit)
    yield Fact("Points destroyed", f"{victory.points_lost(state, 1 - side):,}", Seen.ALL)
    rows = tuple(
        (
            f"{each.id} {each.name}",
            str(each.intelligence_now),
            setting.told(each.range),
            f"{each.orders} of {each.allowance}" if each.alive else each.fate.capitalize(),
        )
        for each in leaders
    )
    left = counted(sum(each.orders for each in leaders), "order")
    yield Sheet("Characters", f"{left} left", Seen.ALL, ("Name", "Int", "Range", "Orders"), rows)
    if setting.ground is None:
        yield _roster(state, side)


def _roster(state: State, side: Side) -> Sheet:
    """Beside real miniatures, this is where the stands are tracked."""
    units = [unit for unit in state.units if unit.side == side]
    rows = tuple(
        (
            f"{unit.id} {unit.name}",
            str(unit.stats.intelligence),
            f"{unit.stands} of {unit.full}",
            ", ".join(_circumstances(state, unit)),
        )
        for unit in units
    )
    text = f"{len(state.army(side))} of {len(units)} on the field"
    return Sheet("Units", text, Seen.ALL, ("Unit", "Int", "Stands", "Now"), rows)


def _circumstances(state: State, unit: Unit) -> list[str]:
    foes = listed(state.units[contact.foe].id for contact in unit.contacts)
    tags = [f"fighting {foes}" if tag == "in combat" else tag for tag in counters.condition(unit)]
    return tags + [f"with {each}" for each in state.escort(unit)]


def _field(state: State, setting: Setting) -> Iterator[Gauge]:
    turns = setting.options.turns
    text = f"{state.turn} of {turns}, {state.phase}" if state.turn else "Deployment"
    yield Bar("Turn", text, Seen.ALL, min(state.turn, turns), turns)
    for objective in setting.objectives:
        holder = victory.holder(state, objective, setting) if setting.ground else None
        held = "" if holder is None else f", held by {setting.names[holder]}"
        yield Fact(objective.name, counted(objective.points, "point") + held, Seen.ALL)


def _areas(state: State, found: list[list[Unit]], setting: Setting) -> Iterator[Area]:
    if setting.ground is None:
        return
    for objective in setting.objectives:
        holder, reach = victory.holder(state, objective, setting), setting.objective_range
        yield Area(Marking.OBJECTIVE, objective.name, Seen.ALL, (objective.at,), reach, holder)
    for side in SIDES if state.phase is Phase.DEPLOYMENT else ():
        left, top, right, bottom = setting.ground.zone(side)
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        yield Area(Marking.ZONE, setting.names[side], Seen.ALL, corners, side=side)
    for brigade in found:
        label = f"Int {least_intelligent(brigade).stats.intelligence}"
        points = outline([unit.block for unit in brigade], OUTLINE_MARGIN)
        yield Area(Marking.GROUP, label, Seen.ALL, points, side=brigade[0].side)
    if state.phase is Phase.ORDERS and state.acting is not None:
        yield from (counters.command_range(c) for c in state.leaders(state.acting) if c.orders)


def profile(state: State, counter: str, setting: Setting) -> Profile:
    for unit in state.units:
        if unit.id == counter:
            return _unit_profile(state, unit, setting)
    character = next(each for each in state.characters if each.id == counter)
    return _character_profile(state, character, setting)


def _unit_profile(state: State, unit: Unit, setting: Setting) -> Profile:
    gauges: list[Gauge] = [
        Bar("Stands", f"{unit.stands} of {unit.full}", Seen.ALL, unit.stands, unit.full),
        *musters.unit_facts(unit, setting),
    ]
    if now := _circumstances(state, unit):
        gauges.append(Fact("Now", ", ".join(now), Seen.ALL))
    if unit.stands and setting.has_morale:
        terms = morale.score(Scene(state, setting), unit)
        text = f"{percent(orders.chance(total(terms)))} to hold"
        gauges.append(Fact("Morale check", text, Seen.ALL, (*outlook.sum_working(terms),)))
    if not unit.free or setting.ground is None:
        return Profile(tuple(gauges))
    gauges.append(Fact("Order test", _order_test(state, unit, setting), Seen.ALL))
    targets, areas = counters.threats(state, [unit], setting)
    return Profile(tuple(gauges), areas, targets)


def _order_test(state: State, unit: Unit, setting: Setting) -> str:
    able = orders.commanders(state, [unit], setting)
    if not able:
        return "Nobody in range has an order"
    score = orders.score(able[0], [unit], setting, orders.weakest(state, [unit], setting))
    return f"{percent(orders.chance(score))} from {able[0]}"


def _character_profile(state: State, character: Character, setting: Setting) -> Profile:
    left = f"{character.orders} of {character.allowance}"
    gauges: list[Gauge] = [
        Pool("Orders", left, Seen.ALL, character.orders, character.allowance),
        musters.character_fact(character, setting),
    ]
    if character.joined is not None:
        gauges.append(Fact("With", str(state.units[character.joined]), Seen.ALL))
    if not character.alive or setting.ground is None:
        return Profile(tuple(gauges))
    return Profile(tuple(gauges), (counters.command_range(character),))
