from random import Random

import pytest

from warroom.bots.evidence import NEGLIGIBLE, leads


def test_a_gain_that_is_the_same_in_every_world_is_believed_however_the_worlds_differ():
    drill = [0.8, -0.6, 0.1]
    _, lead = leads([drill, [worth + 0.2 for worth in drill]])
    assert (lead.at_worst, lead.at_best) == pytest.approx((0.2, 0.2))
    assert lead.discounted == pytest.approx(0.2, abs=NEGLIGIBLE)


def test_one_world_in_which_drill_was_unlucky_is_no_reason_to_leave_its_answer():
    _, *rivals = leads([[-1, 0, 0, 0], *[[0, 0, 0, 0]] * 5])
    assert all(lead.discounted < 0 < lead.at_best for lead in rivals)


def test_among_answers_that_differ_only_by_luck_drills_is_seldom_left():
    rng, left = Random(1), 0
    for _ in range(200):
        found = leads([[rng.gauss(0, 0.3) for _ in range(6)] for _ in range(6)])
        left += max(lead.discounted for lead in found) > 0
    # Taking the best mean would leave it five times in six.
    assert left < 200 / 5


def test_an_answer_that_was_dropped_early_is_compared_in_the_worlds_that_it_met():
    _, dropped = leads([[0.5, 0.5, -1, -1], [0.25, 0.25]])
    assert dropped.at_best == pytest.approx(-0.25)
