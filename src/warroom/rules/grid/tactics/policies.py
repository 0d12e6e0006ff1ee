"""How the plain bots, and standing orders, answer each decision."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from warroom.engine.decisions import Policy
from warroom.engine.plans.model import Plan
from warroom.engine.seats import SIDES
from warroom.rules.grid.book import targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house import standing_orders
from warroom.rules.grid.book.house.deployment import ChooseDeployment, Deployment, Placement
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.pursuit import ChoosePursuit
from warroom.rules.grid.book.state import Order, Unit
from warroom.rules.grid.book.turn import beaten
from warroom.rules.grid.book.unit_action import Action, ChooseAction, Do, allowance, objection
from warroom.rules.grid.tactics import (
    alternatives,
    appraisal,
    baseline,
    blows,
    drill,
    random_play,
    shooting,
    urgency,
    weighing,
)

_SPREAD = 3
_VARIATIONS = 5
_LAST_TURNS = 3


def _sensible(field: Battlefield, unit: Unit) -> Iterator[Action]:
    """A spread of actions for a searching bot to weigh, drill's first."""
    yield drill.usual_action(field, unit)
    if not field.engaged(unit):
        yield from islice(targets.shots(field, unit), _SPREAD)
        yield from (charge for _, charge in blows.ranked_charges(field, unit)[:_SPREAD])
        if not objection(field, unit, Do.BRACE, engaged=False):
            yield Action.in_place(Do.BRACE, unit)
        near = [each.cell for each in field.closest(unit.cell, 1 - unit.side)[:2]]
        for goal in (*near, *field.setting.objectives[:2]):
            yield march(field, unit, goal, allowance(field, unit, Do.MOVE))
        yield from (march(field, unit, goal, cells) for goal in near[:1] for cells in (2, 99))
    yield from alternatives.without_marching(field, unit, not drill.on_good_ground(field, unit))
    yield Action.in_place(Do.HOLD, unit)


def _variations(choice: ChooseAction, plan: Plan) -> list[Action]:
    planned = drill.planned_action(choice.field, choice.unit, plan)
    return [planned, *weighing.ranked(choice.field, choice.unit, plan, planned)[:_VARIATIONS]]


def _may_decide_the_battle(choice: ChooseAction, planned: Action) -> bool:
    """Time is nearly up, or an army is about to break. Only then can a trial see the end.

    Earlier, the few trials that a turn can pay for do no better than `weighing`.
    """
    field, unit = choice.field, choice.unit
    if field.options.turn_limit - field.state.turn < _LAST_TURNS and urgency.goal(field, unit):
        return True
    near = field.within(unit.cell, field.move(unit) + 1, 1 - unit.side)
    return bool(near) and any(beaten(field, side, after=1) for side in SIDES)


def _as_ordered(choice: ChooseAction) -> Action | None:
    field, unit = choice.field, choice.unit
    if unit.order is None or standing_orders.ending(field, unit):
        return None
    if unit.order is Order.ADVANCE:
        return standing_orders.advance(field, unit)
    if unit.order is Order.FIGHT:
        return blows.best_blow(field, unit, field.opponents(unit))[1]
    if unit.order is Order.BOT:
        return drill.usual_action(field, unit)
    waiting = Do.RELOAD if unit.unloaded else Do.HOLD if unit.covered else Do.BRACE
    return shooting.best_shot(field, unit) or Action.in_place(waiting, unit)


def _pursues(choice: ChoosePursuit) -> bool:
    """Fugitives are run down by those who are fit to; skirmishers only by the nimble."""
    ours, theirs = choice.field.stats(choice.unit), choice.field.stats(choice.quarry)
    if not choice.quarry.fleeing:
        return ours.dexterity >= theirs.dexterity and not (theirs.ranged and not ours.ranged)
    return not (choice.unit.below_half or ours.ranged)


def _anywhere(choice: ChooseDeployment, rng: Random) -> Deployment:
    if not (own := choice.own()):
        return ()
    unit = rng.choice(own)
    return (Placement(unit.index, rng.choice(choice.ground()), unit.facing),)


ACTION: Policy[ChooseAction, Action] = Policy(
    drill=lambda choice, rng: drill.usual_action(choice.field, choice.unit),
    follow=lambda choice, plan, rng: drill.planned_action(choice.field, choice.unit, plan),
    baseline=lambda choice, rng: baseline.best_action(choice.field, choice.unit),
    random=lambda choice, rng: random_play.any_action(choice.field, choice.unit, rng),
    candidates=lambda choice: [*dict.fromkeys(_sensible(choice.field, choice.unit))],
    second_thoughts=lambda c, plan, planned: weighing.ranked(c.field, c.unit, plan, planned)[0],
    variations=_variations,
    obeys=lambda choice, plan, action: drill.obeys(choice.field, choice.unit, plan, action),
    standing=_as_ordered,
    matters=_may_decide_the_battle,
    averages=lambda choice, action: appraisal.mean_casualties(choice.field, choice.unit, action),
)
PURSUIT: Policy[ChoosePursuit, bool] = Policy(
    follow=lambda choice, plan, rng: (
        _pursues(choice) and drill.may_pursue(choice.field, choice.unit, plan)
    ),
    drill=lambda choice, rng: (
        _pursues(choice) and drill.may_pursue(choice.field, choice.unit, None)
    ),
    baseline=lambda choice, rng: _pursues(choice),
    second_thoughts=lambda c, plan, planned: planned and not urgency.goal(c.field, c.unit),
    matters=lambda choice, planned: False,
    random=lambda choice, rng: rng.random() < 0.5,
    candidates=lambda choice: (True, False) if _pursues(choice) else (False, True),
    standing=lambda c: _pursues(c) if c.unit.order in (Order.BOT, Order.FIGHT) else None,
)
DEPLOYMENT = Policy(random=_anywhere, candidates=lambda choice: [()])
