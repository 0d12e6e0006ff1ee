"""Refusing the opponent's blows, and reading its picture from the set-up sheet."""

import pytest

from tests.mapless.solo import Solo
from tests.mapless.test_opponent import AMBUSH, patrol
from warroom.files.set_up import set_up, to_html


def in_contact():
    """Both of the bot's riflemen touch the first sentry, and are about to strike."""
    solo = Solo(patrol()).until("Red: which figures touch")
    solo.say({"engaged": ["A1"]}).until("Blue: which figures touch")
    return solo.say({"engaged": ["M1", "M2"]}).until("M2 strike")


def blows(solo):
    return [line for line in solo.log() if line.startswith("Rifleman (M") and "Sentry" in line]


def test_one_answer_lets_a_whole_squad_strike():
    solo = in_contact()
    assert solo.question.prompt == "Figures M1 and M2 strike your Sentry (A1)."
    assert solo.offered() == ["done", "cannot"]
    assert not blows(solo)
    assert "M2 strike" not in solo.say("done").question.prompt
    assert blows(solo)


def test_a_blow_that_cannot_be_struck_is_aimed_at_another():
    solo = in_contact().say("cannot")
    assert solo.question.prompt == "Can Rifleman (M1) touch your Sentry (A2) without moving?"
    assert [each.label for each in solo.question.form[0].options] == ["Yes", "It cannot"]
    assert solo.say("yes").question
    assert "Sentry (A2)" in blows(solo)[0]


def test_a_figure_that_can_touch_nobody_strikes_no_blow():
    solo = in_contact().say("cannot", "no", "cannot", "no")
    assert solo.question
    assert not blows(solo)


@pytest.mark.parametrize("bot", ["side1", "side2"])
def test_the_sheet_gives_the_ground_as_the_player_told_it(bot):
    solo = Solo("kitchen-table", bot).say("near left", "wood", "far right", "none").until("deploys")
    parts = {each.title: dict(each.rows) for each in set_up(solo.battle, solo.player).parts}
    assert parts["The ground"] == {"The granary": "near left", "The wood": "far right"}
    own, theirs = ("Archers (A3)", "Trolls (B3)")[:: 1 if bot == "side2" else -1]
    troops = parts["Where the bot takes its troops to be"]
    assert troops[theirs].startswith("far")
    assert own not in troops


def test_the_sheet_tells_nothing_of_the_opponents_ambush():
    def sheet(scenario):
        solo = Solo(scenario).say("wood", "far left", "none").until("move your figures")
        return to_html(solo.battle, solo.player)

    assert "The wood" in sheet(patrol())
    assert sheet(patrol(AMBUSH)) == sheet(patrol())
