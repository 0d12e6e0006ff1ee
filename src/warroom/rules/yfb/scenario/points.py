"""Points. Scenarios and forms give them as decimals; the rules count in halves, the book's "+"."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field

from warroom.mechanics.sums import Term
from warroom.text.parsing import half_points
from warroom.text.wording import with_plus

POINT = 2
MOST = 100_000_000
"""No value is more points than this."""

HALVES = BeforeValidator(lambda value: half_points(value) / POINT)
Points = Annotated[float, Field(ge=0, le=MOST, multiple_of=0.5), HALVES]
Change = Annotated[float, Field(ge=-1000, le=1000, multiple_of=0.5), HALVES]


def halves(points: float) -> int:
    return round(POINT * points)


def divided_up(number: int, by: int) -> int:
    return -(-number // by)


def amount(count: int, what: str) -> str:
    """So many halves within a sentence, where a lone half is spelt out."""
    return f"half a point of {what}" if count == 1 else f"{with_plus(count)} {what}"


def figure(count: int) -> str:
    """The same, where the sentence has already said of what."""
    return "half a point" if count == 1 else with_plus(count)


def change(count: int) -> str:
    """A bonus or a penalty. It is worded, because a sign would run into the "+" of a half."""
    return f"{'minus' if count < 0 else 'add'} {with_plus(abs(count))}"


def changes(terms: Iterable[Term]) -> tuple[str, ...]:
    """The lines of a sum's working. Terms of 0 are left out."""
    return tuple(f"{change(by)}: {reason}" for reason, by in terms if by)
