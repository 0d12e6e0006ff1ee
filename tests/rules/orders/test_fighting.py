"""Shooting, combat, spells, characters and victory."""

import pytest
from msgspec.structs import replace

from tests.rules.orders.fields import LORD, Field, unit
from warroom import Refused
from warroom.engine.board import INCH
from warroom.engine.events import Outcome, Reason
from warroom.rules.orders.book.house import placing
from warroom.rules.orders.book.state import Phase

RESERVES = [unit("levy", 50, 4), unit("levy", 66, 8)]
OURS = [unit("levy", 10, 44), unit("levy", 50, 44)]
WOOD = {"kind": "woods", "rectangle": ["20,21", "40,23"]}
WIZARD = {"type": "wizard", "intelligence": 3, "at": "30,32"}


def test_the_lancers_charge_the_spearmen():
    field = Field([unit("knights", 30, 30)], [unit("spearmen", 30, 20)])
    field.order("charge", "A1", 7, target="B1").beat("hold").fight(8, 1, 4, 2)
    assert "15 dice at 4+ gave 8 hits, 1 saved" in field.story
    assert "9 dice at 4+ gave 4 hits, 2 saved" in field.story
    assert (field["B1"].stands, field["B1"].hits, field.at("B1")) == (1, 1, (30, 15))
    assert (field["A1"].stands, field["A1"].hits, field["A1"].contacts) == (3, 2, ())


def test_a_drawn_combat_goes_on_without_the_bonus_for_charging():
    field = Field([unit("levy", 30, 30)], [unit("levy", 30, 22)])
    assert "9 dice" in field.order("charge", "A1", 2, target="B1").beat("hold").fight(1, 1).story
    assert "(A1) struck Levy (B1): 6 dice" in field.end_turn().fight(1, 1).story


def test_a_unit_engaged_in_the_flank_loses_an_attack_a_stand_and_picks_its_target():
    red = [unit("levy", 30, 21), unit("levy", 33.5, 17.4, facing=270)]
    field = Field(red, [unit("reavers", 30, 20), *RESERVES]).fight(2, 0, 2, 0, "A2", 1)
    assert "Reavers (B1) struck Levy 2 (A2): 9 dice" in field.story
    assert "won the combat by 4 hits to 1" in field.story
    assert field.at("B1") == pytest.approx((30 - 3 / 2**0.5 + 1, 20 - 3 / 2**0.5), abs=0.06)


def test_a_long_combat_is_one_combat_whose_blows_land_together():
    red = [unit("levy", x, 21) for x in (24, 30, 36)]
    field = Field(red, [unit("levy", 27, 20), unit("levy", 33, 20), *RESERVES])
    field.fight(6, "B1", 3, 0, "A1", 6)
    assert field["B1"].stands == 3
    field.beat("A3", 1)
    assert (field["B1"].stands, field["A1"].stands) == (0, 1)
    assert "Red won the combat by 9 hits to 7" in field.story
    assert field.at("B2") == (33, 18)


@pytest.mark.parametrize(
    "behind",
    [
        {"friend": [unit("levy", 30, 18)]},
        {"terrain": [{"kind": "water", "rectangle": ["20,10", "40,18.5"]}]},
    ],
)
def test_a_loser_that_cannot_fall_back_goes_as_far_as_it_can_and_loses_a_stand(behind):
    blue = [unit("levy", 30, 20), *behind.get("friend", ()), *RESERVES]
    field = Field([unit("levy", 30, 21)], blue, terrain=behind.get("terrain", ())).fight(2, 0)
    assert (field["B1"].stands, field["B1"].hits, field.at("B1")[1]) == (2, 2, 19)


def test_a_loser_stops_at_the_edge_of_the_table():
    field = Field([unit("levy", 30, 2.5)], [unit("levy", 30, 1.5), *RESERVES]).fight(2, 0)
    assert (field["B1"].stands, field.at("B1")[1]) == (2, 0.5)


def test_a_loser_between_two_enemies_cannot_move():
    red = [unit("levy", 30, 21), unit("levy", 30, 19, facing=180)]
    field = Field(red, [unit("levy", 30, 20), *RESERVES]).fight(1, 0, "A1", 0)
    assert (field["B1"].stands, field.at("B1")[1], len(field["B1"].contacts)) == (2, 20, 2)


def shot(x, y, *script, terrain=(), kind="archers"):
    field = Field([unit(kind, 30, 30)], [unit("spearmen", x, y)], terrain=terrain)
    return field.order("shoot", "A1", 2, *script, target="B1")


def test_each_stand_shoots_one_die_up_to_its_range():
    field = shot(30, 13, 3, 1)
    assert "3 dice at 4+ gave 3 hits, 1 saved" in field.story
    assert field["B1"].hits == 2


@pytest.mark.parametrize(
    ("place", "keys", "reason"),
    [
        ((30, 12.9), {}, 'whose range is 16"'),
        ((44, 28), {}, "not in the front quarter"),
        ((30, 16), {"terrain": [WOOD]}, "cannot see"),
        ((30, 16), {"kind": "levy"}, "no ranged attack"),
    ],
)
def test_a_shot_needs_range_arc_sight_and_bows(place, keys, reason):
    with pytest.raises(Refused, match=reason):
        shot(*place, **keys)


def test_a_unit_in_cover_is_hit_only_on_five_or_more():
    assert "3 dice at 5+" in shot(30, 22, 0, terrain=[WOOD]).story
    field = Field([unit("levy", 30, 23.5)], [unit("levy", 30, 22.5)], terrain=[WOOD]).fight(0, 0)
    assert [event.text.split(": ")[1][:12] for event in field.table.events[:2]] == [
        "6 dice at 5+",
        "6 dice at 4+",
    ]


def test_nobody_shoots_into_a_combat():
    field = Field([unit("archers", 30, 30), unit("levy", 30, 21)], [unit("levy", 30, 20)])
    with pytest.raises(Refused, match="in combat"):
        field.order("shoot", "A1", 2, target="B1")


def test_a_brigade_shoots_one_volley_with_the_units_that_bear():
    red = [unit("archers", 24, 30), unit("archers", 30, 30), unit("levy", 36, 30)]
    field = Field(red, [unit("levy", 30, 18)]).order("shoot", "A1+", 2, 4, target="B1")
    assert "6 dice" in field.story
    assert field.order("move", "A3", 2, to="36,28").at("A3") == (36, 28)


def test_a_rally_clears_hits_but_brings_back_no_stand():
    field = shot(30, 16, 3, 0).end_turn().order("shoot", "A1", 2, 2, 0, target="B1")
    field.change("BC1", at=(30 * INCH, 10 * INCH))
    field.order("rally", "B1", 7, side=1)
    assert (field["B1"].stands, field["B1"].hits) == (2, 0)
    with pytest.raises(Refused, match="no hits"):
        field.order("rally", "B1", 7, side=1)


def test_a_stand_is_lost_from_the_end_that_keeps_the_brigade_whole():
    field = Field([unit("archers", 30, 30)], [unit("levy", 30, 16), unit("levy", 36, 16)])
    assert field.order("shoot", "A1", 2, 3, target="B1").at("B1") == (31, 16)


def test_a_bolt_tests_twice_the_wizards_intelligence_and_allows_no_save():
    field = Field([unit("levy", 10, 30)], [unit("knights", 30, 20)], [WIZARD])
    assert field.order("bolt", None, 7, target="B1")["B1"].hits == 0
    field.order("bolt", None, 6, 2, target="B1")
    assert "3 dice at 4+" in field.story
    assert (field["B1"].hits, field["AC1"].orders) == (2, 3)


def test_spells_are_for_wizards_in_range():
    field = Field([unit("levy", 10, 30)], [unit("knights", 30, 19)], [WIZARD, LORD])
    with pytest.raises(Refused, match="Out of range"):
        field.order("bolt", None, 2, target="B1")
    with pytest.raises(Refused, match="not a wizard"):
        field.order("bolt", None, 2, target="B1", by="AC2")


def test_a_ward_adds_one_to_a_save_for_the_turn():
    field = Field([unit("levy", 30, 30)], [unit("levy", 30, 29)], [WIZARD])
    assert "a save of 6+" in field.order("ward", None, 6, target="A1").story
    with pytest.raises(Refused, match="already warded"):
        field.order("ward", None, 6, target="A1")
    assert field.fight(0, 1, 1)["A1"].hits == 0
    assert field.end_turn().fight(0, 1)["A1"].hits == 1


def test_a_character_moves_twelve_inches_at_the_turns_end_or_joins_a_unit():
    field = Field([unit("levy", 30, 30)], RESERVES, [LORD | {"at": "30,42.5"}, WIZARD])
    field.beat("Red", "done").beat("done")
    with pytest.raises(Refused, match='moves 12"'):
        field.beat({"order": "move", "unit": "AC2", "to": "42.1,32"})
    field.beat({"order": "move", "unit": "AC2", "to": "42,32"})
    field.beat({"order": "join", "target": "A1"}).beat("done")
    field.order("move", "A1", 2, to="30,22")
    assert field["A1"].block.distance(field["AC1"].at) == 0


def test_a_character_adds_its_attacks_to_its_unit_and_dies_with_it():
    hero = {"type": "hero", "attacks": 3, "joins": "Guard"}
    red = [unit("levy", 30, 21, stands=1, name="Guard"), *OURS]
    field = Field(red, [unit("levy", 30, 20)], [LORD, hero]).fight(0, 3)
    assert "(A1) struck Levy (B1): 5 dice" in field.story
    assert not field["AC2"].alive
    assert field.end_turn().state.bag[0] == 7


@pytest.mark.parametrize(("friend", "joined"), [(13.5, 1), (13.4, None)])
def test_an_overrun_character_escapes_to_a_friend_within_twelve_inches_or_dies(friend, joined):
    field = Field([unit("levy", 30, 30)], [unit("levy", 32, friend)], (), [LORD | {"at": "32,26"}])
    field.order("move", "A1", 2, to="30,23")
    assert (field["BC1"].joined, field["BC1"].alive) == (joined, joined is not None)
    assert field.state.outcome == (None if joined else Outcome(0, Reason.BROKE))


def test_an_army_breaks_when_half_its_units_are_gone():
    blue = [unit("levy", x, 16, stands=1) for x in (26, 30, 34, 38)]
    field = Field([unit("archers", 30, 30)], blue).order("shoot", "A1", 2, 3, target="B1")
    assert field.state.outcome is None
    field.end_turn().order("shoot", "A1", 2, 3, target="B2")
    assert field.state.outcome == Outcome(0, Reason.BROKE)


def test_points_decide_when_both_armies_break_in_one_turns_combats():
    red = [unit("levy", 20, 21, cost=10), unit("levy", 40, 21, stands=1, cost=30)]
    blue = [unit("levy", 20, 20, stands=1, cost=31), unit("levy", 40, 20, cost=10)]
    field = Field(red, blue).fight(3, 0)
    assert field.state.outcome is None
    assert field.beat(0, 3).beat().state.outcome == Outcome(0, Reason.BOTH_BROKE)


@pytest.mark.parametrize(
    ("prize", "outcome"),
    [
        ("10,10", Outcome(0, Reason.OUT_OF_TIME)),
        ("30,12.5", Outcome(1, Reason.OBJECTIVE)),
        ("30,12.4", Outcome(0, Reason.OUT_OF_TIME)),
    ],
)
def test_after_six_turns_points_destroyed_and_objectives_decide(prize, outcome):
    objectives = [{"at": prize, "points": 21}]
    field = Field([unit("archers", 30, 30)], [unit("levy", 30, 16, cost=60)], objectives=objectives)
    field.order("shoot", "A1", 2, 3, target="B1")
    field.state = replace(field.state, turn=6)
    assert field.end_turn().state.phase is Phase.RECKONING
    assert field.beat().state.outcome == outcome


def test_equal_points_are_a_draw():
    field = Field(OURS, RESERVES, turns=1).end_turn().beat()
    assert field.state.outcome == Outcome(None, Reason.OUT_OF_TIME)


def test_contact_made_after_the_fighting_began_waits_for_the_next_turn():
    red = [unit("levy", 30, 21), unit("levy", 36.2, 19, facing=180), *OURS]
    field = Field(red, [unit("levy", 30, 20), unit("levy", 39, 20, facing=0), *RESERVES])
    field.fight(1, 0)
    field.state = placing.put(field.state, field["B1"], field["B1"].block.placed((7670, 4826), 180))
    assert len(field["A2"].contacts) == 2
    assert field.beat(0, 0).table.asked == ["A2/fight/hit", "B2/fight/hit"]
