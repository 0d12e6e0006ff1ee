"""An account in words, the same in reports, on cards and in the terminal."""

from warroom.armies.accounts import fielding_of
from warroom.armies.hooks import FieldsArmies
from warroom.engine.accounts import Account
from warroom.engine.ruleset import AnyRules
from warroom.text.wording import listed

PEOPLE = "troops"
"""What the accounts of regiments count. Not all of them are human."""


def measure(rules: AnyRules) -> str:
    """What the accounts count, such as "figures"."""
    return rules.account_name or rules.loss_name


def measure_of_pieces(rules: AnyRules) -> str:
    """As `measure`, but never the word for the people whom fielded units only stand for."""
    if isinstance(rules, FieldsArmies) and fielding_of(rules) and measure(rules) == PEOPLE:
        return f"{rules.scale_name}s"
    return measure(rules)


def figure(number: float) -> str:
    return f"{round(number, 1):,.10g}"


def count(number: float) -> str:
    """A figure of an account. A half is written as the rules that count halves write it: 7+."""
    if number % 1 != 0.5:
        return figure(number)
    return f"{figure(number // 1)}+" if number > 1 else "½"


def amount(number: float, name: str) -> str:
    """Such as "1 figure" or "2+ Might"."""
    return f"{count(number)} {name.removesuffix('s') if number == 1 else name}".rstrip()


def left(account: Account, name: str = "") -> str:
    """The survivors, of all that there have been: "5 of 14"."""
    return f"{count(account.survivors)} of {amount(account.began + account.joined, name)}"


def casualties(account: Account, name: str = "") -> str:
    """Such as "9 figures dead and 5 fled"; empty if all are standing."""
    counts = {"dead": account.dead, "deserted": account.deserted, "fled": account.fled}
    counts |= {"captured": account.captured, "gone from the army": account.left}
    told = [(number, word) for word, number in counts.items() if number]
    return listed(
        f"{amount(number, '' if place else name)} {word}"
        for place, (number, word) in enumerate(told)
    )


def began_and_left(account: Account, name: str) -> str:
    """Two sentences: how many there have been, and how many survive."""
    joined = f", and {count(account.joined)} more joined" * bool(account.joined)
    fled = ", counting those who fled" * bool(account.fled)
    survivors = count(account.survivors) if account.survivors else "none"
    return f"Began with {amount(account.began, name)}{joined}. Left: {survivors}{fled}."
