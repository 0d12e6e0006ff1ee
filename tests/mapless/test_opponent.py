"""The opponent without a map, as a solo player meets it."""

from contextlib import suppress
from itertools import groupby, islice

import msgspec
import pytest

import warroom
from tests.mapless.solo import EXAMPLES, Solo
from tests.miniatures.games import work
from warroom.app.seating import Control
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.play.audit import first_discrepancy
from warroom.play.entries import Entry, Kind
from warroom.play.registry import read_scenario

SETTING_UP = "scenery", "where", "wing", "deploy"


def raid(**keys):
    """Reavers against archers, with a lord whose orders pass 35 times in 36."""
    lord = [{"name": "Mudfoot", "type": "lord", "intelligence": 6}]
    reavers = {"type": "reavers", "intelligence": 6}
    sides = [
        {"name": "Green", "characters": ["lord"], "units": ["archers"]},
        {"name": "Fen", "characters": lord, "units": [reavers], "temper": "bold", **keys},
    ]
    return read_scenario({"rules": "orders", "options": {"score_cap": 12}, "sides": sides})


def patrol(*units, **keys):
    rifles = {"name": "Rifleman", "count": 2, "equipment": ["rifle"]}
    sides = [
        {"name": "Red", "units": [{**rifles, "name": "Sentry"}]},
        {"name": "Blue", "units": [rifles, *units], "temper": "bold", **keys},
    ]
    return read_scenario({"rules": "fudgewar", "sides": sides})


AMBUSH = {"name": "Sniper", "equipment": ["pistol"], "hidden": True}


def topic(question):
    """What the opponent is asking about; nothing if the rules are asking."""
    return question.key.split("/")[1] if question.key.startswith("opponent/") else ""


def test_an_order_gives_a_length_a_goal_and_a_landmark():
    # The wood is on the player's right, which is the left of those who march towards them.
    solo = Solo(raid()).say("wood", "middle right", "none").until("keeping")
    words = "The Reavers advance 8 inches towards your Archers, keeping the wood on their left"
    assert solo.question.prompt.startswith(words)
    assert solo.question.seat is solo.player


def test_the_landmark_changes_hands_with_the_side_of_the_table():
    solo = Solo(raid()).say("wood", "middle left", "none").until("keeping")
    assert "keeping the wood on their right" in solo.question.prompt


def test_it_deploys_every_unit_in_words_and_differently_from_battle_to_battle():
    lines = set()
    for seed in range(6):
        prompt = Solo("kitchen-table", seed=seed).until("deploys").question.prompt
        assert all(name in prompt for name in ("Reavers", "Goblins", "Trolls", "The Heron"))
        lines.add(prompt)
    assert len(lines) > 1


@pytest.mark.parametrize("scenario", [raid(), patrol()], ids=["orders", "fudgewar"])
def test_an_order_that_cannot_be_carried_out_is_followed_by_another(scenario):
    solo = Solo(scenario).until("advance")
    first = solo.question.prompt
    second = solo.say("cannot").question
    assert topic(second) == "order"
    assert second.prompt != first


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES)
def test_a_battle_ends_although_no_order_can_ever_be_carried_out(example):
    solo, refused = Solo(example), 0
    while question := solo.question:
        if topic(question) in ("order", "deploy"):
            refused += 1
            solo.say("cannot")
        else:
            solo.idle()
    assert refused > 5
    assert solo.battle.outcome


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("bot", ["side1", "side2"])
def test_contradictory_answers_never_stop_the_game(example, bot):
    solo = Solo(example, bot)
    asked = [(solo.battle.record.moment(), question) for question in solo.at_random(7)]
    assert solo.battle.outcome
    assert all(question.seat is not solo.bot for _, question in asked)
    assert first_discrepancy(solo.battle.record, solo.battle.rules) is None


@pytest.mark.slow
def test_no_more_than_three_questions_come_before_an_order():
    solo = Solo("kitchen-table")
    asked = [(solo.battle.record.moment(), topic(each)) for each in solo.at_random(3)]
    own = [moment for moment, about in asked if about and about not in ("order", *SETTING_UP)]
    assert len(own) > 5
    assert max(len([*run]) for _, run in groupby(own)) <= 3


def test_it_does_not_ask_how_far_off_a_squad_is_that_has_just_been_shot_at():
    def asked_in_turn_two(shot):
        solo = Solo(patrol()).until("Red: Sentry")
        if shot:
            solo.say({"target": "M1"})
        topics = []
        while solo.battle.view().clock != "Turn 2, shooting":
            topics += [topic(solo.question)] * (solo.battle.view().clock == "Turn 2, movement")
            solo.say("yes") if topic(solo.question) == "moved" else solo.idle()
        return topics

    assert "far" in asked_in_turn_two(shot=False)
    assert "far" not in asked_in_turn_two(shot=True)


def test_undo_takes_back_what_it_was_told():
    solo = Solo(raid()).say("wood", "middle right", "none").until("keeping")
    while "Where is" not in solo.battle.questions()[0].prompt:
        solo.battle.undo()
    assert "on their right" in solo.say("middle left", "none").until("keeping").question.prompt


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES)
def test_a_resumed_battle_goes_on_as_it_would_have(example):
    solo, resumed = Solo(example), Solo(example)
    for _ in islice(solo.at_random(2), 40):
        pass
    stored = msgspec.json.encode(solo.battle.record.entries)
    resumed.battle = warroom.Battle.resume(msgspec.json.decode(stored, type=list[Entry]))
    assert len(resumed.battle.record.entries) == len(solo.battle.record.entries)
    assert [*islice(resumed.at_random(5), 25)] == [*islice(solo.at_random(5), 25)]


def test_an_edit_by_the_gm_keeps_the_answers_given_so_far():
    solo = Solo(patrol()).say("wood", "centre")
    solo.battle.act("gm", "edit-side1", {"initiative": 1})
    assert "another large piece" in solo.question.prompt


def test_nothing_that_the_player_meets_tells_of_an_ambush_until_it_is_sprung():
    def met(scenario):
        solo = Solo(scenario).say("wood", "far left", "none")
        asked = []
        while solo.battle.view().clock != "Turn 3, movement":
            asked.append((solo.question.prompt, solo.question.form))
            solo.idle()
        return asked, solo.log()

    assert met(patrol(AMBUSH)) == met(patrol())


def test_an_ambush_is_placed_in_its_cover_when_the_player_comes_near():
    solo = Solo(patrol(AMBUSH)).say("wood", "far left", "none").until("have any of your troops")
    solo.say(["the wood"]).until("can see")
    assert "Put the Sniper in the wood, on the side nearest to your troops." in solo.log()


def test_a_buried_mine_goes_off_when_a_figure_comes_near_its_cover():
    solo = Solo(patrol(mines=[{"type": "mine"}])).say("wood", "centre", "none")
    solo.until("have any of your troops").say(["the wood"]).until("Who is under the mine")
    assert solo.question.seat is solo.player


def test_its_plan_is_secret_until_the_battle_ends():
    solo = Solo(raid(plan="hold")).until("Does any join")
    assert not any("We hold" in line for line in solo.log())
    solo.battle.act("gm", next(a.key for a in solo.battle.acts("gm") if "ithdraw" in a.title))
    assert any("We hold" in line for line in solo.log())


def test_a_side_that_is_told_to_withdraw_falls_back():
    solo = Solo(raid(plan="withdraw")).until("Reavers fall")
    assert solo.question.prompt.startswith("The Reavers fall back 8 inches, away from your Archers")


def test_a_hint_is_a_legal_answer_in_the_same_words_and_asks_nothing():
    solo = Solo(raid()).until("give an order")
    question, entries = solo.question, len(solo.battle.record.entries)
    hint = solo.battle.ponder(question.id, opponents.GENERAL)()
    assert hint.reason.startswith("Your Archers advance 8 inches towards the Reavers")
    assert len(solo.battle.record.entries) == entries
    solo.say(hint.value)


def test_no_hint_is_given_on_what_only_the_table_can_say():
    solo = Solo(raid())
    assert solo.question.kind is Kind.OBSERVATION
    with pytest.raises(warroom.Refused, match="Look at the table"):
        solo.battle.ponder(solo.question.id, opponents.GENERAL)


def test_a_side_can_be_given_to_the_bot_in_mid_battle_and_taken_back():
    battle = warroom.Battle(raid(), 1)
    while battle.view().rounds < 2:
        battle.play_on(dice=[*Seat])
        battle.answer("gm", battle.questions()[0].id, "done")
    Control(bots={Seat.SIDE2: "drill"}).seat(battle)
    battle.undo()
    assert battle.opposed is Seat.SIDE2
    assert "What scenery" in battle.questions()[0].prompt
    Control().seat(battle)
    assert not battle.questions()[0].key.startswith("opponent/")


@pytest.mark.parametrize(
    ("example", "bots", "words"),
    [("toy-box", 2, "needs a person"), ("own-rules", 1, "rules of their own")],
)
def test_a_bot_is_refused_where_nobody_could_tell_it_the_table(example, bots, words):
    control = Control(bots=dict.fromkeys([Seat.SIDE1, Seat.SIDE2][:bots], "drill"))
    with pytest.raises(warroom.Refused, match=words):
        control.check(warroom.Battle(warroom.load(example)))


def test_a_hint_tells_nothing_of_an_ambush():
    def hinted(scenario):
        solo = Solo(scenario).say("wood", "far left", "none").until("move your figures")
        return solo.battle.ponder(solo.question.id, opponents.GENERAL)().reason

    assert "Your Sentry squad" in hinted(patrol())
    assert hinted(patrol(AMBUSH)) == hinted(patrol())


@pytest.mark.slow
def test_it_does_not_ask_again_what_a_wizard_sees_until_somebody_has_moved():
    solo, since_a_move, asked = Solo("kitchen-table", seed=3), [], 0
    while question := solo.question:
        if " advance" in question.prompt or "Does any join" in question.prompt:
            since_a_move.clear()
        if question.prompt.startswith("Can The Heron see"):
            assert question.prompt not in since_a_move
            since_a_move.append(question.prompt)
            asked += 1
        with suppress(warroom.Refused):
            if "give an order" in question.prompt:
                solo.say({"order": "shoot", "units": ["A3"], "target": "B1"})
                continue
        solo.idle()
    assert asked > 1


def test_where_to_put_an_ambush_is_shown_with_the_next_question():
    solo = Solo(patrol(AMBUSH)).say("wood", "far left", "none").until("have any of your troops")
    solo.say(["the wood"])
    while not any("Sniper" in line for line in solo.log()):
        solo.idle()
        assert solo.question
    assert [each for each in work(solo.battle, solo.player) if "Sniper" in each] == [
        "Put the Sniper in the wood, on the side nearest to your troops."
    ]


def test_a_squad_whose_orders_are_all_refused_is_said_to_stay_put():
    solo = Solo(patrol()).until("advance")
    while topic(solo.question) == "order":
        solo.say("cannot")
    assert work(solo.battle, solo.player) == ["The Rifleman squad stays put."]


def test_the_player_is_told_which_figures_cross_an_obstacle():
    solo = Solo(patrol()).until("advance").say("obstacle")
    assert solo.question
    told = work(solo.battle, solo.player)
    assert [each[:13] for each in told if "an obstacle" in each] == [
        "Rifleman (M1)",
        "Rifleman (M2)",
    ]


def firefight(moved):
    """What it asks about in the third turn, when both squads keep to cover and all shots miss."""
    solo, topics = Solo(patrol(plan="hold")), []
    while not (clock := solo.battle.view().clock).startswith("Turn 4"):
        question = solo.battle.questions()[0]
        topics += [topic(question)] * clock.startswith("Turn 3")
        if question.kind is Kind.DICE:
            solo.battle.answer("gm", question.id, -4 if "attacks" in question.prompt else None)
        elif "in the open" in question.prompt:
            solo.say("none")
        elif topic(question) == "nearest":
            solo.say("A2")
        elif topic(question) == "moved":
            solo.say(moved)
        elif "cover" in solo.offered():
            solo.say("cover")
        else:
            solo.idle()
    assert sum("shoot" in line and "(A2)" in line for line in solo.log()) >= 3
    return [each for each in topics if each]


def test_it_asks_again_what_a_squad_sees_only_if_somebody_has_moved():
    assert firefight(moved="no") == ["moved"]
    assert firefight(moved="yes")[:3] == ["moved", "nearest", "nearest"]
