"""Player characters: where they are, and what the steps of an exploit do."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from warroom.armies.characters.hooks import Aim, Post, Steps
from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.mechanics.exploit_steps import Effect, StepsTaken, fells_a_leader, modifier
from warroom.mechanics.modifiers import renewed
from warroom.rules.grid.book import accounts, flight
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import GENERALS_COMMAND, Fate, Phase, State, Trait, Unit

A_STEP = {
    Aim.ATTACK: (+2, Trait.ATTACK),
    Aim.RALLY: (+2, Trait.COMMAND),
    Aim.CHALLENGE: (-2, Trait.COMMAND),
}
_MISFORTUNES = {Fate.DESTROYED: "was destroyed", Fate.FLED: "fled the field", Fate.LEFT: ""}


def posts(field: Battlefield) -> Iterator[Post]:
    """House: a unit is losing while it flees, and once it is below half strength.

    A unit that changed sides is also among those that left, so those come last.
    """
    manned = (unit for unit in field.units if field.stats(unit).characters)
    for unit in sorted(manned, key=lambda each: each.fate is Fate.LEFT):
        misfortune, losing = _misfortune(field, unit), unit.fleeing or unit.below_half
        for name in field.stats(unit).characters:
            yield Post(name, unit.side, field.name(unit), (unit.id,), misfortune, losing)


def _misfortune(field: Battlefield, unit: Unit) -> str:
    """House: flight alone is none, for the unit may yet be rallied."""
    if unit.fate:
        return _MISFORTUNES[unit.fate]
    if unit.fleeing and unit.lost_at:
        return "was caught in flight"
    return _MISFORTUNES[Fate.FLED] if _routed(field, unit) else ""


def _routed(field: Battlefield, unit: Unit) -> bool:
    """The battle has ended with it in flight, or with its army broken."""
    broken = accounts.army_fate(field, unit.side) == Fate.FLED
    return broken or (unit.fleeing and field.state.outcome is not None)


def _unit_of(field: Battlefield, counter: str) -> Unit:
    return field.units[int(counter) - 1]


def aims(field: Battlefield, post: Post) -> list[Aim]:
    """House: exploits begin with the first turn, and a challenge needs a leader within reach."""
    unit = _unit_of(field, post.ids[0])
    if not unit.at or field.state.phase is not Phase.FIGHTING:
        return []
    if unit.fleeing:
        return [Aim.RALLY]
    return [Aim.ATTACK, Aim.RALLY, *[Aim.CHALLENGE] * bool(_rival(field, unit))]


def _nearest(field: Battlefield, cell: Point, units: Iterable[Unit]) -> Unit | None:
    remoteness = field.lattice.remoteness
    return min(units, key=lambda each: (remoteness(cell, each.cell), each.index), default=None)


def _rival(field: Battlefield, unit: Unit) -> Unit | None:
    """House: a challenge is to the general if he is within reach, or else to the nearest leader."""
    near = field.within(unit.cell, field.options.exploit_reach, 1 - unit.side)
    steady = [each for each in near if each.steady]
    led = [each for each in steady if field.stats(each).led]
    return _nearest(field, unit.cell, [each for each in steady if field.general_with(each)] or led)


def _concerned(field: Battlefield, unit: Unit, aim: Aim) -> Unit:
    """House: a rally is for the character's own unit if it flees, or else for the nearest
    fugitives within reach, if there are any."""
    if aim is Aim.ATTACK:
        return unit
    if aim is Aim.CHALLENGE:
        rival = _rival(field, unit)
        assert rival
        return rival
    near = field.within(unit.cell, field.options.exploit_reach, unit.side)
    return _nearest(field, unit.cell, (each for each in near if each.fleeing)) or unit


def effect(field: Battlefield, post: Post, steps: Steps) -> Effect:
    """House: a step is +2 to a unit's attack or Command, or -2 to an enemy leader's Command.

    Fugitives who are rallied check at once, and three steps put the leader out of the battle.
    """
    unit = _concerned(field, _unit_of(field, post.ids[0]), steps.aim)
    whom, ids, (each, trait) = field.name(unit), (unit.id,), A_STEP[steps.aim]
    general = field.general_with(unit) if steps.aim is Aim.CHALLENGE else None
    if fells_a_leader(steps):
        leader = general.name if general else field.stats(unit).leader or "the leader"
        return Effect(f"{leader}, with {whom},", ids, at_once="is out of the battle")
    changed = GENERALS_COMMAND if general else trait
    given = modifier(steps, each, changed, unit.side, ids, field.state.turn)
    checks = steps.aim is Aim.RALLY and steps.number > 0 and unit.fleeing
    whom = general.name if general else whom
    return Effect(whom, ids, (given,), "tries to rally at once" * checks)


def take_steps(field: Battlefield, post: Post, steps: Steps, table: Table) -> State:
    table.tell(StepsTaken(post, done := effect(field, post, steps)))
    unit = _unit_of(field, done.ids[0])
    if fells_a_leader(steps):
        return _without_its_leader(field, unit)
    modifiers = renewed(field.state.modifiers, *done.modifiers)
    field = Battlefield(field.setting, field.frozen(modifiers=modifiers))
    if done.at_once:
        flight.rally(field, unit, table)
    return field.frozen()


def _without_its_leader(field: Battlefield, unit: Unit) -> State:
    if general := field.general_with(unit):
        out, (first, second) = replace(general, out=True), field.state.generals
        return field.frozen(generals=(first, out) if unit.side else (out, second))
    field.change(unit, stats=replace(field.stats(unit), led=False, leader=""))
    return field.frozen()


def join_friends(field: Battlefield, post: Post) -> State:
    """House: a survivor joins the steady unit that is nearest to where their own was lost."""
    old = _unit_of(field, post.ids[0])
    steady = (each for each in field.units if each.side == old.side and each.steady and each.at)
    new = _nearest(field, old.at or old.lost_at or (0, 0), steady)
    if not new or _routed(field, new):
        return field.state
    left = tuple(name for name in field.stats(old).characters if name != post.name)
    for unit, names in ((old, left), (new, (*field.stats(new).characters, post.name))):
        field.change(unit, stats=replace(field.stats(unit), characters=names))
    return field.frozen()
