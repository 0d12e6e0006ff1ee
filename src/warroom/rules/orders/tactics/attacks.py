"""Which charges, volleys and spells a plan calls for, and how a unit meets a charge."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import hypot, inf, sqrt
from operator import itemgetter

from warroom.engine.board import INCH, Point
from warroom.engine.plans.model import Posture, Temper
from warroom.ground.measured.blocks import REMEMBERED, Block, Edge
from warroom.rules.orders.book.house import casualties, charges, movement, shooting
from warroom.rules.orders.book.questions import React
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, Order, Reaction, State, Unit, Verb
from warroom.rules.orders.tactics import line
from warroom.rules.orders.tactics.charge_odds import expected_hits
from warroom.rules.orders.tactics.good_ground import worth_of
from warroom.rules.orders.tactics.situation import Situation, is_shooter

FAIR = 1.0
"""The least odds at which a unit that is attacking charges, rather than wait to be charged."""
FIRST_BLOW = 0.7
"""The same where the enemy is close, and will charge without an order if it does not."""
TEMPTING = 2.0
"""The odds at which a unit charges although its task is to shoot, or to keep good ground."""
EVADE = 1.5
"""The odds of a charge from which a unit gets away if it can."""
BY_TEMPER: Mapping[Temper | None, float] = {Temper.BOLD: 0.6, Temper.CAUTIOUS: 1.5}
LEASH = 7 * INCH
"""A unit that holds its ground charges only an enemy so near to its post."""
A_UNIT = 30
"""What the loss of a whole unit costs, in points, beyond its own."""
STANDING = (Posture.HOLD, Posture.RESERVE)


def odds(state: State, unit: Unit, foe: Unit, setting: Setting) -> float:
    """The harm that a charge would do, for each of the harm that it would bring."""
    dealt, taken = exchange(state, unit, foe, setting)
    taken /= 1 + 2 * len(foe.contacts)  # It may strike at another of its foes.
    return dealt / (taken + 0.1) * sqrt(_hit_worth(foe) / _hit_worth(unit))


def exchange(state: State, unit: Unit, foe: Unit, setting: Setting) -> tuple[float, float]:
    """The hits that a charger may expect to deal, and to take."""
    if setting.house:
        return expected_hits(state, unit, foe, setting)
    options, block = setting.options, unit.block
    flanked = foe.block.quarter((block.x, block.y)) is not Edge.FRONT
    ours = unit.stands * (unit.stats.attacks + options.charge_attacks)
    theirs = foe.stands * max(foe.stats.attacks - options.flanked_attacks * flanked, 0)
    for each in state.characters:
        if each.joined is not None:
            ours += each.attacks * (each.joined == unit.index)
            theirs += each.attacks * (each.joined == foe.index)
    dealt = casualties.against(foe, ours, setting.covers(foe.block), setting).expected
    return dealt, casualties.against(unit, theirs, False, setting).expected


def _hit_worth(unit: Unit) -> float:
    """Its share of the unit's points, and of the step that the unit's loss is toward a break."""
    return unit.cost / (unit.full * unit.base.hits) + A_UNIT / max(unit.hits_left, 1)


def _least_odds(now: Situation, unit: Unit, foe: Unit) -> float | None:
    """At which the unit's posture lets it charge that foe; None if at none."""
    posture, setting = now.posture(unit), now.setting
    contested = now.at_objective(foe) if setting.objectives else None
    if setting.objectives and now.turns_left() < 1 and now.alone_at(unit) not in (None, contested):
        return None
    if posture is Posture.WITHDRAW:
        return None
    if posture in STANDING:
        post = now.plan.post_of(unit.id) or unit.block.at
        if not (contested or foe.block.reaches(post, LEASH)):
            return None
        if not (contested or foe.contacts) and worth_of(unit.block.at, setting):
            return TEMPTING
    if contested and now.turns_left() < 2:
        return FAIR / 2
    if posture is Posture.SCREEN or is_shooter(unit) or _guards_the_general(now.state, unit):
        return TEMPTING
    if contested and posture is Posture.TAKE:
        return FAIR * 0.7
    if posture is Posture.FLANK and foe.block.quarter(unit.block.at) is Edge.FRONT:
        return FAIR if unit.alert else None
    if posture in line.ADVANCING and not now.sent_round(unit) and line.unsupported(now, unit, foe):
        return None
    return FIRST_BLOW if unit.alert and not foe.contacts else FAIR


def may_charge(now: Situation, unit: Unit, foe: Unit) -> bool:
    """Whether its posture allows it at any odds."""
    return _least_odds(now, unit, foe) is not None


def would_charge(now: Situation, unit: Unit, foe: Unit, numbers: float = 1) -> float:
    """The odds of a charge that the unit's posture and its commander's temper call for; else 0.

    `numbers` is how many of the side's units can charge, for each enemy that they can reach.
    """
    if (least := _least_odds(now, unit, foe)) is None:
        return 0
    chance = odds(now.state, unit, foe, now.setting)
    return chance if chance * numbers > least * BY_TEMPER.get(now.plan.temper, 1) else 0


def _guards_the_general(state: State, unit: Unit) -> bool:
    for each in state.characters:  # noqa: SIM110 (a generator is slower)
        if each.general and each.joined == unit.index:
            return True
    return False


def best_charges(now: Situation, units: Sequence[Unit]) -> list[tuple[float, Unit, Unit]]:
    """The charges that are worth making and may be in reach, the best first."""
    foes, found = now.foes, []
    blocks = tuple([foe.block for foe in foes])
    near = [(u, at) for u in units if (at := _within_a_move(u.block, u.stats.move, blocks))]
    if not near:
        return []
    numbers = max(len(near) / len({place for _, places in near for place in places}), 1)
    for unit, places in near:
        for place in places:
            if (foe := foes[place]).contacts and _edge_taken(now.state, foe, unit.block.at):
                continue
            if chance := would_charge(now, unit, foe, numbers):
                found.append((chance, unit, foe))
    found.sort(key=itemgetter(0), reverse=True)
    return found


@lru_cache(REMEMBERED)
def _within_a_move(block: Block, move: int, foes: tuple[Block, ...]) -> list[int]:
    """The places in the list of those that its front could reach, with nothing in the way."""
    x, y, reach = block.x, block.y, move + block.depth // 2 + 2 * movement.GRACE
    return [
        place
        for place, foe in enumerate(foes)
        if 2 * (hypot(foe.x - x, foe.y - y) - reach) < foe.width + foe.depth
        and foe.distance((x, y)) <= reach
        and charges.near_enough(block, foe, move)
    ]


def _edge_taken(state: State, foe: Unit, at: Point) -> bool:
    """Whether a friend already covers the edge that a charge from there would meet."""
    edge = foe.block.quarter(at)
    for contact in foe.contacts:
        if contact.edge is edge and state.units[contact.foe].block.width >= foe.block.length(edge):
            return True
    return False


def marks(now: Situation, unit: Unit) -> list[Unit]:
    """What a unit can shoot at."""
    block = unit.block
    far = inf if unit.lengths else unit.base.range + block.width
    pairs = zip(now.distances((block.x, block.y)), now.foes, strict=True)
    near = [foe for away, foe in pairs if away <= far + foe.block.width and not foe.contacts]
    return shooting.targets(unit, near, now.setting) if near else []


def softness(foe: Unit, setting: Setting) -> float:
    """What one hit on a unit is worth."""
    return foe.cost * (casualties.save_of(foe, setting) - 1) / (foe.hits_left + 3)


def spell(now: Situation, wizard: Character) -> Order | None:
    """A bolt at the softest enemy, or else a ward on the dearest friend in combat."""
    setting, spells = now.setting, shooting.spells(now.setting)
    fighting = (unit for unit in now.state.units if unit.contacts and unit.side == now.side)
    for verb, units in ((Verb.BOLT, now.foes), (Verb.WARD, fighting)):
        near = (
            [u for u in units if u.block.reaches(wizard.at, wizard.range)] if verb in spells else []
        )
        for unit in sorted(near, key=lambda each: -each.cost / (each.hits_left + 3)):
            if not shooting.cannot_cast(wizard, verb, unit, setting):
                return Order(verb, by=wizard.index, target=unit.index)
    return None


def reaction(now: Situation, asked: React) -> Reaction:
    """A unit gets away from a bad fight, unless that would give up an objective."""
    unit, posture = asked.unit, now.posture(asked.unit)
    shy = posture in (Posture.SCREEN, Posture.WITHDRAW) or _guards_the_general(now.state, unit)
    if Reaction.FALL_BACK in asked.open_to and not now.alone_at(unit):
        outmatched = shy or odds(now.state, asked.charger, unit, now.setting) > EVADE
        if outmatched and asked.escapes():
            return Reaction.FALL_BACK
    return Reaction.SHOOT if Reaction.SHOOT in asked.open_to else Reaction.HOLD
