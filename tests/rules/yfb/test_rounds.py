from random import Random

import msgspec
import pytest

import warroom
from tests.rules.yfb.armies import (
    answer,
    asked,
    battle,
    bid,
    both,
    ending,
    fight,
    scenario,
    score,
    stat,
    told,
)
from warroom.bots import opponents
from warroom.engine.errors import Illegal
from warroom.engine.simulation import QuickTable
from warroom.rules.yfb.book import might


def test_the_complete_battle_of_chapter_seven():
    mist = [{"name": "mist", "might": "-+", "rounds": 1}]
    war = battle(
        {"might": 9, "magic": 14, "morale": 7, "fear": 4, "strategy": 19, "modifiers": mist},
        {"might": 6, "magic": 12, "morale": 10, "strategy": 21, "modifiers": mist},
        options={"spells": True},
    )
    fight(war, bid(3), bid(3, 4))
    assert (score(war), stat(war), stat(war, "fled")) == ((11.5, 12.5), (6, 4), (0, 0))
    fight(war, bid(3, 2), bid(4, 4))
    assert (score(war), stat(war)) == ((11, 12), (4, 2.5))
    fight(war, bid(4, 5), bid(2, 4, 2))
    assert (score(war), stat(war), ending(war)) == ((13, 9.5), (4, 0), ("Red", "destroyed"))
    assert (stat(war, "magic"), stat(war, "strategy")) == ((7, 0), (9, 12))


def test_six_beats_seven_with_magic_adds_damage_and_both_heal():
    war = battle({"might": 6, "magic": 10}, {"might": 7, "magic": 10})
    both(war, "bid", bid(magic=5), bid(magic=2))
    assert score(war) == (11, 9)
    (adding,) = war.questions()
    assert (adding.key, adding.form[0].high) == ("0/add", 3)
    answer(war, "0/add", 1)
    both(war, "heal", 1, 2)
    assert (stat(war), stat(war, "magic")) == ((5.5, 5), (3, 6))


def test_gambling_all_of_four_beats_five():
    war = fight(battle({"might": 4}, {"might": 5}), bid(gamble=4))
    assert (score(war), stat(war)) == ((6, 5), (3, 3))


def test_a_single_point_of_magic_ties_the_gamble_and_the_army_is_lost_before_damage():
    war = fight(battle({"might": 4}, {"might": 5, "magic": 1}), bid(gamble=4), bid(magic=1))
    assert (stat(war), ending(war)) == ((0, 5), ("Blue", "destroyed"))


def test_five_damage_against_morale_three_and_a_half_puts_one_and_a_half_to_flight():
    war = fight(battle({"might": 9, "morale": "3+"}, {"might": 10}))
    assert (stat(war, "dead")[0], stat(war, "fled")[0], stat(war)[0]) == (5, 1.5, 2.5)


def test_healed_damage_frightens_nobody():
    war = fight(battle({"might": 9, "morale": "3+", "magic": 2}, {"might": 10}), heal=("1+", 0))
    assert (stat(war, "fled")[0], stat(war)[0]) == (0, 5.5)


@pytest.mark.parametrize(
    ("might", "morale", "left", "fled", "dead"),
    [(4, 5, 0, 1, 3), (6, 5, 0, 5, 1), (4, 7, 4, 0, 0), (9, 5, 2, 7, 0)],
)
def test_an_army_meets_a_fear_of_seven(might, morale, left, fled, dead):
    war = battle({"might": might, "morale": morale}, {"might": 4, "fear": 7})
    assert [stat(war, name)[0] for name in ("might", "fled", "dead")] == [left, fled, dead]
    assert ending(war) == (None if left else ("Blue", "broke"))


def test_fear_strikes_only_once():
    war = fight(battle({"might": 20, "morale": 5}, {"might": 8, "fear": 7}))
    assert stat(war, "fled")[0] == 7


@pytest.mark.parametrize(
    ("winner", "loser", "after"),
    [(8, 4, (8, 0)), (7.5, 4, (6.5, 0.5)), (5.5, 5, (4.5, 2.5)), (0.5, 3, (0, 2.5))],
)
def test_damage_comes_from_actual_might(winner, loser, after):
    war = battle(
        {"might": winner, "modifiers": [{"name": "a hill", "might": 20}]}, {"might": loser}
    )
    assert stat(fight(war)) == after


def test_in_a_tie_both_gambles_fail_and_each_takes_a_half_per_two_of_the_other():
    war = fight(battle({"might": 8}, {"might": 7}), bid(gamble=1), bid(gamble=3))
    assert (score(war), stat(war)) == ((8.5, 8.5), (7 - 1, 4 - 1.5))


def test_both_armies_gone_at_once_is_a_draw():
    war = fight(battle({"might": 3}, {"might": 3}), bid(gamble=3), bid(gamble=3))
    assert ending(war) == (None, "destroyed")


def test_three_rounds_running_that_change_nothing_are_a_stalemate():
    war = battle({"might": 1, "strategy": 1}, {"might": 1, "strategy": 1})
    for bids in (None, None, bid(1), None, None):
        assert not fight(war, bids, bids).outcome
    assert ending(fight(war)) == (None, "stalemate")


def test_an_ambush_counts_for_the_first_round_only():
    war = fight(battle({"might": 8, "circumstances": "ambush"}, {"might": 9}))
    assert (score(war), score(fight(war))) == ((10, 9), (6, 5))


def test_a_retreat_takes_two_rounds_at_minus_one_and_half_damage():
    war = fight(battle({"might": 11}, {"might": 6}), bid(stance="retreat"))
    assert (score(war), stat(war), ending(war)) == ((10, 6), (9.5, 3.5), None)
    with pytest.raises(warroom.Refused):
        answer(war, "0/bid", bid(stance="fight"))
    fight(war)
    assert (score(war), stat(war), ending(war)) == ((8.5, 3.5), (9.5, 1.5), ("Blue", "withdrew"))


def test_a_rout_takes_one_round_at_minus_two_and_does_no_damage_even_if_it_wins():
    war = fight(battle({"might": 9, "magic": 9}, {"might": 6}), bid(stance="rout"))
    assert (score(war), stat(war), ending(war)) == ((7, 6), (7.5, 6), ("Blue", "withdrew"))


def test_four_might_of_archers_count_six_and_then_two_even_if_the_damage_was_healed():
    war = battle({"might": 4, "missile": 4, "magic": 5}, {"might": 4})
    assert score(fight(war, heal=(1, 0)))[0] == 6
    assert (stat(war)[0], score(fight(war))[0]) == (4, 2)


def test_losses_fall_on_each_arm_in_proportion():
    war = fight(
        battle({"might": 8, "missile": 4, "aerial": 2}, {"might": 8, "magic": 9}), None, bid(0, 9)
    )
    assert [stat(war, name)[0] for name in ("might", "missile", "aerial")] == [4, 2, 1]


@pytest.mark.parametrize(
    ("sky", "own", "archers", "change"),
    [
        ({"wind": 15, "cloud": 50}, [], 0, 0),
        ({"wind": 16}, [], 0, -0.5),
        ({"wind": 26}, [], 0, -1.5),
        ({"cloud": 80}, [], 0, -0.5),
        ({"cloud": 81}, [], 0, -1),
        ({"cover": "open plains"}, [], 0, 1),
        ({"cover": "forest"}, [], 0, -1),
        ({"cover": "heavy forest"}, [], 0, -2),
        ({}, [], 5, -1),
        ({}, ["facing storm magic"], 0, -0.5),
        ({}, ["fliers are wind spirits"], 0, 1),
        ({"wind": 60, "cover": "heavy forest"}, [], 0, -3),
    ],
)
def test_the_aerial_table_never_costs_more_than_the_fliers(sky, own, archers, change):
    red, blue = {"might": 8, "aerial": 3, "circumstances": own}, {"might": 6, "missile": archers}
    assert score(fight(battle(red, blue, sky=sky)))[0] == 8 + change


def test_the_sky_means_nothing_to_an_army_without_fliers():
    assert score(fight(battle({"might": 8}, {"might": 6}, sky={"wind": 60}))) == (8, 6)


@pytest.mark.parametrize(
    ("side", "value", "allowed"),
    [
        ({"strategy": 3}, bid(4), "Strategy must be from 0 to 3"),
        ({"strategy": 20}, bid(7), "Strategy must be from 0 to 6"),
        ({"magic": "4+"}, bid(magic=5), "Magic must be from 0 to 4"),
        ({}, bid(gamble=7), "Gamble must be from 0 to 6"),
        ({"magic": 4}, bid(magic=-1), "Magic must be from 0 to 4"),
    ],
)
def test_a_bid_out_of_range_is_refused_with_the_range_and_changes_nothing(side, value, allowed):
    war = battle({"might": "6+", **side}, {"might": 6})
    before = [*war.record.entries], war.view()
    with pytest.raises(Illegal, match=allowed):
        answer(war, "0/bid", value)
    assert ([*war.record.entries], war.view()) == before


def test_only_the_winner_adds_damage_and_neither_heals_more_than_it_took():
    war = battle({"might": 6, "magic": 9}, {"might": 5, "magic": 9})
    both(war, "bid")
    assert asked(war) == ["0/add"]
    with pytest.raises(Illegal, match="from 0 to 3, not 3\\+"):
        answer(war, "0/add", 3.5)
    answer(war, "0/add", 3)
    assert [question.form[0].high for question in war.questions()] == [1, 6]


def test_the_spotlight_stops_play_and_a_deed_counts_for_that_round():
    war = battle({"might": 8, "characters": "Ilse"}, {"might": 9}, options={"spotlight": True})
    with pytest.raises(Illegal, match="from -1\\+ to 1\\+"):
        answer(war, "spotlight", {"side": "Red", "bonus": 2})
    answer(war, "spotlight", {"side": "Red", "who": "ilse", "what": "slew a king", "bonus": "1+"})
    assert score(fight(war)) == (9.5, 9)
    assert told(war, "deed", "Blue")[0].characters == ("Ilse",)
    answer(war, "spotlight")
    assert score(fight(war)) == (6, 5)


def test_a_deed_credited_after_the_clash_counts_in_the_next_round():
    war = battle({"might": 8}, {"might": 7})
    both(war, "bid")
    war.act("gm", "deed", {"side": "Blue", "bonus": 1})
    answer(war, "0/add")
    both(war, "heal")
    assert score(fight(war)) == (6.5, 4)


def test_the_gm_may_modify_reinforce_edit_and_overrule():
    war = battle({"might": 8}, {"might": 6})
    war.act("gm", "modifier", {"side": "Red", "name": "Night", "rounds": 1})
    war.act("gm", "reinforce", {"side": "Blue", "might": 2, "arm": "missile"})
    both(war, "bid")
    assert score(war) == (7, 9)
    war.overrule("1/damage", "+")
    answer(war, "1/add")
    both(war, "heal")
    assert stat(war) == (4, 7.5)
    war.act("gm", "edit-side2", {"might": 0})
    assert ending(war) == ("Red", "destroyed")


@pytest.mark.parametrize("intelligence", ["hidden", "open"])
def test_drill_beats_random_and_the_odds_name_them(intelligence):
    side = {"might": 7, "magic": 8, "morale": 6, "strategy": 12}
    even = scenario(side, side, options={"intelligence": intelligence, "spells": True})
    odds = warroom.odds(even, bots="drill,random", trials=200)
    assert odds.wins["Red"] > 0.7
    assert odds.method == "sampled"
    assert "drill plays Red and random plays Blue" in odds.assumes


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["drill", "random"])
def test_the_opponents_vary_their_bids(bots):
    openings = set()
    for seed in range(12):
        war = warroom.Battle(warroom.load("tern-ford"), seed=seed)
        war.play_on(opponents.every_seat(opponents.pair(bots)))
        openings |= {event.text for event in told(war, "bid")[:1]}
    assert len(openings) > 2


@pytest.mark.parametrize(
    ("typed", "damage", "said"), [(4, 4, "4"), ("3+", 3.5, "3+"), (0.5, 0.5, "½")]
)
def test_damage_is_overruled_in_points(typed, damage, said):
    war = battle({"might": 5}, {"might": 6})
    both(war, "bid")
    assert [(each.label, each.value) for each in war.results()] == [("the damage to Blue", 1)]
    war.overrule("1/damage", typed)
    assert war.results()[0].value == damage
    assert told(war, "overrule")[0].text.endswith(f"Blue: {said} instead of 1.")
    answer(war, "1/add")
    both(war, "heal")
    assert stat(war)[1] == 6 - damage


def test_a_modifier_in_a_released_save_keeps_its_effect_and_its_last_round():
    rules = battle({"might": 8}, {"might": 8}).rules
    saved = msgspec.json.decode(msgspec.json.encode(rules.start()))
    saved["armies"][0]["modifiers"] = [
        {"name": "ambush", "might": 4, "morale": 0, "until": 1, "public": False, "caster": None}
    ]
    state = msgspec.convert(rules.migrate(saved, 2), rules.state_type)
    assert might.before_bids(state, 0) == 2 * (8 + 2)
    while state.rounds < 2:
        state = rules.beat(state, QuickTable(Random(1)))
    assert not state.armies[0].modifiers


def test_the_gms_modifier_is_told_in_points_and_lasts_its_rounds():
    war = battle({"might": 20}, {"might": 20})
    war.act("gm", "modifier", {"side": "Red", "name": "Mud", "might": -1.5, "rounds": 1})
    (ruling,) = told(war, "modifier")
    assert (
        ruling.text == "The GM gives Red a modifier (minus 1+ to effective Might) for 1 round: Mud."
    )
    assert ruling.numbers["bonus"] == -1.5
    assert score(fight(war)) == (18.5, 20)
    assert score(fight(war)) == (10, 15)
