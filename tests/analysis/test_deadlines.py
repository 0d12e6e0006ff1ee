"""Sampling keeps to its time. The clock here ticks once for each beat that is played."""

from types import SimpleNamespace

import pytest

import warroom
from warroom.analysis import deadlines, review
from warroom.app.jobs import odds_tasks
from warroom.bots import opponents
from warroom.engine.seats import Seat


@pytest.fixture
def siege():
    return warroom.Battle(warroom.load("highmere"), seed=2)


@pytest.fixture
def clock(siege, monkeypatch):
    clock, beat = SimpleNamespace(beats=0), type(siege.rules).beat

    def counted(*given):
        clock.beats += 1
        return beat(*given)

    monkeypatch.setattr(type(siege.rules), "beat", counted)
    monkeypatch.setattr(deadlines, "time", SimpleNamespace(monotonic=lambda: clock.beats))
    return clock


def test_odds_stop_at_their_deadline_in_the_middle_of_a_battle(siege, clock):
    found = warroom.odds(siege, seconds=1000)
    assert clock.beats == 1000
    assert found.trials > 1
    assert found == warroom.odds(siege, trials=found.trials)


def test_odds_with_no_time_at_all_rest_on_one_battle_and_say_so(siege):
    found = warroom.odds(siege, seconds=0)
    assert (found.trials, found.error > 0.35) == (1, True)


@pytest.mark.slow
def test_worths_share_their_time_and_widen_their_margins(siege, clock):
    hurried = warroom.what_if(siege, seconds=3000)
    assert clock.beats <= 3000
    leisurely = warroom.what_if(siege, trials=40)
    assert [each.label for each in hurried] == [each.label for each in leisurely] != []
    assert min(each.error for each in hurried) > max(each.error for each in leisurely)


@pytest.mark.slow
def test_a_history_short_of_time_has_fewer_points_and_can_be_filled_in(siege, clock):
    siege.play_on(opponents.every_seat())
    whole = [each.moment for each in review.history(siege, trials=1)]
    clock.beats = 0
    hurried = review.history(siege, seconds=4000)
    moments = [each.moment for each in hurried]
    assert clock.beats < 4400  # A point that is begun gets one whole battle.
    assert (moments[0], moments[-1]) == (whole[0], whole[-1])
    assert 2 < len(moments) < len(whole)
    assert [each.moment for each in review.history(siege, trials=1, known=hurried)] == whole


@pytest.mark.slow
def test_the_table_samples_no_longer_than_its_manual_says(siege, clock, monkeypatch):
    monkeypatch.setattr(deadlines.time, "monotonic", lambda: clock.beats / 2000)
    for task, given, seconds in (
        (odds_tasks.prospects, (None, 1), 2),
        (odds_tasks.worths, (), 2),
        (odds_tasks.review_battle, (), 4),
    ):
        clock.beats = 0
        assert task(siege, Seat.GM, *given)
        assert 0 < clock.beats / 2000 <= seconds + 0.001, task
