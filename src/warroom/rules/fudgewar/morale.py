"""Morale: who checks, what they need, and what comes of it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.rules.fudgewar.attack import Thrower
from warroom.rules.fudgewar.decisions.observations import LeaderInReach
from warroom.rules.fudgewar.figures import adjustments
from warroom.rules.fudgewar.leadership import leaders, reaches, training
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Cause, Check, Figure, Flight, Hit, Rolls
from warroom.rules.fudgewar.telling import event
from warroom.rules.fudgewar.traits import Terms, named, summed, total
from warroom.rules.ladder import FAIR, GOOD, GREAT, LEGENDARY, MEDIOCRE, SUPERB

MORALE_TABLE = (
    (Fraction(1, 10), LEGENDARY),
    (Fraction(1, 4), SUPERB),
    (Fraction(1, 3), GREAT),
    (Fraction(1, 2), GOOD),
    (Fraction(3, 4), FAIR),
    (Fraction(9, 10), MEDIOCRE),
)
"""The share remaining, and the result needed at or below it."""

OCCASIONS = {
    Cause.ATTACKED: "checks morale",
    Cause.PANIC: "checks for panic",
    Cause.COMMANDER: "checks at the commander's death",
    Cause.RALLY: "tries to rally",
}


def needed(left: int, full: int, cause: Cause) -> int | None:
    """The hardest row at or above the share remaining. Above 90%, only a forced check rolls."""
    for share, result in MORALE_TABLE:
        if left * share.denominator <= full * share.numerator:
            return result
    return None if cause is Cause.ATTACKED else MEDIOCRE


def checks_morale(setting: Setting, figure: Figure) -> bool:
    """Vehicles, bases and those inside them do not, nor do neutrals."""
    return figure.exposed and figure.side is not None and not setting.is_carrier(figure)


def remaining(battle: Battle, figure: Figure) -> tuple[int, int]:
    """What is left of its squad and the whole of it. A single figure counts its whole side."""
    if (full := len(battle.census.squads[figure.squad])) > 1:
        return len(battle.squad(figure.squad)), full
    fates = [each.fate for each in battle.army(figure.side) if not each.hidden]
    return fates.count(None), len(fates)


def checks(
    setting: Setting, battle: Battle, figures: Iterable[Figure], cause: Cause
) -> list[Check]:
    """One for each squad among the figures that has a roll to make."""
    rallying = cause is Cause.RALLY
    owing = {f.squad: f for f in figures if f.fleeing == rallying and checks_morale(setting, f)}
    return [
        Check(squad, cause)
        for squad, figure in owing.items()
        if cause is not Cause.ATTACKED or needed(*remaining(battle, figure), cause) is not None
    ]


def mourn(setting: Setting, battle: Battle, dead: Figure, table: Table) -> Battle:
    """When a commander is killed all troops check at once, and every later check is at -1.

    A blast strikes all its victims together, so their damage is rolled before anyone runs.
    """
    if setting.card(dead).type is not UnitType.COMMANDER or dead.side is None or dead.hidden:
        return battle
    text = f"A commander has fallen. All the troops of {setting.side_name(dead.side)} check morale."
    table.tell(lambda: event("commander lost", text, [dead]))
    first, second = battle.leaderless
    shocks = checks(setting, battle, battle.standing(dead.side), Cause.COMMANDER)
    owed = [*takewhile(lambda task: isinstance(task, Hit), battle.tasks)]
    return battle.but(
        leaderless=(first or dead.side == 0, second or dead.side == 1),
        tasks=(*owed, *shocks, *battle.tasks[len(owed) :]),
    )


def _nerve(setting: Setting, battle: Battle, squad: Sequence[Figure], table: Table) -> Terms:
    """The best Training in the squad, or that of a better leader whose radius reaches it."""
    own = max((training(setting, battle, each, Rolls.MORALE) for each in squad), key=total)
    granted = adjustments(battle, replace(squad[0], injuries=0), Rolls.MORALE)

    def under(leader: Figure) -> Terms:
        its = training(setting, battle, leader, Rolls.MORALE)
        return its + tuple(term for term in granted if term not in its)

    others = leaders(setting, battle, squad[0].side)
    better = sorted(
        (each for each in others if total(under(each)) > total(own)),
        key=lambda each: -total(under(each)),
    )
    if not better:
        return own

    def measured() -> Figure | None:
        near = (each for each in better if any(reaches(setting, battle, each, f) for f in squad))
        return next(near, None)

    question = LeaderInReach(setting, squad[0].side, squad, better)
    leader = table.observe(question, measured if setting.mapped else None)
    return under(leader) if leader else own


def check(setting: Setting, battle: Battle, task: Check, table: Table) -> Battle:
    """A squad that fails turns and runs at once. One that is fleeing stops if it passes."""
    rallying = task.cause is Cause.RALLY
    members = battle.squad(task.squad)
    squad = [each for each in members if checks_morale(setting, each) and each.fleeing == rallying]
    if not squad or (side := squad[0].side) is None:
        return battle
    left, full = remaining(battle, squad[0])
    if (least := needed(left, full, task.cause)) is None:
        return battle
    later = battle.leaderless[side] and task.cause is not Cause.COMMANDER
    terms = (*_nerve(setting, battle, squad, table), ("dead commander", -later))

    def occasion() -> str:
        return f"{setting.squad_name(squad)} {OCCASIONS[task.cause]}"

    thrown = Thrower(f"{task.squad}/morale", side, occasion).roll(table)
    holds = total(terms) + thrown >= least

    def told() -> Event:
        verdicts = ("runs on", "rallies") if rallying else ("flees", "holds")
        rolled = f"{named(total(terms) + thrown)}, needing {named(least)}"
        whole = "" if len(members) > 1 or squad[0].id != task.squad else "its side has "
        text = f"{occasion()} ({whole}{left} of {full} left): {rolled}. It {verdicts[holds]}."
        return event(task.cause.value, text, squad, [summed(terms, thrown)], {"passed": int(holds)})

    table.tell(told)
    if holds != rallying:
        return battle
    after = battle.having(replace(each, fleeing=not holds) for each in squad)
    return after if holds else after.first(Flight(task.squad))
