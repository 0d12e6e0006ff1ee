"""Two battles that differ only in Blue's secrets look the same to everyone but Blue."""

from random import Random

import pytest

import warroom
from tests.conformance.driving import open_questions, step
from tests.rules.yfb.armies import answer, asked, battle, bid, both, fight, gauge, told
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.play import views

RED = {"might": 9, "aerial": 2, "magic": 8, "strategy": 9, "morale": 6, "stores": 200}
BLUE = {"might": 8, "magic": 5, "strategy": 9, "morale": 9, "stores": 200}
SECRETS = [
    {"might": 8.5},
    {"magic": 9.5},
    {"strategy": 0},
    {"morale": 12},
    {"fear": 5},
    {"missile": 4},
    {"aerial": 3},
    {"spells": "none"},
    {"circumstances": "night"},
    {"stores": 900, "produces": 4},
    {"might": None, "units": [{"name": "Hidden guard", "troops": 800}]},
    {"march": {"legs": [{"km": 400, "by": "magic road"}, {"km": 50, "forced": True}]}},
]


def sight(war, seat):
    """All that reaches a seat, or the bot that sits in it."""
    seat = war.seat(seat)
    choices = [each.about for each in open_questions(war) if each.seat is seat]
    answers = [(choice.drill(Random(1)), choice.candidates()) for choice in choices]
    return (
        war.view(seat),
        war.log(seat),
        [*views.moments(war.record, seat)],
        war.acts(seat),
        [act for act in war.acts() if act.seen_by.admits(seat)],
        war.results(),
        choices,
        answers,
        [choice.outlook(drilled) for choice, (drilled, _) in zip(choices, answers, strict=True)],
        warroom.odds(war, seat=seat, trials=2),
    )


def assert_alike(first, second):
    for seat in ("Red", "audience"):
        assert sight(first, seat) == sight(second, seat)


@pytest.mark.slow
@pytest.mark.parametrize("secret", SECRETS, ids=lambda secret: [*secret][-1])
@pytest.mark.parametrize("siege", [None, {"cpd": 5, "relief": 6}], ids=["field", "siege"])
def test_blues_muster_shows_nowhere(secret, siege):
    wars = [
        battle(RED, blue, options={"spells": True}, siege=siege) for blue in (BLUE, BLUE | secret)
    ]
    script = [("0/orders", {"breachers": 9}), ("1/orders", None)] if siege else []
    script += [("0/orders", {"today": "assault"}), ("1/orders", None)] if siege else []
    script += [("0/spell", "Stout Hearts"), ("1/spell", None), ("1/dispel", None)]
    script += [("1/bid", None), ("0/bid", bid(5))]
    script += [] if siege else [("0/add", 0), ("1/heal", 0.5)]
    for key, value in script:
        assert_alike(*wars)
        for war in wars:
            answer(war, key, value)
    assert_alike(*wars)


def test_how_blue_won_and_how_it_made_up_its_damage_show_nowhere():
    red = {"might": 9, "magic": 8}
    stronger = battle(red, {"might": 11, "magic": 9, "strategy": 9})
    weaker = battle(red, {"might": 10, "magic": 5, "strategy": 9})
    both(stronger, "bid", None, bid(9, 4))
    both(weaker, "bid", None, bid(gamble=3))
    assert_alike(stronger, weaker)
    answer(stronger, "1/add", 0)
    answer(weaker, "1/add", 0.5)
    assert_alike(stronger, weaker)
    both(stronger, "heal", 5, 0)
    both(weaker, "heal", 5, 2)
    assert_alike(stronger, weaker)


def test_an_empty_pool_is_still_asked_to_cast_dispel_add_and_heal():
    war = battle(RED, BLUE | {"magic": 0, "strategy": 20}, options={"spells": True})
    both(war, "spell", "Stout Hearts", "none")
    assert asked(war) == ["1/dispel"]
    answer(war, "1/dispel")
    both(war, "bid", None, bid(8))
    assert asked(war) == ["1/add"]
    answer(war, "1/add")
    assert asked(war) == ["0/heal", "1/heal"]


def test_a_dispel_that_the_public_band_rules_out_is_not_asked():
    war = battle(RED, BLUE | {"magic": "4+"}, options={"spells": True})
    both(war, "spell", "Iron Chant")
    assert asked(war) == ["0/bid", "1/bid"]


def test_the_enemy_sees_bands_and_every_bid_only_when_the_battle_ends():
    war = fight(battle(RED, BLUE), bid(2), bid(1, 1))
    assert gauge(war, "Red", 1, "Might") == "Under 4"
    assert gauge(war, "Red", 1, "Magic at the start") == "5 to 9+"
    assert gauge(war, "Red", 1, "Magic") is gauge(war, "Red", 1, "Strategy") is None
    assert [event.side for event in told(war, "bid", "Red")] == [0]
    fight(war, bid(7), bid(gamble=3))
    assert "Blue bid 1 Strategy and 1 Magic" in told(war, "bid", "Red")[1].text


def test_open_intelligence_shows_pools_and_past_bids_and_skips_forced_questions():
    war = battle(RED, BLUE | {"magic": 0}, options={"intelligence": "open"})
    answer(war, "1/bid", bid(8))
    assert gauge(war, "Red", 1, "Strategy") == "9"
    answer(war, "0/bid")
    assert (gauge(war, "Red", 1, "Strategy"), len(told(war, "bid", "Red"))) == ("1 of 9", 2)
    assert asked(war) == ["0/heal"]


@pytest.mark.parametrize("intelligence", ["hidden", "open"])
def test_stores_and_the_forage_difficulty_are_secret_under_either_intelligence(intelligence):
    wars = [
        battle(RED, BLUE | blue, options={"intelligence": intelligence}, siege=siege)
        for blue, siege in (({}, {"relief": 5}), ({"stores": 30}, {"relief": 5, "forage": 7}))
    ]
    for war in wars:
        both(war, "orders")
    assert_alike(*wars)


def test_a_bot_commits_before_the_person_and_is_not_swayed_by_the_bid():
    bids = []
    for red in (bid(), bid(9, 8)):
        war = battle(RED, BLUE)
        war.play_on({Seat.SIDE2: opponents.DRILL})
        assert asked(war) == ["0/bid"]
        answer(war, "0/bid", red)
        bids.append(told(war, "bid", "Blue")[-1].text)
    assert bids[0] == bids[1]


@pytest.mark.parametrize("name", ["tern-ford", "wyrm-pass", "highmere"])
def test_every_question_holds_only_what_its_side_knows(name):
    for seed in range(4):
        war, rng = warroom.Battle(warroom.load(name), seed=seed), Random(seed)
        while not war.outcome:
            for each in open_questions(war):
                if each.seat is not Seat.GM:
                    assert each.about.known == war.position(each.seat).state
            step(war, rng)


def test_a_lost_gamble_that_changes_the_band_is_sighted():
    war = battle(RED, BLUE)
    both(war, "bid", bid(9), bid(gamble=3))
    (sighting,) = told(war, "sighting", "Red")
    assert "4 to 7+" in sighting.text


def test_a_winner_cannot_take_back_added_damage_that_the_loser_has_been_told():
    war = battle(RED, BLUE)
    both(war, "bid")
    answer(war, "0/add", 1)
    assert not war.view("Red").can_undo


def test_a_side_cannot_take_back_a_dispel_that_showed_what_it_could_afford():
    war = battle(RED, BLUE, options={"spells": True})
    both(war, "spell", "Stout Hearts")
    answer(war, "1/dispel", True)
    assert not war.view("Blue").can_undo
