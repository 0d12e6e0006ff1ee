"""What a charge is likely to bring under a scenario's house rules."""

from functools import lru_cache

from msgspec.structs import replace

from warroom.ground.measured.blocks import Edge, squared_up
from warroom.rules.orders.book.house import combat
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, Contact, State, Status, Unit
from warroom.rules.orders.scenario.house_rules import ATTACKS, DECLARED

_OF_THE_ARMY = {
    *("supported", "general near", "general fallen"),
    *("army losses", "army has lost <number>%", "losing"),
}
"""The situations that turn on more than the two units, their characters and the turn."""


def expected_hits(state: State, unit: Unit, foe: Unit, setting: Setting) -> tuple[float, float]:
    """Those that the charger would deal and take, if it met the middle of the nearest edge."""
    if _looks_at_the_army(setting):
        return _worked_out(state, unit, foe, setting)
    joined = tuple([each for each in state.characters if each.joined in (unit.index, foe.index)])
    return _remembered(unit, foe, joined, state.turn, setting)


@lru_cache(16)
def _looks_at_the_army(setting: Setting) -> bool:
    assert setting.house
    return any(
        condition.situation.name in _OF_THE_ARMY
        for rule in setting.house.rules
        if not {*rule.add, *rule.multiply}.isdisjoint(ATTACKS)
        for condition in DECLARED.conditions(rule)
    )


@lru_cache(1024)
def _remembered(
    unit: Unit, foe: Unit, joined: tuple[Character, ...], turn: int, setting: Setting
) -> tuple[float, float]:
    return _worked_out(State((), joined, turn), unit, foe, setting)


def _worked_out(state: State, unit: Unit, foe: Unit, setting: Setting) -> tuple[float, float]:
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
