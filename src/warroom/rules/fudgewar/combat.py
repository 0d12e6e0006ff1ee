"""Attacks as they happen at the table: blows, shots, blasts and mines."""

from collections.abc import Mapping

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.dice import dice
from warroom.engine.events import Event
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.ground.measured.geometry import ahead
from warroom.rules.fudgewar import ambush, targets
from warroom.rules.fudgewar.attack import (
    IN_CONTACT,
    Attack,
    Exchange,
    Sighting,
    Thrower,
    attack,
    force,
)
from warroom.rules.fudgewar.decisions.observations import Range, UnderBlast
from warroom.rules.fudgewar.design import Weapon
from warroom.rules.fudgewar.equipment import Use
from warroom.rules.fudgewar.figures import having_acted, having_been_attacked
from warroom.rules.fudgewar.outlook import described
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Explosion, Figure, Hit, Mine, Taped
from warroom.rules.fudgewar.telling import event
from warroom.rules.fudgewar.traits import Terms, named, summed, total
from warroom.rules.fudgewar.wounds import (
    damage,
)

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
    setting: Setting, battle: Battle, figure: Figure, weapon: Weapon, target: Figure, table: Table
) -> Battle:
    """One figure attacks another. A shot that cannot be made is not spent."""
    seen = _sighted(setting, battle, figure, weapon, target, table)
    if seen is None:
        table.tell(lambda: event("no shot", f"{figure} has no shot at {target}.", [figure, target]))
        return battle
    if weapon.range and not setting.mapped:
        taped = Taped((figure.squad, target.squad), int(seen.distance), seen.cover)
        battle = battle.but(taped=taped)
    if weapon.rings:
        return bombard(setting, battle, figure, weapon, target.at, target, seen, table)
    aimed = attack(setting, battle, figure, weapon, target, seen)
    rolled = aimed.to_hit.roll(
        table,
        Thrower(f"{figure.id}/attack", figure.side, lambda: f"{figure} attacks {target}"),
        Thrower(f"{target.id}/defence", target.side, lambda: f"{target} defends"),
    )
    table.tell(lambda: _told(setting, figure, weapon, target, str(target), seen, aimed, rolled))
    after = having_been_attacked(having_acted(battle, figure, weapon), target)
    if not rolled.hit:
        return after
    hit = Hit(target.id, force(setting, battle, figure, weapon), figure.id, figure.side)
    return damage(setting, after, hit, table)


def _sighted(
    setting: Setting, battle: Battle, figure: Figure, weapon: Weapon, target: Figure, table: Table
) -> Sighting | None:
    if not weapon.range:
        return IN_CONTACT
    if not setting.mapped:
        known = ambush.known(battle, None)
        return table.observe(Range(setting, figure.side, known, figure, weapon, target), None)
    seen = targets.sighting(setting, battle, figure, weapon, target)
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
    battle: Battle,
    figure: Figure,
    weapon: Weapon,
    at: Point,
    target: Figure | None,
    seen: Sighting,
    table: Table,
) -> Battle:
    """An area attack. A miss strays an inch for each level missed by, in a rolled direction."""
    aimed = attack(setting, battle, figure, weapon, None, seen)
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
    strength = force(setting, battle, figure, weapon)
    battle = having_acted(battle, figure, weapon)
    return _blast(setting, battle, weapon, at, strength, figure.id, figure.side, likely, table)


def _blast(
    setting: Setting,
    battle: Battle,
    weapon: Weapon,
    at: Point,
    strength: Terms,
    by: str | None,
    side: Side | None,
    likely: tuple[str, ...],
    table: Table,
) -> Battle:
    """Everyone under it takes a damage roll, at one less for each ring from the centre."""
    if setting.mapped:
        victims: Mapping[str, int] = targets.under_blast(battle, at, weapon.rings)
    else:
        victims = table.observe(UnderBlast(setting, side, battle.exposed, weapon, likely), None)
    for victim in victims:
        squad = battle[victim].squad
        battle = ambush.reveal(setting, battle, squad, "is blasted from hiding", table)
        battle = having_been_attacked(battle, battle[victim])
    caught = (f"{each} (-{ring})" if ring else each for each, ring in victims.items())
    text = f"The blast catches {', '.join(caught) or 'nobody'}."
    table.tell(lambda: Event("blast", text, Seen.ALL, side, units=(*filter(None, [by]), *victims)))
    return battle.first(
        *(Hit(each, (*strength, ("ring", -ring)), by, side) for each, ring in victims.items())
    )


def lay_mine(battle: Battle, figure: Figure, weapon: Weapon, table: Table) -> Battle:
    """In place of shooting, where the figure stands and in plain view."""
    number = FIRST_LAID_MINE + sum(int(mine.id) >= FIRST_LAID_MINE for mine in battle.mines)
    table.tell(lambda: event("mine laid", f"{figure} lays its {weapon.name}.", [figure]))
    mine = Mine(str(number), figure.side, weapon, figure.at)
    return having_acted(battle, figure, weapon).but(mines=(*battle.mines, mine))


def tripped(battle: Battle, mine: Mine, at: Point) -> Battle:
    spent = replace(mine, spent=True, hidden=False)
    mines = tuple(spent if each.id == mine.id else each for each in battle.mines)
    return battle.but(mines=mines).first(Explosion(mine.id, at))


def explode(setting: Setting, battle: Battle, task: Explosion, table: Table) -> Battle:
    mine = next(each for each in battle.mines if each.id == task.mine)
    weapon = mine.weapon
    text = f"The {weapon.name} laid by {setting.side_name(mine.side)} goes off."
    table.tell(lambda: Event("mine", text, Seen.ALL, mine.side, reveals=True))
    strength = ((weapon.name, weapon.damage),)
    return _blast(setting, battle, weapon, task.at, strength, None, mine.side, (), table)
