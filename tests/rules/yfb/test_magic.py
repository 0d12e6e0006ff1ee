import pytest

from tests.rules.yfb.armies import answer, asked, battle, bid, both, fight, score, stat, told
from warroom.engine.errors import Illegal, Refused


def duel(red=None, blue=None, **more):
    side = {"might": 8, "magic": 12}
    return battle(side | (red or {}), side | (blue or {}), options={"spells": True}, **more)


def cast(war, red=None, blue=None, dispel=(None, None)):
    both(war, "spell", red, blue)
    both(war, "dispel", *dispel)
    return war


def test_a_three_point_spell_costs_six_to_dispel_and_does_nothing():
    war = cast(duel(), "Iron Chant", dispel=(None, "yes"))
    assert stat(war, "magic") == (9, 6)
    assert score(fight(war)) == (8, 8)


def test_a_dispel_without_the_magic_is_refused_with_the_range_and_changes_nothing():
    war = duel(blue={"magic": "5+"})
    both(war, "spell", "Iron Chant")
    before = [*war.record.entries]
    with pytest.raises(Illegal, match="takes 6 Magic, and you can spend from 0 to 5\\+"):
        answer(war, "1/dispel", True)
    assert war.record.entries == before


def test_a_spell_beyond_the_pool_or_not_learnt_is_refused():
    war = duel({"magic": 3}, {"spells": "none"})
    with pytest.raises(Illegal, match="takes 4 Magic, and you can spend from 0 to 3"):
        answer(war, "0/spell", "ember rain")
    with pytest.raises(Refused):
        answer(war, "1/spell", "ember rain")


def test_a_spell_lasts_its_rounds_and_is_renewed_rather_than_doubled():
    war = duel({"might": 1}, {"might": 1, "modifiers": [{"name": "walls", "might": 2}]})
    fight(cast(war, "Iron Chant"))
    fight(cast(war, "Iron Chant"))
    assert [score(war), score(fight(war)), score(fight(war))] == [(3, 3), (3, 3), (1, 3)]


def test_damage_and_summons_change_actual_might_at_once():
    assert stat(cast(duel(), "Ember Rain", "Barrow Levy")) == (8, 8)
    assert stat(cast(duel(), "Barrow Levy")) == (10, 8)


def test_a_summoning_that_is_dispelled_never_appears():
    assert stat(cast(duel(), "Barrow Levy", dispel=(None, True))) == (8, 8)


def test_a_spell_of_fear_is_faced_like_any_other_fear():
    assert stat(cast(duel(blue={"morale": 4}), "Long Shadow"), "fled") == (0, 5)
    assert stat(cast(duel(blue={"morale": 5}), "Long Shadow"), "fled") == (0, 0)


def test_a_spell_of_morale_holds_troops_who_would_have_fled():
    war = fight(cast(duel({"morale": 1}), "Stout Hearts"), None, bid(magic=1))
    assert (stat(war, "dead")[0], stat(war, "fled")[0]) == (4, 0)


def test_a_counterspell_stops_a_spell_as_it_is_cast_or_ends_it_later():
    assert stat(cast(duel(), "Ember Rain", "Clean Wind")) == (8, 8)
    war = fight(cast(duel(), "Clinging Fog"), None, bid(magic=1))
    assert score(war) == (8, 8)
    assert score(fight(cast(war, None, "Clean Wind"))) == (6, 6)


def test_a_counterspell_that_is_dispelled_stops_nothing():
    assert stat(cast(duel(), "Ember Rain", "Clean Wind", dispel=(True, None))) == (8, 6)


def test_a_scenario_adds_spells_and_replaces_standard_ones():
    spells = [
        {"name": "Mire", "cost": 2, "enemy_might": "-1+"},
        {"name": "ember-rain", "cost": 1, "damage": 3},
    ]
    war = cast(duel(spells=spells), "mire", "Ember Rain")
    assert (stat(war, "magic"), score(fight(war))) == ((10, 11), (5, 6.5))


def test_spells_are_shown_only_once_both_are_chosen():
    war = duel()
    answer(war, "0/spell", "Iron Chant")
    assert not told(war, "spell", "Blue")
    answer(war, "1/spell")
    assert "Iron Chant" in told(war, "spell", "Blue")[0].text
    assert asked(war) == ["1/dispel"]


@pytest.mark.parametrize("order", [1, -1], ids=["first side", "second side"])
def test_whichever_side_casts_it_courage_comes_in_time_for_that_rounds_fear(order):
    war = cast(duel({"morale": 3}, {"morale": 3}), *["Stout Hearts", "Long Shadow"][::order])
    assert stat(war) == (8, 8)


@pytest.mark.parametrize("order", [1, -1], ids=["first side", "second side"])
def test_whichever_side_casts_it_a_summons_comes_in_time_for_that_rounds_damage(order):
    war = cast(duel({"might": 1}, {"might": 1}), *["Barrow Levy", "Ember Rain"][::order])
    assert stat(war) == (1, 1)


@pytest.mark.parametrize(("stance", "left"), [("fight", 6), ("retreat", 7), ("rout", 8)])
def test_a_spell_deals_half_in_the_round_of_a_retreat_and_nothing_in_that_of_a_rout(stance, left):
    war = cast(duel({"might": 1}), "Ember Rain")
    assert stat(war)[1] == 6
    both(war, "bid", bid(stance=stance))
    assert (stat(war)[1], stat(war, "dead")[1], score(war)[1]) == (left, 8 - left, left)


def test_archers_whom_a_routing_armys_spell_did_not_harm_keep_their_range():
    war = cast(duel(blue={"missile": 4}), "Ember Rain")
    both(war, "bid", bid(stance="rout"))
    assert score(war) == (6, 10)


def test_a_rout_does_not_undo_the_spell_of_an_earlier_round():
    war = fight(cast(duel(), "Ember Rain"), heal=(1.5, 4))
    assert stat(fight(war, bid(stance="rout")))[1] == 6
