"""What became of each unit and its troops."""

from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.rules.fudge.book.morale import BROKEN
from warroom.rules.fudge.book.state import Army, State, Unit
from warroom.rules.fudge.scenario import model as spec

_GIVING_UP = (Reason.WITHDREW, Reason.SURRENDERED)


def unit_account(unit: Unit, stated: spec.Unit | None) -> Account:
    """In troops, with casualties or without. A unit that the scenario did not state has joined."""
    began, alive, full = (stated and stated.troops) or 0, unit.troops or 0, unit.full_troops or 0
    fled, left = alive if unit.condition == "fled" else 0, unit.left or 0
    return Account(began, full - began, alive - fled, fled, full - alive - left, left=left)


def army_fate(state: State, army: Army) -> str:
    """Empty while it holds the field."""
    if army.destroyed:
        return "destroyed"
    outcome = state.outcome
    if outcome and outcome.winner != army.side and outcome.reason in _GIVING_UP:
        return outcome.reason.value
    return "" if army.standing else "broke"


def losses(army: Army, options: spec.Options) -> int:
    """In troops or, without casualties, in Morale levels that its steadiest unit has lost."""
    if options.casualties:
        return army.full_troops - (army.troops or 0)
    now = max(BROKEN, *(unit.morale for unit in army.present or army.units))
    return max(0, army.full_morale - now)
