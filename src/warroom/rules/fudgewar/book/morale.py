"""Morale: who checks, what they need, and what comes of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from warroom.engine.ladder import FAIR, GOOD, GREAT, LEGENDARY, MEDIOCRE, SUPERB
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book import ambush
from warroom.rules.fudgewar.book.facts import CommanderLost, MoraleChecked
from warroom.rules.fudgewar.book.house_rules.situations import Scene
from warroom.rules.fudgewar.book.leadership import leaders, reaches, training
from warroom.rules.fudgewar.book.observations import LeaderInReach
from warroom.rules.fudgewar.book.rolls import Thrower, adjustments
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Rolls, State
from warroom.rules.fudgewar.book.tasks import Cause, Check, Flight, Hit
from warroom.rules.fudgewar.scenario.units import UnitType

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
    """Source (5.0): the fewer that remain, the higher the result needed.

    Ruling: the hardest row at or above the share counts. Above 90%, only a forced check rolls.
    """
    for share, result in MORALE_TABLE:
        if left * share.denominator <= full * share.numerator:
            return result
    return None if cause is Cause.ATTACKED else MEDIOCRE


def checks_morale(setting: Setting, state: State, figure: Figure) -> bool:
    """Source (5.0): every unit checks, unless an option spares vehicles or neutrals.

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
    """Ruling: a figure counts what is left of its squad or, if it is alone, of its side."""
    if figure.squad not in (counted := state.index.remaining):
        if (full := len(state.index.squads[figure.squad])) > 1 or figure.side is None:
            counted[figure.squad] = len(state.squad(figure.squad)), full
        else:
            fates = [each.fate for each in state.army(figure.side) if not each.hidden]
            counted[figure.squad] = fates.count(None), len(fates)
    return counted[figure.squad]


def _liable(
    setting: Setting, state: State, figures: Iterable[Figure], cause: Cause
) -> list[Figure]:
    """Ruling: only fugitives try to rally, and they take no other check."""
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


def note_attack(state: State, target: Figure) -> State:
    """Ruling: a squad that is attacked owes one check in that phase, however often it is."""
    owes = target.squad in state.attacked
    return state if owes else state.but(attacked=(*state.attacked, target.squad))


def check_the_attacked(setting: Setting, state: State) -> State:
    """Source (5.0): at the end of a phase, every unit that was attacked checks."""
    if not (owing := set(state.attacked)):
        return state
    attacked = [each for each in state.exposed if each.squad in owing]
    return state.but(attacked=()).first(*checks(setting, state, attacked, Cause.ATTACKED))


def rally_fugitives(setting: Setting, state: State) -> State:
    """Source (5.0): at the end of every phase, a fleeing unit checks again.

    Ruling: one that has just failed its check for being attacked waits for the next phase's end.
    """
    fugitives = [f for f in state.figures if f.fleeing and f.squad not in state.just_failed]
    if not (fugitives or state.just_failed):
        return state
    return state.but(just_failed=()).first(*checks(setting, state, fugitives, Cause.RALLY))


def may_panic(setting: Setting, state: State, figure: Figure, fugitives: str) -> bool:
    """Ruling: a squad checks for panic once in a phase."""
    steady = checks_morale(setting, state, figure) and not figure.fleeing
    return steady and figure.squad != fugitives and figure.squad not in state.passed_by


def panic(setting: Setting, state: State, squads: Sequence[str], table: Table) -> State:
    """Source (5.0): units that fugitives pass within an inch must check too.

    Those checks come before any that an ambush owes, if the fugitives have run into one.
    """
    in_order = sorted(squads, key=lambda each: state.index.squads[each][0])
    owed = checks(setting, state, (f for each in in_order for f in state.squad(each)), Cause.PANIC)
    state = ambush.spot(setting, state, table)
    return state.but(passed_by=(*state.passed_by, *squads)).first(*owed)


def lose_commander(setting: Setting, state: State, lost: Figure, table: Table) -> State:
    """Source (2.31, 5.0): when a commander is lost, all his troops check at once.

    Ruling: leaving the table counts, and all of a blast's damage is rolled before anyone runs.
    """
    if not _commands(setting, lost) or lost.side is None:
        return state
    table.tell(CommanderLost(setting, lost))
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
    """Source (5.0): every check after the one for a side's first lost commander is at -1."""
    if side is None or not state.leaderless[side]:
        return False
    lost = (each for each in state.army(side) if each.fate and _commands(setting, each))
    return cause is not Cause.COMMANDER or len([*lost]) > 1


def _best_training(setting: Setting, state: State, squad: Sequence[Figure], table: Table) -> Terms:
    """Source (2.4, 5.0): the best Training in the squad, or of a leader who reaches it."""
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
    """Source (5.0): a squad that fails turns and runs, and a fleeing one that passes stops."""
    rallying = task.cause is Cause.RALLY
    members = state.squad(task.squad)
    if not (squad := _liable(setting, state, members, task.cause)):
        return state
    side = squad[0].side
    left, full = remaining(state, squad[0])
    if (least := needed(left, full, task.cause)) is None:
        return state
    shaken = _shaken(setting, state, side, task.cause)
    terms = (*_best_training(setting, state, squad, table), ("commander lost", -shaken))
    if setting.house:
        unit = Counter(each.unit for each in squad).most_common(1)[0][0]
        usual = next(each for each in squad if each.unit == unit)
        terms += Scene(setting, state, table).terms("morale", usual)
    table.roll_for(f"{task.squad}/morale", squad[0].id)
    thrower = Thrower(
        f"{task.squad}/morale", side, lambda: f"{setting.squad_name(squad)} {OCCASIONS[task.cause]}"
    )
    roll = thrower.unopposed(table, terms, least)
    table.tell(MoraleChecked(setting, squad, task.cause, left, full, roll))
    if (holds := roll.passed) != rallying:
        return state
    after = state.with_figures(replace(each, fleeing=not holds) for each in squad)
    if holds:
        return after
    waiting = (task.squad,) if task.cause is Cause.ATTACKED else ()
    return after.but(just_failed=(*after.just_failed, *waiting)).first(Flight(task.squad))
