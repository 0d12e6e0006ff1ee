"""What a charge is likely to bring under a scenario's house rules."""

from msgspec.structs import replace

from warroom.ground.measured.blocks import Edge, squared_up
from warroom.rules.orders.book.house import combat
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Contact, State, Status, Unit


def expected_hits(state: State, unit: Unit, foe: Unit, setting: Setting) -> tuple[float, float]:
    """Those that the charger would deal and take, if it met the middle of the nearest edge."""
    edge, block = Edge.FRONT, unit.block
    if setting.ground:
        edge = foe.block.quarter(block.at)
        block = squared_up(block, foe.block, edge)
    met = (Contact(foe.index, Edge.FRONT),)
    unit = replace(unit, block=block, status=Status.CHARGED, contacts=met)
    foe = replace(foe, contacts=(*foe.contacts, Contact(unit.index, edge)))
    dealt = combat.attack_on(state, unit, foe, setting.covers(foe.block), setting)
    taken = combat.attack_on(state, foe, unit, setting.covers(block), setting)
    return dealt.expected, taken.expected
