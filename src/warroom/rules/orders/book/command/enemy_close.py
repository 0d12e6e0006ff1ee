"""What units do without orders when an enemy is upon them."""

from enum import StrEnum

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.ground.measured.blocks import within
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Unit


class Reaction(StrEnum):
    HOLD = "hold"
    SHOOT = "shoot"
    FALL_BACK = "fall-back"


def thinks_for_itself(unit: Unit) -> bool:
    """A stupid unit does nothing unless it is ordered to, and one in combat only fights."""
    return unit.free and not unit.base.stupid


def reactions(unit: Unit) -> list[Reaction]:
    """A charged unit may hold, stand and shoot if it has ranged weapons, or fall back."""
    if not thinks_for_itself(unit):
        return [Reaction.HOLD]
    return [each for each in Reaction if each is not Reaction.SHOOT or unit.base.range]


def take_alarm(battle: Battle, setting: Setting) -> Battle:
    """A unit that starts the turn with an enemy close may act on its own, as its whole turn.

    Without a map every unit is marked, once the armies may have closed, and the players say
    which of them it is true of.
    """
    if setting.ground is None and battle.turn == 1 and setting.armies_apart > setting.enemy_close:
        return battle
    alarmed = []
    for side in SIDES:
        foes = [foe.block for foe in battle.army(1 - side)]
        for unit in filter(thinks_for_itself, battle.army(side)):
            near = (within(unit.block, foe, setting.enemy_close) for foe in foes)
            if setting.ground is None or any(near):
                alarmed.append(replace(unit, alert=True))
    return battle.having(*alarmed)


def alert(battle: Battle, side: Side) -> list[Unit]:
    return [unit for unit in battle.army(side) if unit.alert and thinks_for_itself(unit)]


def unalert(unit: Unit, setting: Setting) -> str:
    """Why a unit cannot act on its own; empty if it can."""
    if not unit.stands:
        return f"{unit} is no longer on the field."
    if unit.base.stupid:
        return f"{unit} is stupid, and does nothing without an order."
    if unit.contacts:
        return f"{unit} is in combat, and can only fight."
    if not unit.alert:
        close = setting.told(setting.enemy_close)
        return f"{unit} has acted already, or began the turn with no enemy within {close}."
    return ""


def stand_down(battle: Battle, side: Side) -> Battle:
    """The rest of a side's units wait for orders."""
    return battle.having(*[replace(u, alert=False) for u in battle.army(side) if u.alert])
