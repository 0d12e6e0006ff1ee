"""What became of each unit and its troops."""

from itertools import chain, repeat

from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.rules.fudge.book.setup import contingents
from warroom.rules.fudge.book.state import Army, Battle, Unit
from warroom.rules.fudge.scenario import model as spec

_GIVING_UP = (Reason.WITHDREW, Reason.SURRENDERED)


def unit_accounts(army: Army, given: spec.Side) -> list[Account]:
    """In troops, with casualties or without. Reinforcements come after the scenario's units."""
    began = chain((unit.troops or 0 for unit in contingents(given)), repeat(0))
    return [*map(_account, army.units, began)]


def _account(unit: Unit, began: int) -> Account:
    alive, full = unit.troops or 0, unit.full_troops or 0
    fled = alive if unit.condition == "fled" else 0
    return Account(began, full - began, alive - fled, fled, full - alive)


def army_fate(battle: Battle, army: Army) -> str:
    """Empty while it holds the field."""
    if army.destroyed:
        return "destroyed"
    outcome = battle.outcome
    if outcome and outcome.winner != army.side and outcome.reason in _GIVING_UP:
        return outcome.reason.value
    return "" if army.standing else "broke"


def unit_fate(unit: Unit, of_army: str) -> str:
    """A unit that stood to the end shares its army's fate."""
    return unit.condition or of_army
