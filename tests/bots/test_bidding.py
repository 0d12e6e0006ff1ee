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
from warroom.rules.yfb.book.state import Phase
from warroom.rules.yfb.tactics import bidding, guessing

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
        one, other = rules.beat(state, table).armies
        assert [*tables[:, row, column]] == [one.might, one.wound, other.might, other.wound]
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
