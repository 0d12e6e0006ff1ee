import msgspec
import pytest

from tests.rules.yfb.armies import (
    answer,
    asked,
    battle,
    bid,
    both,
    ending,
    fight,
    gauge,
    score,
    stat,
    told,
)
from warroom.engine.errors import Illegal
from warroom.engine.seats import Seat

ASSAULT, SORTIE = {"today": "assault"}, {"today": "sortie"}


def siege(red=None, blue=None, options=None, **castle):
    """Red besieges Blue."""
    red, blue = (
        {"might": 10, "stores": 999} | (red or {}),
        {"might": 6, "stores": 999} | (blue or {}),
    )
    return battle(red, blue, options=options, siege=castle)


def day(war, red=None, blue=None, times=1):
    for _ in range(times):
        both(war, "orders", red, blue)
    return war


def walls(war):
    return gauge(war, "audience", 2, "Walls").split(" (")[0]


def run_on(war):
    war.play_on(routine=list(Seat))
    return war.view().clock


def test_an_army_eats_a_point_per_might_and_grows_what_it_can():
    war = day(siege(blue={"stores": 20, "produces": 2}), times=2)
    assert stat(war, "stores") == (979, 12)
    assert gauge(war, "Blue", 1, "Food") == "12. Full rations for 2 days"


def test_three_points_short_for_two_days_costs_three_until_two_full_days_running():
    war = day(siege(), blue={"short": 3}, times=2)
    assert gauge(war, "Blue", 1, "Effective Might") == "3 before bids"
    for short, hunger in ((0, "Minus 3"), (1, "Minus 3+"), (0, "Minus 3+"), (0, None)):
        assert gauge(day(war, blue={"short": short}), "Blue", 1, "Hunger") == hunger


def hungry():
    return day(siege(blue={"might": 20, "morale": 6}), blue={"short": 4}, times=3)


def test_a_penalty_of_nine_against_morale_six_makes_three_desert():
    war = hungry()
    assert (gauge(war, "Blue", 1, "Hunger"), stat(war)[1]) == ("Minus 6", 20)
    assert stat(day(war, blue={"short": 6}), "deserted")[1] == 3
    assert stat(day(war, blue={"short": 0}), "deserted")[1] == 3
    assert stat(day(war, blue={"short": 2}), "deserted")[1] == 4


@pytest.mark.parametrize(
    ("act", "change"),
    [
        ("mood", {"side": "Blue", "morale": -4}),
        ("modifier", {"side": "Blue", "name": "Plague", "morale": -4}),
        ("edit-side2", {"morale": 2}),
    ],
)
def test_when_morale_is_lowered_all_the_hunger_above_it_deserts_once(act, change):
    war = hungry()
    war.act("gm", act, change)
    assert stat(day(war, blue={"short": 2}), "deserted")[1] == 7 - 2
    assert stat(day(war, blue={"short": 0}), "deserted")[1] == 5


def test_an_army_that_has_recovered_deserts_afresh():
    war = day(day(hungry(), blue={"short": 2}), blue={"short": 0}, times=2)
    assert stat(day(war, blue={"short": 14}), "deserted")[1] == 1 + 1


def test_a_siege_saved_before_deserters_were_counted_loses_none_twice():
    war = day(hungry(), blue={"short": 6})
    saved = msgspec.to_builtins(war.position().state)
    del saved["armies"][1]["camp"]["deserted"]
    assert war.rules.migrate(saved, 2)["armies"][1]["camp"]["deserted"] == 2 * 3


def test_the_gms_bonus_to_morale_keeps_them_at_their_posts_and_nobody_is_told():
    war = hungry()
    seen = [
        (war.view(seat).picture, war.log(seat), war.position(seat).state)
        for seat in ("Red", "Blue")
    ]
    war.act("gm", "mood", {"side": "Blue", "morale": 5})
    assert seen == [
        (war.view(s).picture, war.log(s), war.position(s).state) for s in ("Red", "Blue")
    ]
    assert stat(day(war, blue={"short": 6}))[1] == 20


def test_hunger_above_might_kills_daily_and_fewer_mouths_need_less():
    war = day(siege(blue={"might": 4, "stores": 0}), times=2)
    assert stat(war)[1] == 4
    assert stat(day(war))[1] == 2  # A penalty of 6.
    assert ending(day(war)) == ("Red", "destroyed")


def test_a_starving_garrison_cannot_fight():
    war = day(siege(blue={"might": 10}), blue={"short": 7}, times=3)
    assert stat(war)[1] == 9.5
    with pytest.raises(Illegal, match="too weak"):
        answer(war, "1/orders", SORTIE)
    assert ending(day(war, ASSAULT, {"short": 0})) == ("Red", "surrendered")


@pytest.mark.parametrize(
    ("side", "orders", "found", "might"),
    [
        ({}, {"foragers": 5}, 6, 10),
        ({}, {"foragers": 3}, 0, 10),
        ({}, {"foragers": 3, "forage_gamble": 2}, 3, 10),
        ({}, {"foragers": 2, "forage_gamble": 2}, 0, 8),
        ({"born_foragers": True}, {"foragers": 3}, 9, 10),
    ],
)
def test_foragers_find_three_food_for_each_point_above_the_difficulty(side, orders, found, might):
    war = day(siege({"stores": 10, **side}, forage=3), orders)
    assert (stat(war, "stores")[0], stat(war)[0]) == (found, might)


def test_foragers_do_nothing_else():
    war = siege()
    with pytest.raises(Illegal, match="from 0 to 6"):
        answer(war, "0/orders", {"foragers": 4, "breachers": 7})
    assert score(fight(day(war, {"foragers": 4, **ASSAULT})))[0] == 6


def test_the_defenders_kill_what_half_their_might_exceeds_the_breachers_by():
    war = day(
        siege({"engines": 2, "magic": 3}, {"might": 10}, cpd=10),
        {"breachers": 4, "breach_magic": 3},
    )
    assert (stat(war)[0], walls(war), stat(war, "magic")[0]) == (9, f"{50 - 3 - 2 - 3} of 50", 0)


def test_standing_orders_run_on_to_the_breach():
    war = day(siege(cpd=10), {"breachers": 10})
    assert (run_on(war), walls(war)) == ("Day 6", "Breached")
    assert all("breached" in question.prompt for question in war.questions())


def test_a_siege_runs_on_until_the_food_gives_out_and_only_that_side_is_warned():
    war = day(siege(blue={"stores": 45}))
    assert (run_on(war), asked(war)) == ("Day 7", ["1/orders"])
    assert "empty tomorrow" in war.questions("Blue")[0].prompt
    answer(war, "1/orders")
    assert (run_on(war), asked(war)) == ("Day 8", ["1/orders"])
    assert "cannot meet" in war.questions("Blue")[0].prompt


def test_the_garrison_wins_on_the_day_of_relief():
    war = day(siege())
    assert run_on(war) == "Day 90"
    assert (ending(day(war)), war.view().rounds) == (("Blue", "out of time"), 90)


def test_defenders_add_the_cpd_and_take_no_damage_until_an_escalade_wins_a_round():
    war = fight(day(siege({"magic": 20}, cpd=10), ASSAULT))
    assert (score(war), stat(war)) == ((10, 16), (7, 6))
    fight(war, bid(magic=10))
    assert (score(war), stat(war)) == ((17, 16), (5.5, 2.5))
    assert score(fight(war)) == (5.5, 2.5)
    assert ending(war) == ("Red", "destroyed")


def test_read_literally_the_walls_hold_only_until_the_attackers_deal_damage():
    war = fight(day(siege(options={"escalade": "literal"}, cpd=10), ASSAULT))
    assert (score(war), stat(war)) == ((10, 16), (7, 3.5))
    assert score(fight(war)) == (7, 3.5)


def test_read_literally_attackers_who_deal_nothing_still_face_the_walls():
    war = fight(day(siege({"might": 4}, {"might": 8}, {"escalade": "literal"}), ASSAULT))
    assert (stat(war), told(war, "battlements")) == ((0, 8), [])


def test_an_assault_through_a_breach_deals_five_less_in_its_first_round_only():
    war = siege({"might": 13}, {"might": 10}, cpd=5)
    fight(day(war, {"breachers": 13, **ASSAULT}))
    assert (score(war), stat(war)) == ((13, 10), (10.5, 8.5))
    assert stat(fight(war)) == (8.5, 3.5)


def test_after_a_failed_assault_the_fled_rejoin_and_the_next_has_fresh_strategy_and_walls():
    war = day(siege({"morale": 1, "strategy": 3}), ASSAULT)
    assert [field.name for field in war.questions("Blue")[0].form] == [
        "strategy",
        "magic",
        "gamble",
    ]
    fight(war, bid(3, stance="rout"))
    assert (war.view().clock, stat(war), stat(war, "fled")) == ("Day 2", (7, 6), (0, 0))
    assert score(fight(day(war, ASSAULT), bid(3))) == (10, 16)


def test_a_sortie_is_fought_in_the_open_and_a_win_lifts_the_siege():
    war = fight(day(siege({"might": 2}), ASSAULT, SORTIE))
    assert (score(war), ending(war)) == ((2, 6), ("Blue", "destroyed"))


def test_a_besieger_whose_camp_falls_goes_on_with_its_foragers():
    war = fight(day(siege(), {"foragers": 8}, SORTIE))
    assert (war.view().clock, stat(war), ending(war)) == ("Day 2", (8, 6), None)


@pytest.mark.parametrize(
    ("red", "blue", "after"),
    [
        ({}, {}, (10, 5)),
        ({"volley_magic": 2}, {}, (10, 3)),
        ({"volley_gamble": 2}, {}, (10, 4)),
        ({"volley_gamble": 2}, {"volley_magic": 2}, (8, 6)),
        ({}, {"volley_magic": 13}, (8, 6)),
    ],
)
def test_passive_combat_matches_missile_might_against_the_enemys_plus_five(red, blue, after):
    war = siege({"missile": 8, "magic": 20}, {"missile": 2, "magic": 20})
    both(day(war, red, blue), "heal")
    assert stat(war) == after


def shot_at(**options):
    return siege({"missile": 8}, {"magic": 10}, options=options)


@pytest.mark.parametrize("intelligence", ["hidden", "open"])
def test_a_garrison_is_asked_whether_to_heal_what_missiles_do(intelligence):
    war = day(shot_at(intelligence=intelligence))
    assert (asked(war), stat(war)) == (["1/heal"], (10, 6))
    answer(war, "1/heal", 2)
    assert (stat(war)[1], stat(war, "magic")[1], war.view().clock) == (5, 8, "Day 2")


def test_magic_defends_an_army_with_no_missile_troops_but_does_no_harm():
    war = day(shot_at(), blue={"volley_magic": 3})
    assert (stat(war), stat(war, "magic")[1], war.view().clock) == ((10, 6), 7, "Day 2")
    war = day(siege(blue={"magic": 10}), blue={"volley_magic": 9})
    assert (stat(war), stat(war, "magic")[1]) == ((10, 6), 1)


def test_the_gm_overrules_what_missiles_do():
    war = day(shot_at())
    war.overrule("1/damage", "1+")
    answer(war, "1/heal", 0)
    assert stat(war)[1] == 4.5


def test_a_day_with_a_fight_and_healing_after_it_is_no_rest():
    tired = {"missile": 10, "march": {"legs": [{"km": 50, "forced": True}]}}
    war = fight(day(siege(tired, {"magic": 4}), ASSAULT), bid(stance="rout"))
    assert (war.view().clock, stat(war)) == ("Day 2", (7, 4))
    assert [each.name for each in war.position().state.armies[0].modifiers] == ["forced march"]


def test_a_day_without_magic_restores_a_quarter_of_the_pool_rounded_up():
    war = day(siege({"magic": 9}), {"breachers": 5, "breach_magic": 8})
    assert [stat(day(war, {"breach_magic": 0}), "magic")[0] for _ in range(3)] == [4, 7, 9]


def test_orders_that_overspend_the_pool_between_them_are_refused():
    war = siege({"magic": 6, "missile": 1}, options={"spells": True})
    with pytest.raises(Illegal, match="takes 7 Magic, and you can spend from 0 to 6"):
        answer(war, "0/orders", {"spell": "Weevils", "volley_magic": 3})


def test_siege_spells_batter_walls_and_spoil_food_and_can_be_dispelled():
    war = siege({"magic": 20}, {"magic": 10, "stores": 30}, options={"spells": True}, cpd=10)
    both(day(war, {"spell": "Groaning Earth"}), "dispel")
    both(day(war, {"spell": "Weevils"}), "dispel")
    both(day(war, {"spell": "Groaning Earth"}), "dispel", None, True)
    assert (walls(war), stat(war, "stores")[1], stat(war, "magic")) == ("43 of 50", 6, (6, 0))


def test_a_side_cannot_take_back_a_dispel_once_it_has_seen_the_day():
    war = day(siege({"magic": 5}, {"magic": 10}, options={"spells": True}), {"spell": "Weevils"})
    answer(war, "1/dispel")
    assert not war.view("Blue").can_undo


def test_an_idle_day_rests_an_army_that_came_by_forced_march():
    war = siege({"march": {"legs": [{"km": 50, "forced": True}]}})
    assert gauge(day(war, {"breachers": 5}), "Red", 0, "Effective Might") == "9+ before bids"
    assert gauge(day(war, {"breachers": 0}), "Red", 0, "Effective Might") is None


def test_the_spotlight_comes_each_evening_and_a_deed_waits_for_the_next_fight():
    war = day(siege(options={"spotlight": True}))
    answer(war, "spotlight", {"side": "Blue", "what": "burned the ladders", "bonus": 1})
    answer(day(war, ASSAULT), "spotlight")
    assert score(fight(war)) == (10, 17)


def test_a_garrison_may_surrender_and_then_the_stores_are_known():
    war = day(siege())
    assert len(told(war, "stores", "Red")) == 1
    war.act("Blue", "surrender-side2")
    assert (ending(war), len(told(war, "stores", "Red"))) == (("Red", "surrendered"), 2)


def test_the_gm_may_take_back_a_secret_modifier_to_morale():
    war = hungry()
    war.act("gm", "mood", {"side": "Blue", "name": "Good terms", "morale": -4})
    war.act("gm", "edit-secrets", {"remove2": "Good terms", "forage": 5})
    assert war.position().state.siege.forage == 2 * 5
    assert stat(day(war, blue={"short": 2}), "deserted")[1] == 1
