"""To hit and to damage: the dice of one attack, and its exact chances."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.ladder import POOR
from warroom.engine.simulation import chances
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book.house_rules.situations import Blow, Scene
from warroom.rules.fudgewar.book.rolls import Thrower, adjustments
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, Rolls, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.equipment import Use
from warroom.rules.fudgewar.scenario.terrain import Cover

SCRATCHES_TO_INJURY = 4


class Wound(IntEnum):
    NONE = 0
    SCRATCH = 1
    INJURY = 2
    KILL = 3


class Sighting(Struct, frozen=True):
    distance: float
    cover: Cover


IN_CONTACT = Sighting(0, Cover.NONE)


_ANYONE = Thrower()


class ToHit(Struct, frozen=True):
    offense: int
    least: int
    """The least result that hits."""
    defense: int | None
    """None for an unopposed roll."""

    def roll(
        self, table: Table, attacker: Thrower = _ANYONE, defender: Thrower = _ANYONE
    ) -> "Exchange":
        """Source (6.21): a hit needs the least result, and a higher one than the defender's."""
        thrown = attacker.roll(table)
        result = self.offense + thrown
        if result < self.least or self.defense is None:
            return Exchange(result >= self.least, thrown, None)
        answer = defender.roll(table)
        return Exchange(result > self.defense + answer, thrown, answer)


class Exchange(Struct, frozen=True):
    hit: bool
    thrown: int
    answer: int | None


class Attack(Struct, frozen=True):
    skill: Terms
    least: int
    guard: Terms | None

    @property
    def to_hit(self) -> ToHit:
        return ToHit(total(self.skill), self.least, total(self.guard) if self.guard else None)


def least_result(setting: Setting, weapon: Weapon, distance: float) -> int | None:
    """Source (6.21): hand-to-hand needs at least Poor.

    House: a shot needs Poor to half its range, Fair to its range and Great to twice that.
    """
    if weapon.use is Use.HAND_TO_HAND:
        return POOR
    distance = round(distance)
    if 2 * distance <= weapon.range:
        return setting.options.short_range
    if distance <= weapon.range:
        return setting.options.medium_range
    return setting.options.long_range if distance <= 2 * weapon.range else None


def attack(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    target: Figure | None,
    seen: Sighting,
    scene: Scene | None = None,
) -> Attack:
    """Source (2.21, 2.24, 3.3): Offense against Defense and Scale, but unopposed by surprise.

    House: cover adds to the defence. Ruling: a blast is unopposed, and cover instead raises the
    result needed.

    Ruling: Scale counts as the difference between the two figures', up to `scale_limit` either way.
    """
    card, least = setting.card(figure), least_result(setting, weapon, seen.distance)
    assert least is not None
    close, cover = weapon.use is Use.HAND_TO_HAND, setting.cover_bonus[seen.cover]
    trait = ("Hand-to-hand", card.hand_to_hand) if close else ("Offense", card.offense)
    skill = (trait, *adjustments(state, figure, Rolls.ATTACK))
    if setting.house:
        scene = scene or Scene(setting, state)
        skill += scene.terms("attack", figure, target, _blow(weapon, seen, own=True))
    if weapon.rings or target is None:
        return Attack(skill, least + cover, None)
    if figure.surprising:
        return Attack(skill, least, None)
    other, limit = setting.card(target), setting.options.scale_limit
    size = max(-limit, min(card.scale - other.scale, limit))
    guard = (("Defense", other.defense), ("cover", cover), ("Scale", size))
    adjusted = guard + adjustments(state, target, Rolls.DEFENCE)
    if scene:
        adjusted += scene.terms("defence", target, figure, _blow(weapon, seen, own=False))
    return Attack(skill, least, adjusted)


def _blow(weapon: Weapon, seen: Sighting | None, own: bool) -> Blow:
    if seen is None:
        return Blow(weapon, own)
    return Blow(weapon, own, seen.distance, seen.cover if weapon.range else None)


def force(setting: Setting, state: State, figure: Figure, weapon: Weapon) -> Terms:
    """Ruling: the damage is the weapon's, with the attacker's Scale in hand-to-hand."""
    weight = setting.card(figure).scale if weapon.use is Use.HAND_TO_HAND else 0
    mine = adjustments(state, figure, Rolls.DAMAGE)
    return ((weapon.name, weapon.damage), ("Scale", weight), *mine)


def house_force(
    scene: Scene,
    figure: Figure | None,
    weapon: Weapon,
    target: Figure,
    seen: Sighting | None,
    base: int,
) -> Terms:
    """What house rules add to a damage of `base`. A mine has no `figure`, and is not `seen`."""
    terms: Terms = ()
    if figure:
        terms = scene.terms("damage", figure, target, _blow(weapon, seen, own=True), base)
    taken = _blow(weapon, seen, own=False)
    theirs = scene.lines(target, figure, taken) if scene.setting.house else {}
    if "armour" in theirs:
        armour = scene.summed(theirs, "armour", target, figure, taken)
        terms += tuple([HouseTerm(rule, -amount) for rule, amount in armour])
    if "casualties" in theirs:
        terms += scene.summed(theirs, "casualties", target, figure, taken, base + total(terms))
    return terms


def force_on(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    target: Figure,
    seen: Sighting | None,
    scene: Scene | None = None,
) -> Terms:
    """The damage to one target, under the scenario's house rules."""
    own = force(setting, state, figure, weapon)
    if setting.house is None:
        return own
    return own + house_force(
        scene or Scene(setting, state), figure, weapon, target, seen, total(own)
    )


def toughness(setting: Setting, target: Figure) -> int:
    """Ruling: the target's Scale is added to its Defense on the damage chart."""
    card = setting.card(target)
    return card.defense + card.scale


def damage_chart(damage: int, defense: int) -> Wound:
    """Source (6.31): damage equal to the Defense scratches, two more injures, four more kills."""
    return Wound.NONE if damage < defense else Wound(min(1 + (damage - defense) // 2, Wound.KILL))


def suffer(figure: Figure, wound: Wound, hits: int) -> tuple[Figure, Wound]:
    """Source (2.23, 6.31): every fourth scratch is an injury, and losing the last hit kills."""
    if wound is Wound.SCRATCH:
        figure = replace(figure, scratches=(figure.scratches + 1) % SCRATCHES_TO_INJURY)
        wound = Wound.SCRATCH if figure.scratches else Wound.INJURY
    if wound is Wound.INJURY:
        figure = replace(figure, injuries=figure.injuries + 1)
        wound = Wound.INJURY if figure.injuries < hits else Wound.KILL
    return (replace(figure, fate=Fate.FALLEN) if wound is Wound.KILL else figure), wound


@cache
def hit_chance(to_hit: ToHit) -> float:
    return chances(lambda table: to_hit.roll(table).hit).get(True, 0.0)


@cache
def chart_chances(edge: int) -> Mapping[Wound, float]:
    """For a hit whose damage, before the dice, is so far above the target's toughness."""
    return chances(lambda table: damage_chart(edge + _ANYONE.roll(table), 0))


def wound_chances(setting: Setting, damage: int, target: Figure) -> dict[Wound, float]:
    """What a hit would come to, given the wounds that the target has already."""
    results, hits = dict.fromkeys(Wound, 0.0), setting.card(target).hits
    for wound, chance in chart_chances(damage - toughness(setting, target)).items():
        results[suffer(target, wound, hits)[1]] += chance
    return results


def attack_chances(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, target: Figure, seen: Sighting
) -> dict[Wound, float]:
    """The chance that an attack hits and leaves each wound."""
    hit = hit_chance(attack(setting, state, figure, weapon, target, seen).to_hit)
    wounds = wound_chances(
        setting, total(force_on(setting, state, figure, weapon, target, seen)), target
    )
    return {wound: hit * chance for wound, chance in wounds.items()}
