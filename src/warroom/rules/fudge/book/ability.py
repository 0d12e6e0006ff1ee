"""Fighting Ability: Training, leadership and modifiers."""

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.rules.fudge.book.state import Army, Battle, Fight, Leader, Modifier
from warroom.rules.fudge.scenario.model import Leadership, Scenario
from warroom.rules.ladder import LEGENDARY, TERRIBLE, level_name

LEADERLESS = -4


def rated(leader: Leader | None) -> int:
    """The leader's Tactics is the modifier."""
    return leader.tactics if leader else LEADERLESS


def compared(leader: Leader | None, rival: Leader | None) -> int:
    """The better leader gives +1, or +2 if Legendary; a Terrible one, or none against one, -1."""
    if leader is None:
        return -1 if rival else 0
    if leader.tactics == TERRIBLE:
        return -1
    if rival and rival.tactics >= leader.tactics:
        return 0
    return 2 if leader.tactics == LEGENDARY else 1


def obstacle(rating: int, what: str) -> Modifier:
    """A rated obstacle costs its attacker as many levels as it stands above Fair."""
    return Modifier(f"{level_name(rating)} {what}", -rating)


def leadership(army: Army, enemy: Army, scenario: Scenario) -> int:
    if army.stated:
        return 0
    if scenario.options.leadership is Leadership.RATED:
        return rated(army.leader)
    return compared(army.leader, enemy.leader)


def siege_modifiers(battle: Battle, side: Side, scenario: Scenario) -> list[Modifier]:
    """The walls count in an assault alone, and each kind of fight has modifiers of its own."""
    siege, plan = battle.siege, scenario.siege
    if siege and plan and siege.fight is Fight.SORTIE and side == siege.garrison:
        return [Modifier(*named) for named in plan.sortie_modifiers.items()]
    if siege and plan and siege.fight is Fight.ASSAULT and side != siege.garrison:
        walls = [] if plan.walls is None else [obstacle(plan.walls, "walls")]
        return walls + [Modifier(*named) for named in plan.assault_modifiers.items()]
    return []


def modifiers(battle: Battle, side: Side, scenario: Scenario) -> list[Modifier]:
    """Everything that is added to an army's Training this round."""
    army = battle.armies[side]
    return [
        Modifier("leadership", leadership(army, battle.armies[1 - side], scenario)),
        *[modifier for modifier in army.modifiers if not modifier.waits],
        *siege_modifiers(battle, side, scenario),
        Modifier("critical failures", -army.setbacks),
    ]


def edge(battle: Battle, side: Side, scenario: Scenario) -> int:
    return sum([modifier.levels for modifier in modifiers(battle, side, scenario)])


def fighting_ability(battle: Battle, side: Side, scenario: Scenario) -> int:
    return battle.armies[side].lead.skill + edge(battle, side, scenario)


def passing(army: Army) -> bool:
    """Whether any of its modifiers is yet to begin or will expire."""
    return any(each.waits or each.lasts is not None for each in army.modifiers)


def a_round_later(army: Army) -> Army:
    """A modifier waits for its round, counts for as long as it lasts, and is gone."""
    if not passing(army):
        return army
    left = []
    for each in army.modifiers:
        if each.waits:
            left.append(replace(each, waits=each.waits - 1))
        elif each.lasts != 1:
            left.append(replace(each, lasts=each.lasts and each.lasts - 1))
    return replace(army, modifiers=tuple(left))
