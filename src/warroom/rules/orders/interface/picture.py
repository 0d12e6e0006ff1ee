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
from warroom.rules.orders.interface import musters, counters
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import brigades, dullest
from warroom.rules.orders.book.house import charges, shooting, victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Character, Phase, Unit
from warroom.text.wording import counted, listed, percent

OUTLINE_MARGIN = 60


def picture(battle: Battle, setting: Setting) -> Picture:
    mapped, most = setting.ground is not None, setting.options.orders_per_unit
    found = _brigades(battle) if mapped else []
    groups = {unit.index: f"{brigade[0].id}'s brigade" for brigade in found for unit in brigade}
    return Picture(
        (
            *(Panel(setting.names[s], s, tuple(_army(battle, s, setting))) for s in SIDES),
            Panel("The field", None, tuple(_field(battle, setting))),
        ),
        (
            *(counters.of_unit(u, groups.get(u.index, ""), mapped, most) for u in battle.units),
            *(_figure(battle, each, mapped) for each in battle.characters),
        ),
        tuple(_areas(battle, found, setting)),
    )


def _figure(battle: Battle, character: Character, mapped: bool) -> Counter:
    spent = character.moved if battle.phase is Phase.CHARACTERS else not character.orders
    unit = "" if character.joined is None else battle.units[character.joined].id
    return counters.of_character(character, mapped, spent, unit)


def _brigades(battle: Battle) -> list[list[Unit]]:
    """Units in combat take no orders, so they belong to none."""
    free = ([unit for unit in battle.army(side) if unit.free] for side in SIDES)
    return [brigade for units in free for brigade in brigades(units) if len(brigade) > 1]


def _army(battle: Battle, side: Side, setting: Setting) -> Iterator[Gauge]:
    leaders = [each for each in battle.characters if each.side == side]
    if battle.turn:
        tokens, full = battle.bag[side], sum(each.allowance for each in leaders if each.alive)
        held = " and 1 drawn" * (battle.phase is Phase.ORDERS and battle.acting == side)
        yield Pool(
            "In the bag", counted(tokens, "token") + held, Seen.ALL, tokens, max(full, tokens)
        )
    gone, limit = victory.breaking_point(battle, side, setting)
    text = f"{counted(limit - gone, 'more unit')} lost" if gone < limit else "Broken"
    yield Bar("Breaks at", text, Seen.ALL, max(limit - gone, 0), limit)
    yield Fact("Points destroyed", f"{victory.points_lost(battle, 1 - side):,}", Seen.ALL)
    rows = tuple(
        (
            f"{each.id} {each.name}",
            str(each.intelligence),
            setting.told(each.range),
            f"{each.orders} of {each.allowance}" if each.alive else "Dead",
        )
        for each in leaders
    )
    left = counted(sum(each.orders for each in leaders), "order")
    yield Sheet("Characters", f"{left} left", Seen.ALL, ("Name", "Int", "Range", "Orders"), rows)
    if setting.ground is None:
        yield _roster(battle, side)


def _roster(battle: Battle, side: Side) -> Sheet:
    """Beside real miniatures, this is where the stands are tracked."""
    units = [unit for unit in battle.units if unit.side == side]
    rows = tuple(
        (
            f"{unit.id} {unit.name}",
            str(unit.stats.intelligence),
            f"{unit.stands} of {unit.full}",
            ", ".join(_circumstances(battle, unit)),
        )
        for unit in units
    )
    text = f"{len(battle.army(side))} of {len(units)} on the field"
    return Sheet("Units", text, Seen.ALL, ("Unit", "Int", "Stands", "Now"), rows)


def _circumstances(battle: Battle, unit: Unit) -> list[str]:
    foes = listed(battle.units[contact.foe].id for contact in unit.contacts)
    tags = [f"fighting {foes}" if tag == "in combat" else tag for tag in counters.condition(unit)]
    return tags + [f"with {each}" for each in battle.escort(unit)]


def _field(battle: Battle, setting: Setting) -> Iterator[Gauge]:
    turns = setting.options.turns
    text = f"{battle.turn} of {turns}, {battle.phase}" if battle.turn else "Deployment"
    yield Bar("Turn", text, Seen.ALL, min(battle.turn, turns), turns)
    for prize in setting.prizes:
        holder = victory.holder(battle, prize, setting) if setting.ground else None
        held = "" if holder is None else f", held by {setting.names[holder]}"
        yield Fact(prize.name, counted(prize.points, "point") + held, Seen.ALL)


def _areas(battle: Battle, found: list[list[Unit]], setting: Setting) -> Iterator[Area]:
    if setting.ground is None:
        return
    for prize in setting.prizes:
        holder, reach = victory.holder(battle, prize, setting), setting.objective_range
        yield Area(Marking.OBJECTIVE, prize.name, Seen.ALL, (prize.at,), reach, holder)
    for side in SIDES if battle.phase is Phase.DEPLOYMENT else ():
        left, top, right, bottom = setting.ground.zone(side)
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        yield Area(Marking.ZONE, setting.names[side], Seen.ALL, corners, side=side)
    for brigade in found:
        label = f"Int {dullest(brigade).stats.intelligence}"
        points = outline([unit.block for unit in brigade], OUTLINE_MARGIN)
        yield Area(Marking.GROUP, label, Seen.ALL, points, side=brigade[0].side)
    if battle.phase is Phase.ORDERS and battle.acting is not None:
        yield from (counters.command_range(c) for c in battle.leaders(battle.acting) if c.orders)


def profile(battle: Battle, counter: str, setting: Setting) -> Profile:
    for unit in battle.units:
        if unit.id == counter:
            return _unit_profile(battle, unit, setting)
    character = next(each for each in battle.characters if each.id == counter)
    return _character_profile(battle, character, setting)


def _unit_profile(battle: Battle, unit: Unit, setting: Setting) -> Profile:
    gauges: list[Gauge] = [
        Bar("Stands", f"{unit.stands} of {unit.full}", Seen.ALL, unit.stands, unit.full),
        *musters.unit_facts(unit, setting),
    ]
    if now := _circumstances(battle, unit):
        gauges.append(Fact("Now", ", ".join(now), Seen.ALL))
    if not unit.free or setting.ground is None:
        return Profile(tuple(gauges))
    gauges.append(Fact("Order test", _order_test(battle, unit, setting), Seen.ALL))
    foes = battle.army(1 - unit.side)
    marks = shooting.targets(unit, foes, setting)
    targets = (f.id for f in foes if f in marks or charges.landing(battle, unit, f, setting))
    fire = [counters.field_of_fire(unit, setting)] if unit.base.range else []
    return Profile(tuple(gauges), (counters.reach(unit), *fire), tuple(targets))


def _order_test(battle: Battle, unit: Unit, setting: Setting) -> str:
    able = orders.commanders(battle, [unit], setting)
    if not able:
        return "Nobody in range has an order"
    return f"{percent(orders.chance(orders.score(able[0], [unit], setting)))} from {able[0]}"


def _character_profile(battle: Battle, character: Character, setting: Setting) -> Profile:
    left = f"{character.orders} of {character.allowance}"
    gauges: list[Gauge] = [
        Pool("Orders", left, Seen.ALL, character.orders, character.allowance),
        musters.character_fact(character, setting),
    ]
    if character.joined is not None:
        gauges.append(Fact("With", str(battle.units[character.joined]), Seen.ALL))
    if not character.alive or setting.ground is None:
        return Profile(tuple(gauges))
    return Profile(tuple(gauges), (counters.command_range(character),))
