"""Initiative, command radii, and the order in which figures attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.rules.fudgewar.attack import Thrower
from warroom.rules.fudgewar.decisions.observations import Stations, WhereTheyStand
from warroom.rules.fudgewar.figures import adjustments, apart
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Figure, Rolls
from warroom.rules.fudgewar.traits import Terms, named, summed, total
from warroom.rules.ladder import FAIR

LAST = -1000
"""Neutrals attack after everyone else."""


def present(battle: Battle, side: Side | None) -> list[Figure]:
    """A side's figures in the fight, other than those in hiding."""
    return [each for each in battle.standing(side) if not each.hidden]


def leaders(setting: Setting, battle: Battle, side: Side | None) -> list[Figure]:
    """Best first. A leader who is fleeing leads nobody."""
    own = [each for each in battle.those(setting.leads) if each.side == side]
    able = [each for each in own if not (each.fate or each.hidden or battle.running(each))]
    return sorted(able, key=lambda each: -setting.card(each).training)


def reaches(setting: Setting, battle: Battle, leader: Figure, figure: Figure) -> bool:
    return (
        round(apart(battle.outside(leader), battle.outside(figure))) <= setting.card(leader).command
    )


def training(setting: Setting, battle: Battle, figure: Figure, rolls: Rolls) -> Terms:
    level = (f"{figure.id}'s Training", setting.card(figure).training)
    return (level, *adjustments(battle, figure, rolls))


def _initiative(setting: Setting, battle: Battle, side: Side) -> Terms:
    """The commander's Training or, without a commander, the best that the side has."""
    figures = present(battle, side)
    commanders = [each for each in figures if setting.card(each).type is UnitType.COMMANDER]
    each = (training(setting, battle, figure, Rolls.INITIATIVE) for figure in commanders or figures)
    return max(each, key=total, default=(("nobody in view", FAIR),))


def roll_initiative(setting: Setting, battle: Battle, table: Table) -> tuple[int, int]:
    """An opposed roll. The caller has a tie rolled again."""
    names = setting.scenario.side_names
    terms = [_initiative(setting, battle, side) for side in SIDES]
    thrown = [
        Thrower(f"{side}/initiative", side, f"{names[side]}: initiative").roll(table)
        for side in SIDES
    ]
    first, second = (total(terms[side]) + thrown[side] for side in SIDES)

    def told() -> Event:
        working = tuple(f"{names[side]}: {summed(terms[side], thrown[side])}" for side in SIDES)
        if first == second:
            text = f"Both sides roll {named(first)} for initiative, and roll again."
            return Event("initiative", text, Seen.ALL, None, working)
        winner, results = int(second > first), sorted((first, second))
        contest = f"{named(results[1])} against {named(results[0])}"
        text = f"The advantage goes to {names[winner]}: {contest}."
        return Event("initiative", text, Seen.ALL, winner, working)

    table.tell(told)
    return first, second


def survey(setting: Setting, battle: Battle, side: Side, table: Table) -> Battle:
    """Notes the best leader whose radius reaches each figure."""
    figures, best_first = present(battle, side), leaders(setting, battle, side)

    def measured() -> Stations:
        led: dict[str, str] = {}
        for leader in reversed(best_first):
            post = battle.outside(leader)
            for each in battle.near(post.at, post.radius + setting.card(leader).command + 1):
                if each.side == side and not each.inside and reaches(setting, battle, leader, each):
                    led |= dict.fromkeys((each.id, *(f.id for f in battle.riders(each))), leader.id)
        return Stations({each.id: led[each.id] for each in figures if each.id in led})

    question = WhereTheyStand(setting, side, figures, best_first)
    found = table.observe(question, measured if setting.mapped else None)
    return battle.having(
        replace(each, leader=found.leaders.get(each.id), engaged=each.id in found.engaged)
        for each in figures
    )


def promptness(setting: Setting, battle: Battle, figure: Figure) -> int:
    """Its side's initiative result, plus the Training of the leader whose radius it is in."""
    if figure.side is None:
        return LAST
    result = battle.initiative[figure.side]
    if figure.leader is None or figure.leader not in battle:
        return result
    return result + setting.card(battle[figure.leader]).training


def attack_order(setting: Setting, battle: Battle, figures: Sequence[Figure]) -> tuple[str, ...]:
    """Highest first. Between equals, the side with the advantage goes first."""
    ahead = int(battle.initiative[1] > battle.initiative[0])
    ranked = sorted(
        figures, key=lambda each: (-promptness(setting, battle, each), each.side != ahead)
    )
    return tuple([each.id for each in ranked])
