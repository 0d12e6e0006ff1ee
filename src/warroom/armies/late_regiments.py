"""Fields the regiments that arrive by an event apart from the rest.

The scale, the map and the first line are then those of the battle without them.
"""

from collections.abc import Callable
from dataclasses import replace

from warroom.armies.battles import ArmyBattle
from warroom.armies.hooks import Fielded
from warroom.engine.errors import BadInput, Problem
from warroom.engine.seats import Side
from warroom.events.waiting import Waiting, arrivals

_PLACES = ("at", "facing")


def late_regiments(battle: ArmyBattle) -> set[tuple[Side, str]]:
    """Each by its side and its id."""
    listed = (
        Waiting(side, place, (each.name,), each)
        for side, army in enumerate(battle.armies)
        for place, each in enumerate(army.regiments)
    )
    brought = arrivals(battle.events, battle.side_names, listed, "a regiment")
    return {(each.side, each.entry.id) for waiting in brought for each in waiting}


def fielded_apart(battle: ArmyBattle, field: Callable[[ArmyBattle], Fielded]) -> Fielded:
    if not (late := late_regiments(battle)):
        return field(battle)
    first = field(_without(battle, late))
    whole = field(battle.model_copy(update={"scale": first.scale}))
    sides, pieces = [], []
    for side, stated in enumerate(first.keys["sides"]):
        pairs = zip(whole.keys["sides"][side]["units"], whole.pieces[side], strict=True)
        theirs = [(unit, piece) for unit, piece in pairs if (side, piece.regiment) in late]
        units = [{k: v for k, v in unit.items() if k not in _PLACES} for unit, _ in theirs]
        sides.append({**stated, "units": [*stated["units"], *units]})
        pieces.append([*first.pieces[side], *(piece for _, piece in theirs)])
    return replace(first, keys=first.keys | {"sides": sides}, pieces=(pieces[0], pieces[1]))


def _without(battle: ArmyBattle, late: set[tuple[Side, str]]) -> ArmyBattle:
    sides = []
    for side, stated in enumerate(battle.sides):
        if not (present := tuple(e for e in stated.army.regiments if (side, e.id) not in late)):
            message = f"Every regiment of {stated.name} arrives later. Let one start the battle."
            raise BadInput([Problem(message, ("events",))])
        army = stated.army.model_copy(update={"regiments": present})
        sides.append(stated.model_copy(update={"army": army}))
    return battle.model_copy(update={"sides": tuple(sides), "events": ()})
