"""Reads who plays each seat from what is typed at a terminal."""

from dataclasses import replace

import msgspec

from warroom.app.seating import BOTH_SIDES, Control
from warroom.bots import opponents
from warroom.cli.arguments import one_of
from warroom.cli.terminal import warn
from warroom.engine.errors import WarroomError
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


def with_players(control: Control, names: str) -> Control:
    """Reads "you,drill". A single bot takes the second side."""
    known = _PLAYERS | {name: name for name in opponents.BOTS}
    players = [one_of(name, known, "a player") for name in names.split(",")]
    if len(players) > 2:
        raise WarroomError("Name a player for each of two sides, such as you,drill.")
    sides = zip(BOTH_SIDES, [PERSON, *players][-2:], strict=True)
    bots = {seat: name for seat, name in sides if name != PERSON}
    return replace(control, bots=bots, links=(), players={})


def with_sight(control: Control, *, referee: bool) -> Control:
    """A referee sees every secret. Otherwise one person plays solo, and two share the screen."""
    if referee:
        return replace(control, solo=None, shared=False)
    seats = control.people
    solo = seats[0] if len(seats) == 1 else None
    return replace(control, solo=solo, shared=len(seats) == 2, links=(), players={})
