"""Attacks as they happen at the table: hits, blasts, wounds, wrecks and aid."""

from collections.abc import Mapping

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.dice import dice
from warroom.engine.events import Event
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.engine.words import counted, signed
from warroom.ground.measured.geometry import ahead
from warroom.rules.fudgewar import ambush, morale, targets
from warroom.rules.fudgewar.attack import (
    IN_CONTACT,
    Attack,
    Exchange,
    Sighting,
    Thrower,
    Wound,
    attack,
    damage_chart,
    force,
    suffer,
    toughness,
)
from warroom.rules.fudgewar.decisions.observations import Range, UnderBlast
from warroom.rules.fudgewar.design import Weapon
from warroom.rules.fudgewar.equipment import Use
from warroom.rules.fudgewar.figures import adjustments
from warroom.rules.fudgewar.outlook import described
from warroom.rules.fudgewar.placing import bases, room_near
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Explosion, Fate, Figure, Hit, Mine, Rolls, Taped
from warroom.rules.fudgewar.telling import event
from warroom.rules.fudgewar.traits import Terms, named, summed, total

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
WOUND_KINDS = ("no damage", "scratch", "injury", "kill")
FIRST_LAID_MINE = 101


def _having_acted(battle: Battle, figure: Figure, weapon: Weapon | None = None) -> Battle:
    used = (*figure.used, weapon.name) if weapon and weapon.uses else figure.used
    return battle.having([replace(figure, acted=True, used=used)])


def _attacked(battle: Battle, target: Figure) -> Battle:
    if target.squad in battle.attacked:
        return battle
    return battle.but(attacked=(*battle.attacked, target.squad))


def strike(
    setting: Setting, battle: Battle, figure: Figure, weapon: Weapon, target: Figure, table: Table
) -> Battle:
    """One figure attacks another. A shot that cannot be made is not spent."""

    def measured() -> Sighting | None:
        seen = targets.sighting(setting, battle, figure, weapon, target)
        return None if isinstance(seen, str) else seen

    seen: Sighting | None = IN_CONTACT
    if weapon.range:
        question = Range(setting, figure.side, ambush.known(battle, None), figure, weapon, target)
        seen = table.observe(question, measured if setting.mapped else None)
    if seen is None:
        table.tell(lambda: event("no shot", f"{figure} has no shot at {target}.", [figure, target]))
        return battle
    if weapon.range and not setting.mapped:
        battle = battle.but(
            taped=Taped((figure.squad, target.squad), int(seen.distance), seen.cover)
        )
    if weapon.rings:
        return bombard(setting, battle, figure, weapon, target.at, target, seen, table)
    aimed = attack(setting, battle, figure, weapon, target, seen)
    rolled = aimed.to_hit.roll(
        table,
        Thrower(f"{figure.id}/attack", figure.side, lambda: f"{figure} attacks {target}"),
        Thrower(f"{target.id}/defence", target.side, lambda: f"{target} defends"),
    )
    table.tell(lambda: _told(setting, figure, weapon, target, str(target), seen, aimed, rolled))
    after = _attacked(_having_acted(battle, figure, weapon), target)
    if not rolled.hit:
        return after
    hit = Hit(target.id, force(setting, battle, figure, weapon), figure.id, figure.side)
    return damage(setting, after, hit, table)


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
    battle = _having_acted(battle, figure, weapon)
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
    before = battle

    def measured() -> Mapping[str, int]:
        return targets.under_blast(before, at, weapon.rings)

    question = UnderBlast(setting, side, battle.exposed, weapon, likely)
    victims = table.observe(question, measured if setting.mapped else None)
    for victim in victims:
        battle = ambush.reveal(
            setting, battle, battle[victim].squad, "is blasted from hiding", table
        )
        battle = _attacked(battle, battle[victim])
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
    return replace(_having_acted(battle, figure, weapon), mines=(*battle.mines, mine))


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


def damage(setting: Setting, battle: Battle, hit: Hit, table: Table) -> Battle:
    """The damage roll, read on the chart against the target's Defense and Scale."""
    target = battle[hit.figure]
    if target.fate:
        return battle
    key, tough = f"{target.id}/damage", toughness(setting, target)
    thrown = Thrower(key, hit.side, lambda: f"Damage to {target}").roll(table)
    charted = damage_chart(total(hit.force) + thrown, tough)
    scale = "0 none, 1 a scratch, 2 an injury, 3 a kill"
    ruled = table.result(f"{key}/wound", charted, 3, lambda: f"the wound to {target} ({scale})")
    after, wound = suffer(target, Wound(ruled), setting.card(target).hits)

    def told() -> Event:
        working = [f"{summed(hit.force, thrown)} against {signed(tough)} for Defense and Scale"]
        figures = [battle[hit.by], target] if hit.by else [target]
        numbers: dict[str, float] = {"inflicted": int(wound is Wound.KILL)} if hit.by else {}
        text = _wounding(setting, after, Wound(ruled), wound)
        return event(WOUND_KINDS[wound], text, figures, working, numbers)

    table.tell(told)
    hurt = battle.having([after])
    return morale.mourn(setting, hurt, after, table) if after.fate else hurt


def _wounding(setting: Setting, target: Figure, charted: Wound, wound: Wound) -> str:
    machine = setting.is_carrier(target)
    fourth = " by a fourth scratch" if charted is Wound.SCRATCH else ""
    if wound is Wound.KILL:
        last = "" if charted is Wound.KILL else " loses its last hit and"
        return f"{target}{last} is {'destroyed' if machine else 'killed'}."
    if wound is Wound.INJURY:
        left = f"{counted(setting.hits_left(target), 'hit')} left, -{target.injuries} to its rolls"
        return f"{target} is {'damaged' if machine else 'injured'}{fourth} ({left})."
    return f"{target} is scratched." if wound else f"{target} takes no damage."


def clear_the_dead(setting: Setting, battle: Battle, table: Table) -> Battle:
    """The fallen are removed. Those inside a wreck go on foot, and take a damage roll."""
    for fallen in [each for each in battle.figures if each.fate is Fate.FALLEN]:
        battle = battle.having([replace(fallen, fate=Fate.KILLED)])
        riders = battle.riders(fallen)
        for rider in riders:
            battle = _attacked(battle.having([on_foot(setting, battle, rider, fallen.at)]), rider)
        if riders:
            text = f"{setting.squad_name(riders)} bails out of the wreck of {fallen}."
            table.tell(lambda: event("wreck", text, riders))  # noqa: B023 (called at once)
        wreck = (("the wreck", setting.options.wreck_damage),)
        battle = battle.first(*(Hit(each.id, wreck, None, each.side) for each in riders))
    return battle


def on_foot(setting: Setting, battle: Battle, rider: Figure, near: Point) -> Figure:
    if setting.mapped:
        near = room_near(setting.ground.going(rider.radius), near, bases(battle.figures))
    return replace(rider, inside=None, at=near)


def aid_skill(setting: Setting, battle: Battle, carer: Figure) -> Terms:
    return (("Training", setting.card(carer).training), *adjustments(battle, carer, Rolls.ALL))


def tend(setting: Setting, battle: Battle, carer: Figure, patient: Figure, table: Table) -> Battle:
    """In place of attacking, a Fair result on Training mends one injury."""
    skill, least = aid_skill(setting, battle, carer), setting.options.aid
    thrown = Thrower(f"{carer.id}/aid", carer.side, lambda: f"{carer} tends {patient}").roll(table)
    result = total(skill) + thrown
    kind = "healing" if setting.card(carer).type is UnitType.MEDIC else "repair"
    outcome = "one injury is mended" if result >= least else "it does no good"
    text = f"{carer} tends {patient}: {named(result)}, needing {named(least)}; {outcome}."
    table.tell(lambda: event(kind, text, [carer, patient], [summed(skill, thrown)]))
    mended = replace(patient, injuries=patient.injuries - (result >= least))
    return _having_acted(battle, carer).having([mended])
