"""What each posture asks of a squad: where to make for, how eagerly, and at what risk."""

from collections.abc import Sequence
from math import dist, inf

from msgspec import Struct

from warroom.engine.board import INCH, Point
from warroom.engine.plans import groups, reading
from warroom.engine.plans.model import Cue, Group, Plan, Posture, Temper
from warroom.ground.measured.geometry import centre, toward
from warroom.rules.fudgewar.book.figures import apart, enemies_near, nearest
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.tactics.squads import MOVES_LATE, shoots

CAUTION = 0.4
"""What harm taken counts for against harm done. In an attack it wears off over `PATIENCE` turns."""
PATIENCE = 14
EAGERNESS = 0.008
"""What a move towards the enemy is worth, for each turn gone."""
STEADY = 0.08
"""What a move is worth at the least, to a side that has an objective to take."""
RACING = 0.15
"""What is added while an objective is still to be had for nothing."""
TEMPERS = {None: 1.0, Temper.CAUTIOUS: 1.5, Temper.BOLD: 0.6, Temper.CUNNING: 1.0}
"""The share of the usual caution."""
GUARDED, IN_THE_FIGHT = 12, 3
"""How many times as careful a commander is; and a medic, or a leader who fights hand to hand."""
GROUND = 4 * INCH
"""A squad on its ground may go so far from its post for cover, a shot or a charge."""
CONTACT = 6 * INCH
BEHIND = 3 * INCH
"""How far behind the troops a commander or a medic keeps."""
TROOPS_IN_MIND = 12

_FORWARD = (Posture.ATTACK, Posture.TAKE, Posture.SCREEN)


class Intent(Struct, frozen=True):
    goal: Point
    pull: float
    """What a whole move towards the goal is worth, in kills for each figure."""
    caution: float
    slack: float = 0
    """Within this of the goal, the squad has arrived."""
    charges: float = inf
    """It charges only enemies within this of the goal."""
    presses: bool = False
    """With nothing to shoot at, it goes on whatever the risk."""
    closes: bool = False
    """It then goes on even when it is within its `slack`."""
    gives_ground: float = 0.25
    """The share of a move by which it may end farther from its goal."""
    leads: Sequence[Point] = ()
    """Where the troops are that it should keep within its command radius."""
    keeps_cover: bool = False
    """On its ground, it does not leave cover from which it can shoot at the nearest enemy."""


def posture_of(state: State, side: int, group: Group) -> Posture:
    """A fight with guns may never come to blows, so a wound or a close enemy is contact too."""
    if group.until is None:
        return group.posture_in(state.turn, False, False)
    army = [*state.army(side)]
    losses = any(each.fate or each.fleeing for each in army)
    contact = group.until is Cue.CONTACT and (
        losses or any(each.injuries or _pressed(state, each) for each in army)
    )
    return group.posture_in(state.turn, contact, losses)


def _pressed(state: State, figure: Figure) -> bool:
    near = enemies_near(state, figure.side, figure.at, CONTACT) if figure.exposed else ()
    return any(foe.side is not None and apart(figure, foe) <= CONTACT for foe in near)


def own_caution(setting: Setting, figure: Figure) -> float:
    """Of a commander or a medic. One who has to be near the enemy to be of use takes more risk."""
    hides = setting.leads(figure) and (shoots(setting, figure) or setting.is_prize(figure))
    return CAUTION * (GUARDED if hides else IN_THE_FIGHT)


def intent(
    setting: Setting, state: State, plan: Plan, figure: Figure, quarry: Point | None
) -> Intent:
    """`quarry` is the enemy that the squad would go for, if any is in view."""
    assert figure.side is not None
    group, temper = plan.group_of(figure.id), TEMPERS[plan.temper]
    if setting.card(figure).type in MOVES_LATE and (
        troops := _troops(setting, state, group, figure)
    ):
        middle = centre(troops)
        goal = toward(middle, quarry, -BEHIND) if quarry else middle
        leads = troops if setting.leads(figure) else ()
        caution = temper * own_caution(setting, figure)
        return Intent(goal, 0.1, caution, BEHIND, charges=0, gives_ground=2, leads=leads)
    posture, caution = posture_of(state, figure.side, group), CAUTION * temper
    post = (posture not in _FORWARD and plan.post_of(figure.id)) or figure.at
    bolder = max(caution * (1 - state.turn / PATIENCE), 0.1)
    free_hand = len(state.holders) > 1 and plan.name != reading.OWN and group.name in groups.NAMES
    if free_hand and (site := _own_objective(setting, state, figure, posture, post)):
        return _taking(setting, state, figure, site, bolder)
    if posture is Posture.TAKE and (site := group.objective):
        return _taking(setting, state, figure, site, bolder)
    if posture is Posture.HOLD:
        return Intent(post, 1, caution, GROUND, charges=GROUND, keeps_cover=True)
    if posture is Posture.RESERVE:
        return Intent(post, 1, 4 * caution, GROUND, charges=GROUND / 2)
    if posture is Posture.FLANK:
        return Intent(post, 0.4, caution, GROUND / 2, charges=GROUND)
    if posture is Posture.WITHDRAW:
        return Intent(post, 1, caution, GROUND / 2, charges=0)
    goal = quarry or _somewhere_to_search(setting, state, figure)
    if posture is Posture.SCREEN:
        return Intent(
            goal,
            0.02,
            3 * caution,
            2 * CONTACT * bool(quarry),
            charges=0,
            presses=True,
            gives_ground=2,
        )
    pull = max(EAGERNESS * state.turn / temper, STEADY if group.goal else 0)
    weapons = setting.card(figure).ranged if quarry else ()
    close_enough = weapons[0].range / 2 if weapons else 0
    return Intent(goal, pull, bolder, close_enough, presses=True, closes=True)


def _own_objective(
    setting: Setting, state: State, figure: Figure, posture: Posture, post: Point
) -> Point | None:
    """Among several, a squad that is to take or hold objectives sees to the nearest that needs it.

    One that its side holds needs it if the enemy is nearer to it than any other friend is.
    """
    if posture not in (Posture.TAKE, Posture.HOLD) or setting.is_carrier(figure):
        return None
    if posture is Posture.HOLD and all(dist(post, each) > GROUND for each in setting.objectives):
        return None
    steady = [each for each in state.exposed if each.side is not None and not each.fleeing]
    others = [each for each in steady if each.squad != figure.squad]
    sites = sorted(
        zip(setting.objectives, state.holders, strict=True), key=lambda s: dist(s[0], figure.at)
    )
    for at, holder in sites:
        if holder != figure.side:
            if posture is Posture.TAKE:
                return at
            continue
        foe = nearest(others, at) if others else figure
        reach = setting.holding + 2 * setting.full_move(foe)
        if foe.side != figure.side and dist(foe.at, at) <= reach:
            return at
    return None


def _taking(setting: Setting, state: State, figure: Figure, goal: Point, caution: float) -> Intent:
    """The fewer turns it has to spare, the less it stops to shoot."""
    move, options = max(setting.full_move(figure), 1), setting.options
    left = options.turns - state.turn
    if state.held_for and state.holders[0] != figure.side:
        left = min(left, options.hold_turns - state.held_for - 1)
    spare = max(left - dist(figure.at, goal) / move, 0)
    pull = STEADY + 1 / (1 + spare) ** 2 + RACING * (None in state.holders)
    return Intent(goal, pull, caution, setting.holding - INCH, presses=True)


def _troops(setting: Setting, state: State, group: Group, follower: Figure) -> list[Point]:
    """Those whom a commander or a medic keeps by. Nobody, if it has its own orders."""
    kinds = (setting.card(state[each]).type for each in group.units if each in state)
    if follower.id in group.units and all(each in MOVES_LATE for each in kinds):
        return []
    troops = [
        each.at
        for each in state.army(follower.side)
        if not (each.fate or each.inside or each.hidden or each.fleeing)
        and setting.card(each).type not in MOVES_LATE
    ]
    return troops[:: len(troops) // TROOPS_IN_MIND + 1] if len(troops) > 2 else []


def _somewhere_to_search(setting: Setting, state: State, figure: Figure) -> Point:
    assert figure.side is not None
    posts = setting.ground.posts or [centre(setting.zone(1 - figure.side).outline)]
    return posts[(state.turn // 4 * 37 + figure.at[0] // (12 * INCH)) % len(posts)]
