"""How a battle is won."""

from math import dist

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.rules.fudgewar.decisions.observations import WhoHolds
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.scenario import Victory
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Fate, Figure
from warroom.rules.fudgewar.telling import event

GOALS = {
    Victory.ROUT: "Rout the enemy",
    Victory.COMMANDER: "Kill the enemy's commander",
    Victory.OBJECTIVES: "Hold the objectives",
    Victory.BASE: "Take or destroy the base, or keep it to the end",
}
_DRAWS = {
    (Reason.DESTROYED, Reason.DESTROYED): Reason.DESTROYED,
    (Reason.BROKE, Reason.BROKE): Reason.BOTH_BROKE,
}


def fights_on(setting: Setting, figure: Figure) -> bool:
    """An empty vehicle or an unarmed base does not keep its side in the battle."""
    card = setting.card(figure)
    return not figure.fate and (
        not setting.is_carrier(figure) or (card.type is UnitType.BASE and bool(card.weapons))
    )


def prizes(setting: Setting, battle: Battle, side: Side) -> list[Figure]:
    """The commanders or bases of a side, with the last of which it loses the battle."""
    return [each for each in battle.those(setting.is_prize) if each.side == side]


def _beaten(setting: Setting, battle: Battle, side: Side) -> Reason | None:
    if (held := prizes(setting, battle, side)) and all(each.fate for each in held):
        return Reason.OBJECTIVE
    if any(fights_on(setting, each) for each in battle.army(side)):
        return None
    fled = any(each.fate is Fate.FLED for each in battle.army(side))
    return Reason.BROKE if fled else Reason.DESTROYED


def decided(setting: Setting, battle: Battle) -> Outcome | None:
    """A side is routed when every figure is dead or off the table."""
    first, second = _beaten(setting, battle, 0), _beaten(setting, battle, 1)
    if first and second:
        return Outcome(None, _DRAWS.get((first, second), Reason.STALEMATE))
    if reason := first or second:
        return Outcome(1 if first else 0, reason)
    if battle.held_for >= setting.options.hold_turns:
        return Outcome(battle.holders[0], Reason.OBJECTIVE)
    return None


def at_the_limit(setting: Setting, battle: Battle) -> Outcome:
    """The side with more objectives wins, and so does one that alone has a base to keep."""
    scores = [battle.holders.count(side) for side in SIDES]
    if setting.scenario.victory is Victory.BASE:
        scores = [bool(prizes(setting, battle, side)) for side in SIDES]
    if scores[0] == scores[1]:
        return Outcome(None, Reason.OUT_OF_TIME)
    return Outcome(int(scores[1] > scores[0]), Reason.OBJECTIVE)


def _alone_near(setting: Setting, battle: Battle, at: Point, radius: int) -> Side | None:
    sides = {
        each.side
        for each in battle.figures
        if each.side is not None and not (each.fate or each.fleeing or each.hidden)
        for base in [battle.outside(each)]
        if not setting.is_carrier(each)
        and dist(base.at, at) - base.radius - radius <= setting.holding
    }
    return sides.pop() if len(sides) == 1 else None


def tally(setting: Setting, battle: Battle, table: Table) -> Battle:
    """At a turn's end, a side that alone has figures near an objective or an empty base takes it.

    An objective stays with its holder until the enemy takes it.
    """
    names = [each.name for each in setting.scenario.objectives]
    sites = [(at, 0) for at in setting.objectives]
    forts = []
    if setting.scenario.victory is Victory.BASE:
        owned = (each for side in SIDES for each in prizes(setting, battle, side))
        forts = [each for each in owned if each.exposed and not battle.riders(each)]
        names, sites = [str(each) for each in forts], [(each.at, each.radius) for each in forts]
    if not sites:
        return battle

    def measured() -> tuple[Side | None, ...]:
        return tuple(_alone_near(setting, battle, *site) for site in sites)

    near = table.observe(WhoHolds(setting, None, names), measured if setting.mapped else None)
    if forts:
        pairs = zip(forts, near, strict=True)
        taken = [fort for fort, side in pairs if side not in (None, fort.side)]
        for fort in taken:
            table.tell(lambda: event("objective", f"{fort} is captured.", [fort]))  # noqa: B023
        return battle.having(replace(fort, fate=Fate.CAPTURED) for fort in taken)
    holders = tuple(
        old if new is None else new for old, new in zip(battle.holders, near, strict=True)
    )
    for name, old, new in zip(names, battle.holders, holders, strict=True):
        if new != old:
            text = f"{name} falls to {setting.side_name(new)}."
            table.tell(lambda: Event("objective", text, Seen.ALL, new))  # noqa: B023
    sweep = holders[0] is not None and len(set(holders)) == 1
    running = battle.held_for if holders == battle.holders else 0
    return battle.but(holders=holders, held_for=running + 1 if sweep else 0)
