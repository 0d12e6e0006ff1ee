"""Reads who plays each seat from what is typed at a terminal."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from warroom.app.seating import Control
from warroom.bots import opponents
from warroom.cli.arguments import one_of
from warroom.cli.terminal import warn
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.play.battle import Battle

PERSON = "you"
_PLAYERS = dict.fromkeys((PERSON, "me", "person", "human"), PERSON)


def noted(note: object, battle: Battle) -> Control | None:
    """None where the battle has no note, or one that is damaged or names a bot that is gone."""
    try:
        return None if note is None else Control.noted(note, battle)
    except (ValueError, msgspec.ValidationError):
        warn("The note of who plays each side cannot be read. `play --bots A,B` sets it again.")
        return None


def with_players(control: Control, names: str, seats: Sequence[Seat]) -> Control:
    """Reads "you,drill". A single name is for every side but the first."""
    known = _PLAYERS | {name: name for name in opponents.BOTS}
    players = [one_of(name, known, "a player") for name in names.split(",")]
    if len(players) == 1:
        players = [PERSON, *players * (len(seats) - 1)]
    if len(players) != len(seats):
        sides, example = "two" if len(seats) == 2 else len(seats), ",drill" * (len(seats) - 1)
        raise WarroomError(f"Name a player for each of {sides} sides, such as you{example}.")
    pairs = zip(seats, players, strict=True)
    bots = {seat: name for seat, name in pairs if name != PERSON}
    return replace(control, bots=bots, links=(), players={})


def with_sight(control: Control, sides: Sequence[Seat], *, referee: bool) -> Control:
    """A referee sees every secret. Otherwise one person plays solo, and two share the screen."""
    if referee:
        return replace(control, solo=None, shared=False)
    seats = control.people(sides)
    solo = seats[0] if len(seats) == 1 else None
    return replace(control, solo=solo, shared=len(seats) >= 2, links=(), players={})
