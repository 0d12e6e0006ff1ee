"""Morale: who checks, what they need, and what comes of it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.fudgewar.book.combat.hits import Thrower
from warroom.rules.fudgewar.book.figures import adjustments
from warroom.rules.fudgewar.book.leadership import leaders, reaches, training
from warroom.rules.fudgewar.book.observations import LeaderInReach
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Cause, Check, Fate, Figure, Flight, Hit, Rolls, State
from warroom.rules.fudgewar.interface.wording import event, with_characters
from warroom.rules.fudgewar.scenario.traits import Terms, named, summed, total
from warroom.rules.fudgewar.scenario.units import UnitType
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
    Cause.COMMANDER: "checks at the commander's loss",
    Cause.RALLY: "tries to rally",
}


def needed(left: int, full: int, cause: Cause) -> int | None:
    """The hardest row at or above the share remaining. Above 90%, only a forced check rolls."""
    for share, result in MORALE_TABLE:
        if left * share.denominator <= full * share.numerator:
            return result
    return None if cause is Cause.ATTACKED else MEDIOCRE


def checks_morale(setting: Setting, state: State, figure: Figure) -> bool:
    """Every unit checks (5.0), unless an option spares vehicles or neutrals.

    Ruling: a base and a vehicle without a driver cannot flee, and so do not. Those inside a vehicle
    or base stay or go with it.
    """
    kind = setting.card(figure).type
    if not figure.exposed or kind is UnitType.BASE:
        return False
    if kind is UnitType.VEHICLE:
        stranded = setting.driverless(state, figure) and not figure.fleeing
        return not (setting.options.steady_vehicles or stranded)
    return figure.side is not None or not setting.options.steady_neutrals


def remaining(state: State, figure: Figure) -> tuple[int, int]:
    """What is left of its squad and the whole of it. A single figure counts its side, if any."""
    if (full := len(state.census.squads[figure.squad])) > 1 or figure.side is None:
        return len(state.squad(figure.squad)), full
    fates = [each.fate for each in state.army(figure.side) if not each.hidden]
    return fates.count(None), len(fates)


def _liable(
    setting: Setting, state: State, figures: Iterable[Figure], cause: Cause
) -> list[Figure]:
    """Only fugitives try to rally, and they take no other check."""
    rallying = cause is Cause.RALLY
    return [f for f in figures if f.fleeing == rallying and checks_morale(setting, state, f)]


def checks(setting: Setting, state: State, figures: Iterable[Figure], cause: Cause) -> list[Check]:
    """One for each squad among the figures that has a roll to make."""
    owing = {f.squad: f for f in _liable(setting, state, figures, cause)}
    return [
        Check(squad, cause)
        for squad, figure in owing.items()
        if cause is not Cause.ATTACKED or needed(*remaining(state, figure), cause) is not None
    ]


def lose_commander(setting: Setting, state: State, lost: Figure, table: Table) -> State:
    """When a commander is killed or leaves the table, all his troops check at once (2.31, 5.0).

    A blast strikes all its victims together, so their damage is rolled before anyone runs.
    """
    if not _commands(setting, lost) or lost.side is None:
        return state
    how = "has fled the field" if lost.fate is Fate.FLED else "has fallen"
    text = f"{lost} {how}. All the troops of {setting.side_name(lost.side)} check morale."
    table.tell(lambda: event("commander lost", text, [lost]))
    first, second = state.leaderless
    shocks = checks(setting, state, state.standing(lost.side), Cause.COMMANDER)
    owed = [*takewhile(lambda task: isinstance(task, Hit), state.tasks)]
    return state.but(
        leaderless=(first or lost.side == 0, second or lost.side == 1),
        tasks=(*owed, *shocks, *state.tasks[len(owed) :]),
    )


def _commands(setting: Setting, figure: Figure) -> bool:
    return setting.card(figure).type is UnitType.COMMANDER and not figure.hidden


def _shaken(setting: Setting, state: State, side: Side | None, cause: Cause) -> bool:
    """Every check after the one for a side's first lost commander is at -1 (5.0)."""
    if side is None or not state.leaderless[side]:
        return False
    lost = (each for each in state.army(side) if each.fate and _commands(setting, each))
    return cause is not Cause.COMMANDER or len([*lost]) > 1


def _nerve(setting: Setting, state: State, squad: Sequence[Figure], table: Table) -> Terms:
    """The best Training in the squad, or that of a better leader whose radius reaches it."""
    own = max((training(setting, state, each, Rolls.MORALE) for each in squad), key=total)
    granted = adjustments(state, replace(squad[0], injuries=0), Rolls.MORALE)

    def under(leader: Figure) -> Terms:
        its = training(setting, state, leader, Rolls.MORALE)
        return its + tuple(term for term in granted if term not in its)

    others = leaders(setting, state, squad[0].side)
    better = sorted(
        (each for each in others if total(under(each)) > total(own)),
        key=lambda each: -total(under(each)),
    )
    if not better:
        return own

    def measured() -> Figure | None:
        near = (each for each in better if any(reaches(setting, state, each, f) for f in squad))
        return next(near, None)

    question = LeaderInReach(setting, squad[0].side, squad, better)
    leader = table.observe(question, measured if setting.mapped else None)
    return under(leader) if leader else own


def check(setting: Setting, state: State, task: Check, table: Table) -> State:
    """A squad that fails turns and runs at once. One that is fleeing stops if it passes."""
    rallying = task.cause is Cause.RALLY
    members = state.squad(task.squad)
    if not (squad := _liable(setting, state, members, task.cause)):
        return state
    side = squad[0].side
    left, full = remaining(state, squad[0])
    if (least := needed(left, full, task.cause)) is None:
        return state
    shaken = _shaken(setting, state, side, task.cause)
    terms = (*_nerve(setting, state, squad, table), ("commander lost", -shaken))

    def occasion() -> str:
        return f"{setting.squad_name(squad)} {OCCASIONS[task.cause]}"

    thrown = Thrower(f"{task.squad}/morale", side, occasion).roll(table)
    holds = total(terms) + thrown >= least

    def told() -> Event:
        verdicts = ("runs on", "rallies") if rallying else ("flees", "holds")
        rolled = f"{named(total(terms) + thrown)}, needing {named(least)}"
        whole = "its side has " if side is not None and squad[0].id == task.squad else ""
        text = f"{occasion()} ({whole}{left} of {full} left): {rolled}. It {verdicts[holds]}."
        text = text if holds else with_characters(text, squad)
        return event(task.cause.value, text, squad, [summed(terms, thrown)], {"passed": int(holds)})

    table.tell(told)
    if holds != rallying:
        return state
    after = state.with_figures(replace(each, fleeing=not holds) for each in squad)
    if holds:
        return after
    waiting = (task.squad,) if task.cause is Cause.ATTACKED else ()
    return after.but(checked=(*after.checked, *waiting)).first(Flight(task.squad))
