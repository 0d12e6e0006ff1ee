"""The mix of sealed bids, and the tables of `yfb` from which it is drawn."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import warroom
from warroom.bots.bidding import guarded_mix
from warroom.bots.general import General
from warroom.engine.bidding import Payoffs
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.play.position import Position
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.yfb.book.decisions import ChooseBid
from warroom.rules.yfb.book.state import Bid, Phase
from warroom.rules.yfb.tactics import bidding, guessing, retracing

ROCK_PAPER_SCISSORS = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])
HARDER_BLOWS = [{"name": "Harder blows", "add": {"damage": 1}}]


class Bidder(QuickTable):
    def sealed(self, first, second):
        return self.bids


def at_the_bids(name="tern-ford", **changes):
    stated = warroom.load(name).model_dump(mode="json", exclude_none=True)
    rules = rules_for(read_scenario(stated | changes))
    state, table = rules.start(), QuickTable(Random(0))
    while state.phase is not Phase.BIDS:
        state = rules.beat(state, table)
    return rules, state, [ChooseBid(s, rules.known(state, s), rules.setting) for s in (0, 1)]


def test_a_drill_that_always_plays_rock_does_not_tempt_the_mix_far_from_thirds():
    mix = guarded_mix([Payoffs(ROCK_PAPER_SCISSORS, ROCK_PAPER_SCISSORS[:, 0])])
    assert mix.sum() == pytest.approx(1)
    assert (mix @ ROCK_PAPER_SCISSORS).min() > -0.1


def test_of_two_safe_answers_the_one_that_beats_drill_is_made():
    mix = guarded_mix([Payoffs(np.zeros((2, width)), np.array([-1.0, 1])) for width in (1, 3)])
    assert mix[1] > 0.99


@pytest.mark.parametrize("house_rules", [[], HARDER_BLOWS])
def test_the_tables_of_harm_are_what_the_rules_do_for_each_pair_of_bids(house_rules):
    rules, state, asked = at_the_bids(house_rules=house_rules)
    first, second = map(bidding.spread, asked)
    tables, table = bidding.harm(state, first, second, rules.setting), Bidder(Random(0))
    for row, column in np.ndindex(len(first), len(second)):
        table.bids = first[row], second[column]
        after = rules.beat(state, table)
        (one, other), lead = after.armies, {0: 1, None: 0, 1: -1}[after.winner]
        assert [*tables[:, row, column]] == [one.might, one.wound, other.might, other.wound, lead]
    assert len(np.unique(tables)) > 5


@pytest.mark.parametrize("name", ["tern-ford", "wyrm-pass"])
def test_an_imagined_equal_looks_as_the_real_enemy_does(name):
    rules, _, asked = at_the_bids(name)
    for seed in range(20):
        known, side = asked[seed % 2].known, seed % 2
        world = guessing.imagine_an_equal(known, side, rules.setting, Random(seed))
        assert rules.known(world, side) == known


@pytest.mark.slow
def test_a_searching_bot_varies_its_opening_bid_and_each_is_legal():
    rules, state, (asked, _) = at_the_bids()
    position, bot = Position.seen(rules, state, (), None, Seat.SIDE1), General("hasty", 0.01)
    bids = Counter(bot.plan(asked, position, Random(seed)).answer for seed in range(16))
    assert len(bids) >= 4
    assert all(asked.accept(asked.write(bid)) == bid for bid in bids)


def twins():
    """Might 8, Magic 10 and Strategy 12 each, with no spells."""
    army = {"might": 8, "magic": 10, "morale": 10, "strategy": 12}
    sides = [army | {"name": name} for name in ("Red", "Blue")]
    return rules_for(read_scenario({"rules": "yfb", "options": {"spells": False}, "sides": sides}))


def after_a_round(rules, *bids):
    class Bidding(QuickTable):
        def sealed(self, first, second):
            return bids if isinstance(first, ChooseBid) else super().sealed(first, second)

    state, table = rules.start(), Bidding(Random(0))
    while not (state.rounds and state.phase is Phase.BIDS):
        state = rules.beat(state, table)
    return state


def enemies_after(*bids):
    rules = twins()
    known = rules.known(after_a_round(rules, *bids), 0)
    return retracing.enemies(known, 0, rules.setting, 1, Random(1))


def test_an_equal_that_lost_to_a_low_bid_is_known_to_have_kept_its_strategy():
    guesses = enemies_after(Bid(2), Bid(1))
    assert len(guesses) > 20 and {each.strategy for each in guesses} <= {10, 11, 12}


def test_an_equal_that_beat_a_high_bid_is_known_to_have_paid_for_it():
    guesses = enemies_after(Bid(8, 2, 0), Bid(8, 3, 0))
    assert len(guesses) > 20 and max(each.strategy for each in guesses) <= 12 - 6


def test_a_side_remembers_nothing_of_its_enemys_bid_but_who_won():
    rules = twins()
    low, lower = (rules.known(after_a_round(rules, Bid(5), Bid(each)), 0) for each in (3, 1))
    assert low == lower and [each.won for each in low.armies[0].clashes] == [True]
    assert not low.armies[1].clashes


def test_winning_a_round_cheaply_is_better_than_winning_it_dearly_and_both_sides_agree():
    rules = twins()
    ours, theirs = [Bid(2), Bid(8)], [Bid(1)]
    cheap, dear = table = bidding.worths(rules.start(), 0, ours, theirs, rules.setting)
    assert cheap > max(dear, 0)
    assert bidding.worths(rules.start(), 0, theirs, ours, rules.setting) == pytest.approx(-table.T)
