"""Hidden squads and mines: what a side may know, and how an ambush comes to light."""

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.figures import apart, prey
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Cause, Check, Figure, Phase, State, by_squad
from warroom.rules.fudgewar.interface.wording import event


def known(state: State, side: Side | None) -> State:
    """The battle without the enemy's hidden squads and mines."""
    hidden = (state.figures[place] for place in state.census.hidden)
    if secret := frozenset([each.id for each in hidden if each.side != side]):
        modifiers = [each for each in state.modifiers if secret.isdisjoint(each.figures)]
        state = state.without(secret).but(modifiers=tuple(modifiers))
    mines = [mine for mine in state.mines if not mine.hidden or mine.side == side]
    return state if len(mines) == len(state.mines) else state.but(mines=tuple(mines))


def hidden_squads(state: State) -> dict[str, list[Figure]]:
    return by_squad(state.in_hiding())


def reveal(setting: Setting, state: State, squad: str, how: str, table: Table) -> State:
    """A squad comes out of hiding, with any vehicle that it is in and all who ride in its own.

    Its attacks in this turn surprise. It now takes the check that it owes for a lost commander.
    """
    members = [each for each in state.squad(squad) if each.hidden]
    if not members:
        return state
    text = f"{setting.squad_name(members)} {how}."
    table.tell(lambda: event("ambush", text, members, reveals=True))
    state = state.with_figures(replace(each, hidden=False, surprising=True) for each in members)
    for member in members:
        for other in (state.outside(member), *state.riders(member)):
            state = reveal(setting, state, other.squad, "is there too", table)
    side = members[0].side
    owes = side is not None and state.leaderless[side]
    return state.first(Check(squad, Cause.COMMANDER)) if owes else state


def found(setting: Setting, state: State, figure: Figure) -> bool:
    """A hidden figure is found by an enemy within three inches."""
    near = () if figure.inside else prey(setting, state, figure, setting.spotting)
    return any(apart(figure, foe) <= setting.spotting for foe in near)


def spot(setting: Setting, state: State, table: Table) -> State:
    """On a map, a squad comes to light when any of it is found."""
    for squad, members in hidden_squads(state).items() if setting.mapped else ():
        if any(found(setting, state, each) for each in members):
            state = reveal(setting, state, squad, "is found in hiding", table)
    return state


def spring(setting: Setting, state: State, table: Table) -> State:
    """As shooting begins, a squad that is not lying low opens fire if an enemy is within range."""
    for squad, members in hidden_squads(state).items():
        ready = (each for each in members if not each.lying_low)
        if any(not setting.mapped or has_a_shot(setting, state, each) for each in ready):
            state = reveal(setting, state, squad, "springs its ambush", table)
    return state


def last_stand(setting: Setting, state: State, table: Table) -> State:
    """Once a side has lost everyone who was in view, its hidden squads must show themselves."""
    for squad, members in hidden_squads(state).items():
        seen = [each for each in state.army(members[0].side) if not each.hidden]
        fates = [each.fate for each in seen if not setting.is_carrier(each)]
        if fates and all(fates):
            state = reveal(setting, state, squad, "is the last left, and comes out", table)
    return state


def has_a_shot(setting: Setting, state: State, figure: Figure) -> bool:
    return not figure.inside and any(
        apart(figure, foe) <= weapon.range
        and not isinstance(targets.sighting(setting, state, figure, weapon, foe), str)
        for weapon in targets.arms(setting, figure, Phase.SHOOTING)
        for foe in prey(setting, state, figure, weapon.range)
        if foe.side is not None
    )
