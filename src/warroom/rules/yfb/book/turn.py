"""The order of play. Each phase is one beat, and sets the phase that comes next."""

from msgspec.structs import replace

from warroom.engine.ruleset import Clock
from warroom.engine.table import Table
from warroom.rules.yfb.book import facts, rounds
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import day
from warroom.rules.yfb.book.state import Phase, State

PHASES = {
    # A round (3). The modifier phase asks nothing: `might.before_bids` adds it up.
    Phase.CONTACT: rounds.contact,  # Fear, before the first round only
    Phase.SPELLS: rounds.spells,  # the magic phase
    Phase.DISPELS: rounds.dispels,
    Phase.SPOTLIGHT: rounds.deeds,  # the spotlight phase
    Phase.BIDS: rounds.bids,  # the gambling phase, and the combat phase
    Phase.ADDED_DAMAGE: rounds.added_damage,
    Phase.HEALING: rounds.healing,  # ends with the morale phase
    # A day of a siege (6.1). Any actual combat is fought in rounds, between noon and dusk.
    Phase.DAWN: day.dawn,  # orders and spells
    Phase.NOON: day.noon,  # food, its penalties, foraging and production, breaching
    Phase.DUSK: day.dusk,  # passive combat, the spotlight, magic recovery
    Phase.VOLLEY_HEALING: day.volley_healing,
}


def beat(state: State, setting: Setting, table: Table) -> State:
    return settle(PHASES[state.phase](state, setting, table), setting, table)


def settle(state: State, setting: Setting, table: Table) -> State:
    """Ends a fight or a siege that is decided, and names the characters of a beaten army."""
    if state.outcome:
        return state
    if not state.fighting:
        outcome = day.ending(state)
    elif (outcome := rounds.ending(state, setting)) and state.siege:
        state = day.after_the_fight(state, outcome, table)
        outcome = state.outcome
    if outcome is None:
        return setting.house.laid(state) if setting.house else state
    state = replace(state, outcome=outcome)
    for army in state.armies:
        if army.characters and (fate := state.fate(army.side)):
            table.tell(facts.Fell(army, setting, fate))
    return state


def clock(state: State) -> Clock:
    phase, siege = state.phase, state.siege
    fought = phase in (Phase.ADDED_DAMAGE, Phase.HEALING) or state.outcome is not None
    number = max(1, state.rounds_of_this_fight + (not fought))
    key = f"{state.rounds}/{'end' if state.outcome else phase}"
    if siege is None:
        return Clock(key, f"Round {number}", number)
    today = max(1, siege.day + (phase is Phase.DAWN and not state.outcome))
    if siege.fight:
        return Clock(f"{today}/fight/{key}", f"Day {today}, {siege.fight}, round {number}", today)
    return Clock(f"{today}/{key}", f"Day {today}", today)
