"""A small battle: the Reds hold a hill in the south, and the Blues come from the north."""

import warroom
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.play.entries import Answer, Kind
from warroom.play.registry import read_scenario

REDS = [
    {"name": "West Horse", "type": "light horse", "at": "D14"},
    {"name": "Bows", "type": "archers", "at": "F14"},
    {"name": "Spears", "type": "spearmen", "strength": 200, "at": "H14"},
    {"name": "Guard", "type": "heavy foot", "at": "H15"},
    {"name": "East Horse", "type": "light horse", "at": "L14"},
]
BLUES = [{"name": "Mob", "type": "levy", "strength": 500, "at": "H1"}]
ALL_DICE = (Seat.SIDE1, Seat.SIDE2, Seat.GM)


def stated(reds=(), blues=(), held_by="Reds"):
    general = {"command": 3, "rides_with": "Guard"}
    return {
        "rules": "grid",
        "options": {"turn_limit": 8},
        "map": {"rows": ["." * 15] * 13 + ["." * 5 + "^" * 5 + "." * 5] * 2 + ["." * 15]},
        "objectives": [{"name": "the hill", "at": "H14", "held_by": held_by}],
        "sides": [
            {"name": "Reds", "general": general, "units": REDS, **dict(reds)},
            {"name": "Blues", "units": BLUES, **dict(blues)},
        ],
    }


def battle(reds=(), blues=(), held_by="Reds"):
    """At the first decision of its first turn."""
    begun = warroom.Battle(read_scenario(stated(reds, blues, held_by)), seed=4)
    begun.play_on(dice=ALL_DICE)
    return begun


def play_turns(game, turns, bots="drill"):
    seats, last = opponents.every_seat(opponents.pair(bots)), turn(game) + turns
    while not game.outcome and turn(game) < last:
        game.play_on(seats, beats=1)
    return game


def turn(game):
    return game.record.checkpoint()[1].clock.turn


def rows(game, *units):
    """Counting from 1 in the north."""
    return [game.position().state.units[number - 1].at[1] + 1 for number in units]


def decisions(game):
    line = (game.record.entries[index] for index in game.record.line)
    return [each for each in line if isinstance(each, Answer) and each.kind is Kind.CHOICE]
