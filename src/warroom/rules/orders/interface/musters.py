"""The armies as `check` shows them, and what looks amiss in a scenario."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from warroom.engine.accounts import Account
from warroom.engine.board import INCH
from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.mechanics.sums import Terms
from warroom.rules.orders.book import accounts, phrases
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, Lengths, State, Trait, Unit
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.stock import stand_cost
from warroom.rules.orders.scenario.units import Save
from warroom.text.wording import counted, listed, signed


def unit_facts(unit: Unit, setting: Setting) -> Iterator[Fact]:
    stats, house = unit.stats, unit.lengths or Lengths((), (), ())

    def fact(label: str, text: object, trait: Trait | None = None, inches: Terms = ()) -> Fact:
        working = [phrases.modifier(m, setting) for m in unit.modifiers if m.trait == trait]
        working += [f"{signed(n)[0]}{setting.told(abs(n) * INCH)}: {rule}" for rule, n in inches]
        return Fact(label, str(text), Seen.ALL, tuple(working))

    wit = f"{stats.intelligence}, stupid" if stats.stupid else stats.intelligence
    yield fact("Intelligence", wit, Trait.INTELLIGENCE)
    yield fact("Move", setting.told(stats.move), Trait.MOVE, house.move)
    if setting.options.fighting:
        yield fact("Attacks", f"{stats.attacks} a stand", Trait.ATTACKS)
        yield fact("Hits", f"{stats.hits} a stand")
        yield fact("Save", Save.of(stats.save), Trait.SAVE)
    if stats.range:
        shots = f"{stats.shots} a stand, to {setting.told(stats.range)}"
        if (above := unit.range_with(house.range_above)) != stats.range:
            shots += f", or {setting.told(above)} from higher ground"
        yield fact("Shots", shots, None, (*dict.fromkeys(house.range + house.range_above),))
    if unit.stands:
        yield Fact("Cost", f"{unit.worth:,}", Seen.ALL, (_cost_working(unit),))
    if unit.characters:
        yield fact("Player characters", listed(unit.characters))


def _cost_working(unit: Unit) -> str:
    if unit.cost == unit.full * (each := stand_cost(unit.base)):
        return f"{counted(unit.stands, 'stand')} at {each}"
    return "as stated" if unit.stands == unit.full else f"of {unit.cost:,} at full strength"


def character_fact(character: Character, setting: Setting) -> Fact:
    if not character.alive:
        return Fact(character.name, character.fate, Seen.ALL)
    parts = [
        f"{'General, a ' if character.general else 'A '}{character.rank}",
        f"Intelligence {character.intelligence_now}",
        f"{counted(character.allowance, 'order')} to {setting.told(character.range)}",
        *([counted(character.attacks, "attack")] if setting.options.fighting else []),
        counted(character.cost, "point"),
    ]
    return Fact(character.name, "; ".join(parts), Seen.ALL)


def figures(state: State, side: Side, start: State, setting: Setting) -> Muster:
    units = [unit for unit in state.units if unit.side == side]
    leaders, points = state.leaders(side), victory.army_cost(state, side)
    stats: dict[str, int | float | None] = {
        "units": len(state.army(side)),
        "stands": sum(unit.stands for unit in units),
        "orders": sum(each.allowance for each in leaders),
        "points": points,
        "points_lost": victory.points_lost(state, side),
    }
    limit = f" of {setting.options.points:,}" if setting.options.points else ""
    breaks = counted(victory.breaking_point(state, side, setting)[1], "unit")
    tokens = tuple(f"{each.allowance} {each}" for each in leaders)
    characters = [each for each in state.characters if each.side == side]
    left = sum(unit.worth for unit in units) + sum(each.cost for each in leaders)
    facts = (
        Fact("Points", f"{left:,}{limit}", Seen.ALL),
        Fact("Tokens", str(stats["orders"]), Seen.ALL, tokens),
        Fact("Breaks at", f"{breaks} lost", Seen.ALL),
        *(character_fact(each, setting) for each in characters),
    )
    fate = accounts.army_fate(state, side, setting)
    carried: dict[int | None, list[Character]] = defaultdict(list)
    for each in characters:
        carried[each.joined if each.alive else each.died_with].append(each)
    mustered = tuple(_unit_figures(u, carried[u.index], fate, start, setting) for u in units)
    alone = tuple(each.name for each in carried[None])
    account = Account.total(unit.account for unit in mustered if unit.account)
    return Muster(setting.names[side], stats, facts, mustered, alone, fate, account=account)


def _unit_figures(
    unit: Unit, escort: Sequence[Character], army_fate: str, start: State, setting: Setting
) -> Muster:
    now, scale = unit.stats, setting.measure.unit
    stats: dict[str, int | float | None] = {
        "stands": unit.stands,
        "intelligence": now.intelligence,
        "move": round(now.move / scale, 2),
        "attacks": now.attacks,
        "hits": now.hits,
        "save": None if Save.of(now.save) is Save.NONE else now.save,
        "range": round(now.range / scale, 2) or None,
        "cost": unit.worth,
    }
    facts = (
        Fact("Stands", f"{unit.stands} of {unit.full}", Seen.ALL),
        *unit_facts(unit, setting),
        *(character_fact(each, setting) for each in escort if not each.alive),
    )
    named = (*(each.name for each in escort), *unit.characters)
    fate = accounts.unit_fate(unit, army_fate)
    account = accounts.account(unit, fate, start)
    return Muster(unit.name, stats, facts, (), named, fate, (unit.id,), account, unit.came_from)


def warnings(state: State, scenario: Scenario, setting: Setting) -> Iterator[str]:
    for side in SIDES:
        name, leaders, limit = setting.names[side], state.leaders(side), setting.options.points
        if not any(each.general for each in leaders):
            yield f"{name} has no lord and nobody marked `general`, so only losses can break it."
        if limit and (cost := victory.army_cost(state, side)) > limit:
            yield f"{name} costs {cost:,} points, over the limit of {limit:,}."
        if lost := [u for u in state.army(side) if not orders.commanders(state, [u], setting)]:
            yield f"{name} starts with {listed(map(str, lost))} out of every character's range."
    entries = (entry for army in scenario.sides for entry in army.units)
    for unit, entry in zip(state.units, entries, strict=True):
        if entry.shots and entry.range is None and not unit.base.range:
            yield f"{unit} has `shots` but no `range`, so it cannot shoot."
    if setting.ground is None and any(u.at for army in scenario.sides for u in army.units):
        yield "Units have places, but there is no `table`, so the places are ignored."
    yield from _unused(scenario, setting)


def _unused(scenario: Scenario, setting: Setting) -> Iterator[str]:
    """What the scenario states for house rules that it does not have."""
    if setting.house and "morale" in setting.house.values and not setting.has_morale:
        yield "A house rule changes `morale`, but none adds to `checks`, so nobody ever checks it."
    pieces = scenario.table.terrain if scenario.table and not scenario.fielding else ()
    if any(each.height for each in pieces) and setting.situations.isdisjoint(("higher", "lower")):
        yield "Terrain has a `height`, which no house rule uses. Add `field rules`."
    defences = "behind defences", "against defences"
    if any(each.defence for each in pieces) and setting.situations.isdisjoint(defences):
        yield "Terrain has a `defence`, which no house rule uses. Add `field rules`."
