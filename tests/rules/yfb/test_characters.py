import pytest

from tests.armies.generated import battle_of as fielded
from tests.rules.yfb.armies import battle, bid, both, ending, fight, score, stat, told
from tests.scripted import give
from warroom.play.battle import Battle

PARTY = [{"name": name, "skills": {"sword": "Good"}} for name in ("Brannoc", "Isolt")]
RED, BLUE = {"might": 8, "characters": PARTY}, {"might": 8, "strategy": 9}
LEAST = {"careful": -1, "bold": 0, "reckless": 1}
"""The dice with which a Good character just succeeds."""


def attempt(war, aim, risk, dice=4, who="brannoc", toughness=4):
    thrown = {"how": "real dice", "skill_dice": dice, "toughness_dice": toughness}
    war.act("side1", f"exploit-{who}", {"aim": aim, "risk": risk, **thrown})
    return war


def aims(war, who="brannoc"):
    offers = (each for each in war.acts("side1") if each.key == f"exploit-{who}")
    return [option.value for each in offers for option in each.form[0].options[:-1]]


def cards(war):
    return war.view().picture.characters


@pytest.mark.parametrize(
    ("risk", "dice", "bonus"),
    [("careful", -1, 0.5), ("bold", 0, 1), ("reckless", 1, 1.5), ("bold", -2, -0.5)],
)
def test_an_attack_gives_the_spotlights_bonus_for_one_round(risk, dice, bonus):
    war = fight(attempt(battle(RED, BLUE), "attack", risk, dice))
    assert score(war) == (8 + bonus, 8)
    left = stat(war)
    assert score(fight(war)) == left


def test_a_party_gives_no_more_than_the_greatest_deed_however_many_steps_it_is_allowed():
    war = battle(RED, BLUE, options={"exploits": {"most_steps": 6}})
    attempt(attempt(war, "attack", "reckless"), "attack", "reckless", who="isolt")
    assert score(fight(war)) == (9.5, 8)


@pytest.mark.parametrize(
    ("risk", "dice", "fled"),
    [("careful", -1, 2.5), ("bold", 0, 1.5), ("reckless", 1, 0.5), ("bold", -2, 4.5)],
)
def test_each_step_of_a_rally_is_a_point_of_morale(risk, dice, fled):
    war = attempt(battle(RED | {"might": 12, "morale": 3}, {"might": 13}), "rally", risk, dice)
    assert stat(fight(war), "fled")[0] == fled


def test_a_rally_brings_back_some_who_fled_and_the_enemy_is_not_told():
    war = fight(battle(RED | {"might": 9, "morale": 2}, {"might": 10}))
    assert (stat(war)[0], stat(war, "fled")[0]) == (1, 3)
    attempt(war, "rally", "bold")
    assert (stat(war)[0], stat(war, "fled")[0]) == (2, 2)
    assert told(war, "steps", "Red") and not told(war, "steps", "Blue")


@pytest.mark.parametrize(
    ("risk", "dice", "might", "strategy"),
    [("careful", -1, 7.5, 9), ("bold", 0, 7, 9), ("reckless", 1, 7, 6), ("bold", -2, 8.5, 9)],
)
def test_a_challenge_weakens_the_enemy_and_at_three_steps_fells_its_general(
    risk, dice, might, strategy
):
    war = fight(attempt(battle(RED, BLUE), "challenge", risk, dice))
    assert (score(war), stat(war, "strategy")[1]) == ((8, might), strategy)
    assert ("challenge" in aims(war)) == (strategy == 9)


def test_a_named_general_who_falls_is_told_to_all():
    foot = {"name": "Foot", "troops": 800}
    armies = [foot | {"characters": PARTY}], {"general": "Karsk", "regiments": [foot]}
    war = Battle(fielded("yfb", *armies), seed=1)
    war.play_on(beats=1)
    (event,) = told(attempt(war, "challenge", "reckless"), "steps", "audience")
    assert "Karsk out of the battle" in event.text


def test_what_an_exploit_is_worth_shows_nothing_of_a_hidden_enemy():
    def offered(strategy):
        war = battle(RED, BLUE | {"strategy": strategy, "morale": strategy})
        return [each.form for each in war.acts("Red") if each.character]

    assert offered(1) == offered(20) != []


@pytest.mark.parametrize(("strategy", "health"), [(1, "hurt"), (0, "unhurt")])
def test_an_exploit_is_more_dangerous_after_a_lost_round(strategy, health):
    war = fight(battle(RED, BLUE), bid(), bid(strategy))
    assert cards(attempt(war, "attack", "bold", toughness=-1))[0].health == health


def test_those_in_a_routed_army_roll_for_their_fate_and_whoever_is_down_is_captured():
    party = [PARTY[0], PARTY[1] | {"health": "badly hurt"}]
    war = give(fight(battle(RED | {"characters": party}, BLUE), bid(stance="rout")), -2, 0)
    assert ending(war) == ("Blue", "withdrew")
    assert [each.health for each in cards(war)] == ["hurt", "captured"]


def test_one_who_is_down_is_carried_off_by_a_winning_army():
    war = battle(RED | {"characters": [PARTY[0] | {"health": "badly hurt"}]}, {"might": 1})
    fight(attempt(war, "attack", "careful", toughness=-1))
    assert [(each.health, each.fate) for each in cards(war)] == [("down", "Carried off the field")]


def test_in_a_siege_a_rally_lapses_at_night_and_attacks_do_not_pile_up():
    sides = (each | {"stores": 100} for each in (RED, BLUE))
    war = battle(*sides, siege={"cpd": 10}, options={"exploits": {"most_steps": 6}})
    for _ in range(2):
        assert aims(war) == ["attack", "rally"]
        attempt(attempt(war, "attack", "bold"), "rally", "careful", who="isolt")
        both(war, "orders")
    (modifier,) = war.position().state.armies[0].modifiers
    assert modifier.amount == 3


def test_a_character_whose_unit_marched_off_keeps_a_card_and_attempts_nothing():
    units = [{"name": "Foot", "troops": 500}, {"name": "Horse", "troops": 200, "characters": PARTY}]
    war = battle({"units": units}, BLUE)
    (act,) = (each for each in war.acts() if each.key.startswith("leave") and "Horse" in each.title)
    war.act("gm", act.key, act.form[0].options[0].value)
    assert [each.unit for each in cards(war)] == ["Horse", "Horse"] and not aims(war)


def test_characters_of_no_unit_go_on_with_the_first_regiment():
    war = battle(RED, BLUE)
    (regiment,) = war.rules.guess_army(war.position().state, 0).regiments
    assert [each.skills for each in regiment.characters] == [{"sword": "Good"}] * 2
