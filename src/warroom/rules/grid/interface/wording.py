"""The referee's words for each fact that the rules tell."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.facts import worded
from warroom.engine.seats import Seen
from warroom.mechanics.sums import Term, Terms, as_equation, total
from warroom.rules.grid.book import combat, command, flight, morale, skirmish, turn
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.house import deployment
from warroom.rules.grid.book.house.standing_orders import Ending, OrderEnded
from warroom.rules.grid.book.pursuit import dexterity
from warroom.rules.grid.book.state import Fate, Order, Unit
from warroom.rules.grid.book.unit_action import Acted, Do
from warroom.text.wording import counted, listed

KINDS = (
    *("deployment", "initiative", "orders", "objective"),
    *("move", "turn", "double", "brace", "wall", "cover", "reload", "hold", "flee"),
    *("shoot", "charge", "attack", "break", "skirmish", "destroyed"),
    *("critical", "line", "morale", "panic", "flight", "restraint", "pursuit", "rally", "fled"),
)

ORDERS = {
    Order.ADVANCE: ("Advance", "Until it arrives, or an enemy is within a charge."),
    Order.SHOOT: ("Hold and shoot", "Until it is engaged. It braces between shots."),
    Order.FIGHT: ("Keep fighting", "Until it is clear, or falls below half strength."),
    Order.BOT: ("Hand to the bot", "Until you take it back."),
}

_STANCES = {
    Do.BRACE: "braced for a charge",
    Do.WALL: "formed a shield wall",
    Do.COVER: "took cover",
    Do.FLEE: "turned and fled",
    Do.HOLD: "stood fast",
}
_GAITS = {Do.CHARGE: "charged to", Do.DOUBLE: "went at double time to"}
_ATTACKS = {
    "attack": "attacked",
    "charge": "struck",
    "break": "tried to break the line of",
    "shoot": "shot at",
}
_FAILED_OR_PASSED = {"rally": ("", " and rallied"), "restraint": (" and gave chase", "")}
_FATES = {Fate.DESTROYED: "fell to the last fighter", Fate.FLED: "fled the field"}
_ENDINGS = {
    Ending.DISENGAGED: "it is no longer fighting",
    Ending.HURT: "it is badly hurt",
    Ending.ENGAGED: "it is engaged",
    Ending.ARRIVED: "it has arrived",
    Ending.ENEMY_NEAR: "the enemy is near",
    Ending.STUCK: "it can get no further",
}


def about(unit: Unit, kind: str, text: str) -> Event:
    return Event(kind, text, Seen.ALL, unit.side, units=(unit.id,))


def _said(fact: UnitFact, deed: str, working: Iterable[str] = (), **numbers: float) -> Event:
    """A sentence that begins with the unit's name."""
    unit = fact.unit
    text = f"{fact.field.name(unit)} {deed}."
    ids = (unit.id, fact.reply.unit.id) if isinstance(fact, combat.Struck) else (unit.id,)
    return Event(fact.kind, text, Seen.ALL, unit.side, (*working,), numbers, ids)


def _place(fact: UnitFact) -> str:
    return fact.field.land.spot(fact.unit.cell)


@worded.register
def _deployed(fact: deployment.Deployed) -> Event:
    return _said(fact, f"deployed at {_place(fact)}")


@worded.register
def _drew_up(fact: deployment.DrewUp) -> Event:
    side, units = fact.units[0].side, counted(len(fact.units), "unit")
    text = f"{fact.field.side_name(side)} drew up {units} in line."
    return Event(fact.kind, text, Seen.ALL, side)


@worded.register
def _rolled_initiative(fact: turn.RolledInitiative) -> Event:
    """The units that have just come into the battle, the highest first."""
    field, scores, working = fact.field, [], []
    for unit in (field.units[index] for index in turn.turn_order(field)):
        if unit.initiative is not None and not unit.acted:
            name, bonuses = field.name(unit), dexterity(field, unit)
            scores.append(f"{name} ({unit.initiative})")
            working.append(f"{name}: {as_equation(unit.initiative - total(bonuses), bonuses)}")
    return Event(fact.kind, f"Order of play: {listed(scores)}.", Seen.ALL, working=(*working,))


@worded.register
def _took_objective(fact: turn.TookObjective) -> Event:
    text = f"{fact.field.side_name(fact.side)} took {fact.name}."
    return Event(fact.kind, text, Seen.ALL, fact.side)


def order_over(unit: Unit, why: Ending) -> str:
    assert unit.order
    return f'"{ORDERS[unit.order][0]}" is over: {_ENDINGS[why]}'


@worded.register
def _order_ended(fact: OrderEnded) -> Event:
    unit = fact.unit
    return about(unit, fact.kind, f"For {fact.field.name(unit)}, {order_over(unit, fact.why)}.")


@worded.register
def _acted(fact: Acted) -> Event:
    unit, before, do = fact.unit, fact.before, fact.do
    deeds = {
        "broke cover": before.covered and not unit.covered,
        _STANCES.get(do, ""): do in _STANCES,
        f"{_GAITS.get(do, 'moved to')} {_place(fact)}": unit.at != before.at,
        f"faced {fact.field.lattice.compass[unit.facing]}": unit.facing != before.facing,
        "went on reloading" if unit.unloaded else "reloaded": do is Do.RELOAD,
    }
    return _said(fact, listed(deed for deed, done in deeds.items() if done))


@worded.register
def _checked(fact: command.Checked) -> Event:
    roll, bonuses, passed = fact.roll, fact.bonuses, fact.passed
    target = fact.field.options.command_target
    result = _FAILED_OR_PASSED.get(fact.kind, (" and fled", ""))[passed]
    sums = f"{as_equation(roll, bonuses, reasons=False)}, needed {target}"
    deed = f"{'passed' if passed else 'failed'} a Command check {fact.check.occasion} ({sums})"
    return _said(fact, deed + result, [as_equation(roll, bonuses)], passed=int(passed))


def _margin(degrees: int) -> str:
    verb = "winning" if degrees > 0 else "losing"
    return f"{verb} the roll by {counted(abs(degrees), 'degree')}" if degrees else "evenly matched"


def _dealt(dealt: int, taken: int | None = None) -> str:
    """Such as "dealt 4 casualties and took none"."""
    text = f"dealt {counted(dealt, 'casualty', 'casualties') if dealt else 'no casualties'}"
    return text if taken is None else f"{text} and took {taken or 'none'}"


def _damage(field: Battlefield, blow: combat.Blow, *others: Term, caught: Terms = ()) -> list[str]:
    """The working of a blow's damage; none for a unit that deals nothing."""
    if not (harm := blow.harm):
        return []
    harder = harm.changes.armour if harm.changes else ()
    armour = ("armour", total(harder) - harm.armour), *((name, -each) for name, each in harder)
    bonuses = (*harm.to_damage(blow.damage + total(caught)), *caught, *others, *armour)
    sums, net = as_equation(blow.damage, bonuses), blow.damage + total(bonuses)
    if net < 0:
        sums += ", so none"
    if net > 0 and harm.doubled:
        sums, net = f"{sums}, doubled at double time", 2 * net
    if harm.changes and (changed := harm.changes.to_casualties(net := max(0, net))):
        sums, net = f"{sums}; casualties {as_equation(net, changed)}", net + total(changed)
    if net > harm.most:
        sums += f", at most {harm.most}"
    thrown = f"best of {harm.rolls} {harm.damage}" if harm.rolls > 1 else harm.damage
    return [f"Damage of {field.name(blow.unit)} ({thrown}): {sums}"]


def _race(fact: combat.Struck) -> Iterator[str]:
    for unit, roll in zip((fact.unit, fact.reply.unit), fact.rolls, strict=True):
        yield f"Roll of {fact.field.name(unit)}: {as_equation(roll, dexterity(fact.field, unit))}"


@worded.register
def _fought(fact: combat.Fought) -> Event:
    field, exchange, won = fact.field, fact.exchange, fact.won
    parties, working = (exchange.attacker, exchange.defender), []
    for party, roll in zip(parties, fact.rolls, strict=True):
        name = field.name(party.unit) + f" (best of {party.rolls})" * (party.rolls > 1)
        working.append(f"Roll of {name}: {as_equation(roll, party.bonuses)}")
    for party, blow in zip(parties, (fact.blow, fact.reply), strict=True):
        working += _damage(field, blow, ("for degrees", exchange.degrees_for(party, won)))
    dealt, taken = fact.blow.casualties, fact.reply.casualties
    deed = f"{_ATTACKS[fact.kind]} {field.name(fact.reply.unit)}, {_margin(won)}: "
    deed += _dealt(dealt, taken if fact.reply.harm else None)
    return _said(fact, deed, working, inflicted=dealt, returned=taken, degrees=won)


@worded.register
def _skirmished(fact: skirmish.Skirmished) -> Event:
    field, enemy = fact.field, fact.reply.unit
    dealt, taken = fact.blow.casualties, fact.reply.casualties
    if not fact.rolls:
        deed = f"slipped away to {_place(fact)}"
        if not fact.blow.harm:
            return replace(_said(fact, deed), units=(fact.unit.id,))
        deed += f", shooting at {field.name(enemy)}: {_dealt(dealt)}"
        return _said(fact, deed, _damage(field, fact.blow), inflicted=dealt)
    deed = f"skirmished to {_place(fact)}, pursued by {field.name(enemy)} to "
    deed += f"{field.land.spot(enemy.cell)} and {_margin(fact.won)}: {_dealt(dealt, taken)}"
    working = *_race(fact), *_damage(field, fact.blow), *_damage(field, fact.reply)
    return _said(fact, deed, working, inflicted=dealt, returned=taken, degrees=fact.won)


@worded.register
def _ran(fact: flight.Ran) -> Event:
    return _said(fact, f"{'found no way out of' if fact.cornered else 'ran to'} {_place(fact)}")


@worded.register
def _chased(fact: flight.Chased) -> Event:
    blow, fugitive = fact.blow, fact.field.name(fact.reply.unit)
    if not blow.harm:
        return _said(fact, f"pursued {fugitive} as far as {_place(fact)}, in vain", _race(fact))
    working = (
        *_race(fact),
        *_damage(fact.field, blow, caught=(("again for the catch", blow.damage),)),
    )
    deed = f"pursued to {_place(fact)}, caught {fugitive} and {_dealt(blow.casualties)}"
    return _said(fact, deed, working, inflicted=blow.casualties)


@worded.register(morale.MetFate)
def met_fate(fact: morale.MetFate, what: str = "") -> Event:
    names = fact.field.named_in(fact.unit)
    among = f", with {listed(names)} among them" if names else ""
    return replace(_said(fact, (what or _FATES[fact.fate]) + among), characters=names)
