"""What an order or a reaction is likely to bring, from the rules that throw its dice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import fsum

from msgspec.structs import astuple, replace

from warroom.engine.picture import Fact
from warroom.engine.seats import Seen, Side
from warroom.engine.simulation import chances
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Edge, travel
from warroom.mechanics.sums import Terms, total
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import least_intelligent
from warroom.rules.orders.book.house import casualties, charges, combat, movement, placing, shooting
from warroom.rules.orders.book.house.casualties import Attack
from warroom.rules.orders.book.house.effects import shooters
from warroom.rules.orders.book.questions import React
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import Scene
from warroom.rules.orders.book.state import Charge, Order, Reaction, State, Status, Unit, Verb
from warroom.text.wording import counted, listed, percent, signed

MOST_DICE_ENUMERATED = 60
WORTH_TELLING = 0.1
"""The least chance of a unit's destruction that is shown."""
_CHANGES = {"attack": "a stand", "to hit": "to hit", "armour": "to the save", "hits": "to the hits"}


def of_order(state: State, order: Order, setting: Setting) -> list[Fact]:
    facts = [] if order.by is None else _order_test(state, order, setting)
    body = state.these(order.units)
    if order.to is not None:
        return facts + _of_move(state, body, order, setting)
    if order.verb is Verb.RALLY:
        facts.append(Fact("Clears", counted(sum(unit.hits for unit in body), "hit"), Seen.ALL))
    if order.target is None or not setting.options.fighting:
        return facts
    target = state.target(order)
    cover = setting.covers(target.block)
    if order.verb is Verb.CHARGE:
        return facts + _of_charge(state, body, target, setting)
    if order.verb is Verb.WARD:
        save = casualties.save_of(replace(target, warded=True), setting)
        return [*facts, Fact("Save", f"{save}+ this turn", Seen.ALL)]
    if order.verb is Verb.BOLT:
        bolt = shooting.bolt_attack(Scene(state, setting), target, cover)
        return facts + _of_attacks([bolt], target)
    return facts + _of_shooting(state, shooters(state, order, setting), target, setting)


def _of_shooting(state: State, firing: list[Unit], target: Unit, setting: Setting) -> list[Fact]:
    volleys = shooting.volleys(Scene(state, setting), firing, target, setting.covers(target.block))
    return _of_attacks([attack for _, attack in volleys], target)


def _order_test(state: State, order: Order, setting: Setting) -> list[Fact]:
    commander = state.commander(order)
    house = orders.weakest(state, state.these(order.units), setting)
    score = orders.score(commander, state.these(order.units), setting, house)
    text = f"{percent(orders.chance(score))} ({orders.passing(score)[-1]} or less)"
    working = score_working(state, order, score, house)
    return [Fact("Order test", text, Seen.ALL, working), Fact("By", commander.name, Seen.ALL)]


def _of_move(state: State, body: list[Unit], order: Order, setting: Setting) -> list[Fact]:
    ends = movement.destination(state, order)
    moved = [replace(unit, block=end) for unit, end in zip(body, ends, strict=True)]
    where = f"{body[0].id} to {setting.measure.spot(ends[0].at)}, facing {ends[0].facing}"
    facts = [Fact("Distance", setting.told(movement.longest(body, ends)), Seen.ALL, (where,))]
    if not any(
        each.joined in order.units or orders.in_range(each, moved, setting)
        for each in state.leaders(body[0].side)
    ):
        facts.append(Fact("Command", "ends out of everyone's range", Seen.ALL))
    return facts


def _of_charge(state: State, body: list[Unit], target: Unit, setting: Setting) -> list[Fact]:
    """The combat is that of the leading unit with the target alone."""
    declared = charges.declare(state, body, target, setting)
    facts = _of_contact(state, declared[0], body[0].side, setting)
    if len(body) > 1:
        pairs = (
            f"{state.units[each.unit].id} on {state.units[each.target].id}"
            for each in declared
            if each.target is not None
        )
        facts.insert(0, Fact("Charging", listed(pairs), Seen.ALL))
    return facts


def of_reaction(asked: React, reaction: Reaction) -> list[Fact]:
    unit, charger, setting = asked.unit, asked.charger, asked.setting
    if reaction is Reaction.HOLD and setting.options.fighting:
        return _of_contact(asked.state, asked.charge, asked.side, setting)
    if reaction is Reaction.SHOOT and setting.options.fighting:
        return _of_shooting(asked.state, [unit], charger, setting)
    if reaction is Reaction.FALL_BACK and asked.away:
        length = setting.told(travel(unit.block, asked.away))
        result = "out of reach" if asked.escapes() else "and is still caught"
        return [Fact("Falls back", f"{length}, {result}", Seen.ALL)]
    return []


def score_working(
    state: State, order: Order, score: int, house: orders.Weakest | None
) -> tuple[str, ...]:
    commander = state.commander(order)
    other, whose = commander.intelligence_now, "again, for a spell"
    if order.units:
        unit = house[0] if house else least_intelligent(state.these(order.units))
        other = unit.stats.intelligence
        whose = f"{unit}, the lowest" if len(order.units) > 1 else str(unit)
    own = (f"Intelligence of {commander}", commander.intelligence_now), (whose, other)
    terms = own + house[1] if house else own
    return *sum_working(terms), *([f"at most {score}"] if score < total(terms) else [])


def sum_working(terms: Terms) -> list[str]:
    (first, amount), *others = terms
    return [f"{amount} {first}", *(f"{signed(n)} {why}" for why, n in others)]


def house_working(house: Iterable[tuple[str, Terms]]) -> list[str]:
    return [f"{signed(n)} {_CHANGES[value]}, {rule}" for value, terms in house for rule, n in terms]


def attacks_working(state: State, unit: Unit, setting: Setting) -> list[str]:
    return [
        f"{unit.stands} \N{MULTIPLICATION SIGN} {unit.stats.attacks} attacks",
        *(f"{signed(n)} a stand, {why}" for why, n in combat.extra_attacks(unit, setting) if n),
        *(f"+{each.attacks} {each}" for each in state.escort(unit) if each.attacks),
    ]


@lru_cache(maxsize=512)
def _unsaved_chances(attack: Attack) -> Mapping[int, float]:
    def unsaved(table: Table) -> int:
        hits, saved = casualties.throw(attack, "", 0, table)
        return hits - saved

    return chances(unsaved)


def _hit_chances(*attacks: Attack) -> Mapping[int, float]:
    """Of the hits that they do together."""
    together = {0: 1.0}
    for attack in attacks:
        before, together = together, defaultdict(float)
        for unsaved, chance in _unsaved_chances(Attack(*astuple(attack)[:3])).items():
            harm = attack.harm(unsaved)
            for hits, so_far in before.items():
                together[hits + harm] += so_far * chance
    return together


def _at_least(needed: int, *attacks: Attack) -> float:
    return fsum(chance for hits, chance in _hit_chances(*attacks).items() if hits >= needed)


def _mean(attack: Attack) -> float:
    if not attack.changes or attack.dice > MOST_DICE_ENUMERATED:
        return attack.expected
    return fsum(hits * chance for hits, chance in _hit_chances(attack).items())


def _foreseen(attack: Attack) -> list[str]:
    """What house rules change in an attack, with the hits of its likeliest result."""
    usual = max(round(replace(attack, changes=()).expected), 1)
    return house_working((*attack.house, ("hits", attack.extra(usual))))


def _of_attacks(attacks: Sequence[Attack], target: Unit) -> list[Fact]:
    dice = listed(f"{counted(each.dice, 'die', 'dice')} at {each.hit_on}+" for each in attacks)
    working = tuple(dict.fromkeys(line for each in attacks for line in _foreseen(each)))
    facts = [Fact("Hits", f"{fsum(map(_mean, attacks)):.1f} from {dice}", Seen.ALL, working)]
    if sum(each.dice for each in attacks) <= MOST_DICE_ENUMERATED:
        chance = _at_least(target.base.hits - target.hits, *attacks)
        facts.append(Fact("Removes a stand", percent(chance), Seen.ALL))
    return facts


def _of_contact(state: State, charge: Charge, side: Side, setting: Setting) -> list[Fact]:
    """The combat of the charger with its target alone, if that holds, as one side sees it."""
    assert charge.target is not None
    charger = replace(state.units[charge.unit], status=Status.CHARGED)
    if charge.to:
        after = placing.put(state, charger, charge.to)
    else:
        met = {charge.target: (Edge.FRONT, Edge.FRONT)}
        after = placing.engage(state.with_units(charger), charge.unit, met)
    unit, foe = after.these((charge.unit, charge.target))
    if unit.side != side:
        unit, foe = foe, unit
    return _of_combat(after, unit, foe, setting)


def _of_combat(state: State, unit: Unit, foe: Unit, setting: Setting) -> list[Fact]:
    attack = combat.attack_on(state, unit, foe, setting.covers(foe.block), setting)
    reply = combat.attack_on(state, foe, unit, setting.covers(unit.block), setting)
    hits = f"{_mean(attack):.1f} dealt, {_mean(reply):.1f} taken"
    working = [
        f"{each.id}: {'; '.join(attacks_working(state, each, setting) + _foreseen(blows))}"
        for each, blows in ((unit, attack), (foe, reply))
    ]
    facts = [Fact("Hits", hits, Seen.ALL, tuple(working))]
    if max(attack.dice, reply.dice) > MOST_DICE_ENUMERATED:
        return facts
    suffered = _hit_chances(reply)
    wins = fsum(
        ours * theirs
        for dealt, ours in _hit_chances(attack).items()
        for taken, theirs in suffered.items()
        if min(dealt, foe.hits_left) > min(taken, unit.hits_left)
    )
    facts.append(Fact("Wins the combat", percent(wins), Seen.ALL))
    for blows, target in ((attack, foe), (reply, unit)):
        if (chance := _at_least(target.hits_left, blows)) >= WORTH_TELLING:
            facts.append(Fact(f"{target.id} destroyed", percent(chance), Seen.ALL))
    return facts
