"""What a gesture on the board could mean, in movement and in the later phases."""

from collections.abc import Sequence
from math import dist
from typing import TYPE_CHECKING

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.rules.fudgewar.book.ambush import hidden_squads
from warroom.rules.fudgewar.book.combat import best_attack
from warroom.rules.fudgewar.book.figures import prey
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Order, Verb
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.interface import action_preview, move_preview, naming
from warroom.rules.fudgewar.scenario.units import UnitType

if TYPE_CHECKING:
    from warroom.rules.fudgewar.interface.forms.action import Act
    from warroom.rules.fudgewar.interface.forms.movement import Move

TRY_ADVANCE = " Use advance to go as far as it can."
"""Ends a refusal of a typed move. The board offers the advance itself."""


def _pointed_at(known: State, gesture: Gesture) -> Figure | None:
    return known[gesture.on] if gesture.on and gesture.on in known else None


def at_a_move(choice: "Move", gesture: Gesture) -> Preview:
    setting, known = choice.setting, choice.known
    actors, picked = tuple(each.id for each in choice.mobile), naming.selected(known, gesture.units)
    movers = [each for each in picked if each.id in actors and each.inside not in gesture.units]
    if not movers:
        refusal = _unmovable(choice, picked[0]) if picked else ""
        if gesture.at is not None:
            return Preview(actors, refusal=refusal or naming.PICK_FIRST)
        return Preview(actors, proposals=_endings(choice), refusal=refusal)
    marks = move_preview.within_reach(setting, known, movers)
    areas = move_preview.surroundings(setting, known, movers[0])
    if gesture.at is None:
        return Preview(actors, marks, areas, _endings(choice))
    orders, refusal = _orders_meant(choice, movers, gesture)
    proposals = [move_preview.proposal(setting, known, each, choice.write(each)) for each in orders]
    return Preview(actors, marks, areas, tuple(proposals), refusal)


def _unmovable(choice: "Move", figure: Figure) -> str:
    why = figure.side == choice.side and routes.immobile(choice.setting, choice.known, figure)
    return f"{figure} {why or 'is not yours to move'}."


def _endings(choice: "Move") -> tuple[Proposal, ...]:
    """With the ambushes as they stand, or with one squad's orders changed."""
    done = choice.done()
    endings = [Proposal("End movement", dict(choice.write(done)))]
    for name, own in hidden_squads(choice.known).items():
        stance = "lies low" if name in done.units else "may fire"
        order = Order(Verb.DONE, tuple(sorted({*done.units} ^ {name})))
        label = f"End movement; {choice.setting.squad_name(own)} {stance}"
        endings.append(Proposal(label, dict(choice.write(order))))
    return tuple(endings)


def _orders_meant(
    choice: "Move", movers: Sequence[Figure], gesture: Gesture
) -> tuple[list[Order], str]:
    """With the reason, if a place cannot be reached and the order is to advance towards it."""
    assert gesture.at
    ground, first = choice.setting.ground, movers[0]
    units, on = tuple(each.id for each in movers), _pointed_at(choice.known, gesture)
    if on and not (on.fate or on.inside) and on.id not in (*units, first.inside):
        return [Order(Verb.JOIN if on.side == choice.side else Verb.CHARGE, units, None, on.id)], ""
    move = Order(
        Verb.MOVE, units, to := ground.pathfinder(first.radius).nearest_on_table(gesture.at)
    )
    if gesture.facing is not None and choice.setting.card(first).type is UnitType.VEHICLE:
        move = replace(move, facing=gesture.facing % 360)
    refusal = choice.fault(move).removesuffix(TRY_ADVANCE)
    orders = [replace(move, verb=Verb.ADVANCE) if refusal else move]
    spreads = gesture.on is None and len(movers) > 1
    if spreads and any(dist(post, to) < routes.SPREAD / 2 for post in ground.posts):
        orders.append(Order(Verb.COVER, units, to))
    return orders, refusal


def at_an_action(choice: "Act", gesture: Gesture) -> Preview:
    setting, known = choice.setting, choice.known
    everyone, picked = tuple(f.id for f in choice.ready), naming.selected(known, gesture.units)
    acting = [each for each in picked if each.id in everyone]
    if not gesture.units and len(everyone) == 1:
        acting = choice.ready
    units, refusal = tuple(each.id for each in acting), ""
    holding = dict.fromkeys((units, everyone)) if gesture.at is None else {}
    actions = [Action(ActionKind.HOLD, each) for each in holding if each]
    if picked and not acting:
        refusal = choice.unready(picked[0])
    elif acting and gesture.at is None:
        mines = choice.usable(acting[0], ActionKind.LAY)
        actions += [Action(ActionKind.LAY, units[:1], weapon=each.name) for each in mines]
    elif acting:
        actions, refusal = _possible(choice, _actions_meant(choice, acting, gesture))
    elif gesture.at is not None:
        refusal = naming.PICK_FIRST
    proposals = [
        action_preview.proposal(setting, known, each, choice.write(each), len(everyone))
        for each in actions
    ]
    # Leaving the weapon to each figure often comes to the same as naming it.
    different = {each.label: each for each in proposals}.values()
    marks, areas = action_preview.reach(setting, known, acting)
    if refusal and acting and gesture.at:
        areas += action_preview.blocked(known, acting[0], gesture.at)
    return Preview(everyone, marks, areas, tuple(different), refusal)


def _actions_meant(choice: "Act", acting: Sequence[Figure], gesture: Gesture) -> list[Action]:
    """Aid for a friend, an attack on an enemy with each weapon, or a blast at a place."""
    assert gesture.at
    setting, known = choice.setting, choice.known
    units, on = tuple(each.id for each in acting), _pointed_at(known, gesture)
    if on and known.phase is Phase.AID:
        return [Action(ActionKind.TEND, units, on.id)]
    if on and on in prey(setting, known, acting[0]):
        best = best_attack.best_weapon(setting, known, acting[0], on)
        arms = [weapon for each in acting for weapon in choice.usable(each, ActionKind.ATTACK)]
        names = [*dict.fromkeys(w.name for w in sorted(arms, key=lambda each: each != best))]
        if len(units) > 1 and len(names) > 1:
            names.insert(0, "")
        return [Action(ActionKind.ATTACK, units, on.id, weapon=name) for name in names]
    at = setting.ground.pathfinder(0).nearest_on_table(gesture.at)
    blasts = dict.fromkeys(
        w.name for each in acting for w in choice.usable(each, ActionKind.BOMBARD)
    )
    return [Action(ActionKind.BOMBARD, units, at=at, weapon=name) for name in blasts]


def _possible(choice: "Act", wanted: Sequence[Action]) -> tuple[list[Action], str]:
    """Those that can be done or, if none can, why the first cannot."""
    actions, refusal = [], ""
    for action in wanted:
        try:
            actions.append(choice.narrowed(action))
        except Illegal as error:
            refusal = refusal or str(error)
    return actions, "" if actions else refusal or "Point at a figure that it can reach."
