"""Moves and places in the words of a tape measure."""

import pytest

from warroom.engine.board import CENTIMETRE, INCH, Board, Layout, Look, Patch, Terrain
from warroom.ground.measured import tape


def at(across, down):
    return round(across * INCH), round(down * INCH)


def square(left, top, name=""):
    corners = (left, top), (left + 6, top), (left + 6, top + 6), (left, top + 6)
    return Patch("w", tuple(at(*each) for each in corners), name)


def table(*patches):
    wood = Terrain("w", "wood", Look.WOODS, "")
    return Board(Layout.INCHES, at(48, 36), (wood,), patches=patches)


@pytest.mark.parametrize(
    ("inches", "words"),
    [(8, "8 inches"), (1.1, "1 inch"), (1.4, "1½ inches"), (0.5, "half an inch")],
)
def test_a_length_is_told_to_the_half_inch(inches, words):
    assert tape.length(inches * INCH) == words


def test_a_move_names_what_is_kept_to_one_side():
    told = tape.move(8 * INCH, CENTIMETRE, "towards your archers", left="the wood")
    assert told == "20 cm towards your archers, keeping the wood on their left"


def test_a_place_is_measured_from_the_edge_of_the_nearest_landmark():
    marks = tape.landmarks(table(square(10, 10), square(30, 20, "The Copse")))
    assert tape.beside(at(13, 7), marks) == "3 inches north of the wood"
    assert tape.beside(at(39, 30), marks) == "5 inches south-east of the Copse"
    assert tape.beside(at(11, 13), marks) == "in the west of the wood"


def test_two_woods_are_told_apart_by_where_they_lie():
    marks = tape.landmarks(table(square(2, 15), square(21, 15)))
    assert [each.name for each in marks] == ["the wood in the west", "the wood in the middle"]


def test_a_place_is_measured_from_the_two_nearer_edges():
    edges = tape.from_the_edges(at(40, 6), at(48, 36))
    assert edges == "8 inches from the east edge and 6 inches from the north edge"


def test_a_facing_between_two_points_of_the_compass_gives_its_turn():
    assert [*map(tape.facing, (90, 345))] == ["east", "north, turned 15° left"]
