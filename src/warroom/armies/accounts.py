"""A side's account by regiment, in whole people."""

from collections.abc import Callable, Sequence
from functools import cache
from math import fsum
from typing import NamedTuple

from msgspec.structs import astuple, replace

from warroom.armies.battles import Fielding
from warroom.armies.model import Regiment
from warroom.armies.pieces import apportion
from warroom.engine.accounts import Account
from warroom.engine.ruleset import AnyRules, Muster
from warroom.engine.seats import Side
from warroom.events.rules import have_arrived


class RegimentAccount(NamedTuple):
    regiment: Regiment
    """As it came to the battle."""
    account: Account
    units: tuple[Muster, ...]
    """Its pieces, as they stand."""
    guessed: bool = False
    """No army stated it: it is made up from the rule set's own units."""


class _Source(NamedTuple):
    regiment: Regiment
    people: float
    """To one of the rule set's own measure."""


def fielding_of(rules: AnyRules) -> Fielding | None:
    return getattr(rules.scenario, "fielding", None)


def by_regiment(
    rules: AnyRules, state: object, side: Side, guesses: Callable[[], Sequence[Regiment]]
) -> list[RegimentAccount]:
    """A unit is known by its place in the muster, so the GM may rename it."""
    armies, guesses = rules.muster(state), cache(guesses)
    sources = _sources(rules) | _arrived(rules, state, armies)
    parts: dict[tuple[object, str], list[tuple[_Source, Muster]]] = {}
    for place, unit in enumerate(armies[side].units or (armies[side],)):
        if source := sources.get(origin := _origin(armies, side, place, unit)):
            key: tuple[object, str] = origin[0], source.regiment.name
        else:
            regiment, account = guesses()[place], _counted(unit)
            source = _Source(regiment, regiment.troops / ((account.began + account.joined) or 1))
            key = None, regiment.name
        parts.setdefault(key, []).append((source, unit))
    return [_merged(own, guessed=key[0] is None) for key, own in parts.items()]


def _origin(armies: Sequence[Muster], side: Side, place: int, unit: Muster) -> tuple[Side, int]:
    """The side and place with which a unit began, however often it has changed sides."""
    while unit.came_from is not None:
        side, place = 1 - side, unit.came_from
        unit = armies[side].units[place]
    return side, place


def _sources(rules: AnyRules) -> dict[tuple[Side, int], _Source]:
    """The regiment of each unit that began the battle as a piece, by its side and its place."""
    if (fielding := fielding_of(rules)) is None:
        return {}
    sources = {}
    for side, (fielded, army) in enumerate(zip(fielding.sides, rules.muster(rules.start()))):  # noqa: B905
        regiments = {each.id: each for each in fielded.army.regiments}
        pieces = {each.name: each for each in fielded.pieces if each.regiment in regiments}
        for place, unit in enumerate(army.units or (army,)):
            if piece := pieces.get(unit.name):
                sources[side, place] = _Source(regiments[piece.regiment], piece.people / piece.size)
    return sources


def _arrived(
    rules: AnyRules, state: object, armies: Sequence[Muster]
) -> dict[tuple[Side, int], _Source]:
    """As `_sources`, for the pieces that an event has brought. These are known by their names."""
    fielding, sources = fielding_of(rules), {}
    for side, fielded in enumerate(fielding.sides if fielding else ()):
        regiments = {each.id: each for each in fielded.army.regiments}
        late = {each.names[0] for each in have_arrived(rules, state, side)}
        pieces = {each.name: each for each in fielded.pieces if each.name in late}
        for place, unit in enumerate(armies[side].units):
            if unit.came_from is None and (piece := pieces.pop(unit.name, None)):
                people = piece.people / (_counted(unit).joined or 1)
                sources[side, place] = _Source(regiments[piece.regiment], people)
    return sources


def _counted(unit: Muster) -> Account:
    """A unit whose people nobody counts shares one fate."""
    if unit.account and (unit.account.began or unit.account.joined):
        return unit.account
    ends = {"fled": "fled", "broke": "fled", "left": "left", "destroyed": "dead"}
    return Account(1, **{ends.get(unit.fate, "standing"): 1})


def _merged(parts: Sequence[tuple[_Source, Muster]], guessed: bool) -> RegimentAccount:
    rows = [[source.people * each for each in astuple(_counted(unit))] for source, unit in parts]
    began, joined, *ends = map(fsum, zip(*rows, strict=True))
    # However few a piece stands for, it stands for somebody.
    whole = [max(round(each), each > 0) for each in (began, joined)]
    account = Account(*whole, *apportion(sum(whole), ends))
    exact = Account(began, joined, *ends)
    if exact.survivors and not account.survivors and account.dead:  # A hurt dragon is not dead.
        alive = {"standing" if exact.standing else "fled": 1}
        account = replace(account, dead=account.dead - 1, **alive)
    return RegimentAccount(parts[0][0].regiment, account, tuple(unit for _, unit in parts), guessed)
