"""A unit leaves the field or changes sides, by the GM's hand. The source has no such rule."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.mechanics.names import unused_name
from warroom.rules.fudge.book.contingents import regrouped
from warroom.rules.fudge.book.setup import unit_id
from warroom.rules.fudge.book.state import Army, State, Unit
from warroom.rules.fudge.scenario.model import Options


def leave(state: State, army: Army, unit: Unit, options: Options) -> State:
    """House: its troops are counted as having left; if it was the last, its army has withdrawn."""
    gone = replace(unit, left=unit.troops or 0, troops=unit.troops and 0, leads=False)
    after = regrouped(army, [gone if each is unit else each for each in army.units], options)
    outcome = None if after.standing else Outcome(1 - army.side, Reason.WITHDREW)
    return replace(state.with_army(after), outcome=outcome)


def change_sides(state: State, army: Army, unit: Unit, options: Options) -> State:
    """House: it leaves its army, and joins the enemy's as reinforcements at its present Morale."""
    enemy = state.armies[1 - army.side]
    joined = replace(
        unit,
        id=unit_id(enemy.side, len(enemy.units) + 1),
        name=unused_name(unit.name, (each.name for each in enemy.units)),
        skill=unit.skill if options.separate and not army.stated else unit.training,
        full_troops=unit.troops,
        leads=False,
        hunger=0,
        came_from=army.units.index(unit),
    )
    enemy = regrouped(enemy, (*enemy.units, joined), options)
    return leave(state.with_army(enemy), army, unit, options)
