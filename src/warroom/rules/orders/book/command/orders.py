"""Who may order whom, and the test that an order must pass."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from warroom.engine.dice import dice
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.orders.book import facts, phrases
from warroom.rules.orders.book.command.brigades import brigades, in_one_piece, least_intelligent
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import Scene
from warroom.rules.orders.book.state import Character, Order, State, Status, Unit
from warroom.rules.orders.scenario.stock import Rank
from warroom.text.wording import counted, listed

TWO_D6 = dice("2d6")
ALWAYS_PASSES, ALWAYS_FAILS = 2, 12

_READY = Status.READY
_FINISHED = {
    Status.FAILED: "failed an order test",
    Status.CHARGED: "charged",
    Status.FELL_SHORT: "charged",
    Status.SHOT: "shot",
    Status.FELL_BACK: "fell back without an order",
}


Weakest = tuple[Unit, Terms]


def weakest(
    state: State, units: Sequence[Unit], setting: Setting, table: Table | None = None
) -> Weakest | None:
    """Where house rules change `command`, the unit that it leaves lowest, with its terms."""
    if not (units and setting.house and "command" in setting.house.values):
        return None
    scene = Scene(state, setting, table, "/order")
    each = [(unit, scene.terms("command", unit)) for unit in units]
    return min(each, key=lambda pair: pair[0].stats.intelligence + total(pair[1]))


def score(
    commander: Character, units: Sequence[Unit], setting: Setting, house: Weakest | None = None
) -> int:
    """Source (Order Test): the commander's Intelligence plus the unit's makes a score up to 10.

    Ruling: a higher sum counts as 10. House: for a spell, it is twice the wizard's own.
    """
    other = least_intelligent(units).stats.intelligence if units else commander.intelligence_now
    if house:
        other = house[0].stats.intelligence + total(house[1])
    return min(commander.intelligence_now + other, setting.options.score_cap)


@cache
def passing(score: int) -> range:
    """Source (Order Test): 2d6 pass at or under the score; a 2 always passes, a 12 never."""
    return TWO_D6.at_most(min(max(score, ALWAYS_PASSES), ALWAYS_FAILS - 1))


def chance(score: int) -> float:
    return TWO_D6.chance(passing(score))


def take_test(state: State, order: Order, setting: Setting, table: Table) -> tuple[State, bool]:
    """Ruling: the order is spent either way, and units that fail take no more this turn."""
    commander, units = state.commander(order), state.these(order.units)
    if house := weakest(state, units, setting, table):
        table.applied(house[1])
    key, needed = f"{commander.id}/order", score(commander, units, setting, house)

    def prompt() -> str:
        return f"{phrases.command(state, order)}: roll {passing(needed)[-1]} or less"

    table.roll_for(key, units[0].id if units else commander.id)
    passed = table.check(key, TWO_D6, passing(needed), commander.side, prompt)
    table.tell(facts.OrderTested(state, order, table.thrown(key), needed, passed, house))
    status = Status.READY if passed else Status.FAILED
    ordered = [replace(unit, orders=unit.orders + 1, status=status) for unit in units]
    spent = replace(commander, orders=commander.orders - 1)
    return state.with_character(spent).with_units(*ordered), passed


def ready(state: State, side: Side, setting: Setting) -> list[Unit]:
    """Ruling: a unit takes up to three orders a turn, and none after a failure or an attack."""
    most = setting.options.orders_per_unit
    return [
        unit
        for unit in state.units
        if unit.side == side
        and unit.status is _READY
        and unit.stands
        and unit.orders < most
        and not unit.contacts
    ]


def distance(commander: Character, units: Sequence[Unit]) -> int:
    """Ruling: range is measured to the nearest edge of any of the units."""
    return min([unit.block.distance(commander.at) for unit in units])


def in_range(commander: Character, units: Sequence[Unit], setting: Setting) -> bool:
    """Source (Characters): orders carry as far as the command range. With no map, players say."""
    for unit in units:
        if unit.block.reaches(commander.at, commander.range):
            return True
    return setting.ground is None


def commanders(state: State, units: Sequence[Unit], setting: Setting) -> list[Character]:
    """Who can order these units: the best score first, and a wizard's orders spent last."""
    side = units[0].side
    able = [
        each
        for each in state.characters
        if each.side == side and each.orders and each.alive and in_range(each, units, setting)
    ]
    if len(able) > 1:
        able.sort(key=lambda c: (-score(c, units, setting), c.rank is Rank.WIZARD, -c.orders))
    return able


def within_command(
    state: State, units: Sequence[Unit], setting: Setting
) -> Iterator[tuple[list[Unit], Order]]:
    """The brigades among some units that an order can reach, each with an order to fill in."""
    for body in brigades(units) if setting.ground else ([unit] for unit in units):
        if able := commanders(state, body, setting):
            yield body, Order.of(body, able[0].index)


def cannot_take_order(units: Sequence[Unit], setting: Setting) -> str:
    """Why these units cannot take an order together; empty if they can."""
    most = setting.options.orders_per_unit
    for unit in units:
        if not unit.stands:
            return f"{unit} is no longer on the field."
        if unit.status is not Status.READY:
            return f"{unit} {_FINISHED[unit.status]}, and can take no more orders this turn."
        if unit.contacts:
            return f"{unit} is in combat, and fights without orders."
        if unit.orders >= most:
            return f"{unit} has had {counted(most, 'order')}, the most that a turn allows."
    if setting.ground and not in_one_piece(units):
        names = listed(unit.id for unit in units)
        return f"{names} are not one chain of bases in contact, so they are not a brigade."
    return ""


def cannot_give_order(commander: Character, units: Sequence[Unit], setting: Setting) -> str:
    """Why this character cannot give the order; empty if it can."""
    if not commander.alive:
        return f"{commander} is {commander.fate}."
    if not commander.orders:
        return f"{commander} has no orders left this turn."
    if units and not in_range(commander, units, setting):
        away, reach = setting.told(distance(commander, units)), setting.told(commander.range)
        away = f"just over {reach}" if away == reach else away
        who = phrases.body(units)
        return f"Out of range: {who} is {away} from {commander}, whose orders carry {reach}."
    return ""
