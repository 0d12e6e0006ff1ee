"""Legal choices with no plan behind them."""

from random import Random

from msgspec.structs import replace

from warroom.ground.measured.geometry import ahead
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.decisions import ActAlone, Command, Deploy, MoveCharacter
from warroom.rules.orders.book.house import charges, effects, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import DONE, PASS, Order, State, Unit, Verb, owned
from warroom.rules.orders.scenario.stock import Rank

TRIES = 6


def placement(asked: Deploy, rng: Random) -> Order:
    assert asked.setting.ground
    left, top, right, bottom = asked.setting.ground.zone(asked.side)
    if not (own := asked.own_units()):
        return DONE
    unit = rng.choice(own)
    at = rng.randint(left, right), rng.randint(top, bottom)
    idea = Order(Verb.MOVE, (unit.index,), to=at, facing=unit.block.facing)
    return DONE if rng.random() < 0.3 or asked.objection(idea) else idea


def order(asked: Command, rng: Random) -> Order:
    state, side, setting = asked.state, asked.side, asked.setting
    ready = asked.ready()
    leaders = [each for each in state.leaders(side) if each.orders]
    for _ in range(TRIES if leaders else 0):
        by = rng.choice(leaders)
        if by.rank is Rank.WIZARD and rng.random() < 0.5 and shooting.spells(setting):
            spell = rng.choice(shooting.spells(setting))
            targets = shooting.spell_targets(state, by, spell, setting)
            if targets and owned([by], asked.owns):
                return Order(spell, by=by.index, target=rng.choice(targets).index)
        elif ready:
            body = [rng.choice(ready)]
            if setting.ground and rng.random() < 0.5:
                body = next(brigade for brigade in brigades(ready) if body[0] in brigade)
            if orders.in_range(by, body, setting):
                idea = replace(_any_order(state, body, setting, rng), by=by.index)
                if not effects.objection(state, idea, setting):
                    return idea
    return PASS


def _attacks(state: State, unit: Unit, setting: Setting) -> list[tuple[Verb, int | None]]:
    foes = state.army(1 - unit.side)
    near = [foe for foe in foes if setting.ground is None or charges.in_reach(unit, foe)]
    marks = shooting.targets(unit, foes, setting)
    return [*((Verb.CHARGE, foe.index) for foe in near), *((Verb.SHOOT, f.index) for f in marks)]


def _any_order(state: State, body: list[Unit], setting: Setting, rng: Random) -> Order:
    lead, units = body[0], tuple([unit.index for unit in body])
    rally = [(Verb.RALLY, None)] if lead.hits else []
    verb, target = rng.choice([(Verb.MOVE, None), *rally, *_attacks(state, lead, setting)])
    if verb is not Verb.MOVE or setting.ground is None:
        return Order(verb, units, target=target)
    block, wheel = lead.block, rng.choice((0, round(rng.uniform(-40, 40) / len(body))))
    heading = block.facing + rng.triangular(-180, 180)
    to = ahead(block.at, heading, lead.stats.move * rng.uniform(0.2, 0.7 if wheel else 1))
    return Order(verb, units, to=to, facing=(block.facing + wheel) % 360)


def act_alone(asked: ActAlone, rng: Random) -> Order:
    if not (alert := asked.alert()):
        return DONE
    state, setting, unit = asked.state, asked.setting, rng.choice(alert)
    choices = [(Verb.DONE, None), (Verb.FALL_BACK, None), *_attacks(state, unit, setting)]
    verb, target = rng.choice(choices)
    idea = Order(verb, (unit.index,), target=target)
    return DONE if verb is Verb.DONE or effects.objection(state, idea, setting) else idea


def character_move(asked: MoveCharacter, rng: Random) -> Order:
    if not (waiting := asked.waiting()):
        return DONE
    who, setting = rng.choice(waiting), asked.setting
    if rng.random() < 0.3:
        idea = Order(Verb.JOIN, by=who.index, target=rng.choice(asked.state.army(who.side)).index)
    else:
        to = ahead(who.at, rng.uniform(0, 360), rng.uniform(0, setting.character_move))
        idea = Order(Verb.MOVE, by=who.index, to=to if setting.ground else None)
    return DONE if asked.objection(idea) else idea
