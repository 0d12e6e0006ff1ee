"""What became of each unit and its stands."""

from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.engine.seats import Side
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Unit


def army_fate(state: State, side: Side, setting: Setting) -> str:
    """Empty while it holds the field. No army breaks until the turn's last combat is over."""
    if not state.army(side):
        own = [unit for unit in state.units if unit.side == side]
        if any(unit.fled for unit in own):
            return "broke"
        return "left" if all(unit.left for unit in own) else "destroyed"
    if state.outcome and state.outcome.reason is Reason.WITHDREW:
        return "" if state.outcome.winner == side else "withdrew"
    return "broke" if not state.combats and victory.broken(state, side, setting) else ""


def unit_fate(unit: Unit, of_army: str) -> str:
    """House: what is left of a broken army flees."""
    if not unit.stands:
        return unit.absence
    return "fled" if of_army == "broke" else of_army


def account(unit: Unit, fate: str, start: State) -> Account:
    """Reinforcements and turncoats come after the units that the battle began with."""
    began = start.units[unit.index].full if unit.index < len(start.units) else 0
    fled = unit.stands if fate == "fled" else 0
    standing = unit.stands - fled
    return Account(began, unit.full - began, standing, fled + unit.fled, unit.dead, left=unit.left)
