"""Legal choices with no plan behind them."""

from random import Random

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.ground.measured.geometry import ahead
from warroom.rules.orders.book.command import enemy_close, orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.house import effects, charges, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import DONE, PASS, Battle, Character, Order, Rank, Unit, Verb

TRIES = 6


def order(battle: Battle, side: Side, setting: Setting, rng: Random) -> Order:
    ready = orders.ready(battle, side, setting)
    leaders = [each for each in battle.leaders(side) if each.orders]
    for _ in range(TRIES if leaders else 0):
        by = rng.choice(leaders)
        if by.rank is Rank.WIZARD and rng.random() < 0.5 and shooting.spells(setting):
            spell = rng.choice(shooting.spells(setting))
            if targets := shooting.spell_targets(battle, by, spell, setting):
                return Order(spell, by=by.index, target=rng.choice(targets).index)
        elif ready:
            body = [rng.choice(ready)]
            if setting.ground and rng.random() < 0.5:
                body = next(brigade for brigade in brigades(ready) if body[0] in brigade)
            if orders.in_range(by, body, setting):
                idea = replace(_whim(battle, body, setting, rng), by=by.index)
                if not effects.objection(battle, idea, setting):
                    return idea
    return PASS


def _attacks(battle: Battle, unit: Unit, setting: Setting) -> list[tuple[Verb, int | None]]:
    foes = battle.army(1 - unit.side)
    near = [foe for foe in foes if setting.ground is None or charges.in_reach(unit, foe)]
    marks = shooting.targets(unit, foes, setting)
    return [*((Verb.CHARGE, foe.index) for foe in near), *((Verb.SHOOT, f.index) for f in marks)]


def _whim(battle: Battle, body: list[Unit], setting: Setting, rng: Random) -> Order:
    lead, units = body[0], tuple([unit.index for unit in body])
    rally = [(Verb.RALLY, None)] if lead.hits else []
    verb, target = rng.choice([(Verb.MOVE, None), *rally, *_attacks(battle, lead, setting)])
    if verb is not Verb.MOVE or setting.ground is None:
        return Order(verb, units, target=target)
    block, wheel = lead.block, rng.choice((0, round(rng.uniform(-40, 40) / len(body))))
    heading = block.facing + rng.triangular(-180, 180)
    to = ahead(block.at, heading, lead.stats.move * rng.uniform(0.2, 0.7 if wheel else 1))
    return Order(verb, units, to=to, facing=(block.facing + wheel) % 360)


def own_accord(battle: Battle, side: Side, setting: Setting, rng: Random) -> Order:
    unit = rng.choice(enemy_close.alert(battle, side))
    choices = [(Verb.DONE, None), (Verb.FALL_BACK, None), *_attacks(battle, unit, setting)]
    verb, target = rng.choice(choices)
    idea = Order(verb, (unit.index,), target=target)
    return DONE if verb is Verb.DONE or effects.objection(battle, idea, setting) else idea


def character_move(battle: Battle, character: Character, setting: Setting, rng: Random) -> Order:
    """It may be illegal."""
    if rng.random() < 0.3:
        unit = rng.choice(battle.army(character.side))
        return Order(Verb.JOIN, by=character.index, target=unit.index)
    to = ahead(character.at, rng.uniform(0, 360), rng.uniform(0, setting.character_move))
    return Order(Verb.MOVE, by=character.index, to=to if setting.ground else None)
