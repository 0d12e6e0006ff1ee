"""The gambling, combat and morale phases, as pure functions of the bids and the Magic spent."""

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.rules.yfb.book.might import effective_might
from warroom.rules.yfb.book.morale import flees
from warroom.rules.yfb.book.state import (
    FIGHT,
    RETREAT,
    ROUT,
    Army,
    Bid,
    Fight,
    Siege,
    Stance,
    State,
)
from warroom.rules.yfb.scenario.model import Escalade, Options
from warroom.rules.yfb.scenario.points import POINT

ENGAGED = {FIGHT: 0, RETREAT: 2, ROUT: 1}
"""The rounds that it takes to get away, counting the one in which it is declared."""
BREACH_PENALTY = 5 * POINT


def most_strategy(army: Army) -> int:
    """Source (3.2): no more Strategy can be spent than the army's actual Might."""
    return min(army.strategy, army.might // POINT)


def most_gambled(army: Army, options: Options) -> int:
    """Source (3.4): all its Might can be gambled. House: an option allows only a share."""
    return army.might * options.most_gambled // (100 * POINT)


def damage_to_loser(winner: int) -> int:
    """Source (3.5): a half per point of the winner's actual Might. Ruling: at least a half."""
    return winner // POINT or 1


def damage_in_a_tie(enemy: int) -> int:
    """Ruling: a half per full 2 points of the enemy's actual Might."""
    return enemy // (2 * POINT)


def damage_to_winner(winner: int, loser: int) -> int:
    """Source (3.5): a half per 2 of the loser's Might, or none if the winner has double that.

    Ruling: it is actual Might, not effective, that must be double.
    """
    return 0 if winner >= 2 * loser else damage_in_a_tie(loser)


def blow(might: int, stance: Stance, enemy: int, won: bool | None) -> int:
    """Source (5.2): a retreat halves the damage dealt, and a rout deals none. None is a tie."""
    if stance is ROUT:
        return 0
    if won is None:
        damage = damage_in_a_tie(might)
    else:
        damage = damage_to_loser(might) if won else damage_to_winner(enemy, might)
    return damage // 2 if stance is RETREAT else damage


def past_the_walls(damage: int, siege: Siege, won: bool, escalade: Escalade) -> tuple[int, bool]:
    """The damage to a sheltered garrison, and whether it is still sheltered.

    Source (6.5): a breach takes 5 off the first round's damage, and against an escalade the walls
    hold until the attackers deal damage. House: they deal none until they win a round.
    """
    if siege.fight is Fight.BREACH:
        return max(0, damage - BREACH_PENALTY), False
    if escalade is Escalade.LITERAL:
        return damage, not damage
    return damage if won else 0, not won


def clash(state: State, first: Bid, second: Bid, escalade: Escalade = Escalade.HOUSE) -> State:
    """Source (3.4, 3.5): the higher effective Might wins; other gambles are lost before damage.

    Ruling: a tie loses both gambles.
    """
    lead = effective_might(state, 0, first) - effective_might(state, 1, second)
    winner: Side | None = None if lead == 0 else int(lead < 0)
    one, other = state.armies
    mights = (
        one.might if winner == 0 else one.might - POINT * first.gamble,
        other.might if winner == 1 else other.might - POINT * second.gamble,
    )
    wounds, siege = [0, 0], state.siege
    if mights[0] and mights[1]:
        wounds[1] = blow(mights[0], first.stance, mights[1], lead > 0 if lead else None)
        wounds[0] = blow(mights[1], second.stance, mights[0], lead < 0 if lead else None)
    if siege and siege.sheltered:
        inside = siege.garrison
        wounds[inside], held = past_the_walls(wounds[inside], siege, winner == 1 - inside, escalade)
        siege = replace(siege, sheltered=held)
    armies = _after(one, first, mights[0], wounds[0]), _after(other, second, mights[1], wounds[1])
    changed = (
        wounds[0]
        or wounds[1]
        or mights != (one.might, other.might)
        or first.strategy + first.magic + second.strategy + second.magic
    )
    quiet = -1 if changed else state.quiet
    return State(armies, state.phase, state.rounds + 1, winner, quiet, siege)


def _after(army: Army, bid: Bid, might: int, wound: int) -> Army:
    return replace(
        army,
        might=might,
        dead=army.dead + army.might - might,
        strategy=army.strategy - bid.strategy,
        magic=army.magic - POINT * bid.magic,
        stance=bid.stance,
        engaged=army.engaged if bid.stance is army.stance else ENGAGED[bid.stance],
        wound=wound,
    )


def added(state: State, winner: Side, magic: int) -> State:
    """Source (4.1.2): the winner's Magic adds to its damage, point for point."""
    army, enemy = state.armies[winner], state.armies[1 - winner]
    army, enemy = replace(army, magic=army.magic - magic), replace(enemy, wound=enemy.wound + magic)
    return replace(state, armies=(enemy, army) if winner else (army, enemy))


def suffered(army: Army, healed: int, fighting: bool) -> Army:
    """Source (4.1.3): Magic saves Might point for point, and the rest of the damage kills.

    Ruling: the morale phase follows in a round of fighting, but not after a siege day's volleys.
    """
    if not army.wound:
        return army
    damage = army.wound - healed
    dead = damage if damage < army.might else army.might
    fled = min(flees(army, damage), army.might - dead) if fighting and damage else 0
    return replace(
        army,
        might=army.might - dead - fled,
        dead=army.dead + dead,
        fled=army.fled + fled,
        magic=army.magic - healed,
        wound=0,
        bloodied=army.bloodied or fighting,
    )
