"""The chances of an attack, from the rule that throws its dice."""

from collections.abc import Mapping
from functools import lru_cache
from math import fsum

from msgspec.structs import replace

from warroom.engine.picture import Fact
from warroom.engine.seats import Seen, Side
from warroom.engine.simulation import chances
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Edge
from warroom.rules.orders.book.house import combat, placing
from warroom.rules.orders.book.house.casualties import Attack, throw
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Charge, Status, Unit
from warroom.text.wording import counted, percent

MOST_DICE_ENUMERATED = 60
WORTH_TELLING = 0.1
"""The least chance of a unit's destruction that is shown."""


def covered(unit: Unit, setting: Setting) -> bool:
    """Without a map, chances are those of the open."""
    return setting.ground is not None and setting.ground.covers(unit.block)


@lru_cache(maxsize=512)
def _hit_chances(attack: Attack) -> Mapping[int, float]:
    def unsaved(table: Table) -> int:
        hits, saved = throw(attack, "", 0, table)
        return hits - saved

    return chances(unsaved)


def _at_least(attack: Attack, needed: int) -> float:
    return fsum(chance for hits, chance in _hit_chances(attack).items() if hits >= needed)


def of_attack(attack: Attack, target: Unit) -> list[Fact]:
    dice = f"{counted(attack.dice, 'die', 'dice')} at {attack.hit_on}+"
    facts = [Fact("Hits", f"{attack.expected:.1f} from {dice}", Seen.ALL)]
    if attack.dice <= MOST_DICE_ENUMERATED:
        chance = _at_least(attack, target.base.hits - target.hits)
        facts.append(Fact("Removes a stand", percent(chance), Seen.ALL))
    return facts


def of_charge(battle: Battle, charge: Charge, side: Side, setting: Setting) -> list[Fact]:
    """The combat of the charger with its target alone, if that holds, as one side sees it."""
    assert charge.target is not None
    charger = replace(battle.units[charge.unit], status=Status.CHARGED)
    if charge.to:
        after = placing.put(battle, charger, charge.to)
    else:
        met = {charge.target: (Edge.FRONT, Edge.FRONT)}
        after = placing.engage(battle.having(charger), charge.unit, met)
    unit, foe = after.these((charge.unit, charge.target))
    if unit.side != side:
        unit, foe = foe, unit
    return _of_combat(after, unit, foe, setting)


def _of_combat(battle: Battle, unit: Unit, foe: Unit, setting: Setting) -> list[Fact]:
    attack = combat.attack_on(battle, unit, foe, covered(foe, setting), setting)
    reply = combat.attack_on(battle, foe, unit, covered(unit, setting), setting)
    hits = f"{attack.expected:.1f} dealt, {reply.expected:.1f} taken"
    working = [f"{u.id}: {'; '.join(combat.working(battle, u, setting))}" for u in (unit, foe)]
    facts = [Fact("Hits", hits, Seen.ALL, tuple(working))]
    if max(attack.dice, reply.dice) > MOST_DICE_ENUMERATED:
        return facts
    wins = fsum(
        ours * theirs
        for dealt, ours in _hit_chances(attack).items()
        for taken, theirs in _hit_chances(reply).items()
        if min(dealt, foe.hits_left) > min(taken, unit.hits_left)
    )
    facts.append(Fact("Wins the combat", percent(wins), Seen.ALL))
    for blows, target in ((attack, foe), (reply, unit)):
        if (chance := _at_least(blows, target.hits_left)) >= WORTH_TELLING:
            facts.append(Fact(f"{target.id} destroyed", percent(chance), Seen.ALL))
    return facts
