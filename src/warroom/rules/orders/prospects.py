"""The chances of an attack, from the rule that throws its dice."""

from collections.abc import Mapping
from functools import lru_cache

from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.engine.simulation import chances
from warroom.engine.table import Table
from warroom.engine.words import percent
from warroom.rules.orders.house.casualties import Attack, throw
from warroom.rules.orders.setting import Setting
from warroom.rules.orders.state import Unit

MOST_DICE_ENUMERATED = 60


def covered(unit: Unit, setting: Setting) -> bool:
    """Without a map, chances are those of the open."""
    return setting.ground is not None and setting.ground.covers(unit.block)


@lru_cache(maxsize=512)
def _hit_chances(attack: Attack) -> Mapping[int, float]:
    def unsaved(table: Table) -> int:
        hits, saved = throw(attack, "", 0, table)
        return hits - saved

    return chances(unsaved)


def of_attack(attack: Attack, target: Unit) -> list[Fact]:
    dice = f"{attack.dice} dice at {attack.hit_on}+"
    facts = [Fact("Hits", f"{attack.expected:.1f} from {dice}", Seen.ALL)]
    if attack.dice <= MOST_DICE_ENUMERATED:
        needed = target.base.hits - target.hits
        chance = sum(each for hits, each in _hit_chances(attack).items() if hits >= needed)
        facts.append(Fact("Removes a stand", percent(chance), Seen.ALL))
    return facts


def of_combat(attack: Attack, unit: Unit, reply: Attack, foe: Unit) -> list[Fact]:
    """For one unit against one, if the foe holds."""
    hits = f"{attack.expected:.1f} dealt, {reply.expected:.1f} taken"
    facts = [Fact("Hits", hits, Seen.ALL, (f"{attack.dice} dice against {reply.dice}",))]
    if max(attack.dice, reply.dice) <= MOST_DICE_ENUMERATED:
        wins = sum(
            ours * theirs
            for dealt, ours in _hit_chances(attack).items()
            for taken, theirs in _hit_chances(reply).items()
            if min(dealt, foe.hits_left) > min(taken, unit.hits_left)
        )
        facts.append(Fact("Wins the combat", percent(wins), Seen.ALL))
    return facts
