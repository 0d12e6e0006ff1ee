"""A bot's answer, as advice to a person."""

import pytest

import warroom
from tests.rules.orders.fields import scenario, unit
from warroom.app.advice import facing_in_words, in_words
from warroom.engine.forms import Number, Pick, Spot, Text, options
from warroom.play.registry import read_scenario

ORDER = (
    Pick("action", "Action", options(["hold", "move", "shoot"]), "hold"),
    Spot("to", "To", ""),
    Text("target", "Target", ""),
)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"action": "hold"}, "Hold."),
        ({"action": "shoot", "to": "", "target": "24"}, "Shoot: target Hobelars."),
        ({"action": "move", "to": "34.126,30.998"}, "Move: to 34.1, 31."),
        ({"action": "move", "to": "K12", "target": "the mill"}, "Move: to K12; target the mill."),
    ],
)
def test_advice_names_the_target_and_rounds_the_place(answer, said):
    assert in_words(ORDER, answer, {"24": "Hobelars"}) == said


def test_advice_on_a_grid_names_the_enemy_to_shoot():
    battle = warroom.Battle(warroom.load("millbrook"), seed=1)
    battle.play_on(dice=["side1", "side2", "gm"])
    form = battle.questions()[0].form
    said = in_words(form, {"action": "shoot", "target": "22"}, {"22": "Shepherds"})
    assert said == "Shoot: target Shepherds."


def test_advice_begins_with_the_action_even_if_it_is_the_usual_one():
    form = (
        Pick("action", "Action", options(["attack", "hold"]), "attack"),
        Text("units", "Figures, if not all", ""),
    )
    assert in_words(form, {"action": "attack", "units": "B1"}, {}) == "Attack: figures B1."


def test_a_number_keeps_its_label():
    assert in_words((Number("bid", "Bid", 0, 5000, 0),), {"bid": 1200}, {}) == "Bid 1,200."


@pytest.mark.parametrize(
    ("to", "facing", "said"),
    [
        ("30,24", "2", "north, towards Archers (B1)"),
        ("20,20", "47", "north-east, towards Archers (B1)"),
        ("50,20", "2", "north, towards Levy (B2)"),
        ("30,24", "265", "west, towards the mill"),
        ("30,24", "180", "south"),
    ],
)
def test_advice_says_whom_or_what_a_unit_is_to_face_from_where_it_ends(to, facing, said):
    blue = [unit("archers", 30, 10), unit("levy", 50, 8)]
    mill = {"name": "The mill", "at": "10,24"}
    stated = scenario([unit("spearmen", 30, 30)], blue, objectives=[mill])
    battle = warroom.Battle(read_scenario(stated), seed=1)
    battle.play_on(dice=["side1", "side2", "gm"])
    form = battle.questions()[0].form
    answer = {"order": "move", "units": ("A1",), "to": to, "facing": facing}
    worded = facing_in_words(form, answer, battle.view().picture, battle.board)
    assert in_words(form, worded, {}).endswith(f"; facing {said}.")
