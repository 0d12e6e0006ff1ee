"""What a player is told before a decision, and after it."""

import pytest

from tests.rules.orders.fields import LORD, Field, scenario, unit
from tests.scripted import battle_of, give
from warroom import Refused
from warroom.engine.previews import Gesture

FAR = [unit("levy", 60, 8)]


def proposals(battle):
    """Each answer on offer, with its outlook."""
    question = battle.questions()[0]
    offered = battle.preview(question.seat, question.id, Gesture()).proposals
    return {each.label: {fact.label: fact.text for fact in each.outlook} for each in offered}


def test_a_move_that_is_too_long_is_refused_with_a_place_that_is_accepted():
    field = Field([unit("levy", 30, 30)], FAR)
    with pytest.raises(Refused, match=r'only 8". It could go to 30,22') as refusal:
        field.order("move", "A1", 2, to="30,10")
    place = str(refusal.value).split()[-1].removesuffix(".")
    assert field.order("move", "A1", 2, to=place).at("A1") == (30, 22)


def test_no_draw_is_told_while_the_tokens_are_all_one_sides():
    field = Field([unit("levy", 30, 30)], FAR)
    assert "A token came out for Blue" in field.beat("Blue", "done").story
    assert "token" not in field.beat("pass").story


def test_the_units_with_an_enemy_close_are_named():
    red = [unit("levy", 30, 30), unit("levy", 10, 40), unit("levy", 36, 30)]
    battle = battle_of(scenario(red, [unit("trolls", 33, 25)]))
    assert battle.questions()[0].prompt.startswith('Red: A1 or A3, with an enemy within 6"')


def test_a_charged_unit_sees_what_holding_would_bring():
    """Its one stand falls to 3 unsaved hits of 4 dice: 5 throws in 16."""
    red, blue = [unit("spearmen", 30, 30, stands=1)], [unit("levy", 30, 22, stands=1)]
    battle = battle_of(scenario(red, blue, enemy_leaders=[LORD | {"at": "30,10"}]))
    give(battle, "Red", {"order": "charge", "units": "A1", "target": "B1"}, 2)
    holding = proposals(battle)["Hold"]
    assert (holding["Hits"], holding["B1 destroyed"]) == ("0.8 dealt, 2.0 taken", "31%")


def test_a_bolt_tells_the_hits_that_were_rolled_and_those_that_counted():
    wizard = {"type": "wizard", "at": "30,30"}
    blue = [unit("goblins", 30, 22, stands=1), *FAR, unit("levy", 50, 8)]
    field = Field([unit("levy", 30, 40)], blue, [wizard])
    assert "gave 3 hits, of which 2 counted" in field.order("bolt", None, 2, 3, target="B1").story


def test_a_characters_counter_names_the_unit_that_it_has_joined():
    battle = battle_of(scenario([unit("levy", 30, 30)], FAR, [LORD | {"joins": "Levy"}]))
    lord = next(each for each in battle.view().picture.counters if each.id == "AC1")
    assert lord.tags == ("general", "with A1")
