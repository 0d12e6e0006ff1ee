"""The armies as `check` shows them, and what looks amiss in a scenario."""

from collections.abc import Iterator

from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.words import counted, listed
from warroom.rules.orders.command import orders
from warroom.rules.orders.costs import stand_cost
from warroom.rules.orders.house import victory
from warroom.rules.orders.roster import Save
from warroom.rules.orders.scenario import Scenario
from warroom.rules.orders.setting import Setting
from warroom.rules.orders.state import Battle, Character, Trait, Unit
from warroom.rules.orders.telling import modifier_text


def cost(battle: Battle, side: Side) -> int:
    units = sum([unit.cost for unit in battle.units if unit.side == side])
    return units + sum([each.cost for each in battle.characters if each.side == side])


def unit_facts(unit: Unit, setting: Setting) -> Iterator[Fact]:
    stats = unit.stats

    def fact(label: str, text: object, trait: Trait | None = None) -> Fact:
        working = (modifier_text(m, setting) for m in unit.modifiers if m.trait is trait)
        return Fact(label, str(text), Seen.ALL, tuple(working))

    wit = f"{stats.intelligence}, stupid" if stats.stupid else stats.intelligence
    yield fact("Intelligence", wit, Trait.INTELLIGENCE)
    yield fact("Move", setting.told(stats.move), Trait.MOVE)
    if setting.options.fighting:
        yield fact("Attacks", f"{stats.attacks} a stand", Trait.ATTACKS)
        yield fact("Hits", f"{stats.hits} a stand")
        yield fact("Save", Save.of(stats.save), Trait.SAVE)
    if stats.range:
        yield fact("Shots", f"{stats.shots} a stand, to {setting.told(stats.range)}")
    each = stand_cost(unit.base)
    reckoned = (
        f"{counted(unit.full, 'stand')} at {each}" if unit.cost == unit.full * each else "as stated"
    )
    yield Fact("Cost", f"{unit.cost:,}", Seen.ALL, (reckoned,))
    if unit.characters:
        yield fact("Player characters", listed(unit.characters))


def character_fact(character: Character, setting: Setting) -> Fact:
    parts = [
        f"{'General, a ' if character.general else 'A '}{character.rank}",
        f"Intelligence {character.intelligence}",
        f"{counted(character.allowance, 'order')} to {setting.told(character.range)}",
        *([counted(character.attacks, "attack")] if setting.options.fighting else []),
        counted(character.cost, "point") if character.alive else "dead",
    ]
    return Fact(character.name, "; ".join(parts), Seen.ALL)


def figures(battle: Battle, side: Side, setting: Setting) -> Muster:
    units = [unit for unit in battle.units if unit.side == side]
    leaders, points = battle.leaders(side), cost(battle, side)
    stats: dict[str, int | float | None] = {
        "units": len(battle.army(side)),
        "stands": sum(unit.stands for unit in units),
        "orders": sum(each.allowance for each in leaders),
        "points": points,
        "points_lost": victory.points_lost(battle, side),
    }
    limit = f" of {setting.options.points:,}" if setting.options.points else ""
    breaks = counted(victory.breaking_point(battle, side, setting)[1], "unit")
    tokens = tuple(f"{each.allowance} {each}" for each in leaders)
    facts = (
        Fact("Points", f"{points:,}{limit}", Seen.ALL),
        Fact("Tokens", str(stats["orders"]), Seen.ALL, tokens),
        Fact("Breaks at", f"{breaks} lost", Seen.ALL),
        *(character_fact(each, setting) for each in battle.characters if each.side == side),
    )
    fate = "broke" if victory.broken(battle, side, setting) else ""
    mustered = tuple(_unit_figures(unit, setting) for unit in units)
    return Muster(setting.names[side], stats, facts, mustered, fate=fate)


def _unit_figures(unit: Unit, setting: Setting) -> Muster:
    now, scale = unit.stats, setting.measure.unit
    stats: dict[str, int | float | None] = {
        "stands": unit.stands,
        "intelligence": now.intelligence,
        "move": round(now.move / scale, 2),
        "attacks": now.attacks,
        "hits": now.hits,
        "save": None if Save.of(now.save) is Save.NONE else now.save,
        "range": round(now.range / scale, 2) or None,
        "cost": unit.cost,
    }
    facts = (Fact("Stands", f"{unit.stands} of {unit.full}", Seen.ALL), *unit_facts(unit, setting))
    fate = "" if unit.stands else "destroyed"
    return Muster(unit.name, stats, facts, (), unit.characters, fate, (unit.id,))


def warnings(battle: Battle, scenario: Scenario, setting: Setting) -> Iterator[str]:
    for side in SIDES:
        name, leaders, limit = setting.names[side], battle.leaders(side), setting.options.points
        if not any(each.general for each in leaders):
            yield f"{name} has no lord and nobody marked `general`, so only losses can break it."
        if limit and cost(battle, side) > limit:
            yield f"{name} costs {cost(battle, side):,} points, over the limit of {limit:,}."
        lost = [
            u
            for u in battle.army(side)
            if not any(orders.in_range(c, [u], setting) for c in leaders)
        ]
        if lost:
            yield f"{name} starts with {listed(map(str, lost))} out of every character's range."
    entries = (entry for army in scenario.sides for entry in army.units)
    for unit, entry in zip(battle.units, entries, strict=True):
        if entry.shots and entry.range is None and not unit.base.range:
            yield f"{unit} has `shots` but no `range`, so it cannot shoot."
    if setting.ground is None and any(u.at for army in scenario.sides for u in army.units):
        yield "Units have places, but there is no `table`, so the places are ignored."
