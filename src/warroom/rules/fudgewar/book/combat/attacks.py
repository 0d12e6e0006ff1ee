"""Attacks as they happen at the table: blows, shots, blasts and mines."""

from collections.abc import Mapping

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.dice import dice
from warroom.engine.events import Event
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.ground.measured.geometry import ahead
from warroom.rules.fudgewar.book import ambush
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.hits import (
    IN_CONTACT,
    Attack,
    Exchange,
    Sighting,
    Thrower,
    attack,
    force,
)
from warroom.rules.fudgewar.book.combat.wounds import damage
from warroom.rules.fudgewar.book.figures import having_acted, having_been_attacked
from warroom.rules.fudgewar.book.observations import Range, UnderBlast
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Explosion, Figure, Hit, LastRange, Mine, State
from warroom.rules.fudgewar.interface.outlook import described
from warroom.rules.fudgewar.interface.wording import event
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.equipment import Use
from warroom.rules.fudgewar.scenario.traits import Terms, named, summed, total

DIRECTIONS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
FIRST_LAID_MINE = 101


def strike(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, target: Figure, table: Table
) -> State:
    """One figure attacks another. A shot that cannot be made is not spent."""
    seen = _sighted(setting, state, figure, weapon, target, table)
    if seen is None:
        table.tell(lambda: event("no shot", f"{figure} has no shot at {target}.", [figure, target]))
        return state
    if weapon.range and not setting.mapped:
        taped = LastRange((figure.squad, target.squad), int(seen.distance), seen.cover)
        state = state.but(taped=taped)
    if weapon.rings:
        return bombard(setting, state, figure, weapon, target.at, target, seen, table)
    aimed = attack(setting, state, figure, weapon, target, seen)
    rolled = aimed.to_hit.roll(
        table,
        Thrower(f"{figure.id}/attack", figure.side, lambda: f"{figure} attacks {target}"),
        Thrower(f"{target.id}/defence", target.side, lambda: f"{target} defends"),
    )
    table.tell(lambda: _told(setting, figure, weapon, target, str(target), seen, aimed, rolled))
    after = having_been_attacked(having_acted(state, figure, weapon), target)
    if not rolled.hit:
        return after
    hit = Hit(target.id, force(setting, state, figure, weapon), figure.id, figure.side)
    return damage(setting, after, hit, table)


def _sighted(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, target: Figure, table: Table
) -> Sighting | None:
    if not weapon.range:
        return IN_CONTACT
    if not setting.mapped:
        known = ambush.known(state, None)
        return table.observe(Range(setting, figure.side, known, figure, weapon, target), None)
    seen = targets.sighting(setting, state, figure, weapon, target)
    return None if isinstance(seen, str) else seen


def _told(
    setting: Setting,
    figure: Figure,
    weapon: Weapon,
    target: Figure | None,
    aim: str,
    seen: Sighting,
    aimed: Attack,
    rolled: Exchange,
) -> Event:
    kind, verb = {
        Use.HAND_TO_HAND: ("hand-to-hand", "strikes at"),
        Use.RANGED: ("shot", "shoots at"),
        Use.THROWN: ("throw", "throws at"),
    }[weapon.use]
    how = f"{weapon.name}, {described(setting, seen)}" if weapon.range else weapon.name
    working, against = [summed(aimed.skill, rolled.thrown)], f", needing {named(aimed.least)}"
    if aimed.guard and rolled.answer is not None:
        working.append(f"Against {summed(aimed.guard, rolled.answer)}")
        against = f" against {named(total(aimed.guard) + rolled.answer)}"
    surprise = " by surprise" if figure.surprising else ""
    result = f"{named(total(aimed.skill) + rolled.thrown)}{against}"
    text = (
        f"{figure} {verb} {aim}{surprise} ({how}): {result}, a {'hit' if rolled.hit else 'miss'}."
    )
    return event(kind, text, [figure, target] if target else [figure], working)


def bombard(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    at: Point,
    target: Figure | None,
    seen: Sighting,
    table: Table,
) -> State:
    """An area attack. A miss strays an inch for each level missed by, in a rolled direction."""
    aimed = attack(setting, state, figure, weapon, None, seen)
    aim = str(target) if target else setting.measure.spot(at)
    thrower = Thrower(f"{figure.id}/attack", figure.side, lambda: f"{figure} aims at {aim}")
    rolled = aimed.to_hit.roll(table, thrower)
    table.tell(lambda: _told(setting, figure, weapon, target, aim, seen, aimed, rolled))
    if not rolled.hit:
        far = (aimed.least - total(aimed.skill) - rolled.thrown) * setting.scatter
        prompt = "Which way it strays: 1 is north, and on round clockwise"
        way = table.roll(f"{figure.id}/scatter", dice("d8"), figure.side, prompt) - 1
        at = ahead(at, 45 * way, far)
        text = f"The {weapon.name} strays {setting.told(far)} to the {DIRECTIONS[way]}."
        table.tell(lambda: event("scatter", text, [figure]))
    likely = (target.id,) if target and rolled.hit else ()
    strength = force(setting, state, figure, weapon)
    state = having_acted(state, figure, weapon)
    return _blast(setting, state, weapon, at, strength, figure.id, figure.side, likely, table)


def _blast(
    setting: Setting,
    state: State,
    weapon: Weapon,
    at: Point,
    strength: Terms,
    by: str | None,
    side: Side | None,
    likely: tuple[str, ...],
    table: Table,
) -> State:
    """Everyone under it takes a damage roll, at one less for each ring from the centre."""
    if setting.mapped:
        victims: Mapping[str, int] = targets.under_blast(state, at, weapon.rings)
    else:
        victims = table.observe(UnderBlast(setting, side, state.exposed, weapon, likely), None)
    for victim in victims:
        squad = state[victim].squad
        state = ambush.reveal(setting, state, squad, "is blasted from hiding", table)
        state = having_been_attacked(state, state[victim])
    caught = (f"{each} (-{ring})" if ring else each for each, ring in victims.items())
    text = f"The blast catches {', '.join(caught) or 'nobody'}."
    table.tell(lambda: Event("blast", text, Seen.ALL, side, units=(*filter(None, [by]), *victims)))
    return state.first(
        *(Hit(each, (*strength, ("ring", -ring)), by, side) for each, ring in victims.items())
    )


def lay_mine(state: State, figure: Figure, weapon: Weapon, table: Table) -> State:
    """In place of shooting, where the figure stands and in plain view."""
    number = FIRST_LAID_MINE + sum(int(mine.id) >= FIRST_LAID_MINE for mine in state.mines)
    table.tell(lambda: event("mine laid", f"{figure} lays its {weapon.name}.", [figure]))
    mine = Mine(str(number), figure.side, weapon, figure.at)
    return having_acted(state, figure, weapon).but(mines=(*state.mines, mine))


def tripped(state: State, mine: Mine, at: Point) -> State:
    spent = replace(mine, spent=True, hidden=False)
    mines = tuple(spent if each.id == mine.id else each for each in state.mines)
    return state.but(mines=mines).first(Explosion(mine.id, at))


def explode(setting: Setting, state: State, task: Explosion, table: Table) -> State:
    mine = next(each for each in state.mines if each.id == task.mine)
    weapon = mine.weapon
    text = f"The {weapon.name} laid by {setting.side_name(mine.side)} goes off."
    table.tell(lambda: Event("mine", text, Seen.ALL, mine.side, reveals=True))
    strength = ((weapon.name, weapon.damage),)
    return _blast(setting, state, weapon, task.at, strength, None, mine.side, (), table)
