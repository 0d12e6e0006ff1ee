"""A sum in which every term has its reason, so that it can be both added up and explained."""

from collections.abc import Iterable

from warroom.text.wording import signed

Term = tuple[str, int]
"""A reason and its amount, such as ("cover", -2)."""
Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    # For a few terms this loop is quicker than `sum`, and it is in every roll.
    amount = 0
    for term in terms:
        amount += term[1]
    return amount


def as_addends(terms: Terms, reasons: bool = True) -> str:
    """Such as " + 4 attack - 2 cover". Terms of 0 are left out."""
    return "".join(
        f" {'-' if amount < 0 else '+'} {abs(amount)}{f' {reason}' * reasons}"
        for reason, amount in terms
        if amount
    )


def as_equation(roll: int, terms: Terms, reasons: bool = True) -> str:
    """Such as "7 + 4 attack - 2 cover = 9"."""
    addends = as_addends(terms, reasons)
    return f"{roll}{addends} = {roll + total(terms)}" if addends else str(roll)


def as_list(terms: Terms, roll: int | None = None) -> str:
    """Such as "Offense +1, injuries -1, dice +2 = +2". The first term shows even if it is 0."""
    shown = [terms[0], *(term for term in terms[1:] if term[1])]
    if roll is not None:
        shown.append(("dice", roll))
    parts = ", ".join(f"{reason} {signed(amount)}" for reason, amount in shown)
    return f"{parts} = {signed(total(shown))}" if len(shown) > 1 else parts
