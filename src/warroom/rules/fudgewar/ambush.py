"""Hidden squads and mines: what a side may know, and how an ambush comes to light."""

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.fudgewar import targets
from warroom.rules.fudgewar.figures import apart, prey
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Cause, Check, Figure, Phase, by_squad
from warroom.rules.fudgewar.telling import event


def known(battle: Battle, side: Side | None) -> Battle:
    """The battle without the enemy's hidden squads and mines."""
    hidden = (battle.figures[place] for place in battle.census.hidden)
    if secret := frozenset([each.id for each in hidden if each.side != side]):
        modifiers = [each for each in battle.modifiers if secret.isdisjoint(each.figures)]
        battle = battle.without(secret).but(modifiers=tuple(modifiers))
    mines = [mine for mine in battle.mines if not mine.hidden or mine.side == side]
    return battle if len(mines) == len(battle.mines) else battle.but(mines=tuple(mines))


def hidden_squads(battle: Battle) -> dict[str, list[Figure]]:
    return by_squad(battle.in_hiding())


def reveal(setting: Setting, battle: Battle, squad: str, how: str, table: Table) -> Battle:
    """A squad comes out of hiding, with any vehicle that it is in and all who ride in its own.

    Its attacks in this turn surprise. It now takes the check that it owes for a lost commander.
    """
    members = [each for each in battle.squad(squad) if each.hidden]
    if not members:
        return battle
    text = f"{setting.squad_name(members)} {how}."
    table.tell(lambda: event("ambush", text, members, reveals=True))
    battle = battle.having(replace(each, hidden=False, surprising=True) for each in members)
    for member in members:
        for other in (battle.outside(member), *battle.riders(member)):
            battle = reveal(setting, battle, other.squad, "is there too", table)
    side = members[0].side
    owes = side is not None and battle.leaderless[side]
    return battle.first(Check(squad, Cause.COMMANDER)) if owes else battle


def found(setting: Setting, battle: Battle, figure: Figure) -> bool:
    """A hidden figure is found by an enemy within three inches."""
    near = () if figure.inside else prey(setting, battle, figure, setting.spotting)
    return any(apart(figure, foe) <= setting.spotting for foe in near)


def spot(setting: Setting, battle: Battle, table: Table) -> Battle:
    """On a map, a squad comes to light when any of it is found."""
    for squad, members in hidden_squads(battle).items() if setting.mapped else ():
        if any(found(setting, battle, each) for each in members):
            battle = reveal(setting, battle, squad, "is found in hiding", table)
    return battle


def spring(setting: Setting, battle: Battle, table: Table) -> Battle:
    """As shooting begins, a squad that is not lying low opens fire if an enemy is within range."""
    for squad, members in hidden_squads(battle).items():
        ready = (each for each in members if not each.lying_low)
        if any(not setting.mapped or has_a_shot(setting, battle, each) for each in ready):
            battle = reveal(setting, battle, squad, "springs its ambush", table)
    return battle


def last_stand(setting: Setting, battle: Battle, table: Table) -> Battle:
    """Once a side has lost everyone who was in view, its hidden squads must show themselves."""
    for squad, members in hidden_squads(battle).items():
        seen = [each for each in battle.army(members[0].side) if not each.hidden]
        fates = [each.fate for each in seen if not setting.is_carrier(each)]
        if fates and all(fates):
            battle = reveal(setting, battle, squad, "is the last left, and comes out", table)
    return battle


def has_a_shot(setting: Setting, battle: Battle, figure: Figure) -> bool:
    return not figure.inside and any(
        apart(figure, foe) <= weapon.range
        and not isinstance(targets.sighting(setting, battle, figure, weapon, foe), str)
        for weapon in targets.arms(setting, figure, Phase.SHOOTING)
        for foe in prey(setting, battle, figure, weapon.range)
        if foe.side is not None
    )
