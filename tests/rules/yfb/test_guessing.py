"""What a side can work out about a hidden enemy from the blows and spells that it has seen."""

from random import Random
from statistics import mean

from tests.rules.yfb.armies import answer, battle, bid, both, fight


def guesses(war, seat="Red", side=1):
    position, rng = war.position(war.seat(seat)), Random(0)
    return [position.imagine(rng).armies[side] for _ in range(400)]


def mights(war, *whose):
    return {army.might / 2 for army in guesses(war, *whose)}


def test_before_any_blow_the_whole_band_is_possible():
    assert mights(battle({"might": 9}, {"might": 7})) == {4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5}


def test_a_losers_blow_gives_its_might_to_within_two_points():
    # Three pluses of damage take three full twos of Might.
    war = battle({"might": 9, "magic": 4}, {"might": 7})
    both(war, "bid")
    assert mights(war) == {6, 6.5, 7, 7.5}


def test_a_loser_that_dealt_nothing_has_at_most_half_the_winners_might():
    war = battle({"might": 10, "magic": 4}, {"might": 4})
    both(war, "bid")
    assert mights(war) == {4, 4.5, 5}


def test_a_winner_that_took_nothing_has_at_least_twice_the_losers_might():
    war = battle({"might": 3.5}, {"might": 7})
    both(war, "bid")
    assert mights(war) == {7, 7.5}


def test_a_winners_blow_caps_its_might_and_the_rest_was_paid_for_in_magic():
    # Five pluses: Might 5 or 5+ unaided, or Might 4 or 4+ with half a point of Magic.
    war = battle({"might": 4}, {"might": 5, "magic": 4})
    both(war, "bid")
    answer(war, "1/add", 0)
    assert mights(war) == {4, 4.5, 5, 5.5}


def test_the_last_blow_still_tells_in_the_next_round():
    # Blue had 10 or more to deal 2+, took 5+, and cannot have healed more than 4+ of it.
    war = fight(battle({"might": 11}, {"might": 10}))
    for army in guesses(war):
        assert 4.5 <= army.might / 2 <= 7.5
    assert 4.5 in mights(war)
    assert mights(war, "audience") <= {4.5, 5, 5.5, 6, 6.5, 7, 7.5}


def test_magic_that_was_seen_to_be_spent_is_gone():
    war = battle({"might": 9}, {"might": 7, "magic": 8}, options={"spells": True})
    both(war, "spell", "none", "Barrow Levy")
    assert max(army.magic / 2 for army in guesses(war)) == 9.5 - 5


def test_a_blow_that_no_army_in_the_band_could_have_dealt_leaves_the_band():
    war = fight(battle({"might": 9, "strategy": 9}, {"might": 7}), bid(9))
    war.act("gm", "edit-side2", {"might": 21})
    assert mights(war) == {20 + halves / 2 for halves in range(8)}


def test_within_its_band_the_enemy_is_likelier_to_be_ones_own_match():
    strong, weak = (guesses(battle({"might": own}, {"might": 6})) for own in (7.5, 4))
    assert mean(army.might / 2 for army in weak) < 5.5 < 6 < mean(army.might / 2 for army in strong)


def test_the_enemy_knows_the_spells_that_it_has_cast_and_otherwise_as_many_as_oneself():
    war = battle({"might": 9, "spells": "none"}, {"might": 7, "magic": 8}, options={"spells": True})
    both(war, "spell", "none", "Iron Chant")
    assert {army.spells for army in guesses(war)} == {("Iron Chant",)}
    assert {len(army.spells) for army in guesses(war, "Blue", 0)} == {9}
