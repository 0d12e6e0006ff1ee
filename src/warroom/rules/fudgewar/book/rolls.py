"""Action resolution (source 3.0): four Fudge dice, added to a trait."""

from msgspec import Struct

from warroom.engine.ladder import FOUR_DF
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.modifiers import as_terms
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book.state import Figure, Rolls, State
from warroom.text.wording import Words


class Unopposed(Struct, frozen=True):
    terms: Terms
    thrown: int
    least: int

    @property
    def passed(self) -> bool:
        return total(self.terms) + self.thrown >= self.least


class Thrower(Struct, frozen=True):
    """Who is asked for a roll, and in what words."""

    key: str = ""
    side: Side | None = None
    prompt: Words = ""

    def roll(self, table: Table) -> int:
        return table.roll(self.key, FOUR_DF, self.side, self.prompt)

    def unopposed(self, table: Table, terms: Terms, least: int) -> Unopposed:
        """Source (3.3): a trait and the dice must reach a set level."""
        table.applied(terms)
        return Unopposed(terms, self.roll(table), least)


def adjustments(state: State, figure: Figure, rolls: Rolls) -> Terms:
    """Source (6.31): each injury is -1 to every roll. The GM's modifiers follow."""
    hurt = (("injuries", -figure.injuries),) if figure.injuries else ()
    if not state.modifiers:
        return hurt
    own = (each for each in state.modifiers if each.applies_to(figure.side, figure.id))
    return hurt + as_terms(each for each in own if each.trait in (rolls, Rolls.ALL))
