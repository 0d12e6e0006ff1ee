from itertools import product
from random import Random
from statistics import fmean

import pytest

from tests.rules.grid.field import do, duel
from warroom.bots.rollouts import Rollouts, WrongWorld
from warroom.engine.seats import Seat
from warroom.play.position import Position

ATTACK = do("attack", target="2")


def looking_at(field, monkeypatch):
    """Red looks no further than its own blow."""
    monkeypatch.setattr(field.rules, "foresight", 0)
    return Rollouts(Position.seen(field.rules, field.state, (), None, Seat.SIDE1), 0, Random(1))


def mean_blow(edge, armour):
    """A d6, plus or minus a degree for each full 2 points between two d20, less armour."""
    throws = product(range(1, 21), range(1, 21), range(1, 7))
    return fmean(
        max(0, d6 + int((ours + edge - theirs) / 2) - armour) for ours, theirs, d6 in throws
    )


@pytest.mark.parametrize(("attack", "armour"), [(0, 0), (5, 2)])
def test_a_trials_casualties_are_their_average_rounded_up_or_down(attack, armour, monkeypatch):
    field = duel({"attack": attack}, {"armour": armour})
    rollouts = looking_at(field, monkeypatch)
    trials = [rollouts.trial(rollouts.world(), field.choice(), ATTACK) for _ in range(100)]
    dealt, taken = [each.inflicted for each in trials], [each.suffered for each in trials]
    for losses, mean in ((dealt, mean_blow(attack, armour)), (taken, mean_blow(-attack, 0))):
        assert {*losses} <= {int(mean), int(mean) + 1}
        assert fmean(losses) == pytest.approx(mean, abs=0.1)


def test_an_average_kills_no_more_than_there_are(monkeypatch):
    field = duel({"attack": 10}).set(2, strength=2)
    rollouts = looking_at(field, monkeypatch)
    before = field.rules.losses(field.state)[1]
    assert (before, rollouts.trial(rollouts.world(), field.choice(), ATTACK).inflicted) == (98, 2)


def test_an_answer_meets_the_same_luck_each_time_that_it_is_tried_in_one_world():
    field = duel()
    rollouts = Rollouts(Position.seen(field.rules, field.state, (), None, Seat.SIDE1), 0, Random(1))
    world = rollouts.world()
    first = rollouts.trial(world, field.choice(), ATTACK)
    rollouts.trial(world, field.choice(), do("hold"))
    assert rollouts.trial(world, field.choice(), ATTACK) == first


def test_a_world_in_which_the_question_never_comes_up_is_no_trial(monkeypatch):
    field = duel()
    rollouts = looking_at(field, monkeypatch)
    with pytest.raises(WrongWorld):
        rollouts.trial(rollouts.world(), field.choice(2), do("hold"))
