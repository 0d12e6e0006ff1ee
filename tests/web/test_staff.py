"""Bots that think in a worker."""

from contextlib import closing

import psutil
import pytest

import warroom
from warroom.bots import roster
from warroom.engine.seats import Seat
from warroom.web import staff


@pytest.fixture
def office():
    with closing(staff.Staff()) as office:
        yield office


def at_a_decision(battle):
    battle.play_on(dice=[*Seat])
    return battle.questions()[0].id


def test_a_worker_decides_as_the_bot_itself_would_through_undos_and_forgetting(office, monkeypatch):
    monkeypatch.setattr(staff, "BATTLES_REMEMBERED", 2)
    battles = [warroom.Battle(warroom.load("tern-ford"), seed) for seed in range(3)]
    for turn, number in enumerate((0, 0, 1, 0, 2, 1, 0, 0)):
        battle = battles[number]
        if turn == 3:
            battle.undo()
        question = at_a_decision(battle)
        answer = office.decide(number, battle, question, "captain").result()
        assert answer == battle.ponder(question, roster.bot("captain"))()
        battle.answer("gm", question, answer.value)


def test_a_worker_that_dies_is_replaced(office):
    battle, others = warroom.Battle(warroom.load("tern-ford"), 1), psutil.Process().children()
    asked = 1, battle, at_a_decision(battle), "captain"
    answer = office.decide(*asked).result()
    (worker,) = (
        each
        for each in psutil.Process().children()
        if each not in others and "spawn_main" in " ".join(each.cmdline())
    )
    worker.kill()
    with pytest.raises(warroom.WarroomError, match="thinks for the bots has died"):
        office.decide(*asked).result()
    assert office.decide(*asked).result() == answer
