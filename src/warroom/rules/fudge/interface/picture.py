"""What the seats see of the armies: all of it, as these rules keep no secrets between rounds."""

from collections.abc import Iterator

from warroom.engine.picture import Bar, Fact, Gauge, Ladder, Panel, Picture, Sheet
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.fudge.book.ability import edge, fighting_ability
from warroom.rules.fudge.book.state import Army, Battle, Modifier, Siege
from warroom.rules.fudge.interface.wording import ability_working
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.ladder import NAMES, TERRIBLE, level_name
from warroom.text.wording import counted, listed, signed


def picture(battle: Battle, scenario: Scenario) -> Picture:
    panels = [
        Panel(battle.armies[side].name, side, tuple(_gauges(battle, side, scenario)))
        for side in SIDES
    ]
    if battle.siege:
        panels.append(Panel("The siege", None, tuple(_siege(battle, battle.siege, scenario))))
    return Picture(tuple(panels))


def morale_name(morale: int) -> str:
    return level_name(morale) if morale >= TERRIBLE else "Broken"


def _gauges(battle: Battle, side: Side, scenario: Scenario) -> Iterator[Gauge]:
    army = battle.armies[side]
    lead = army.lead
    rung = max(lead.morale - TERRIBLE, -1)
    yield Ladder("Morale", morale_name(lead.morale), Seen.ALL, NAMES, rung)
    ability = level_name(fighting_ability(battle, side, scenario))
    yield Fact("Fighting Ability", ability, Seen.ALL, ability_working(battle, side, scenario, lead))
    if army.troops is not None:
        full = army.full_troops
        text = f"{army.troops:,}" + (f" of {full:,}" if full != army.troops else "")
        yield Bar("Troops", text, Seen.ALL, army.troops, full)
    yield Fact("Leader", _leader(army), Seen.ALL)
    if army.withdrawing:
        yield Fact("Orders", "Withdrawing", Seen.ALL)
    if brief := [
        _brief(each, battle.rounds) for each in army.modifiers if each.lasts or each.waits
    ]:
        yield Fact("For a time", "; ".join(brief), Seen.ALL)
    if characters := [name for unit in army.units for name in unit.characters]:
        yield Fact("Characters", listed(characters), Seen.ALL)
    if len(army.units) > 1:
        yield _units(army, edge(battle, side, scenario))


def _leader(army: Army) -> str:
    if army.leader is None:
        return "None"
    tactics = f"{level_name(army.leader.tactics)} Tactics"
    return f"{army.leader.name} ({tactics})" if army.leader.name else tactics


def _brief(modifier: Modifier, rounds: int) -> str:
    first = rounds + 1 + modifier.waits
    when = f"from round {first}"
    if modifier.lasts:
        last = first + modifier.lasts - 1
        when = f"in round {first}" if first == last else f"in rounds {first} to {last}"
    return f"{signed(modifier.levels)} {modifier.name}, {when}"


def _units(army: Army, bonus: int) -> Sheet:
    units = army.units
    columns = {
        "Unit": [unit.name for unit in units],
        "Troops": ["" if unit.troops is None else f"{unit.troops:,}" for unit in units],
        "Scale": [str(unit.scale or "") for unit in units],
        "Ability": [level_name(unit.skill + bonus) for unit in units],
        "Morale": [unit.condition.capitalize() or level_name(unit.morale) for unit in units],
    }
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    text = f"{len(army.standing)} of {len(units)} standing"
    return Sheet("Units", text, Seen.ALL, tuple(filled), tuple(zip(*filled.values(), strict=True)))


def _siege(battle: Battle, siege: Siege, scenario: Scenario) -> Iterator[Gauge]:
    assert scenario.siege
    days = siege.relief - siege.day
    text = f"On day {siege.relief}" + (f", in {counted(days, 'day')}" if days > 0 else "")
    yield Bar("Relief", text, Seen.ALL, siege.day, siege.relief)
    if siege.supply_line:
        yield Fact("Stores", "A supply line is open", Seen.ALL)
    else:
        text = counted(siege.stores, "day") if siege.stores else "None"
        yield Bar("Stores", text, Seen.ALL, siege.stores, max(scenario.siege.stores, siege.stores))
        yield Fact("Next roll against hunger", level_name(siege.difficulty), Seen.ALL)
    if siege.fight and not battle.outcome:
        yield Fact("Under way", siege.fight.capitalize(), Seen.ALL)
