"""Attacks as they happen at the table: blows, shots, blasts and mines."""

from collections.abc import Mapping
from itertools import starmap

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.dice import dice
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.table import Table
from warroom.ground.measured.geometry import ahead
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book import ambush, facts, morale
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.hits import (
    IN_CONTACT,
    Sighting,
    attack,
    force,
    force_on,
    house_force,
)
from warroom.rules.fudgewar.book.combat.wounds import damage
from warroom.rules.fudgewar.book.house_rules import lengths
from warroom.rules.fudgewar.book.house_rules.situations import Scene
from warroom.rules.fudgewar.book.observations import Range, UnderBlast
from warroom.rules.fudgewar.book.rolls import Thrower
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, LastRange, Mine, State
from warroom.rules.fudgewar.book.tasks import Explosion, Hit
from warroom.rules.fudgewar.scenario.cards import Weapon

FIRST_LAID_MINE = 101


def strike(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, target: Figure, table: Table
) -> State:
    """Source (6.2): an attack rolls to hit, and then for damage. A shot not made is not spent."""
    seen: Sighting | str | None = IN_CONTACT
    scene = Scene(setting, state, table) if setting.house else None
    inches: Terms = ()
    if scene and weapon.range:
        weapon, inches = lengths.as_fired(scene, figure, weapon)
    if weapon.range and setting.mapped:
        seen = targets.sighting(setting, state, figure, weapon, target)
    elif weapon.range:
        question = Range(setting, figure.side, ambush.known(state, None), figure, weapon, target)
        seen = table.observe(question, None)
    if not isinstance(seen, Sighting):
        table.tell(facts.NoShot(setting, figure, target))
        return state
    if weapon.range and not setting.mapped:
        last_range = LastRange((figure.squad, target.squad), int(seen.distance), seen.cover)
        state = state.but(last_range=last_range)
    if inches:
        table.applied(starmap(HouseTerm, inches))
    if weapon.rings:
        return bombard(setting, state, figure, weapon, target, seen, table, scene)
    aimed = attack(setting, state, figure, weapon, target, seen, scene)
    rolled = aimed.to_hit.roll(
        table,
        Thrower(f"{figure.id}/attack", figure.side, lambda: f"{figure} attacks {target}"),
        Thrower(f"{target.id}/defence", target.side, lambda: f"{target} defends"),
    )
    table.tell(facts.Attacked(setting, figure, weapon, target, seen, aimed, rolled))
    if scene:
        table.applied(
            aimed.skill + (aimed.guard if aimed.guard and rolled.answer is not None else ())
        )
    after = morale.note_attack(state.after_acting(figure, weapon), target)
    if not rolled.hit:
        return after
    terms = force_on(setting, state, figure, weapon, target, seen, scene)
    if scene:
        table.applied(terms)
    hit = Hit(target.id, terms, figure.id, figure.side)
    return damage(setting, after, hit, table)


def bombard(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    aim: Figure | Point,
    seen: Sighting,
    table: Table,
    scene: Scene | None = None,
) -> State:
    """Ruling: a missed blast strays an inch for each level missed by, in a rolled direction."""
    target, at = (aim, aim.at) if isinstance(aim, Figure) else (None, aim)
    scene = scene or Scene(setting, state, table)
    aimed = attack(setting, state, figure, weapon, target, seen, scene)
    table.applied(aimed.skill)
    mark = target or setting.measure.spot(at)
    thrower = Thrower(f"{figure.id}/attack", figure.side, lambda: f"{figure} aims at {mark}")
    rolled = aimed.to_hit.roll(table, thrower)
    table.tell(facts.Attacked(setting, figure, weapon, aim, seen, aimed, rolled))
    if not rolled.hit:
        far = (aimed.least - total(aimed.skill) - rolled.thrown) * setting.scatter
        prompt = "Which way it strays: 1 is north, and on round clockwise"
        way = table.roll(f"{figure.id}/scatter", dice("d8"), figure.side, prompt) - 1
        at = ahead(at, 45 * way, far)
        table.tell(facts.Strayed(setting, figure, weapon, far, way))
    struck = target.id if target and rolled.hit else ""
    hit = Hit(struck, force(setting, state, figure, weapon), figure.id, figure.side)
    return _blast(scene, state.after_acting(figure, weapon), weapon, at, hit, seen, table)


def _blast(
    scene: Scene,
    state: State,
    weapon: Weapon,
    at: Point,
    hit: Hit,
    seen: Sighting | None,
    table: Table,
) -> State:
    """Ruling: everyone under a blast takes a damage roll, friend or foe.

    `hit` is that at the centre. It names the figure that is known to be there, if one is.
    """
    setting = scene.setting
    if setting.mapped:
        victims: Mapping[str, int] = targets.under_blast(state, at, weapon.rings)
    else:
        likely = (hit.figure,) if hit.figure else ()
        victims = table.observe(UnderBlast(setting, hit.side, state.exposed, weapon, likely), None)
    for victim in victims:
        squad = state[victim].squad
        state = ambush.reveal(setting, state, squad, "blasted", table)
        state = morale.note_attack(state, state[victim])
    table.tell(facts.Blasted(setting, hit.by, hit.side, victims))
    forces = {each: (*hit.force, ("ring", -ring)) for each, ring in victims.items()}
    for each, own in forces.items() if setting.house else ():
        by = state[hit.by] if hit.by else None
        forces[each] += house_force(scene, by, weapon, state[each], seen, total(own))
        table.applied(forces[each])
    return state.first(*(replace(hit, figure=each, force=own) for each, own in forces.items()))


def lay_mine(setting: Setting, state: State, figure: Figure, weapon: Weapon, table: Table) -> State:
    """House: in place of shooting, a figure lays a mine where it stands, in plain view."""
    number = FIRST_LAID_MINE + sum(int(mine.id) >= FIRST_LAID_MINE for mine in state.mines)
    table.tell(facts.MineLaid(setting, figure, weapon))
    mine = Mine(str(number), figure.side, weapon, figure.at)
    return state.after_acting(figure, weapon).but(mines=(*state.mines, mine))


def tripped(state: State, mine: Mine, at: Point) -> State:
    """Ruling: a mine goes off once, when an enemy crosses it."""
    spent = replace(mine, spent=True, hidden=False)
    mines = tuple(spent if each.id == mine.id else each for each in state.mines)
    return state.but(mines=mines).first(Explosion(mine.id, at))


def explode(setting: Setting, state: State, task: Explosion, table: Table) -> State:
    mine = next(each for each in state.mines if each.id == task.mine)
    weapon = mine.weapon
    table.tell(facts.MineExploded(setting, mine))
    hit = Hit("", ((weapon.name, weapon.damage),), None, mine.side)
    return _blast(Scene(setting, state, table), state, weapon, task.at, hit, None, table)
