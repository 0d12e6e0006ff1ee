"""Hidden squads and mines: what a side may know, and how an ambush comes to light."""

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.facts import Exposure, Revealed
from warroom.rules.fudgewar.book.figures import apart, foes_of
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State, by_squad
from warroom.rules.fudgewar.book.tasks import Cause, Check


def known(state: State, side: Side | None) -> State:
    """House: a side knows nothing of the enemy's hidden squads and mines."""
    if not (state.index.hidden or state.mines):
        return state
    hidden = (state.figures[place] for place in state.index.hidden)
    if secret := frozenset([each.id for each in hidden if each.side != side]):
        modifiers = [each for each in state.modifiers if secret.isdisjoint(each.units)]
        state = state.without(secret).but(modifiers=tuple(modifiers))
    mines = [mine for mine in state.mines if not mine.hidden or mine.side == side]
    return state if len(mines) == len(state.mines) else state.but(mines=tuple(mines))


def hidden_squads(state: State) -> dict[str, list[Figure]]:
    return by_squad(state.in_hiding()) if state.index.hidden else {}


def reveal(
    setting: Setting,
    state: State,
    squad: str,
    how: Exposure,
    table: Table,
    finder: Figure | None = None,
) -> State:
    """House: a squad comes out of hiding with its vehicle and riders, and attacks by surprise.

    It now takes the check that it owes for a lost commander.
    """
    members = [each for each in state.squad(squad) if each.hidden]
    if not members:
        return state
    table.tell(Revealed(setting, members, how, finder))
    state = state.with_figures(replace(each, hidden=False, surprising=True) for each in members)
    for member in members:
        for other in (state.outside(member), *state.riders(member)):
            state = reveal(setting, state, other.squad, "with another", table)
    side = members[0].side
    owes = side is not None and state.leaderless[side]
    return state.first(Check(squad, Cause.COMMANDER)) if owes else state


def found(setting: Setting, state: State, figure: Figure) -> bool:
    """House: a hidden figure is found by an enemy within three inches."""
    near = () if figure.inside else foes_of(setting, state, figure, setting.spotting)
    return any(apart(figure, foe) <= setting.spotting for foe in near)


def spot(setting: Setting, state: State, table: Table) -> State:
    """House: on a map, a squad comes to light when any of it is found."""
    for squad, members in hidden_squads(state).items() if setting.mapped else ():
        if any(found(setting, state, each) for each in members):
            state = reveal(setting, state, squad, "found", table)
    return state


def spring(setting: Setting, state: State, table: Table) -> State:
    """House: as shooting begins, a squad not lying low opens fire on an enemy within range."""
    for squad, members in hidden_squads(state).items():
        ready = (each for each in members if not each.lying_low)
        if any(not setting.mapped or has_a_shot(setting, state, each) for each in ready):
            state = reveal(setting, state, squad, "fired", table)
    return state


def last_stand(setting: Setting, state: State, table: Table) -> State:
    """House: once a side has lost everyone in view, its hidden squads must show themselves."""
    for squad, members in hidden_squads(state).items():
        seen = [each for each in state.army(members[0].side) if not each.hidden]
        fates = [each.fate for each in seen if not setting.is_carrier(each)]
        if fates and all(fates):
            state = reveal(setting, state, squad, "last left", table)
    return state


def has_a_shot(setting: Setting, state: State, figure: Figure) -> bool:
    return not figure.inside and any(
        apart(figure, foe) <= weapon.range
        and not isinstance(targets.sighting(setting, state, figure, weapon, foe), str)
        for weapon in targets.arms(setting, figure, Phase.SHOOTING)
        for foe in foes_of(setting, state, figure, weapon.range)
        if foe.side is not None
    )
