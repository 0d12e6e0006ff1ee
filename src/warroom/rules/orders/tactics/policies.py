"""How the plain bots answer each decision, and what a searching bot is offered."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import Any, TypeVar

from warroom.engine.decisions import Policy
from warroom.engine.plans.model import Plan
from warroom.ground.measured.blocks import Edge
from warroom.rules.orders.book.decisions import ActAlone, Command, Deploy, MoveCharacter
from warroom.rules.orders.book.house import casualties
from warroom.rules.orders.book.questions import Aftermath, Aim, Arrival, Ending, Met, React
from warroom.rules.orders.book.state import DONE, PASS, Order, Reaction, Unit, Verb
from warroom.rules.orders.tactics import attacks, baseline, drill, leaders, openings, random_play
from warroom.rules.orders.tactics.charge_odds import expected_hits
from warroom.rules.orders.tactics.situation import Situation
from warroom.rules.orders.tactics.survey import usual_plan

T = TypeVar("T")
D = TypeVar("D", ActAlone, Command, MoveCharacter, React)

CANDIDATES = 12
"""How many orders a searching bot is offered."""


def _is_a_charge(asked: object, planned: object) -> bool:
    return isinstance(planned, Order) and planned.verb is Verb.CHARGE


def _planned(
    answer: Callable[[Situation, D], T], unplanned: Callable[[D, Random], T]
) -> Policy[D, T]:
    """On a map, drill follows the usual plan. Without one, it plays as the baseline does."""

    def follow(asked: D, plan: Plan, rng: Random) -> T:
        return answer(Situation(asked.state, asked.side, asked.setting, plan), asked)

    def usual(asked: D, rng: Random) -> T:
        if asked.setting.ground is None:
            return unplanned(asked, rng)
        return follow(asked, usual_plan(asked.state, asked.side, asked.setting), rng)

    return Policy(usual, follow=follow, baseline=unplanned, matters=_is_a_charge)


def _order(now: Situation, asked: Command) -> Order:
    return drill.order(now, asked.owns)


def _best_order(asked: Command, plan: Plan, planned: Order) -> Order:
    now = Situation(asked.state, asked.side, asked.setting, plan)
    return openings.best_order(now, planned, asked.owns)


def _obeys(asked: ActAlone | Command, plan: Plan, order: Order) -> bool:
    return drill.obeys(Situation(asked.state, asked.side, asked.setting, plan), order)


def _baseline_order(asked: Command, rng: Random) -> Order:
    return baseline.order(asked.state, asked.side, asked.setting, asked.owns)


def _orders(asked: Command, plan: Plan | None = None) -> Sequence[Order]:
    """What drill would do, best first, and then what it would not risk."""
    state, side, setting, owns = asked.state, asked.side, asked.setting, asked.owns
    sound = baseline.sound_orders(state, side, setting, owns)
    if setting.ground:
        now = Situation(state, side, setting, plan or usual_plan(state, side, setting))
        sound = drill.sound_orders(now, asked.ready(), owns)
    ideas = chain(sound, baseline.other_orders(state, side, setting, owns))
    return [*dict.fromkeys([*islice(ideas, CANDIDATES), PASS, DONE])]


def _actions_alone(asked: ActAlone) -> Sequence[Order]:
    ideas = islice(baseline.actions_alone(asked), CANDIDATES)
    return [*dict.fromkeys([baseline.act_alone(asked), DONE, *ideas])]


def _character_moves(asked: MoveCharacter) -> Sequence[Order]:
    if not (waiting := asked.waiting()):
        return [DONE]
    moves = baseline.character_moves(asked.state, waiting[0], asked.setting)
    return [*dict.fromkeys([baseline.move_character(asked), *moves, DONE])]


def _reaction(asked: React, rng: Random) -> Reaction:
    """A unit gets out of the way of a charge that would crush it, if it can."""
    unit, charger, setting = asked.unit, asked.charger, asked.setting
    attacks = charger.stands * (charger.stats.attacks + setting.options.charge_attacks)
    taken = casualties.against(unit, attacks, False, setting).expected
    dealt = casualties.against(charger, unit.stands * unit.stats.attacks, False, setting).expected
    if setting.house:
        taken, dealt = expected_hits(asked.state, charger, unit, setting)
    if taken > 2 * dealt and asked.escapes():
        return Reaction.FALL_BACK
    return Reaction.SHOOT if Reaction.SHOOT in asked.open_to else Reaction.HOLD


def _softest_foes(asked: Aim) -> list[int]:
    """The softest first, leaving to the last any that the blows so far have finished."""

    def hardness(foe: Unit) -> tuple[bool, float]:
        left = foe.hits_left - asked.state.struck(foe)
        return left <= 0, left / (foe.stats.save - 1)

    return [foe.index for foe in sorted(asked.state.these(asked.legal()), key=hardness)]


def _endings(asked: Aftermath) -> Sequence[Ending]:
    """Nobody is hurt, or one unit loses a stand and leaves."""
    units = asked.units
    beaten = (Ending(tuple(int(each is unit) for each in units), (unit.index,)) for unit in units)
    return [Ending((0,) * len(units)), *beaten]


DEPLOY: Policy[Deploy, Order] = Policy(
    random=random_play.placement,
    candidates=lambda asked: [DONE],
    standing=lambda asked: DONE,
    matters=lambda asked, planned: False,
)
ACT_ALONE: Policy[ActAlone, Order] = replace(
    _planned(lambda now, asked: drill.act_alone(now, asked.alert()), baseline.act_alone),
    random=random_play.act_alone,
    candidates=_actions_alone,
    obeys=_obeys,
    matters=lambda asked, planned: asked.setting.ground is not None,
)
COMMAND: Policy[Command, Order] = replace(
    _planned(_order, _baseline_order),
    random=random_play.order,
    candidates=_orders,
    second_thoughts=_best_order,
    variations=_orders,
    obeys=_obeys,
)
MOVE_CHARACTER: Policy[MoveCharacter, Order] = replace(
    _planned(lambda now, asked: leaders.move(now, asked.waiting()), baseline.move_character),
    random=random_play.character_move,
    candidates=_character_moves,
    standing=lambda asked: None if asked.setting.ground else DONE,
)
REACT: Policy[React, Reaction] = replace(
    _planned(attacks.reaction, _reaction), matters=lambda asked, planned: asked.escapes()
)
AIM: Policy[Aim, int] = Policy(
    candidates=_softest_foes,
    standing=lambda asked: asked.candidates()[0],
    matters=lambda asked, planned: False,
)
WHICH_UNITS: Policy[Any, tuple[int, ...]] = Policy(
    candidates=lambda asked: [(), *((unit.index,) for unit in asked.units)]
)
ARRIVAL: Policy[Arrival, Met] = Policy(
    candidates=lambda asked: [(e, ()) for e in (Edge.FRONT, Edge.LEFT, Edge.RIGHT, Edge.REAR, None)]
)
AFTERMATH: Policy[Aftermath, Ending] = Policy(candidates=_endings)
