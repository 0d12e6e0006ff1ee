"""Initiative, command radii, and the order in which figures attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.ladder import FAIR
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book.facts import InitiativeRolled
from warroom.rules.fudgewar.book.figures import apart
from warroom.rules.fudgewar.book.house_rules.situations import Scene
from warroom.rules.fudgewar.book.observations import Stations, WhereTheyStand
from warroom.rules.fudgewar.book.rolls import Thrower, adjustments
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Rolls, State
from warroom.rules.fudgewar.scenario.units import UnitType

LAST = -1000
"""Neutrals attack after everyone else."""


def present(state: State, side: Side | None) -> list[Figure]:
    """A side's figures in the fight, other than those in hiding."""
    return [each for each in state.standing(side) if not each.hidden]


def leaders(setting: Setting, state: State, side: Side | None) -> list[Figure]:
    """Ruling: a leader who is fleeing or hidden leads nobody. The best comes first."""
    own = [each for each in state.those(setting.leads) if each.side == side]
    able = [each for each in own if not (each.fate or each.hidden or state.running(each))]
    return sorted(able, key=lambda each: -setting.card(each).training)


def reaches(setting: Setting, state: State, leader: Figure, figure: Figure) -> bool:
    """Source (2.4): a leader affects the troops within his command radius."""
    return (
        round(apart(state.outside(leader), state.outside(figure))) <= setting.card(leader).command
    )


def training(setting: Setting, state: State, figure: Figure, rolls: Rolls) -> Terms:
    level = (f"{figure.id}'s Training", setting.card(figure).training)
    return (level, *adjustments(state, figure, rolls))


def _initiative(setting: Setting, state: State, side: Side, table: Table) -> Terms:
    """Source (6.1): the commander's Training or, without one, the best that the side has."""
    figures = present(state, side)
    commanders = [each for each in figures if setting.card(each).type is UnitType.COMMANDER]
    if figures and setting.house and "initiative" in setting.house.values:
        return _under_house_rules(Scene(setting, state, table), commanders or figures)
    each = (training(setting, state, figure, Rolls.INITIATIVE) for figure in commanders or figures)
    return max(each, key=total, default=(("nobody in view", FAIR),))


def _under_house_rules(scene: Scene, figures: Sequence[Figure]) -> Terms:
    """The figure with the best Training rolls, and adds what the house rules give it."""
    setting, state = scene.setting, scene.state
    best = max(figures, key=lambda each: total(training(setting, state, each, Rolls.INITIATIVE)))
    return training(setting, state, best, Rolls.INITIATIVE) + scene.terms("initiative", best)


def roll_initiative(setting: Setting, state: State, table: Table) -> tuple[int, int]:
    """Source (6.1): initiative is an opposed roll."""
    names = setting.scenario.side_names
    terms = [_initiative(setting, state, side, table) for side in SIDES]
    table.applied(terms[0] + terms[1])
    thrown = [
        Thrower(f"{side}/initiative", side, f"{names[side]}: initiative").roll(table)
        for side in SIDES
    ]
    first, second = (total(terms[side]) + thrown[side] for side in SIDES)
    table.tell(InitiativeRolled(setting, terms, thrown, (first, second)))
    return first, second


def find_leaders(setting: Setting, state: State, side: Side, table: Table) -> State:
    """Ruling: a figure is led by the best leader whose radius reaches it when movement ends."""
    figures, best_first = present(state, side), leaders(setting, state, side)

    def measured() -> Stations:
        led: dict[str, str] = {}
        for leader in best_first:
            post = state.outside(leader)
            for each in state.near(post.at, post.radius + setting.card(leader).command + 1):
                unled = each.side == side and not (each.fate or each.inside or each.id in led)
                if unled and reaches(setting, state, leader, each):
                    for figure in (each, *state.riders(each)):
                        led[figure.id] = leader.id
        return Stations({each.id: led[each.id] for each in figures if each.id in led})

    question = WhereTheyStand(setting, side, figures, best_first)
    found = table.observe(question, measured if setting.mapped else None)
    stations = [(each, found.leaders.get(each.id), each.id in found.engaged) for each in figures]
    return state.with_figures(
        replace(each, leader=leader, engaged=engaged)
        for each, leader, engaged in stations
        if each.leader != leader or each.engaged != engaged
    )


def attack_priority(setting: Setting, state: State, figure: Figure) -> int:
    """Source (2.4): a leader's bonus is added to the initiative of the troops in his radius.

    Ruling: the bonus is his Training.
    """
    if figure.side is None:
        return LAST
    result = state.initiative[figure.side]
    if figure.leader is None or figure.leader not in state:
        return result
    return result + setting.card(state[figure.leader]).training


def attack_order(setting: Setting, state: State, figures: Sequence[Figure]) -> tuple[str, ...]:
    """Ruling: the highest attacks first and, between equals, the side with the advantage."""
    ahead = int(state.initiative[1] > state.initiative[0])
    ranked = sorted(
        figures, key=lambda each: (-attack_priority(setting, state, each), each.side != ahead)
    )
    return tuple([each.id for each in ranked])
