import pytest

from tests.scripted import give
from warroom.armies.characters.party import carried_on, members

BRANNOC = {"name": "Brannoc", "skills": {"sword": "Good"}}


def card(battle):
    return battle.view().picture.characters[0]


def told(battle, kind, seat="gm"):
    return [line.event.text for line in battle.log(seat) if line.event.kind == kind]


@pytest.mark.parametrize(("dice", "health"), [(-1, "unhurt"), (-2, "hurt"), (-4, "badly hurt")])
def test_a_character_whose_unit_is_lost_rolls_toughness_and_joins_friends(skirmish, dice, health):
    battle = give(skirmish(BRANNOC), 1)
    assert battle.questions("Valmark")[0].prompt == "Brannoc: roll Toughness, and reach Mediocre."
    give(battle, dice)
    assert (card(battle).health, card(battle).unit) == (health, "The reserve")


def test_one_who_is_down_when_the_enemy_holds_the_field_is_captured(skirmish):
    battle = give(skirmish(BRANNOC), 1, -4, 1, 0)
    assert (battle.outcome.winner, card(battle).health) == ("Sarn", "captured")


def test_one_who_is_down_when_their_side_holds_the_field_is_carried_off(skirmish):
    battle = give(skirmish(BRANNOC | {"health": "down"}), 6)
    assert (card(battle).health, card(battle).fate) == ("down", "Carried off the field")


def test_a_surrender_gives_up_the_characters(skirmish):
    (battle := skirmish(BRANNOC)).act("Valmark", "surrender-side1")
    assert card(battle).health == "captured"


def test_the_gm_is_reminded_once_of_a_bare_name_and_nothing_is_rolled(skirmish):
    battle = give(skirmish("Wren"), 1, 3, 3)
    assert told(battle, "reminder") == ["The van was destroyed. What becomes of Wren?"]
    assert (card(battle).awaits_gm, told(battle, "reminder", "Valmark")) == (True, [])
    battle.act("gm", "fate-wren", "unhurt")
    assert not card(give(battle, 3)).awaits_gm


def test_the_gm_has_the_last_word_after_the_battle_and_it_goes_on_to_the_next(skirmish):
    battle = skirmish(BRANNOC | {"deeds": ["Held the ford"]})
    battle.act("gm", "exploit-brannoc", {"how": "own game", "went": "succeeds"})
    give(battle, 6).act("gm", "fate-brannoc", {"health": "dead", "fate": "Poisoned at the feast"})
    assert battle.outcome.winner == "Valmark"
    assert len(told(battle, "outcome")) == 1
    sheet = carried_on(members(battle.rules, battle.position().scene)[0])
    assert (sheet.health, sheet.fate) == ("dead", "Poisoned at the feast")
    assert sheet.deeds == ("Held the ford", "Led the attack")
    battle.undo()
    assert (battle.outcome.winner, card(battle).health) == ("Valmark", "unhurt")
