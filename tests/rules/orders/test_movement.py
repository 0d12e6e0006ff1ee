"""Deploying, moving, wheeling and charging."""

import pytest

from tests.rules.orders.fields import LORD, Field, unit
from warroom import Refused
from warroom.engine.board import INCH
from warroom.ground.measured.blocks import Edge, gap, touching
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.state import Phase, Status

FAR = [unit("levy", 60, 8)]


def patch(kind, *corners):
    return {"kind": kind, "rectangle": corners}


def moved(to, *others, kind="levy", blue=FAR, terrain=(), **values):
    field = Field([unit(kind, 30, 30), *others], blue, terrain=terrain)
    return field.order("move", "A1", 2, to=to, **values)


@pytest.mark.parametrize(("kind", "move"), [("levy", 8), ("knights", 12)])
def test_foot_move_eight_inches_and_horse_twelve(kind, move):
    assert moved(f"30,{30 - move}", kind=kind).at("A1") == (30, 30 - move)
    with pytest.raises(Refused, match=f'would have to go {move}.1", and can move only {move}"'):
        moved(f"30,{29.9 - move}", kind=kind)


def test_a_wheel_is_paid_by_the_outer_corner():
    # About its right front corner, a unit 6" by 1" sends its far corner round an arc of 9.55".
    with pytest.raises(Refused, match=r'would have to go 9.6" with the wheel'):
        moved("32.5,26.5", facing="r90")
    assert moved("32.5,26.5", kind="knights", facing="right 90")["A1"].block.facing == 90


def test_a_brigade_moves_as_a_body_at_the_pace_of_its_slowest():
    field = Field([unit("knights", 30, 30), unit("levy", 36, 30)], FAR)
    with pytest.raises(Refused, match=r"Levy \(A2\) would have to go 10"):
        field.order("move", "A1,A2", 2, to="30,20")
    field.order("move", "A1,A2", 2, to="30,28", facing="l20")
    assert field["A2"].block.facing == 340
    assert touching(field["A1"].block, field["A2"].block)


def test_difficult_ground_halves_a_move():
    marsh = [patch("marsh", "20,26", "40,28")]
    assert moved("30,26", terrain=marsh).at("A1") == (30, 26)
    with pytest.raises(Refused, match='only 4" in difficult ground'):
        moved("30,25", terrain=marsh)


@pytest.mark.parametrize(
    ("to", "keys", "reason"),
    [
        ("30,26", {"terrain": [patch("water", "32,20", "40,28")]}, "stand on impassable"),
        ("30,23", {"terrain": [patch("water", "20,26", "40,27")]}, "cross impassable"),
        ("30,23", {"blue": [unit("trolls", 30, 26)]}, "pass through Trolls"),
        ("30,26.3", {"blue": [unit("trolls", 30, 25)]}, "Only a charge"),
        ("30,25", {"blue": [unit("trolls", 35, 25)]}, "overlap Trolls"),
        ("30,30", {}, "already there"),
        ("north", {}, "not a place"),
        ("30,28", {"facing": "about"}, "not a facing"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_the_reason(to, keys, reason):
    with pytest.raises(Refused, match=reason):
        moved(to, **keys)


def test_no_unit_leaves_the_table():
    with pytest.raises(Refused, match="off the table"):
        Field([unit("levy", 30, 45)], FAR).order("move", "A1", 2, to="30,47.6")


def test_a_unit_can_be_told_to_form_up_on_a_friend_or_advance_on_an_enemy():
    assert moved("A2", unit("levy", 39, 26)).at("A1") == (33, 26)
    assert moved("b1", blue=[unit("levy", 30, 5)]).at("A1") == (30, 22)


@pytest.mark.parametrize(
    ("start", "edge", "end", "facing"),
    [
        ((33, 28, 340), Edge.FRONT, (30, 21), 0),
        ((40, 21, 270), Edge.LEFT, (33.5, 20), 270),
        ((20, 18, 80), Edge.RIGHT, (26.5, 20), 90),
        ((29, 13, 180), Edge.REAR, (30, 19), 180),
    ],
)
def test_a_charge_squares_up_to_the_edge_in_whose_quarter_it_starts(start, edge, end, facing):
    red = [unit("knights", *start[:2], facing=start[2])]
    field = Field(red, [unit("trolls", 30, 20)], [LORD | {"at": "30,30"}])
    field.order("charge", "A1", 2, target="B1").beat()
    assert (field.at("A1"), field["A1"].block.facing) == (end, facing)
    assert (field["B1"].contacts[0].edge, field["A1"].contacts[0].edge) == (edge, Edge.FRONT)


def test_a_charge_is_one_move():
    with pytest.raises(Refused, match=r'would have to go 8.1", and can move only 8"'):
        Field([unit("levy", 30, 30)], [unit("levy", 30, 20.9)]).order(
            "charge", "A1", 2, target="B1"
        )


def test_a_second_charger_takes_what_room_is_left_on_the_edge():
    red = [unit("levy", 27, 21), unit("levy", 36, 26)]
    field = Field(red, [unit("trolls", 30, 20)]).order("charge", "A2", 2, target="B1").beat()
    assert field.at("A2") == (33, 21)


def test_a_brigade_charges_on_one_test_and_those_with_nobody_in_reach_keep_up():
    red = [unit("spearmen", x, 30) for x in (24, 30, 36, 42, 48)]
    field = Field(red, [unit("trolls", 24, 22), unit("trolls", 30, 22)])
    field.order("charge", "A1+", 7, target="B1")
    while field.state.charges:
        field.beat()
    assert [[c.foe for c in field[f"A{n}"].contacts] for n in (1, 2, 5)] == [[5], [6], []]
    assert (field.at("A5"), field["A5"].status) == ((48, 23), Status.READY)
    assert field["AC1"].orders == 6


def undeployed():
    army = [{"type": kind} for kind in ("archers", "spearmen", "levy", "knights")]
    return Field(army, army, [LORD], [LORD])


def test_armies_are_drawn_up_thirty_inches_apart_in_brigades_of_a_kind():
    state = undeployed().state
    nearest = min(gap(ours.block, foe.block) for ours in state.army(0) for foe in state.army(1))
    assert 30 * INCH <= nearest < 30.1 * INCH
    assert [len(brigade) for brigade in brigades(state.army(0))] == [1, 2, 1]


def test_the_sides_take_turns_to_rearrange_within_their_zones():
    field = undeployed()
    with pytest.raises(Refused, match="outside the deployment zone"):
        field.beat({"order": "move", "units": "A1", "to": "10,39"})
    field.beat({"order": "move", "units": "A2+", "to": "10,42"}).beat("done")
    field.beat({"order": "move", "units": "A1", "to": "A3"})
    field.beat({"order": "move", "units": "AC1", "to": "12,45"})
    assert (field.at("A3"), field.at("A1")) == ((16, 42), (22, 42))
    assert field["AC1"].at == (12 * INCH, 45 * INCH)
    assert field.beat("done").state.phase is Phase.ORDERS


def test_a_wheel_may_be_given_in_place_of_a_point():
    field = moved("l90")
    assert (field.at("A1"), field["A1"].block.facing) == ((30, 30), 270)


def test_a_friend_named_among_the_units_is_told_apart_from_a_place():
    field = Field([unit("levy", 30, 30), unit("levy", 39, 26)], FAR)
    with pytest.raises(Refused, match="to=A2"):
        field.order("move", "A1,A2")
