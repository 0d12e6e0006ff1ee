"""Postures and plans in `warroom play`."""

import json

import pytest

from tests.cli.test_play_on_maps import stored
from tests.plans.armies import ALL_DICE, rows, stated, turn
from warroom import Battle, load
from warroom.app.seating import Control
from warroom.engine.seats import Seat


@pytest.fixture
def hill(tmp_path):
    path = tmp_path / "hill.json"
    path.write_text(json.dumps(stated(blues={"temper": "cunning"})))
    return path


@pytest.fixture
def play(warroom, hill):
    return lambda *typing, bots="you,drill": warroom(
        "play", hill, "--bots", bots, "--seed", 4, typing=typing
    )


def postures(side="Reds"):
    given = stored().command("gm", side).postures
    return {each.name: (each.posture, sorted(each.units)) for each in given.groups} if given else {}


def test_the_groups_are_listed_with_their_units_and_postures(play):
    shown = play("posture centre hold the hill until turn 4", "groups").prose
    assert "centre hold the hill until turn 4, then attack" in shown
    assert "left ordered one by one West Horse (1)" in shown


def test_a_group_of_ones_own_is_made_from_ids_and_names_and_taken_back(play):
    play("posture left flank", "posture old guard=3, East Horse hold H10", "posture left none")
    assert postures() == {"old guard": ("hold", ["3", "6"])}


def test_posture_alone_explains_and_takes_several(play):
    shown = play("posture", "left flnk", "left flank", "shooters screen", "").prose
    assert "give ground rather than be caught" in shown
    assert 'Did you mean "flank"' in shown
    assert postures() == {"left": ("flank", ["1"]), "shooters": ("screen", ["2"])}


def test_an_army_in_postures_waits_each_turn_for_go(play):
    assert "Your groups wait" in play("posture all hold", "go").prose
    assert turn(stored()) == 3
    assert min(rows(stored(), 3, 4)) >= 13


@pytest.mark.slow
@pytest.mark.parametrize("example", ["even-field", "orchard"])
def test_a_group_that_has_finished_leaves_the_question_to_its_commander_until_more_join(example):
    battle = Battle(load(example), seed=4)
    control = Control(dice=ALL_DICE, bots={Seat.SIDE2: "drill"})
    control.play_on(battle, 200)
    first, *_ = battle.groups("side1")
    battle.give_postures("side1", [{"name": first, "posture": "hold"}])
    control.play_on(battle, 200)
    assert [each.player for each in battle.questions()] == [""]
    battle.give_postures("side1", "attack")
    control.play_on(battle, 200)
    assert turn(battle) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("posture middle hold", "is not a group of yours"),
        ("posture left", "Name a group and a posture"),
        ("posture van= hold", "Name a group and a posture"),
        ("posture left hold Q40", "off the map"),
        ("posture Blues centre withdraw", "not yours to command"),
        ("go", "No groups of that side are waiting"),
        ("plan left hook", "Begin with the side: Reds or Blues"),
        ("plan Blues left hok", 'Did you mean "left hook"'),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(play, typed, words):
    assert words in play(typed).prose
    assert postures() == postures("Blues") == {}


def test_a_solo_player_cannot_see_the_bots_temper_but_may_give_it_a_plan(play):
    assert "Blues Any plan is secret" in play("plan", "plan Blues left hook, bold").prose
    given = stored().command("gm", "Blues").given
    assert (given.name, given.temper) == ("left hook", "bold")


def test_two_at_one_terminal_give_postures_unseen(play):
    shown = play("posture Blues", "centre withdraw", "", "log all", bots="you,you").prose
    assert postures("Blues")["centre"][0] == "withdraw"
    assert "Postures of Blues" not in shown
    assert "centre withdraw" not in shown


@pytest.mark.slow
def test_the_end_tells_both_sides_plans_and_a_report_those_of_its_edition(play, warroom):
    told = play("posture all hold", *["go"] * 8).prose.rpartition("The plans")[2]
    assert "Reds Its last postures." in told
    assert "Blues Its temper is cunning." in told
    assert "Its temper is cunning" in warroom("report", 1).out
    own = warroom("report", 1, "--side", "Reds").out
    assert "Its last postures" in own
    assert "cunning" not in own
