"""The referee's words. The past tense suits a name whether it is singular or plural."""

from collections.abc import Callable, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.orders.book.command.brigades import dullest
from warroom.rules.orders.book.command.enemy_close import Reaction
from warroom.rules.orders.book.setting import Prize, Setting
from warroom.rules.orders.book.state import Battle, Character, Modifier, Order, Throw, Trait, Unit, Verb
from warroom.text.wording import counted, listed, signed

Later = Callable[[], Event]
"""An event that is worded only if a table listens, for telling within a loop."""

KINDS = (
    *("deployed", "turn", "enemy close", "draw", "pass", "order passed", "order failed"),
    *("hold", "stand and shoot", "evade", "stupidity", "refused"),
    *("move", "charge", "falls short", "fall back", "shooting", "rally", "bolt", "ward"),
    *("blows", "combat", "driven back", "trapped", "stands lost", "destroyed"),
    *("character", "escape", "slain", "peril", "broke", "reckoning"),
)
_DEEDS = {
    Verb.CHARGE: "charge {target}",
    Verb.SHOOT: "shoot at {target}",
    Verb.BOLT: "cast a bolt at {target}",
    Verb.WARD: "cast a ward on {target}",
    Verb.FALL_BACK: "fall back",
    Verb.OTHER: "act",
}


def _of(
    kind: str, text: str, *who: Unit | Character, working: tuple[str, ...] = (), **numbers: float
) -> Event:
    text, units = text[:1].upper() + text[1:], tuple(each.id for each in who)
    return Event(kind, text, Seen.ALL, who[0].side, working, numbers, units)


def body(units: Sequence[Unit]) -> str:
    if len(units) == 1:
        return str(units[0])
    return f"the brigade of {listed(unit.id for unit in sorted(units, key=lambda u: u.index))}"


def deed(battle: Battle, order: Order) -> str:
    """What an order is to do, after "to"."""
    target = None if order.target is None else battle.units[order.target]
    return _DEEDS.get(order.verb, order.verb.value).format(target=target)


def _command(battle: Battle, order: Order, orders: str, tries: str) -> str:
    """A spell is an order that a wizard gives to nobody."""
    verb = f"{orders} {body(battle.these(order.units))}" if order.units else tries
    return f"{battle.commander(order)} {verb} to {deed(battle, order)}"


def order_roll(battle: Battle, order: Order, highest: int) -> str:
    return f"{_command(battle, order, 'orders', 'tries')}: roll {highest} or less"


def score_working(battle: Battle, order: Order, score: int) -> tuple[str, ...]:
    commander = battle.commander(order)
    other, whose = commander.intelligence, "again, for a spell"
    if order.units:
        unit = dullest(battle.these(order.units))
        other = unit.stats.intelligence
        whose = f"{unit}, the lowest" if len(order.units) > 1 else str(unit)
    capped = (f"at most {score}",) if score < commander.intelligence + other else ()
    return f"{commander.intelligence} Intelligence of {commander}", f"+{other} {whose}", *capped


def order_test(battle: Battle, order: Order, rolled: int, score: int, passed: bool) -> Event:
    commander, units = battle.commander(order), battle.these(order.units)
    result = "passed" if passed else "failed"
    if passed != (rolled <= score):
        result = f"a {rolled} always {'passes' if passed else 'fails'}"
    given = _command(battle, order, "ordered", "tried")
    text = f"{given}: rolled {rolled}, needing {score} or less, and {result}."
    if units and not passed:
        text += f" No more orders for {'it' if len(units) == 1 else 'them'} this turn."
    kind = "order passed" if passed else "order failed"
    working = score_working(battle, order, score)
    return _of(kind, text, commander, *units, working=working, roll=rolled, score=score)


def deployed(side: Side, setting: Setting) -> Event:
    return Event("deployed", f"{setting.names[side]} stood ready.", Seen.ALL, side)


def new_turn(battle: Battle, setting: Setting) -> Event:
    tokens = listed(f"{battle.bag[side]} for {setting.names[side]}" for side in SIDES)
    return Event("turn", f"Turn {battle.turn} began. Tokens in the bag: {tokens}.", Seen.ALL)


def drawn(side: Side, setting: Setting) -> Event:
    return Event("draw", f"A token came out for {setting.names[side]}.", Seen.ALL, side)


def passed(side: Side, for_the_turn: bool, setting: Setting) -> Event:
    did = "passed for the rest of the turn" if for_the_turn else "passed"
    return Event("pass", f"{setting.names[side]} {did}.", Seen.ALL, side)


def nobody_to_order(side: Side, setting: Setting) -> Later:
    text = "had nobody left to order, so its tokens were set aside."
    return lambda: Event("pass", f"{setting.names[side]} {text}", Seen.ALL, side)


def refused(side: Side, why: str) -> Event:
    return Event("refused", f"That cannot be done: {why}. Nothing is spent.", Seen.ALL, side)


def own_accord(battle: Battle, unit: Unit, order: Order) -> Event:
    text = f"{unit}, with an enemy close, needed no order to {deed(battle, order)}."
    return _of("enemy close", text, unit)


def moved(units: Sequence[Unit], length: int, facing: int, setting: Setting) -> Event:
    text = f"{body(units)} moved {setting.told(length)}"
    if wheel := (facing - units[0].block.facing + 180) % 360 - 180:
        text += f", wheeling {abs(wheel)}\N{DEGREE SIGN} {'right' if wheel > 0 else 'left'}"
    return _of("move", f"{text}.", units[0])


def fell_back(unit: Unit, length: int, setting: Setting) -> Event:
    return _of("fall back", f"{unit} fell back {setting.told(length)}.", unit)


def reaction(unit: Unit, charger: Unit, how: Reaction, length: int, setting: Setting) -> Event:
    kind, did = {
        Reaction.HOLD: ("hold", "held"),
        Reaction.SHOOT: ("stand and shoot", "stood to shoot"),
        Reaction.FALL_BACK: ("evade", f"fell back {setting.told(length)}"),
    }[how]
    return _of(kind, f"{unit} {did} as {charger} came on.", unit)


def stupid(unit: Unit, charger: Unit) -> Event:
    return _of("stupidity", f"{unit}, being stupid, only watched {charger} come on.", unit)


def charged(after: Battle, unit: Unit, target: Unit) -> Event:
    met = [(foe, c.edge) for foe in after.units for c in foe.contacts if c.foe == unit.index]
    met.sort(key=lambda each: each[0].index != target.index)
    text = f"{unit} charged {listed(f'the {edge} of {foe}' for foe, edge in met)}."
    return _of("charge", text, unit, target)


def fell_short(unit: Unit, target: Unit) -> Event:
    return _of("falls short", f"The charge of {unit} did not reach {target}.", unit)


def rallied(units: Sequence[Unit]) -> Event:
    each = listed(f"{unit} rallied from {counted(unit.hits, 'hit')}" for unit in units)
    return _of("rally", f"{each}.", units[0])


def _attack(
    kind: str,
    did: str,
    attacker: Unit | Character,
    target: Unit,
    thrown: Throw,
    working: tuple[str, ...] = (),
) -> Event:
    dice, hits = counted(thrown.dice, "die", "dice"), counted(thrown.hits, "hit")
    text = f"{did} {target}: {dice} at {thrown.hit_on}+ gave {hits}"
    if thrown.saved:
        text += f", {thrown.saved} saved"
    if thrown.counted != thrown.hits - thrown.saved:
        text += f", of which {thrown.counted} counted"
    stands = thrown.counted / target.base.hits
    return _of(
        kind, f"{text}.", attacker, target, working=working, hits=thrown.counted, inflicted=stands
    )


def shot(units: Sequence[Unit], target: Unit, thrown: Throw) -> Event:
    return _attack("shooting", f"{body(units)} shot at", units[0], target, thrown)


def bolt(wizard: Character, target: Unit, thrown: Throw) -> Event:
    return _attack("bolt", f"A bolt from {wizard} struck", wizard, target, thrown)


def struck(unit: Unit, target: Unit, thrown: Throw, working: tuple[str, ...]) -> Event:
    return _attack("blows", f"{unit} struck", unit, target, thrown, working)


def ward(wizard: Character, target: Unit, save: int) -> Event:
    return _of("ward", f"{wizard} warded {target}: a save of {save}+ this turn.", wizard)


def shot_by_own_rules(units: Sequence[Unit], target: Unit) -> Event:
    return _of("shooting", f"{body(units)} shot at {target}.", units[0], target)


def fight_by_own_rules(units: Sequence[Unit]) -> Event:
    first, second = (listed(str(unit) for unit in units if unit.side == side) for side in SIDES)
    return Event("combat", f"{first} fought {second}, with no need of orders.", Seen.ALL)


def broke_off(unit: Unit) -> Later:
    return lambda: _of("driven back", f"{unit} left the combat.", unit)


def combat_result(took: Sequence[int], setting: Setting) -> Event:
    if took[0] == took[1]:
        text = f"The combat was drawn at {counted(took[0], 'hit')} each, and goes on."
        return Event("combat", text, Seen.ALL)
    winner = int(took[0] > took[1])
    text = f"{setting.names[winner]} won the combat by {counted(max(took), 'hit')} to {min(took)}."
    return Event("combat", text, Seen.ALL, winner, numbers={"margin": max(took) - min(took)})


def driven_back(unit: Unit, length: int, had_room: bool, setting: Setting) -> Later:
    if had_room:
        return lambda: _of("driven back", f"{unit} fell back {setting.told(length)}.", unit)
    return lambda: _of("trapped", f"{unit} had no room to fall back {setting.told(length)}.", unit)


def losses(unit: Unit, lost: int, escort: Sequence[Character]) -> Event:
    """A unit that is destroyed is told of with everyone whom it carried."""
    kind, named = "stands lost", []
    text = f"{unit} lost {counted(lost, 'stand')}, leaving {unit.stands - lost}."
    if lost >= unit.stands:
        kind, named = "destroyed", [*(each.name for each in escort), *unit.characters]
        text = f"Nothing was left of {unit}." + f" In its ranks: {listed(named)}." * bool(named)
    return Event(kind, text, Seen.ALL, unit.side, (), {"lost": lost}, (unit.id,), tuple(named))


def peril(character: str, unit: Unit, lost: int) -> Later:
    """A reminder for the GM of a player character whose unit lost stands."""

    def event() -> Event:
        harm = f"lost {counted(lost, 'stand')}" if lost < unit.stands else "was destroyed"
        text = f"{unit} {harm}. What of {character}?"
        return Event("peril", text, Seen.GM, unit.side, characters=(character,))

    return event


def character_moved(battle: Battle, character: Character, order: Order, setting: Setting) -> Event:
    if order.target is not None:
        return _of("character", f"{character} joined {battle.target(order)}.", character)
    did = [] if character.joined is None else [f"left {battle.units[character.joined]}"]
    did += [f"moved {setting.told(dist(character.at, order.to))}"] if order.to else []
    return _of("character", f"{character} {listed(did)}.", character)


def escaped(character: Character, refuge: Unit) -> Event:
    return _of("escape", f"{character} was overrun, and escaped to {refuge}.", character)


def slain(character: Character, how: str) -> Event:
    event = _of("slain", f"{character} {how}.", character)
    return replace(event, characters=(character.name,))


def broke(battle: Battle, side: Side, why: str, setting: Setting) -> Later:
    """It names the characters who flee with the army."""

    def event() -> Event:
        named = [each.name for each in battle.leaders(side)]
        named += [name for unit in battle.army(side) for name in unit.characters]
        text = f"{setting.names[side]} broke: {why}." + f" {listed(named)} fled." * bool(named)
        return Event("broke", text, Seen.ALL, side, characters=tuple(named))

    return event


def reckoning(
    totals: Sequence[int],
    destroyed: Sequence[int],
    held: Sequence[Sequence[Prize]],
    setting: Setting,
) -> Event:
    def share(side: Side) -> str:
        prizes = [f"{prize.points} for {prize.name}" for prize in held[side]]
        return f"{setting.names[side]}: {listed([f'{destroyed[side]} destroyed', *prizes])}"

    working = share(0), share(1)
    scores = listed(f"{totals[side]} for {setting.names[side]}" for side in SIDES)
    return Event("reckoning", f"Points decided the day: {scores}.", Seen.ALL, None, working)


def modifier_text(modifier: Modifier, setting: Setting) -> str:
    amount = signed(modifier.amount)
    if modifier.trait is Trait.MOVE:
        amount = amount[0] + setting.told(abs(modifier.amount))
    span = f" for {counted(modifier.turns, 'turn')}" if modifier.turns else ""
    return f"{amount} {modifier.trait}{span}: {modifier.name}"
