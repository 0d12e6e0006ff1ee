"""The referee's words. The past tense suits an army's name whether it is singular or plural."""

from collections.abc import Mapping

from warroom.engine.events import Event
from warroom.engine.seats import Seen, Side
from warroom.rules.fudge.book.ability import fighting_ability, modifiers
from warroom.rules.fudge.book.casualties import Manoeuvre, main_scale, percent_slain, scaling
from warroom.rules.fudge.book.hunger import endures
from warroom.rules.fudge.book.morale import morale_lost, setback, triumph
from warroom.rules.fudge.book.state import Army, Battle, Fight, Siege, Unit
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.ladder import FAIR, level_name
from warroom.text.wording import counted, listed, signed

KINDS = (
    *("attack", "triumph", "setback", "manoeuvres", "casualties", "morale", "flight", "break"),
    *("peril", "withdrawal", "supplies", "hunger", "relief", "assault", "sortie", "lull"),
)

_MANOEUVRES = {
    Manoeuvre.OFFENSIVE: "went on the offensive",
    Manoeuvre.DEFENSIVE: "went on the defensive",
    Manoeuvre.NEITHER: "made no manoeuvre",
}
_GONE = {"fled": "fled", "surrendered": "surrendered", "destroyed": "fell to the last"}
_FACTORS = {4: "quadrupled", 2: "doubled", 1: "as usual", 0.5: "halved", 0.25: "quartered"}


def ability_working(battle: Battle, side: Side, scenario: Scenario, unit: Unit) -> tuple[str, ...]:
    stated = battle.armies[side].stated
    added = (each for each in modifiers(battle, side, scenario) if each.levels)
    return (
        f"{level_name(unit.skill)} {'as stated' if stated else 'Training'}",
        *(f"{signed(each.levels)} {each.name}" for each in added),
    )


def manoeuvres(battle: Battle, declared: Mapping[Side, Manoeuvre], factor: float) -> Event:
    each = (f"{battle.armies[side].name} {_MANOEUVRES[did]}" for side, did in declared.items())
    text = f"{listed(each)}: casualties are {_FACTORS[factor]}."
    sealed = len(declared) > 1
    return Event("manoeuvres", text, Seen.ALL, numbers={"factor": factor}, reveals=sealed)


def attack_prompt(battle: Battle, side: Side, scenario: Scenario) -> str:
    ability = level_name(fighting_ability(battle, side, scenario))
    return f"{battle.armies[side].name}: roll Fighting Ability ({ability})"


def attack(battle: Battle, side: Side, scenario: Scenario, roll: int, result: int) -> Event:
    army, enemy, lost = battle.armies[side], battle.armies[1 - side], morale_lost(result)
    effect = f"costs {enemy.name} {counted(lost, 'Morale level')}" if lost else "shakes nobody"
    text = f"{army.name} rolled {signed(roll)} for a {level_name(result)} result, which {effect}."
    kind = "attack"
    if triumph(roll, scenario.options):
        kind, text = "triumph", f"{text} A triumph: their own Morale gains a level."
    elif setback(roll, scenario.options):
        kind, text = "setback", f"{text} A setback: their Fighting Ability drops a level."
    working = (
        *ability_working(battle, side, scenario, army.lead),
        f"{roll:+} on the dice",
        f"= {level_name(result)}, against {level_name(FAIR)}",
    )
    numbers: dict[str, float] = {"roll": roll, "result": result, "morale_lost": lost}
    if not scenario.options.casualties:
        numbers["inflicted"] = lost
    return Event(kind, text, Seen.ALL, side, working, numbers, (army.lead.id,))


def casualties(army: Army, enemy: Army, bonus: int, factor: float, slain: int, lost: int) -> Event:
    working, against = [], main_scale(army.standing)
    for unit in enemy.standing:
        result, (times, over) = unit.skill + bonus, scaling(unit, against)
        scale = f" x {times} for Scale" * (times > 1) + f" / {over} for Scale" * (over > 1)
        share = f"{percent_slain(result)}% ({level_name(result)})"
        working.append(f"{unit.name}: {unit.troops:,} x {share}{scale}")
    if factor != 1:
        working.append(f"x {factor:g} for manoeuvres")
    text = f"{enemy.name} killed {lost:,} of {army.name}."
    numbers: dict[str, float] = {"slain": slain, "inflicted": lost}
    sums = *working, f"= {slain:,}"
    return Event("casualties", text, Seen.ALL, enemy.side, sums, numbers, (enemy.lead.id,))


def standing(before: Army, after: Army) -> Event:
    """It names the characters in each unit that is gone, and the leader of an army that is."""
    on_field = [new for old, new in zip(before.units, after.units, strict=True) if old.stands]
    gone = [unit for unit in on_field if not unit.stands]
    named = [name for unit in gone for name in unit.characters]
    if after.standing:
        kind = "flight" if gone else "morale"
        left = f", with {after.troops:,} left" if after.troops != before.troops else ""
        text = f"{after.name}: Morale is {_morale(after)}{left}.{''.join(map(_gone, gone))}"
    else:
        kind, named = "break", [*dict.fromkeys([*after.leader_names, *named])]
        end = "the last of them fell" if after.destroyed else "Morale fell below Terrible"
        text = f"{after.name}: {end}." + f" With them: {listed(named)}." * bool(named)
    ids = tuple(unit.id for unit in gone)
    return Event(kind, text, Seen.ALL, after.side, units=ids, characters=tuple(named))


def _morale(army: Army) -> str:
    units = army.standing
    if len({unit.morale for unit in units}) == 1 or len(units) > 6:
        return level_name(army.lead.morale)
    return listed(f"{level_name(unit.morale)} ({unit.name})" for unit in units)


def _gone(unit: Unit) -> str:
    ranks = f", with {listed(unit.characters)} in the ranks" if unit.characters else ""
    return f" {unit.name} {_GONE[unit.condition]}{ranks}."


def peril(character: str, old: Unit, new: Unit, side: Side) -> Event | None:
    """A reminder for the GM, if a player character's unit suffered."""
    dead = (old.troops or 0) - (new.troops or 0)
    harms = [f"lost {dead:,} of {old.troops:,}"] if dead > 0 else []
    if new.morale < old.morale and new.troops != 0:
        harms.append("lost Morale" if new.stands else "surrendered" if new.surrendered else "broke")
    if not harms:
        return None
    text = f"{old.name} {listed(harms)}. What of {character}?"
    return Event("peril", text, Seen.GM, side, characters=(character,))


def withdrawal(battle: Battle, side: Side, own: int, rival: int | None, away: bool) -> Event:
    army, enemy = battle.armies[side], battle.armies[1 - side]
    against = "needed Fair" if rival is None else f"against {level_name(rival)}"
    rolled = f"(Tactics {level_name(own)}, {against})"
    text = f"{army.name} got away in good order {rolled}."
    if not away:
        text = f"{army.name} failed to get away {rolled}: a free attack for {enemy.name}."
    return Event("withdrawal", text, Seen.ALL, side, numbers={"result": own, "away": int(away)})


def hunger_prompt(garrison: Army, difficulty: int) -> str:
    morale, needed = level_name(garrison.lead.morale), level_name(difficulty)
    return f"{garrison.name}: no supplies; roll Morale ({morale}) against {needed}"


def hunger(garrison: Army, roll: int, difficulty: int) -> Event:
    morale = garrison.lead.morale
    verdict = "they held firm" if endures(morale, roll, difficulty) else "hunger cost them a level"
    result, needed = level_name(morale + roll), level_name(difficulty)
    text = f"Without supplies, {garrison.name} rolled {signed(roll)} for a {result} result"
    working = f"{level_name(morale)} Morale", f"{roll:+} on the dice", f"= {result}"
    numbers: dict[str, float] = {"roll": roll, "result": morale + roll, "difficulty": difficulty}
    text = f"{text} against {needed}: {verdict}."
    return Event("hunger", text, Seen.ALL, garrison.side, working, numbers)


def supplied(garrison: Army, siege: Siege) -> Event:
    text = (
        f"{garrison.name} ate from the stores, which will last {counted(siege.stores, 'day')} more."
    )
    if siege.supply_line:
        text = f"Supplies reached {garrison.name}."
    elif not siege.stores:
        text = f"{garrison.name} ate the last of the stores."
    return Event("supplies", text, Seen.ALL, garrison.side)


def relief(garrison: Army) -> Event:
    text = f"Relief reached {garrison.name}, and the siege was lifted."
    return Event("relief", text, Seen.ALL, garrison.side)


def fight_begins(battle: Battle, inside: Side, fight: Fight, both: bool) -> Event:
    if fight is Fight.ASSAULT:
        text = f"{battle.armies[1 - inside].name} assaulted the walls."
        return Event("assault", text, Seen.ALL, 1 - inside, reveals=True)
    met = ", and met an assault in the open" if both else ""
    text = f"{battle.armies[inside].name} made a sortie{met}."
    return Event("sortie", text, Seen.ALL, inside, reveals=True)


def fight_ends(siege: Siege) -> Event:
    return Event("lull", f"The {siege.fight} was over, and the siege went on.", Seen.ALL)
