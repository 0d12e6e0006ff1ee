"""Where drill puts its characters."""

from collections.abc import Iterator, Sequence
from math import dist

from warroom.engine.board import INCH
from warroom.ground.measured.geometry import toward
from warroom.rules.orders.book.house import characters, deployment
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import DONE, Battle, Character, Order, Rank, Unit, Verb


def move(battle: Battle, waiting: Sequence[Character], setting: Setting) -> Order:
    for character in waiting:
        if order := next(moves(battle, character, setting), None):
            return order
    return DONE


def moves(battle: Battle, character: Character, setting: Setting) -> Iterator[Order]:
    """Each keeps close behind the units that need it. A hero whom a lord can spare joins one."""
    if setting.ground is None:
        return
    charge = _in_its_care(battle, character)
    spared = any(each.rank is Rank.LORD for each in battle.leaders(character.side))
    fights = spared and character.rank is Rank.HERO and not character.general
    if fights and character.attacks and setting.options.fighting:
        sturdy = [unit for unit in charge if unit.stands == unit.full and not unit.base.range]
        for unit in sorted(sturdy, key=lambda each: -each.cost):
            if unit.index == character.joined:
                return
            if not battle.escort(unit) and not characters.cannot_join(character, unit, setting):
                yield Order(Verb.JOIN, by=character.index, target=unit.index)
                break
    for length in (INCH, 4 * INCH):
        to = deployment.behind(charge, length, setting.ground)
        if dist(character.at, to) > setting.character_move:
            to = toward(character.at, to, setting.character_move - 1)
        stirs = character.joined is not None or dist(character.at, to) > INCH
        if stirs and not characters.cannot_move(battle, character, to, setting):
            yield Order(Verb.MOVE, by=character.index, to=to)


def _in_its_care(battle: Battle, character: Character) -> list[Unit]:
    """A wizard looks after the unit nearest the enemy; others, the units nearest to them."""
    army, foes = battle.army(character.side), battle.army(1 - character.side)
    leaders = [each for each in battle.leaders(character.side) if each.rank is not Rank.WIZARD]
    if character.rank is Rank.WIZARD and leaders:

        def from_the_action(unit: Unit) -> float:
            enemy = min([dist(unit.block.at, foe.block.at) for foe in foes])
            return enemy + dist(unit.block.at, character.at) / 2

        return [min(army, key=from_the_action)]

    def keeper(unit: Unit) -> Character:
        return min(
            leaders or [character], key=lambda c: dist(c.at, unit.block.at) / max(c.range, 1)
        )

    return [unit for unit in army if keeper(unit).index == character.index] or army
