"""A half is the book's "+" after a number, and never a "+" that stands alone."""

import re

import pytest

from tests.fought import fought
from warroom.engine.accounts import Account
from warroom.files import losses
from warroom.files.examples import examples
from warroom.rules.yfb.scenario.points import change

LONE_PLUS = re.compile(r"(^|[ (-])\+(?!\d)")


def test_a_bonus_or_a_penalty_of_a_half_has_no_two_signs():
    worded = [change(halves) for halves in (-3, -1, 1, 2)]
    assert worded == ["minus 1+", "minus ½", "add ½", "add 1"]


@pytest.mark.parametrize("name", [each.name for each in examples() if each.rules == "yfb"])
def test_no_line_of_a_log_has_a_lone_plus(name):
    said = [text for line in fought(name).log() for text in (line.event.text, *line.event.working)]
    assert said and [text for text in said if LONE_PLUS.search(text)] == []


def test_losses_are_written_as_might_is_everywhere_else():
    account = Account(began=8.5, standing=6.5, fled=0.5, dead=1.5)
    assert losses.casualties(account, "Might") == "1+ Might dead and ½ fled"
    assert losses.left(account, "Might") == "7 of 8+ Might"
