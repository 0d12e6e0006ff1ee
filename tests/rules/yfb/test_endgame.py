from random import Random

import pytest

import warroom
from tests.rules.yfb.armies import scenario
from tests.rules.yfb.best_reply import best_reply, small_battle
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rules_for


@pytest.mark.slow
@pytest.mark.parametrize(("spells", "side"), [(False, 0), (True, 1)])
def test_the_exact_best_reply_gains_nothing_against_general_in_an_even_battle(spells, side):
    rules = small_battle(spells)
    assert rules.solvable(rules.start(), 1)
    assert best_reply(rules, side)[0] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("name", ["tern-ford", "two-banners", "highmere"])
def test_a_secret_or_large_battle_is_not_solved(name):
    rules = rules_for(warroom.load(name))
    assert not rules.solvable(rules.start(), 1)


def test_the_crux_of_a_position_plays_out_as_the_position_does():
    red = {"might": 9, "missile": 2, "magic": 9, "morale": 1, "circumstances": "ambush"}
    blue = {"might": 9, "magic": 12, "modifiers": [{"name": "a hill", "might": 1, "rounds": 3}]}
    rules = rules_for(scenario(red, blue, options={"intelligence": "open", "spells": True}))

    class Mild(QuickTable):
        def choose(self, choice):
            return self.rng.choice(choice.candidates()[:3])

    for seed in range(30):
        state = rules.start()
        while not state.outcome:
            twin = rules.beat(rules.crux(state), Mild(Random(seed)))
            state = rules.beat(state, Mild(Random(seed)))
            assert rules.crux(twin) == rules.crux(state)
            seed += 100
