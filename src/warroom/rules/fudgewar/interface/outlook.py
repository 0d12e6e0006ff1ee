"""The chances of an attack, as they are shown before it is made."""

from warroom.engine.board import INCH, Point
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.seats import Seen
from warroom.mechanics.sums import Terms, as_list, total
from warroom.rules.fudgewar.book.combat import hits
from warroom.rules.fudgewar.book.combat.targets import under_blast
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.interface.wording import described
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.traits import named
from warroom.text.wording import percent

SHOWN = (hits.Wound.SCRATCH, hits.Wound.INJURY, hits.Wound.KILL)


def prospects(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    target: Figure | None,
    seen: hits.Sighting,
) -> list[Fact]:
    """The chance to hit, and of each wound. A blast that strays may add to these."""
    aimed = hits.attack(setting, state, figure, weapon, target, seen)
    hit = hits.hit_chance(aimed.to_hit)
    working = [as_list(aimed.skill), f"Needs {named(aimed.least)} or better"]
    if weapon.range:
        working[-1] += f" at {described(setting, seen)}"
    working += inches(setting, dict(figure.ranges).get(weapon.name, ()), " of range")
    working.append(f"Must beat {as_list(aimed.guard)}" if aimed.guard else "Unopposed")
    facts = [Fact("On target" if weapon.rings else "Hit", percent(hit), Seen.ALL, (*working,))]
    if target:
        damage = hits.force_on(setting, state, figure, weapon, target, seen)
        chances = hits.attack_chances(setting, state, figure, weapon, target, seen)
        how = (
            f"{as_list(damage)} against {hits.toughness(setting, target)} for Defense and Scale",
        )
        for wound in SHOWN:
            why = how if wound is hits.Wound.KILL else ()
            facts.append(Fact(wound.name.title(), percent(chances[wound]), Seen.ALL, why))
    return facts


def inches(setting: Setting, terms: Terms, what: str = "") -> list[str]:
    """What house rules add to a length."""
    return [
        f"{'-' if n < 0 else '+'}{setting.told(abs(n) * INCH)}{what}: {rule}" for rule, n in terms
    ]


def in_brief(facts: list[Fact]) -> str:
    return ", ".join(f"{fact.label.lower()} {fact.text}" for fact in facts)


def caught(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, at: Point, seen: hits.Sighting
) -> list[Fact]:
    """What a blast that lands on target would do to each figure under it."""
    facts = []
    for victim, less in under_blast(state, at, weapon.rings).items():
        damage = total(hits.force_on(setting, state, figure, weapon, state[victim], seen))
        wounds = hits.wound_chances(setting, damage - less, state[victim])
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
    needed = setting.options.short_range, setting.options.medium_range, setting.options.long_range
    at, areas = (origin.at,), []
    for reach, least in reversed([*zip(weapon.bands, needed, strict=True)]):
        label, radius = f"{setting.told(reach)} {named(least)}", reach + origin.radius
        areas.append(Area(Marking.RANGE, label, origin.seen_by, at, radius, origin.side))
    return areas


def command_circle(setting: Setting, origin: Figure, leader: Figure) -> Area:
    reach = setting.card(leader).command
    label = f"{leader.id} leads {setting.told(reach)}"
    radius = reach + origin.radius
    return Area(Marking.COMMAND, label, leader.seen_by, (origin.at,), radius, leader.side)
