"""The spotlight: what a character's deed does for an army."""

from dataclasses import dataclass
from typing import NamedTuple

from warroom.engine.acts import Deed
from warroom.engine.decisions import Decision
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.yfb.book.facts import DeedDone
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Modifier, State

GREATEST_DEED = 1.5


class Award(NamedTuple):
    side: Side
    deed: Deed
    bonus: int


NO_AWARD = Award(0, Deed("", ""), 0)


@dataclass(slots=True)
class Spotlight(Decision[Award]):
    """The GM's decision, when play is to stop for the characters."""

    known: State
    side: Side | None = None
    key = "spotlight"


def spotlight(state: State, setting: Setting, table: Table) -> State:
    award = table.choose(Spotlight(state))
    return state if award == NO_AWARD else credited(state, award, setting, table)


def credited(state: State, award: Award, setting: Setting, table: Table) -> State:
    """Source (5.1): a deed changes effective Might by up to 1+ either way.

    Ruling: it counts in the next round to be fought.
    """
    army = state.armies[award.side]
    table.tell(DeedDone(army, setting, award.deed, award.bonus))
    modifier = Modifier(award.deed.name(), award.bonus, last=state.rounds + 1, public=True)
    return state.with_army(army.modified(modifier))
