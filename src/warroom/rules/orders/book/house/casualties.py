"""Hitting, saving and removing stands."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.dice import dice
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Block, abutting, touching
from warroom.mechanics.house_rules import Factors, multiplied
from warroom.mechanics.sums import Terms, total
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.house import characters, placing
from warroom.rules.orders.book.questions import UnderCover
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import How, Scene
from warroom.rules.orders.book.state import State, Throw, Unit
from warroom.rules.orders.scenario.stock import BEST_SAVE, MOST_DICE, NO_SAVE

D6 = dice("d6")


class Attack(Struct, frozen=True):
    """So many dice, what each must show, and what the target must roll to save a hit."""

    dice: int
    hit_on: int
    save: int
    house: tuple[tuple[str, Terms], ...] = ()
    """Each of those that house rules changed, with their terms."""
    changes: tuple[tuple[Terms, Factors], ...] = ()
    """What they do to its unsaved hits: the attacker's damage, then the target's casualties."""

    @property
    def expected(self) -> float:
        """With `changes`, this is an estimate from the likeliest result."""
        unsaved = self.dice * (7 - self.hit_on) * (self.save - 1) / 36
        if not self.changes:
            return unsaved
        usual = max(round(unsaved), 1)
        return unsaved * self.harm(usual) / usual

    def extra(self, unsaved: int) -> Terms:
        """House: damage and casualties change only an attack that gets a hit past the save."""
        terms: Terms = ()
        for added, factors in self.changes if unsaved else ():
            terms += added
            terms += multiplied(unsaved + total(terms), factors)
        return terms

    def harm(self, unsaved: int) -> int:
        return max(unsaved + total(self.extra(unsaved)), 0) if self.changes else unsaved


def save_of(unit: Unit, setting: Setting) -> int:
    """House: a ward improves a save, and gives one to a unit that has none."""
    return max(unit.stats.save - unit.warded * setting.options.ward_save, BEST_SAVE)


def in_cover(
    units: Sequence[Unit], setting: Setting, table: Table, scene: Scene | None = None
) -> tuple[int, ...]:
    """The indexes of those that are in cover. A scene is told, so that it need not ask again."""
    if units and setting.ground is None:
        covered = table.observe(UnderCover(None, units), None)
        if scene:
            scene.answers |= {f"{unit.id}/cover": unit.index in covered for unit in units}
        return covered
    return tuple([unit.index for unit in units if setting.covers(unit.block)])


def against(target: Unit, count: int, cover: bool, setting: Setting) -> Attack:
    """House: dice hit on 4 or more, or on 5 or more against a unit in cover."""
    hit_on = setting.options.cover_hit_on if cover else setting.options.hit_on
    return Attack(count, hit_on, save_of(target, setting))


def a_stand(own: int, house: Terms) -> int:
    """House: house rules take a stand's dice no lower than none, nor past a limit."""
    return max(min(own + total(house), max(own, 2 * MOST_DICE)), 0)


def under_house_rules(
    attack: Attack, scene: Scene, unit: Unit | None, target: Unit, how: How, dice: Terms = ()
) -> Attack:
    """House: a 1 always misses and a 6 always hits. A bolt has no `unit`, and allows no save.

    `dice` are the terms that have already gone into the number of dice.
    """
    taking = How.MELEE if how is How.MELEE else How.SHOT_AT
    aim = scene.terms("to hit", unit, target, how) if unit else ()
    armour = scene.terms("armour", target, unit, taking) if unit else ()
    damage = scene.parts("damage", unit, target, how) if unit else ((), ())
    casualties = scene.parts("casualties", target, unit, taking)
    changes = (damage, casualties) if any(damage + casualties) else ()
    if not (dice or aim or armour or changes):
        return attack
    return Attack(
        attack.dice,
        min(max(attack.hit_on - total(aim), 2), 6),
        min(max(attack.save - total(armour), BEST_SAVE), NO_SAVE),
        (("attack", dice), ("to hit", aim), ("armour", armour)),
        changes,
    )


def throw(
    attack: Attack,
    key: str,
    side: Side,
    table: Table,
    who: Callable[[], str] = str,
    target: Unit | None = None,
) -> tuple[int, int]:
    """House: each die is rolled to hit, and the target rolls its save for each that does."""
    count, on = attack.dice, attack.hit_on
    hits = table.pool(
        f"{key}/hit", count, D6, D6.at_least(on), side, lambda: f"{who()}: roll to hit ({on}+)"
    )
    if attack.save == NO_SAVE or not hits:
        return hits, 0
    saves = D6.at_least(attack.save)
    return hits, table.pool(
        f"{key}/save", hits, D6, saves, 1 - side, lambda: f"{target}: roll to save ({attack.save}+)"
    )


def inflict(
    attack: Attack,
    key: str,
    side: Side,
    target: Unit,
    most: int,
    table: Table,
    who: Callable[[], str],
) -> Throw:
    """House: hits count only up to `most`, which is what the target has left."""
    table.roll_for(f"{key}/save", target.id)
    hits, saved = throw(attack, key, side, table, who, target)
    house, harm = attack.house, attack.harm(hits - saved)
    if attack.changes:
        house = (*house, ("hits", attack.extra(hits - saved)))
    for _, terms in house:
        table.applied(terms)
    counted = table.result(key, min(harm, most), most, lambda: f"the hits of {who()}")
    return Throw(attack.dice, attack.hit_on, hits, saved, counted, house)


def take_hits(state: State, index: int, hits: int, setting: Setting, table: Table) -> State:
    """House: hits remove whole stands, and the rest carry over."""
    unit = state.units[index]
    lost, left_over = divmod(unit.hits + hits, unit.base.hits)
    state = state.with_units(replace(unit, hits=left_over))
    return lose_stands(state, index, lost, setting, table)


def lose_stands(state: State, index: int, lost: int, setting: Setting, table: Table) -> State:
    """House: a unit that loses its last stand is gone, with every character that had joined it."""
    unit = state.units[index]
    if not (lost := min(lost, unit.stands)):
        return state
    table.tell(facts.LostStands(state, unit, lost))
    ordeal = replace(unit.ordeal, lost_a_stand=True) if setting.house else unit.ordeal
    if lost < unit.stands:
        fewer = replace(unit, stands=unit.stands - lost, ordeal=ordeal)
        block = _narrowed(state, unit, lost)
        return (placing.put if setting.ground else placing.shift)(state, fewer, block)
    state = placing.engage(state.with_units(replace(unit, stands=0, hits=0)), index, {})
    for character in state.escort(unit):
        state = characters.slay(state, character, facts.Death.WITH_UNIT, table)
    return state


def _narrowed(state: State, unit: Unit, lost: int) -> Block:
    """House: stands come off the ends, keeping the line against its foes, then its friends."""
    block, stand = unit.block, unit.stand
    army = state.army(unit.side)
    friends = [u.block for u in army if u is not unit and touching(block, u.block)]
    foes = [state.units[contact.foe].block for contact in unit.contacts]
    narrow = replace(block, width=block.width - lost * stand)
    shifts = sorted(range(-lost, lost + 1, 2), key=abs)
    return max(
        (narrow.placed(block.point(shift * stand / 2, 0), block.facing) for shift in shifts),
        key=lambda left: (
            sum([abutting(left, foe) for foe in foes]),
            sum([touching(left, friend) for friend in friends]),
        ),
    )
