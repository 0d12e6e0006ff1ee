"""What an order is likely to bring."""

from msgspec.structs import replace

from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.rules.orders import prospects
from warroom.rules.orders.interface import wording
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.house import effects, casualties, charges, movement, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Order, Unit, Verb
from warroom.text.wording import counted, listed, percent


def of_order(battle: Battle, order: Order, setting: Setting) -> list[Fact]:
    facts = [] if order.by is None else _order_test(battle, order, setting)
    body = battle.these(order.units)
    if order.to is not None:
        return facts + _of_move(battle, body, order, setting)
    if order.verb is Verb.RALLY:
        facts.append(Fact("Clears", counted(sum(unit.hits for unit in body), "hit"), Seen.ALL))
    if order.target is None or not setting.options.fighting:
        return facts
    target = battle.target(order)
    cover = prospects.covered(target, setting)
    if order.verb is Verb.CHARGE:
        return facts + _of_charge(battle, body, target, setting)
    if order.verb is Verb.WARD:
        save = casualties.save_of(replace(target, warded=True), setting)
        return [*facts, Fact("Save", f"{save}+ this turn", Seen.ALL)]
    if order.verb is Verb.BOLT:
        return facts + prospects.of_attack(shooting.bolt_attack(target, cover, setting), target)
    volley = shooting.volley(effects.shooters(battle, order, setting), target, cover, setting)
    return facts + prospects.of_attack(volley, target)


def _order_test(battle: Battle, order: Order, setting: Setting) -> list[Fact]:
    commander = battle.commander(order)
    score = orders.score(commander, battle.these(order.units), setting)
    text = f"{percent(orders.chance(score))} ({orders.passing(score)[-1]} or less)"
    working = wording.score_working(battle, order, score)
    return [Fact("Order test", text, Seen.ALL, working), Fact("By", commander.name, Seen.ALL)]


def _of_move(battle: Battle, body: list[Unit], order: Order, setting: Setting) -> list[Fact]:
    ends = movement.destination(battle, order)
    moved = [replace(unit, block=end) for unit, end in zip(body, ends, strict=True)]
    where = f"{body[0].id} to {setting.measure.spot(ends[0].at)}, facing {ends[0].facing}"
    facts = [Fact("Distance", setting.told(movement.longest(body, ends)), Seen.ALL, (where,))]
    if not any(
        each.joined in order.units or orders.in_range(each, moved, setting)
        for each in battle.leaders(body[0].side)
    ):
        facts.append(Fact("Command", "ends out of everyone's range", Seen.ALL))
    return facts


def _of_charge(battle: Battle, body: list[Unit], target: Unit, setting: Setting) -> list[Fact]:
    """The combat is that of the leading unit with the target alone."""
    declared = charges.declare(battle, body, target, setting)
    facts = prospects.of_charge(battle, declared[0], body[0].side, setting)
    if len(body) > 1:
        pairs = (
            f"{battle.units[each.unit].id} on {battle.units[each.target].id}"
            for each in declared
            if each.target is not None
        )
        facts.insert(0, Fact("Charging", listed(pairs), Seen.ALL))
    return facts
