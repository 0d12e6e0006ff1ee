"""Hitting, saving and removing stands."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.dice import dice
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Block, abutting, touching
from warroom.rules.orders.interface import wording
from warroom.rules.orders.interface.forms import UnderCover
from warroom.rules.orders.book.house import characters, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import BEST_SAVE, NO_SAVE, Battle, Throw, Unit

D6 = dice("d6")


class Attack(Struct, frozen=True):
    """So many dice, what each must show, and what the target must roll to save a hit."""

    dice: int
    hit_on: int
    save: int

    @property
    def expected(self) -> float:
        return self.dice * (7 - self.hit_on) * (self.save - 1) / 36


def save_of(unit: Unit, setting: Setting) -> int:
    """A ward improves a save, and gives one to a unit that has none."""
    return max(unit.stats.save - unit.warded * setting.options.ward_save, BEST_SAVE)


def in_cover(units: Sequence[Unit], setting: Setting, table: Table) -> tuple[int, ...]:
    """The indexes of those that are in cover."""
    measure = setting.measured(
        lambda ground: tuple(u.index for u in units if ground.covers(u.block))
    )
    return table.observe(UnderCover(None, units), measure) if units else ()


def against(target: Unit, count: int, cover: bool, setting: Setting) -> Attack:
    """Dice hit on 4 or more, or on 5 or more against a unit in cover."""
    hit_on = setting.options.cover_hit_on if cover else setting.options.hit_on
    return Attack(count, hit_on, save_of(target, setting))


def throw(
    attack: Attack, key: str, side: Side, table: Table, who: Callable[[], str] = str
) -> tuple[int, int]:
    """The dice that hit, and how many of those the target saves."""
    hits = table.pool(
        f"{key}/hit",
        attack.dice,
        D6,
        D6.at_least(attack.hit_on),
        side,
        lambda: f"{who()}: roll to hit ({attack.hit_on}+)",
    )
    if attack.save == NO_SAVE or not hits:
        return hits, 0
    saves = D6.at_least(attack.save)
    return hits, table.pool(
        f"{key}/save", hits, D6, saves, 1 - side, lambda: f"{who()}: roll to save ({attack.save}+)"
    )


def inflict(
    attack: Attack, key: str, side: Side, most: int, table: Table, who: Callable[[], str]
) -> Throw:
    """Hits count only up to `most`, which is what the target has left."""
    hits, saved = throw(attack, key, side, table, who)
    counted = table.result(key, min(hits - saved, most), most, lambda: f"the hits of {who()}")
    return Throw(attack.dice, attack.hit_on, hits, saved, counted)


def take_hits(battle: Battle, index: int, hits: int, setting: Setting, table: Table) -> Battle:
    """Hits remove whole stands, and the rest carry over."""
    unit = battle.units[index]
    lost, left_over = divmod(unit.hits + hits, unit.base.hits)
    return lose_stands(battle.having(replace(unit, hits=left_over)), index, lost, setting, table)


def lose_stands(battle: Battle, index: int, lost: int, setting: Setting, table: Table) -> Battle:
    """A unit that loses its last stand is gone, with every character that had joined it."""
    unit = battle.units[index]
    if not (lost := min(lost, unit.stands)):
        return battle
    report_losses(battle, unit, lost, table)
    if lost < unit.stands:
        fewer, block = replace(unit, stands=unit.stands - lost), _narrowed(battle, unit, lost)
        return (placing.put if setting.ground else placing.shift)(battle, fewer, block)
    battle = placing.engage(battle.having(replace(unit, stands=0, hits=0)), index, {})
    for character in battle.escort(unit):
        battle = characters.slay(battle, character, f"died with {unit}", table)
    return battle


def report_losses(battle: Battle, unit: Unit, lost: int, table: Table) -> None:
    """Says what a unit lost, and reminds the GM of each player character in its ranks."""
    table.tell(lambda: wording.losses(unit, lost, battle.escort(unit)))
    for character in unit.characters:
        table.tell(wording.peril(character, unit, lost))


def _narrowed(battle: Battle, unit: Unit, lost: int) -> Block:
    """Stands come off the ends of the line, so as to keep it against its foes, then its friends."""
    block, stand = unit.block, unit.stand
    friends = [
        u.block for u in battle.army(unit.side) if u is not unit and touching(block, u.block)
    ]
    foes = [battle.units[contact.foe].block for contact in unit.contacts]
    narrow = replace(block, width=block.width - lost * stand)
    shifts = sorted(range(-lost, lost + 1, 2), key=abs)
    return max(
        (narrow.placed(block.point(shift * stand / 2, 0), block.facing) for shift in shifts),
        key=lambda left: (
            sum([abutting(left, foe) for foe in foes]),
            sum([touching(left, friend) for friend in friends]),
        ),
    )
