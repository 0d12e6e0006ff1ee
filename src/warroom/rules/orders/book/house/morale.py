"""Morale checks. There are none unless a scenario's house rules call for them."""

from msgspec.structs import replace

from warroom.engine.seats import SIDES
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.command.orders import TWO_D6, passing
from warroom.rules.orders.book.house import characters, victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import Scene
from warroom.rules.orders.book.state import State, Unit

CHECKS_A_BEAT = 4
STUPID_INTELLIGENCE = 3


def score(scene: Scene, unit: Unit) -> Terms:
    """House: a unit's Intelligence and 5 make its score. The stupid know no better than 3."""
    wit = max(unit.stats.intelligence, STUPID_INTELLIGENCE * unit.base.stupid)
    own = ("Intelligence", wit), ("morale", scene.setting.options.morale)
    return own + scene.terms("morale", unit)


def check(state: State, setting: Setting, table: Table) -> State:
    """House: a unit that a rule calls on rolls as for an order, and flees the field if it fails.

    The checks count as taken together, so nobody leaves until the last. A beat holds a few.
    """
    scene, rolls = Scene(state, setting, table), 0
    waiting, failed = [*state.unchecked], [*state.routing]
    while waiting and rolls < CHECKS_A_BEAT:
        unit = state.units[waiting.pop(0)]
        if unit.stands and total(causes := scene.terms("checks", unit)) > 0:
            rolls += 1
            if not _holds(scene, unit, causes, table):
                failed.append(unit.index)
    if waiting:
        return replace(state, unchecked=tuple(waiting), routing=tuple(failed))
    for index in failed:
        state = _flee(state, state.units[index], table)
    leaderless = tuple([side for side in SIDES if victory.dead_general(state, side)])
    return replace(state, unchecked=(), routing=(), leaderless=leaderless)


def _holds(scene: Scene, unit: Unit, causes: Terms, table: Table) -> bool:
    key, terms = f"{unit.id}/morale", score(scene, unit)
    passes = passing(total(terms))
    table.applied(causes + terms)
    passed = table.check(
        key, TWO_D6, passes, unit.side, lambda: f"{unit} checks morale: roll {passes[-1]} or less"
    )
    table.tell(facts.MoraleChecked(unit, causes, terms, table.thrown(key), passed))
    return passed


def _flee(state: State, unit: Unit, table: Table) -> State:
    """House: a unit that flees is gone for this battle. Characters who had joined it stay."""
    if not unit.stands:
        return state
    table.tell(facts.Fled(unit))
    return characters.take_off(state, replace(unit, fled=unit.stands))
