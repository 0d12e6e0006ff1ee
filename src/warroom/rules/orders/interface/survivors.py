"""What is left of an army, as a scenario would state it for the next battle."""

from itertools import chain, repeat

from warroom.engine.board import CENTIMETRE, INCH
from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.rules.orders.book.state import State, Unit
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.units import Save


def roster(state: State, side: Side, scenario: Scenario) -> Roster:
    """Each as the scenario stated it, with its figures as they are now, edits included."""
    stated = [u.model_dump(mode="json", exclude_unset=True) for u in scenario.sides[side].units]
    own = [unit for unit in state.units if unit.side == side]
    return [
        {"name": unit.name}
        | {key: entry[key] for key in ("type", "stand_width", "stand_depth") if entry.get(key)}
        | _figures_now(unit)
        for unit, entry in zip(own, chain(stated, repeat({})), strict=False)
        if unit.stands
    ]


def _figures_now(unit: Unit) -> dict[str, object]:
    base = unit.base
    return {
        "stands": unit.stands,
        "intelligence": base.intelligence,
        "move": _exactly(base.move),
        "attacks": base.attacks,
        "hits": base.hits,
        "save": Save.of(base.save).value,
        "range": _exactly(base.range),
        "shots": base.shots,
        "stupid": base.stupid,
        "cost": unit.worth,
        **({"characters": [*unit.characters]} if unit.characters else {}),
    }


def _exactly(length: int) -> str:
    """A length that reads the same under either measure."""
    return f"{length / CENTIMETRE:g}cm" if length % INCH else f'{length // INCH}"'


def _living(state: State, side: Side, scenario: Scenario) -> Roster:
    """The characters that are left, with the GM's edits, each with the unit that it is with now."""
    own = (each for each in state.characters if each.side == side)
    return [
        stated.model_dump(mode="json", exclude_defaults=True, exclude={"at", "joins"})
        | {"intelligence": each.intelligence, "attacks": each.attacks}
        | ({} if each.joined is None else {"joins": state.units[each.joined].name})
        for stated, each in zip(scenario.sides[side].characters, own, strict=True)
        if each.alive
    ]


def aftermath(state: State, side: Side, scenario: Scenario) -> dict[str, object]:
    """The living characters give the orders; if there are none, a hero steps forward."""
    return {"characters": _living(state, side, scenario) or [{"type": "hero"}]}
