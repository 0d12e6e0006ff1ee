"""The referee's words. The past tense suits a name whether it is singular or plural."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import asdict, astuple, replace

from warroom.engine.events import Event
from warroom.engine.facts import RuleFact, worded
from warroom.engine.seats import SIDES, Seen
from warroom.mechanics.sums import total
from warroom.rules.orders.book import facts, phrases
from warroom.rules.orders.book.house import movement, victory
from warroom.rules.orders.book.state import Character, Unit
from warroom.rules.orders.interface import outlook
from warroom.rules.orders.interface.forms import PossibleForm
from warroom.text.wording import capitalised, counted, listed

KINDS = (
    *("deployed", "turn", "enemy close", "draw", "pass", "order passed", "order failed"),
    *("hold", "stand and shoot", "evade", "stupidity", "refused"),
    *("move", "charge", "falls short", "fall back", "shooting", "rally", "bolt", "ward"),
    *("blows", "combat", "driven back", "trapped", "stands lost", "destroyed"),
    *("character", "escape", "slain", "broke", "reckoning"),
    *("morale passed", "morale failed", "flees"),
)
_SIDE_DID = {
    facts.Deployed: "{} stood ready.",
    facts.Drawn: "A token came out for {}.",
    facts.Passed: "{} passed.",
    facts.PassedForTheTurn: "{} passed for the rest of the turn.",
    facts.NobodyToOrder: "{} had nobody left to order, so its tokens were set aside.",
}
_UNIT_DID = {
    facts.Held: "{who} held as {other} came on.",
    facts.StoodToShoot: "{who} stood to shoot as {other} came on.",
    facts.Evaded: "{who} fell back {length} as {other} came on.",
    facts.TooStupidToReact: "{who}, being stupid, only watched {other} come on.",
    facts.FellShort: "The charge of {who} did not reach {other}.",
    facts.FellBack: "{who} fell back {length}.",
    facts.DrivenBack: "{who} fell back {length}.",
    facts.HadNoRoom: "{who} had no room to fall back {length}.",
    facts.BrokeOff: "{who} left the combat.",
    facts.Warded: "{who} warded {other}: a save of {save}+ this turn.",
    facts.Escaped: "{who} was overrun, and escaped to {other}.",
}
_DEATHS = {
    facts.Death.WITH_UNIT: "{died} with {unit}",
    facts.Death.OVERRUN: "was overrun with no friends near, and {died}",
    facts.Death.IN_COMBAT: "fell in the combat",
}


def _event(
    fact: RuleFact, text: str, *who: Unit | Character, working: Sequence[str] = (), **numbers: float
) -> Event:
    """An event that everyone sees, of the side of the first that it names."""
    text, units = capitalised(text), tuple(each.id for each in who)
    return Event(fact.kind, text, Seen.ALL, who[0].side, (*working,), numbers, units)


@worded.register
def _side_did(fact: facts.SideFact) -> Event:
    text = _SIDE_DID[type(fact)].format(fact.setting.names[fact.side])
    return Event(fact.kind, text, Seen.ALL, fact.side)


@worded.register
def _turn_began(fact: facts.TurnBegan) -> Event:
    tokens = listed(f"{fact.after.bag[side]} for {fact.setting.names[side]}" for side in SIDES)
    return Event(fact.kind, f"Turn {fact.after.turn} began. Tokens in the bag: {tokens}.", Seen.ALL)


@worded.register
def _refused(fact: facts.Refused) -> Event:
    form = PossibleForm(fact.question)
    text = f"That cannot be done: {form.subject()} is not {form.condition(fact.unmet)}."
    return Event(fact.kind, f"{text} Nothing is spent.", Seen.ALL, fact.question.side)


@worded.register
def _acted_alone(fact: facts.ActedAlone) -> Event:
    unit, task = fact.state.units[fact.order.units[0]], phrases.task(fact.state, fact.order)
    return _event(fact, f"{unit}, with an enemy close, needed no order to {task}.", unit)


@worded.register
def _order_tested(fact: facts.OrderTested) -> Event:
    state, order, rolled, score, passed, house = astuple(fact)
    commander, units = state.commander(order), state.these(order.units)
    result = "passed" if passed else "failed"
    if passed != (rolled <= score):
        result = f"a {rolled} always {'passes' if passed else 'fails'}"
    given = phrases.command(state, order, "ordered", "tried")
    text = f"{given}: rolled {rolled}, needing {score} or less, and {result}."
    if units and not passed:
        text += f" No more orders for {'it' if len(units) == 1 else 'them'} this turn."
    working = outlook.score_working(state, order, score, house)
    return _event(fact, text, commander, *units, working=working, roll=rolled, score=score)


@worded.register
def _moved(fact: facts.Moved) -> Event:
    lead, length = fact.units[0], movement.longest(fact.units, fact.to)
    text = f"{phrases.body(fact.units)} moved {fact.setting.told(length)}"
    if wheel := (fact.to[0].facing - lead.block.facing + 180) % 360 - 180:
        text += f", wheeling {abs(wheel)}\N{DEGREE SIGN} {'right' if wheel > 0 else 'left'}"
    return _event(fact, f"{text}.", lead)


@worded.register
def _plainly(fact: facts.UnitFact) -> Event:
    named = asdict(fact)
    if isinstance(fact, facts.FellBack | facts.Evaded):
        named["length"] = fact.setting.told(fact.length)
    return _event(fact, _UNIT_DID[type(fact)].format_map(named), fact.who)


@worded.register
def _charged(fact: facts.Charged) -> Event:
    unit, target, after = astuple(fact)
    met = [(foe, c.edge) for foe in after.units for c in foe.contacts if c.foe == unit.index]
    met.sort(key=lambda each: each[0].index != target.index)
    text = f"{unit} charged {listed(f'the {edge} of {foe}' for foe, edge in met)}."
    return _event(fact, text, unit, target)


@worded.register
def _rallied(fact: facts.Rallied) -> Event:
    each = listed(f"{unit} rallied from {counted(unit.hits, 'hit')}" for unit in fact.units)
    return _event(fact, f"{each}.", fact.units[0])


@worded.register
def _attacked(fact: facts.AttackFact) -> Event:
    attacker, target, thrown, working = fact.who, fact.other, fact.thrown, []
    did = f"A bolt from {attacker} struck"
    if isinstance(fact, facts.Shot):
        did = f"{phrases.body(fact.shooters)} shot at"
    elif isinstance(fact, facts.Struck) and isinstance(attacker, Unit):
        did = f"{attacker} struck"
        working = outlook.attacks_working(fact.state, attacker, fact.setting)
    dice, hits = counted(thrown.dice, "die", "dice"), counted(thrown.hits, "hit")
    text = f"{did} {target}: {dice} at {thrown.hit_on}+ gave {hits}"
    if thrown.saved:
        text += f", {thrown.saved} saved"
    working += outlook.house_working(thrown.house)
    if extra := dict(thrown.house).get("hits"):
        text += f", making {thrown.counted} with {listed(rule for rule, _ in extra)}"
    elif thrown.counted != thrown.hits - thrown.saved:
        text += f", of which {thrown.counted} counted"
    numbers = {"hits": thrown.counted, "inflicted": dict(fact.harm())[attacker.id]}
    return _event(fact, f"{text}.", attacker, target, working=working, **numbers)


@worded.register
def _shot_by_own_rules(fact: facts.ShotByOwnRules) -> Event:
    text = f"{phrases.body(fact.shooters)} shot at {fact.target}."
    return _event(fact, text, fact.shooters[0], fact.target)


@worded.register
def _fought_by_own_rules(fact: facts.FoughtByOwnRules) -> Event:
    first, second = (listed(str(u) for u in fact.units if u.side == side) for side in SIDES)
    return Event(fact.kind, f"{first} fought {second}, with no need of orders.", Seen.ALL)


@worded.register
def _combat_decided(fact: facts.CombatDecided) -> Event:
    (fewer, more), winner = sorted(fact.hits_taken), int(fact.hits_taken[0] > fact.hits_taken[1])
    if fewer == more:
        text = f"The combat was drawn at {counted(more, 'hit')} each, and goes on."
        return Event(fact.kind, text, Seen.ALL)
    text = f"{fact.setting.names[winner]} won the combat by {counted(more, 'hit')} to {fewer}."
    return Event(fact.kind, text, Seen.ALL, winner, numbers={"margin": more - fewer})


@worded.register
def _lost_stands(fact: facts.LostStands) -> Event:
    unit, lost, named = fact.unit, fact.lost, []
    text = f"{unit} lost {counted(lost, 'stand')}, leaving {unit.stands - lost}."
    if lost >= unit.stands:
        named = [*(each.name for each in fact.state.escort(unit)), *unit.characters]
        text = f"Nothing was left of {unit}." + f" In its ranks: {listed(named)}." * bool(named)
    return Event(fact.kind, text, Seen.ALL, unit.side, (), {"lost": lost}, (unit.id,), (*named,))


@worded.register
def _morale_checked(fact: facts.MoraleChecked) -> Event:
    unit, causes, terms, rolled, passed = astuple(fact)
    score, why = total(terms), listed(rule for rule, amount in causes if amount > 0)
    result = "held" if passed else "failed"
    if passed != (rolled <= score):
        result = f"a {rolled} always {'passes' if passed else 'fails'}"
    text = f"{unit} checked morale ({why}): rolled {rolled}, needing {score} or less, and {result}."
    return _event(fact, text, unit, working=outlook.sum_working(terms), roll=rolled, score=score)


@worded.register
def _fled(fact: facts.Fled) -> Event:
    unit = fact.unit
    text = f"{unit} fled the field with {counted(unit.stands, 'stand')}."
    return replace(_event(fact, text, unit, fled=unit.stands), characters=unit.characters)


@worded.register
def _character_moved(fact: facts.CharacterMoved) -> Event:
    state, order, character = fact.state, fact.order, fact.state.commander(fact.order)
    if order.target is not None:
        return _event(fact, f"{character} joined {state.target(order)}.", character)
    did = [] if character.joined is None else [f"left {state.units[character.joined]}"]
    did += [f"moved {fact.setting.told(dist(character.at, order.to))}"] if order.to else []
    return _event(fact, f"{character} {listed(did)}.", character)


@worded.register
def _slain(fact: facts.Slain) -> Event:
    who = fact.character
    unit = None if who.joined is None else fact.state.units[who.joined]
    how = _DEATHS[fact.death].format(unit=unit, died="fell" if who.spared else "died")
    return replace(_event(fact, f"{who} {how}.", who), characters=(who.name,))


@worded.register
def _took_command(fact: facts.TookCommand) -> Event:
    return _event(fact, f"{fact.character} took command of the army.", fact.character)


@worded.register
def _broke(fact: facts.Broke) -> Event:
    side, setting, state = astuple(fact)
    gone, _ = victory.breaking_point(state, side, setting)
    why = f"{gone} of its units {'is' if gone == 1 else 'are'} gone"
    if general := victory.fatal_loss(state, side, setting):
        why = f"its general, {general}, is {general.fate}"
    named = [each.name for each in state.leaders(side)]
    named += [name for unit in state.army(side) for name in unit.characters]
    text = f"{setting.names[side]} broke: {why}." + f" {listed(named)} fled." * bool(named)
    return Event(fact.kind, text, Seen.ALL, side, characters=tuple(named))


@worded.register
def _reckoned(fact: facts.Reckoned) -> Event:
    names, working = fact.setting.names, []
    for side in SIDES:
        held = [f"{each.points} for {each.name}" for each in fact.held[side]]
        working.append(f"{names[side]}: {listed([f'{fact.destroyed[side]} destroyed', *held])}")
    scores = listed(f"{fact.totals[side]} for {names[side]}" for side in SIDES)
    return Event(fact.kind, f"Points decided the day: {scores}.", Seen.ALL, None, (*working,))
