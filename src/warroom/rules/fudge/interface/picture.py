"""What the seats see of the armies: all of it, as these rules keep no secrets between rounds."""

from collections.abc import Iterator

from warroom.engine.ladder import NAMES, TERRIBLE, level_name
from warroom.engine.picture import Bar, Fact, Gauge, Ladder, Panel, Picture, Sheet
from warroom.engine.seats import Seen
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudge.book.ability import fighting_ability, net_modifier
from warroom.rules.fudge.book.state import Army, Siege, State
from warroom.rules.fudge.interface.wording import ability_working
from warroom.rules.fudge.scenario.model import Scenario
from warroom.text.wording import counted, listed, signed


def picture(state: State, scenario: Scenario) -> Picture:
    panels = [Panel(a.name, a.side, tuple(_gauges(state, a, scenario))) for a in state.armies]
    if state.siege:
        panels.append(Panel("The siege", None, tuple(_siege(state, state.siege, scenario))))
    return Picture(tuple(panels))


def morale_name(morale: int) -> str:
    return level_name(morale) if morale >= TERRIBLE else "Broken"


def _gauges(state: State, army: Army, scenario: Scenario) -> Iterator[Gauge]:
    side, lead = army.side, army.lead
    rung = max(lead.morale - TERRIBLE, -1)
    yield Ladder("Morale", morale_name(lead.morale), Seen.ALL, NAMES, rung)
    ability = level_name(fighting_ability(state, side, scenario))
    yield Fact("Fighting Ability", ability, Seen.ALL, ability_working(state, side, scenario, lead))
    if army.troops is not None:
        full = army.full_troops
        text = f"{army.troops:,}" + (f" of {full:,}" if full != army.troops else "")
        yield Bar("Troops", text, Seen.ALL, army.troops, full)
    tactics = f"{level_name(army.leader.tactics)} Tactics" if army.leader else "None"
    yield Fact(
        "Leader", f"{army.leader_name} ({tactics})" if army.leader_name else tactics, Seen.ALL
    )
    if army.withdrawing:
        yield Fact("Orders", "Withdrawing", Seen.ALL)
    if brief := [_brief(each, state.rounds + 1) for each in army.modifiers if each.last]:
        yield Fact("For a time", "; ".join(brief), Seen.ALL)
    if army.characters:
        yield Fact("Characters", listed(army.characters), Seen.ALL)
    if len(army.units) > 1:
        yield _units(army, net_modifier(state, side, scenario))


def _brief(modifier: Modifier, coming: int) -> str:
    first, last = max(modifier.first, coming), modifier.last
    when = f"round {first}" if first == last else f"rounds {first} to {last}"
    return f"{signed(modifier.amount)} {modifier.name}, in {when}"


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


def _siege(state: State, siege: Siege, scenario: Scenario) -> Iterator[Gauge]:
    assert scenario.siege
    days = siege.relief - siege.day
    text = f"On day {siege.relief}" + (f", in {counted(days, 'day')}" if days > 0 else "")
    yield Bar("Relief", text, Seen.ALL, siege.day, siege.relief)
    if siege.supply_line:
        yield Fact("Stores", "A supply line is open", Seen.ALL)
    else:
        text = counted(siege.stores, "day") if siege.stores else "None"
        yield Bar("Stores", text, Seen.ALL, siege.stores, max(scenario.siege.stores, siege.stores))
        needed = siege.difficulty - siege.heartened
        yield Fact("Next roll against hunger", level_name(needed), Seen.ALL)
    if siege.fight and not state.outcome:
        yield Fact("Under way", siege.fight.capitalize(), Seen.ALL)
