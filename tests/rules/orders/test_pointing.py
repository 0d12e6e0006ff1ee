"""What the board is given to draw, and what clicks and drags mean."""

from math import comb
from random import Random

import pytest

import warroom
from tests.conformance.driving import step
from tests.rules.orders.fields import LORD, scenario, unit
from tests.scripted import battle_of, give
from warroom.engine.board import INCH
from warroom.engine.picture import Marking
from warroom.engine.previews import Gesture

RED = [
    unit("heavy foot", 24, 30),
    unit("levy", 30, 30),
    unit("archers", 44, 32),
    unit("levy", 66, 10),
]
BLUE = [unit("levy", 24, 22), unit("levy", 44, 18)]
LEADERS = [LORD | {"at": "30,40"}, {"type": "wizard", "at": "44,28"}]


def drawn():
    return give(battle_of(scenario(RED, BLUE, LEADERS)), "Red")


def pointed(battle, units=(), at=None, on=None, facing=None):
    at = at and (round(at[0] * INCH), round(at[1] * INCH))
    return battle.preview("Red", battle.questions()[0].id, Gesture(units, at, on, facing))


def facts(proposal):
    return {fact.label: fact.text for fact in proposal.outlook}


def test_the_picture_shows_the_bag_the_ranges_and_the_brigades():
    picture = drawn().view("Blue").picture
    assert picture.panels[0].gauges[0].text == "11 tokens and 1 drawn"
    ranges = [
        (a.points[0][0] / INCH, a.radius / INCH)
        for a in picture.areas
        if a.marking is Marking.COMMAND
    ]
    assert ranges == [(30, 24), (44, 12)]
    assert [each.strength for each in picture.counters if "AC" in each.id] == [7, 5]
    assert [a.label for a in picture.areas if a.marking is Marking.GROUP] == ["Int 2"]
    assert [counter.group for counter in picture.counters[:3]] == ["A1's brigade"] * 2 + [""]


def test_the_units_in_command_and_the_wizards_can_act():
    battle = drawn()
    assert pointed(battle).actors == ("A1", "A2", "A3", "AC2")
    assert "Out of range" in pointed(battle, ("A4",)).refusal
    assert pointed(battle, ("A3",)).targets == ("B2",)


def test_a_brigade_is_dragged_as_one_with_its_chance_of_passing():
    battle = drawn()
    proposal = pointed(battle, ("A2", "A1"), (30, 26)).proposals[0]
    assert facts(proposal)["Order test"].startswith("42% (6 or less")
    assert [ghost.at for ghost in proposal.ghosts] == [
        (30 * INCH, 26 * INCH),
        (24 * INCH, 26 * INCH),
    ]
    give(battle, proposal.values, 6)
    assert battle.view().picture.counters[0].at == (24 * INCH, 26 * INCH)


def test_too_long_a_drag_stops_at_the_end_of_the_move():
    proposal = pointed(drawn(), ("A3",), (44, 47)).proposals[0]
    assert facts(proposal)["Distance"] == '8"'


def test_a_unit_dropped_near_a_friends_flank_forms_up_on_it():
    battle = drawn()
    battle.act("gm", "move", "40,33", unit="A3")
    give(battle, pointed(battle, ("A3",), (36.6, 30.5)).proposals[0].values, 2)
    assert battle.view().picture.counters[2].group == "A1's brigade"


def test_a_charge_shows_its_chances():
    def binomial(count, each):
        return [comb(count, n) * each**n * (1 - each) ** (count - n) for n in range(count + 1)]

    dealt, taken = binomial(12, 1 / 2), binomial(6, 1 / 4)
    wins = sum(
        p * q for ours, p in enumerate(dealt) for theirs, q in enumerate(taken) if ours > theirs
    )
    (proposal,) = pointed(drawn(), ("A1",), (24, 22), "B1").proposals
    assert facts(proposal) == {
        "Order test": "72% (8 or less)",
        "By": "Lord AC1",
        "Hits": "6.0 dealt, 1.5 taken",
        "Wins the combat": f"{wins:.0%}",
    }


def test_an_enemy_out_of_reach_is_advanced_on_and_the_reason_given():
    preview = pointed(drawn(), ("A2",), (44, 18), "B2")
    assert 'and can move only 8"' in preview.refusal
    assert preview.proposals[0].label == "Advance on Levy 2 (B2)"


def test_a_wizard_points_at_an_enemy_for_a_bolt_and_at_a_friend_for_a_ward():
    battle = drawn()
    assert set(pointed(battle, ("AC2",)).targets) == {"B2", "A2", "A3"}
    assert facts(pointed(battle, ("AC2",), (44, 18), "B2").proposals[0])["Removes a stand"] == "12%"
    assert pointed(battle, ("AC2",), (44, 32), "A3").proposals[0].values["order"] == "ward"


def test_pointing_at_a_character_in_an_enemy_unit_is_pointing_at_the_unit():
    data = scenario(RED, BLUE, LEADERS, [LORD | {"joins": "Levy"}])
    (proposal,) = pointed(give(battle_of(data), "Red"), ("A1",), (24, 22), "BC1").proposals
    assert proposal.label == "Charge Levy (B1)"


def test_pointing_at_a_place_never_proposes_to_pass_or_to_end_a_phase():
    battle, rng, met = warroom.Battle(warroom.load("even-field"), seed=1), Random(1), set()
    phases = {"deploy", "order", "own-accord", "character"}
    while not battle.outcome and met != phases:
        question = battle.questions()[0]
        if question.key in phases - met:
            met.add(question.key)
            for units in (), ("A1",), ("B1",), ("AC1",), ("BC1",):
                for gesture in Gesture(units, (36 * INCH, 24 * INCH)), Gesture(units, on="B2"):
                    preview = battle.preview("gm", question.id, gesture)
                    assert preview.proposals or preview.refusal or preview.targets
                    assert not {"pass", "done"} & {p.values["order"] for p in preview.proposals}
        step(battle, rng)
    assert met == phases


def test_along_the_edge_of_a_wood_neither_unit_sees_the_other():
    wood = {"kind": "woods", "rectangle": ["30,20", "34,24"]}
    bows = [unit("archers", 26, 20, facing=90)], [unit("archers", 38, 20, facing=270)]
    leaders = [LORD | {"at": "26,30"}], [LORD | {"at": "38,10"}]
    for side, own, foe in ("Red", "A1", "B1"), ("Blue", "B1", "A1"):
        battle = give(battle_of(scenario(*bows, *leaders, terrain=[wood])), side)
        with pytest.raises(warroom.Refused, match=r"see|sight"):
            give(battle, {"order": "shoot", "units": own, "target": foe})


def test_units_that_are_no_brigade_are_refused_before_they_are_aimed():
    preview = pointed(drawn(), ("A1", "A3"))
    assert "not a brigade" in preview.refusal
    assert not preview.proposals


def test_a_character_that_is_selected_with_units_gives_the_order():
    for selected, by in (("A3",), "AC1"), (("A3", "AC2"), "AC2"):
        assert pointed(drawn(), selected, (44, 35)).proposals[0].values["by"] == by
