"""What a click or a drag on the table could mean."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.picture import Area, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.ground.measured.blocks import Block, gap
from warroom.ground.measured.geometry import bearing, turn
from warroom.rules.orders.interface import counters, wording
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.interface.order_fields import Going
from warroom.rules.orders.book.house import effects, charges, manoeuvres, movement, placing, shooting
from warroom.rules.orders.book.state import Character, Order, Rank, Unit, Verb

SNAP = INCH
"""A body that is dropped this near to a friend's flank or rear forms up on it."""


def at_a_place(gesture: Gesture) -> bool:
    """Such a gesture never means passing or ending a phase."""
    return gesture.at is not None or gesture.on is not None


def orderable(selected: list[Unit], ready: Sequence[Unit]) -> list[Unit]:
    """A selection without the units that have finished their turn, unless that is all of it."""
    return [unit for unit in selected if unit in ready] or selected


def actions_of(going: Going, order: Order, verbs: Sequence[Verb], gesture: Gesture) -> Preview:
    """`order` names the units and who commands them; the gesture supplies the rest."""
    body = going.battle.these(order.units)
    target = going.unit(gesture.on)
    if target and target.side != going.side:
        return _against(going, order, body, target, verbs)
    if gesture.at and going.setting.ground and Verb.MOVE in verbs:
        return _toward(going, order, body, gesture.at, gesture.facing)
    if gesture.at:
        return Preview(refusal="Without an order a unit can only charge, shoot or fall back.")
    unaimed = [
        replace(order, verb=v) for v in (Verb.RALLY, Verb.OTHER, Verb.FALL_BACK) if v in verbs
    ]
    proposals = [_unaimed(going, each) for each in unaimed if not going.objection(each)]
    return Preview((), tuple(_targets(going, body)), tuple(_areas(going, body)), tuple(proposals))


def _targets(going: Going, body: Sequence[Unit]) -> Iterator[str]:
    battle, setting = going.battle, going.setting
    for foe in battle.army(1 - going.side):
        if setting.ground is None or any(
            shooting.targets(unit, [foe], setting) or charges.landing(battle, unit, foe, setting)
            for unit in body
        ):
            yield foe.id


def _areas(going: Going, body: Sequence[Unit]) -> Iterator[Area]:
    if going.setting.ground:
        yield counters.reach(body[0])
        yield from (counters.field_of_fire(u, going.setting) for u in body if u.base.range)


def _described(going: Going, order: Order) -> Proposal:
    deed = wording.deed(going.battle, order)
    return going.proposal(deed[:1].upper() + deed[1:], order)


def _unaimed(going: Going, order: Order) -> Proposal:
    proposal = _described(going, order)
    if order.verb is not Verb.FALL_BACK or going.setting.ground is None:
        return proposal
    unit = going.battle.units[order.units[0]]
    return _shown(going, proposal, [unit], [movement.way_out(going.battle, unit, going.setting)])


def _shown(going: Going, proposal: Proposal, body: Sequence[Unit], to: Sequence[Block]) -> Proposal:
    """With the ghosts of the units where they would stand, and the path of the first."""
    length = going.setting.told(movement.longest(body, to))
    path = counters.path(body[0].block.at, to[0].at, length)
    return replace(proposal, areas=(path,), ghosts=tuple(map(counters.ghost, body, to)))


def _against(
    going: Going, order: Order, body: list[Unit], target: Unit, verbs: Sequence[Verb]
) -> Preview:
    battle, setting = going.battle, going.setting
    charge, shoot = (replace(order, verb=v, target=target.index) for v in (Verb.CHARGE, Verb.SHOOT))
    no_charge, no_shot = going.objection(charge), going.objection(shoot)
    proposals = [] if no_charge else [_charge(going, charge)]
    if not no_shot:
        proposals.insert(0 if body[0].base.range else len(proposals), _volley(going, shoot))
    if proposals:
        return Preview(proposals=tuple(proposals))
    if Verb.MOVE in verbs and setting.ground:
        end = manoeuvres.advance_on(battle, body, target, setting)
        proposals = [_move(going, order, body, end, f"Advance on {target}")] if end else []
    why = no_shot if body[0].base.range else no_charge
    return Preview(proposals=tuple(proposals), refusal=why)


def _charge(going: Going, order: Order) -> Proposal:
    """With the ghosts of the units that would go home."""
    battle, proposal = going.battle, _described(going, order)
    made = charges.declare(battle, battle.these(order.units), battle.target(order), going.setting)
    ends = {each.unit: each.to for each in made if each.target is not None and each.to}
    return _shown(going, proposal, battle.these(ends), [*ends.values()]) if ends else proposal


def _volley(going: Going, order: Order) -> Proposal:
    """With a line from each unit that bears."""
    target, lines = going.battle.target(order).block, []
    for unit in effects.shooters(going.battle, order, going.setting):
        length = going.setting.told(gap(unit.block, target))
        lines.append(counters.path(unit.block.at, target.at, length, Marking.SIGHT))
    return replace(_described(going, order), areas=tuple(lines))


def _move(going: Going, order: Order, body: Sequence[Unit], end: Block, label: str) -> Proposal:
    proposal = going.proposal(label, replace(order, verb=Verb.MOVE, to=end.at, facing=end.facing))
    return _shown(going, proposal, body, movement.formation(body, end.at, end.facing))


def snapped(going: Going, body: Sequence[Unit], at: Point) -> Iterator[tuple[Unit, Block]]:
    """The places beside friends that a drop at a point would snap to."""
    friends = [unit for unit in placing.others(going.battle, *body) if unit.side == going.side]
    span = sum(unit.block.width for unit in body)
    for friend in friends:
        if friend.block.distance(at) <= span + SNAP:
            for place in manoeuvres.places_beside(body, friend):
                if dist(place.at, at) <= SNAP and place != body[0].block:
                    yield friend, place


def _toward(going: Going, order: Order, body: list[Unit], at: Point, facing: int | None) -> Preview:
    battle, setting, lead = going.battle, going.setting, body[0].block
    ends: dict[Block, str] = {}
    for friend, place in snapped(going, body, at) if facing is None else ():
        if not going.objection(replace(order, to=place.at, facing=place.facing)):
            ends.setdefault(place, f"Form up on {friend}")
    ways = {lead.facing if facing is None else facing % 360: "Move"}
    if facing is None and at != lead.at and turn(lead.facing, way := bearing(lead.at, at)) > 10:
        ways[way] = "Wheel and move"
    refusal = going.objection(replace(order, to=at, facing=next(iter(ways))))
    for way, label in ways.items():
        if end := movement.farthest(battle, body, at, way, setting):
            ends.setdefault(end, label if end.at == at else f"{label} as far as it can")
    proposals = tuple(_move(going, order, body, end, label) for end, label in ends.items())
    if proposals:
        return Preview(proposals=proposals)
    return Preview(areas=(counters.path(lead.at, at, "", Marking.BLOCKED),), refusal=refusal)


def spells(going: Going, wizard: Character, gesture: Gesture) -> Preview:
    battle, setting = going.battle, going.setting
    areas = (counters.command_range(wizard),) if setting.ground else ()
    if wizard.rank is not Rank.WIZARD or not shooting.spells(setting):
        why = f"Select the units that {wizard} is to order. Characters move at the turn's end."
        return Preview(areas=areas, refusal=why)
    if why := orders.unable(wizard, (), setting):
        return Preview(refusal=why)
    if not (target := going.unit(gesture.on)):
        known = shooting.spells(setting)
        units = (u for each in known for u in shooting.spell_targets(battle, wizard, each, setting))
        why = "Point at an enemy for a bolt, or at a friend for a ward." if gesture.at else ""
        return Preview(targets=tuple(unit.id for unit in units), areas=areas, refusal=why)
    spell = Verb.WARD if target.side == going.side else Verb.BOLT
    if spell not in shooting.spells(setting):
        return Preview(refusal=f"This scenario bans the {spell}.")
    order = Order(spell, by=wizard.index, target=target.index)
    if why := going.objection(order):
        return Preview(refusal=why)
    line = counters.path(wizard.at, target.block.at, spell.value, Marking.SIGHT)
    return Preview(proposals=(replace(_described(going, order), areas=(line,)),))


def stepping(going: Going, character: Character, order: Order, label: str) -> Proposal:
    """A character's move, with its ghost and its range from the new place."""
    at = order.to or going.battle.target(order).block.at
    ghost = replace(counters.of_character(character, True), at=at)
    areas = (counters.path(character.at, at, ""), counters.command_range(character, at))
    return replace(going.proposal(label, order), areas=areas, ghosts=(ghost,))
