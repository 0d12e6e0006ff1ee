"""Fighting Ability: Training, leadership and modifiers."""

from warroom.engine.ladder import LEGENDARY, TERRIBLE, level_name
from warroom.engine.seats import Side
from warroom.mechanics.sums import Term, Terms, total
from warroom.rules.fudge.book import house_rules
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.state import Army, Fight, Leader, State
from warroom.rules.fudge.scenario.model import Leadership, Scenario, Siege

LEADERLESS = -4


def rated(leader: Leader | None) -> int:
    """Source (Leadership): the leader's Tactics is the modifier, and having no leader is -4."""
    return leader.tactics if leader else LEADERLESS


def compared(leader: Leader | None, rival: Leader | None) -> int:
    """Ruling: the better leader gives +1, or +2 if Legendary; a Terrible one gives -1, and so
    does having none against an army that has one."""
    if leader is None:
        return -1 if rival else 0
    if leader.tactics == TERRIBLE:
        return -1
    if rival and rival.tactics >= leader.tactics:
        return 0
    return 2 if leader.tactics == LEGENDARY else 1


def leadership(army: Army, enemy: Army, scenario: Scenario) -> Term:
    """Source (Leadership): leaders count by one of two methods, which the GM chooses."""
    if army.stated:
        return "leadership", 0
    if scenario.options.leadership is Leadership.RATED:
        return "leadership", rated(army.leader)
    return "leadership", compared(army.leader, enemy.leader)


def obstacle(rating: int, what: str) -> Term:
    """Ruling: by the unlabelled table, an obstacle costs a level for each that it is above Fair."""
    return f"{level_name(rating)} {what}", -rating


def assault_modifiers(plan: Siege) -> Terms:
    walls = () if plan.walls is None else (obstacle(plan.walls, "walls"),)
    return *walls, *plan.assault_modifiers.items()


def siege_modifiers(state: State, side: Side, scenario: Scenario) -> Terms:
    """Ruling: the walls count in an assault alone, and each kind of fight has its own modifiers."""
    siege, plan = state.siege, scenario.siege
    if siege and plan and siege.fight is Fight.SORTIE and side == siege.garrison:
        return (*plan.sortie_modifiers.items(),)
    if siege and plan and siege.fight is Fight.ASSAULT and side != siege.garrison:
        return assault_modifiers(plan)
    return ()


def modifiers(
    state: State, side: Side, scenario: Scenario, manoeuvre: Manoeuvre = Manoeuvre.NEITHER
) -> Terms:
    """Source (Modifiers): leadership, the GM's modifiers and critical failures count each round."""
    army, coming = state.armies[side], state.rounds + 1
    return (
        leadership(army, state.armies[1 - side], scenario),
        *[(each.name, each.amount) for each in army.modifiers if each.counts_in(coming)],
        *siege_modifiers(state, side, scenario),
        ("critical failures", -army.setbacks),
        *(scenario.house_rules and house_rules.effects(state, side, scenario)[manoeuvre].attack),
    )


def net_modifier(state: State, side: Side, scenario: Scenario) -> int:
    return total(modifiers(state, side, scenario))


def fighting_ability(state: State, side: Side, scenario: Scenario) -> int:
    """Source (Fighting Ability): it is Training, modified for leaders and by the GM."""
    return state.armies[side].lead.skill + net_modifier(state, side, scenario)
