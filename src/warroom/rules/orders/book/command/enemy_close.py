"""What units do without orders when an enemy is upon them."""

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.ground.measured.blocks import within
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Reaction, State, Unit


def thinks_for_itself(unit: Unit) -> bool:
    """Source (Enemy Close): a stupid unit needs an order, and one in combat only fights."""
    return unit.free and not unit.base.stupid


def reactions(unit: Unit) -> list[Reaction]:
    """Source (Enemy Close): a charged unit may stand and shoot, if it can shoot, or fall back.

    Ruling: it may also hold.
    """
    if not thinks_for_itself(unit):
        return [Reaction.HOLD]
    return [each for each in Reaction if each is not Reaction.SHOOT or unit.base.range]


def mark_alert(state: State, setting: Setting) -> State:
    """Ruling: a unit that starts the turn with an enemy close may act alone, as its whole turn.

    Without a map every unit is marked, once the armies may have closed, and the players say
    which of them it is true of.
    """
    if setting.ground is None and state.turn == 1 and setting.armies_apart > setting.enemy_close:
        return state
    first, second = (state.army(side) for side in SIDES)
    close = {unit.index for unit in (*first, *second)} if setting.ground is None else set()
    for unit in first if setting.ground else ():
        block = unit.block
        far = setting.enemy_close + block.width + block.depth
        for foe in second:
            other = foe.block
            if abs(block.y - other.y) > far + other.width + other.depth:
                continue
            wanted = unit.index not in close or foe.index not in close
            if wanted and within(block, other, setting.enemy_close):
                close.update((unit.index, foe.index))
    alarmed = [replace(u, alert=True) for u in state.these(close) if thinks_for_itself(u)]
    return state.with_units(*alarmed)


def alert(state: State, side: Side) -> list[Unit]:
    return [
        unit for unit in state.units if unit.alert and unit.side == side and thinks_for_itself(unit)
    ]


def cannot_act(unit: Unit, setting: Setting) -> str:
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


def stand_down(state: State, side: Side) -> State:
    """The rest of a side's units wait for orders."""
    return state.with_units(*[replace(u, alert=False) for u in state.army(side) if u.alert])


def combats(state: State) -> tuple[tuple[int, ...], ...]:
    """Ruling: units that are linked by contact, directly or through others, fight one combat."""
    found: list[tuple[int, ...]] = []
    seen: set[int] = set()
    for unit in state.units:
        if unit.contacts and unit.index not in seen:
            members = [unit.index]
            seen.add(unit.index)
            for member in members:
                fresh = [c.foe for c in state.units[member].contacts if c.foe not in seen]
                members += fresh
                seen.update(fresh)
            found.append(tuple(sorted(members)))
    return tuple(found)
