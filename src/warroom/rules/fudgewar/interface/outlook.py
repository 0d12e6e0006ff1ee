"""The chances of an attack, as they are shown before it is made."""

from warroom.engine.board import INCH, Point
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.seats import Seen
from warroom.rules.fudgewar.book.combat.hits import (
    Sighting,
    Wound,
    attack,
    force,
    hit_chance,
    toughness,
    wound_chances,
)
from warroom.rules.fudgewar.book.combat.targets import under_blast
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.traits import named, summed, total
from warroom.text.wording import percent

SHOWN = (Wound.SCRATCH, Wound.INJURY, Wound.KILL)


def described(setting: Setting, seen: Sighting) -> str:
    cover = "" if seen.cover is Cover.NONE else f", {seen.cover} cover"
    return setting.told(seen.distance) + cover


def prospects(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    target: Figure | None,
    seen: Sighting,
) -> list[Fact]:
    """The chance to hit, and of each wound. A blast that strays may add to these."""
    aimed = attack(setting, state, figure, weapon, target, seen)
    hit = hit_chance(aimed.to_hit)
    working = [summed(aimed.skill), f"Needs {named(aimed.least)} or better"]
    if weapon.range:
        working[-1] += f" at {described(setting, seen)}"
    working.append(f"Must beat {summed(aimed.guard)}" if aimed.guard else "Unopposed")
    facts = [Fact("On target" if weapon.rings else "Hit", percent(hit), Seen.ALL, (*working,))]
    if target:
        damage = force(setting, state, figure, weapon)
        wounds = wound_chances(setting, total(damage), target)
        how = (f"{summed(damage)} against {toughness(setting, target)} for Defense and Scale",)
        for wound in SHOWN:
            chance = percent(hit * wounds[wound])
            facts.append(
                Fact(wound.name.title(), chance, Seen.ALL, how if wound is Wound.KILL else ())
            )
    return facts


def in_brief(facts: list[Fact]) -> str:
    return ", ".join(f"{fact.label.lower()} {fact.text}" for fact in facts)


def caught(setting: Setting, state: State, figure: Figure, weapon: Weapon, at: Point) -> list[Fact]:
    """What a blast that lands on target would do to each figure under it."""
    damage, facts = total(force(setting, state, figure, weapon)), []
    for victim, less in under_blast(state, at, weapon.rings).items():
        wounds = wound_chances(setting, damage - less, state[victim])
        text = ", ".join(f"{wound.name.lower()} {percent(wounds[wound])}" for wound in SHOWN)
        friend = ", a friend" if state[victim].side == figure.side else ""
        facts.append(Fact(f"If on target: {victim}{friend}", text, state[victim].seen_by))
    return facts


def blast_squares(middle: Point, rings: int) -> list[Area]:
    """The outermost first, so that the centre is drawn on top."""
    (x, y), squares = middle, []
    for ring in reversed(range(rings)):
        half = ring * INCH + INCH // 2
        left, top, right, bottom = x - half, y - half, x + half, y + half
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        squares.append(Area(Marking.BLAST, f"-{ring}" if ring else "Full", Seen.ALL, corners))
    return squares


def range_bands(setting: Setting, origin: Figure, weapon: Weapon) -> list[Area]:
    options = setting.options
    bands = (
        (2 * weapon.range, options.long_range),
        (weapon.range, options.medium_range),
        (weapon.range // 2, options.short_range),
    )
    return [
        Area(
            Marking.RANGE,
            f"{setting.told(reach)} {named(least)}",
            origin.seen_by,
            (origin.at,),
            reach + origin.radius,
            origin.side,
        )
        for reach, least in bands
    ]


def command_circle(setting: Setting, origin: Figure, leader: Figure) -> Area:
    reach = setting.card(leader).command
    label = f"{leader.id} leads {setting.told(reach)}"
    radius = reach + origin.radius
    return Area(Marking.COMMAND, label, leader.seen_by, (origin.at,), radius, leader.side)
