"""The referee's words. The past tense suits an army's name whether it is singular or plural."""

from warroom.engine.events import Event
from warroom.engine.facts import worded
from warroom.engine.ladder import FAIR, level_name
from warroom.engine.seats import Seen, Side
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudge.book import siege
from warroom.rules.fudge.book.ability import modifiers
from warroom.rules.fudge.book.casualties import (
    Killed,
    Manoeuvre,
    main_scale,
    percent_slain,
    scaling,
)
from warroom.rules.fudge.book.combat import Attack, Manoeuvred
from warroom.rules.fudge.book.morale import ArmyChanged
from warroom.rules.fudge.book.state import Fight, State, Unit
from warroom.rules.fudge.book.withdrawal import TriedToWithdraw
from warroom.rules.fudge.scenario.model import Scenario
from warroom.text.wording import counted, listed, signed

KINDS = (
    *("attack", "triumph", "setback", "manoeuvres", "casualties", "morale", "flight", "break"),
    *("withdrawal", "supplies", "hunger", "relief", "assault", "sortie", "lull"),
)

_MANOEUVRES = {
    Manoeuvre.OFFENSIVE: "went on the offensive",
    Manoeuvre.DEFENSIVE: "went on the defensive",
    Manoeuvre.NEITHER: "made no manoeuvre",
}
_GONE = {"fled": "fled", "surrendered": "surrendered", "destroyed": "fell to the last"}
_FACTORS = {4: "quadrupled", 2: "doubled", 1: "as usual", 0.5: "halved", 0.25: "quartered"}
_CRITICALS = {
    "triumph": " A triumph: their own Morale gains a level.",
    "setback": " A setback: their Fighting Ability drops a level.",
}


def ability_working(
    state: State,
    side: Side,
    scenario: Scenario,
    unit: Unit,
    manoeuvre: Manoeuvre = Manoeuvre.NEITHER,
) -> tuple[str, ...]:
    base = f"{level_name(unit.skill)} {'as stated' if state.armies[side].stated else 'Training'}"
    return base, *_lines(modifiers(state, side, scenario, manoeuvre))


def _lines(terms: Terms, more: str = "") -> list[str]:
    return [f"{signed(levels)} {name}{more}" for name, levels in terms if levels]


@worded.register
def _manoeuvred(fact: Manoeuvred) -> Event:
    each = (f"{army.name} {_MANOEUVRES[did]}" for army, did in fact.declared)
    text = f"{listed(each)}: casualties are {_FACTORS[fact.factor]}."
    sealed = len(fact.declared) > 1
    return Event(fact.kind, text, Seen.ALL, numbers={"factor": fact.factor}, reveals=sealed)


@worded.register
def _attack(fact: Attack) -> Event:
    army, enemy = fact.state.armies[fact.side], fact.state.armies[1 - fact.side]
    lost, result = fact.costs, level_name(fact.result)
    effect = f"costs {enemy.name} {counted(lost, 'Morale level')}" if lost else "shakes nobody"
    text = f"{army.name} rolled {signed(fact.roll)} for a {result} result, which {effect}."
    text += _CRITICALS.get(fact.kind, "")
    ability = ability_working(
        fact.state, fact.side, fact.scenario, army.lead, fact.declared[fact.side]
    )
    shaking, counts_as = _lines(fact.shaking, ", for Morale"), fact.result + total(fact.shaking)
    against = f"= {level_name(counts_as)}, against {level_name(FAIR)}"
    working = (
        *ability,
        f"{fact.roll:+} on the dice",
        *[f"= {result}"] * bool(shaking),
        *shaking,
        against,
    )
    numbers: dict[str, float] = {"roll": fact.roll, "result": fact.result, "morale_lost": lost}
    numbers |= {} if fact.scenario.options.casualties else {"inflicted": lost}
    return Event(fact.kind, text, Seen.ALL, fact.side, working, numbers, (army.lead.id,))


@worded.register
def _killed(fact: Killed) -> Event:
    enemy, working, against = fact.enemy, [], main_scale(fact.army.standing)
    for unit in enemy.standing:
        result, (times, over) = unit.skill + fact.bonus, scaling(unit, against)
        scale = f" x {times} for Scale" * (times > 1) + f" / {over} for Scale" * (over > 1)
        share = f"{percent_slain(result)}% ({level_name(result)})"
        working.append(f"{unit.name}: {unit.troops:,} x {share}{scale}")
    if fact.factor != 1:
        working.append(f"x {fact.factor:g} for manoeuvres")
    text = f"{enemy.name} killed {fact.lost:,} of {fact.army.name}."
    numbers: dict[str, float] = {"slain": fact.slain, "inflicted": fact.lost}
    sums = *working, *_lines(fact.house), f"= {fact.slain:,}"
    return Event(fact.kind, text, Seen.ALL, enemy.side, sums, numbers, (enemy.lead.id,))


@worded.register
def _army_changed(fact: ArmyChanged) -> Event:
    """It names the characters in each unit that is gone, and the leader of an army that is."""
    after, gone = fact.after, fact.gone
    named = [name for unit in gone for name in unit.characters]
    if units := after.standing:
        morale = level_name(after.lead.morale)
        if len({unit.morale for unit in units}) > 1 and len(units) <= 6:
            morale = listed(f"{level_name(unit.morale)} ({unit.name})" for unit in units)
        left = f", with {after.troops:,} left" if after.troops != fact.before.troops else ""
        text = f"{after.name}: Morale is {morale}{left}.{''.join(map(_gone, gone))}"
    else:
        named = [*dict.fromkeys(filter(None, [after.leader_name, *named]))]
        end = "the last of them fell" if after.destroyed else "Morale fell below Terrible"
        text = f"{after.name}: {end}." + f" With them: {listed(named)}." * bool(named)
    ids = tuple(unit.id for unit in gone)
    return Event(fact.kind, text, Seen.ALL, after.side, units=ids, characters=tuple(named))


def _gone(unit: Unit) -> str:
    ranks = f", with {listed(unit.characters)} in the ranks" if unit.characters else ""
    return f" {unit.name} {_GONE[unit.condition]}{ranks}."


@worded.register
def _tried_to_withdraw(fact: TriedToWithdraw) -> Event:
    army, rival = fact.army, fact.rival_result
    against = "needed Fair" if rival is None else f"against {level_name(rival)}"
    rolled = f"(Tactics {level_name(fact.result)}, {against})"
    text = f"{army.name} got away in good order {rolled}."
    if not fact.away:
        text = f"{army.name} failed to get away {rolled}: a free attack for {fact.enemy.name}."
    numbers: dict[str, float] = {"result": fact.result, "away": int(fact.away)}
    working = (
        line for name, terms in fact.house.items() for line in _lines(terms, f", for {name}")
    )
    return Event(fact.kind, text, Seen.ALL, army.side, (*working,), numbers)


@worded.register
def _went_hungry(fact: siege.WentHungry) -> Event:
    garrison, roll, difficulty = fact.garrison, fact.roll, fact.difficulty
    morale = garrison.lead.morale + total(fact.house)
    held, result = siege.endures(morale, roll, difficulty), level_name(morale + roll)
    verdict = "they held firm" if held else "hunger cost them a level"
    text = f"Without supplies, {garrison.name} rolled {signed(roll)} for a {result} result"
    text += f" against {level_name(difficulty)}: {verdict}."
    base = f"{level_name(garrison.lead.morale)} Morale"
    working = base, *_lines(fact.house), f"{roll:+} on the dice", f"= {result}"
    numbers: dict[str, float] = {"roll": roll, "result": morale + roll, "difficulty": difficulty}
    return Event(fact.kind, text, Seen.ALL, garrison.side, working, numbers)


@worded.register
def _supplied(fact: siege.Supplied) -> Event:
    name, stores = fact.garrison.name, fact.siege.stores
    text = f"{name} ate from the stores, which will last {counted(stores, 'day')} more."
    if fact.siege.supply_line:
        text = f"Supplies reached {name}."
    elif not stores:
        text = f"{name} ate the last of the stores."
    return Event(fact.kind, text, Seen.ALL, fact.garrison.side)


@worded.register
def _relieved(fact: siege.Relieved) -> Event:
    text = f"Relief reached {fact.garrison.name}, and the siege was lifted."
    return Event(fact.kind, text, Seen.ALL, fact.garrison.side)


@worded.register
def _fight_began(fact: siege.FightBegan) -> Event:
    sortie = "made a sortie" + ", and met an assault in the open" * fact.both
    did = sortie if fact.fight is Fight.SORTIE else "assaulted the walls"
    army = fact.attacker
    return Event(fact.kind, f"{army.name} {did}.", Seen.ALL, army.side, reveals=True)


@worded.register
def _fight_ended(fact: siege.FightEnded) -> Event:
    return Event(fact.kind, f"The {fact.fight} was over, and the siege went on.", Seen.ALL)
