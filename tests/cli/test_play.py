import pytest

from warroom.library.store import Library


def stored(number=1):
    with Library() as library:
        return library.open(number)


def morale():
    return [side.stats["morale"] for side in stored().muster()]


def test_real_dice_are_typed_as_faces_or_as_totals(warroom, duel):
    played = warroom("play", duel, typing=["+++0", "-1", "3", "- - 0 0"])
    assert "Victory for Red: Blue broke and fled." in played.out
    assert "To go on" not in played.out


def test_enter_rolls_the_same_dice_as_a_fight(warroom, duel):
    warroom("play", duel, "--seed", 5, typing=[""] * 100)
    fought = warroom("fight", duel, "--seed", 5, "--json").json
    assert [line.event.text for line in stored().log()] == [each["text"] for each in fought["log"]]


def test_an_impossible_roll_is_asked_for_again(warroom, duel):
    played = warroom("play", duel, typing=["7", "3", "-1"])
    assert "Give a total from -4 to 4" in played.out
    assert morale() == [0, -2]


def test_quitting_loses_nothing_and_says_how_to_go_on(warroom, duel):
    left = warroom("play", duel, "--data", "my data", typing=["3", "quit", "4"])
    assert left.out.endswith("To go on: warroom play 1 --data 'my data'\n")
    resumed = warroom("play", 1, "--data", "my data", typing=["-1", "3", "-1"])
    assert "Red rolled +3" in resumed.out
    assert "Victory for Red" in resumed.out


def test_undo_takes_back_a_roll_even_after_the_end(warroom, duel):
    warroom("play", duel, typing=["3", "-1", "3", "-1", "undo", "undo", "0", "0"])
    assert (stored().outcome, morale()) == (None, [-1, -3])


def test_a_deed_on_one_line_counts_in_the_next_roll(warroom, duel):
    played = warroom(
        "play", duel, typing=["deed red Ann Marlow took the banner 3", "0", "-1", "why"]
    )
    assert morale() == [0, -2]
    assert "+3 Ann Marlow: took the banner" in played.out


def test_words_in_a_text_field_are_not_taken_for_commands(warroom, duel):
    warroom("play", duel, typing=["deed", "Red", "Ann Marlow", "run the gauntlet", "/odds", "", ""])
    assert "Ann Marlow: run the gauntlet" in stored().log()[-1].event.text


def test_a_cancelled_form_changes_nothing(warroom, duel):
    warroom("play", duel, typing=["modifier", "1", "cancel", "edit", ""])
    assert stored().log() == []


def test_the_gm_edits_modifies_reinforces_and_calls_the_battle(warroom, duel):
    orders = ["edit blue morale=Superb", "modifier red high ground 1 2", "reinforce blue Levy ."]
    warroom("play", duel, typing=orders)
    red, blue = stored().muster()
    assert (red.stats["ability"], blue.stats["morale"], blue.units[1].name) == (1, 3, "Levy")
    warroom("play", 1, typing=["call blue"])
    assert stored().outcome.winner == "Blue"


def test_the_gm_overrules_casualties_and_has_dice_rerolled(warroom):
    warroom("play", "salt-road", "--gm", typing=["neither", "neither", "0", "0", "overrule 1 7"])
    assert any("overrules" in line.event.text for line in stored().log())
    warroom("play", 1, typing=["reroll last"])
    assert any(line.event.kind == "reroll" for line in stored().log())


def test_a_side_gives_its_own_orders_but_not_the_bots(warroom):
    played = warroom("play", "ford", "--bots", "drill,you", "--seed", 1, typing=["order", "1"])
    assert "River Reeves sounded the retreat" in played.prose
    assert "Withdraw Margrave" not in played.out


def test_finish_is_one_step_to_undo(warroom, duel):
    played = warroom("play", duel, typing=["3", "-1", "finish", "undo"])
    assert "Victory for" in played.out or "draw" in played.out
    assert (stored().outcome, morale()) == (None, [0, -2])


def test_run_stops_at_the_next_real_decision(warroom):
    warroom("play", "gullstone", "--gm", "--seed", 1, typing=["wait", "wait", "run"])
    battle = stored()
    assert battle.view().rounds > 2
    assert not all(question.routine for question in battle.questions())


def test_asking_for_the_odds_changes_nothing(warroom, duel):
    played = warroom("play", duel, typing=["odds", "odds what-if", "odds 50", "odds soon"])
    assert "These odds are exact" in played.out
    assert "one more level of Morale" in played.out
    assert "Sampled from 50 battles" in played.out
    assert stored().log() == []


def test_who_plays_each_side_is_remembered_with_what_the_web_table_keeps(warroom, duel):
    warroom("play", duel, "--bots", "drill,you", "--seed", 1)
    with Library() as library:
        note = library.note(1, "control")
        assert (note["bots"], note["solo"]) == ({"side1": "drill"}, "side2")
        library.set_note(1, "control", note | {"routine": ["side2"]})
    resumed = warroom("play", 1, typing=["-4", "bots", "auto gm"])
    assert "Red: drill; Blue: you." in resumed.out
    assert "Red: roll" not in resumed.out
    with Library() as library:
        assert library.note(1, "control")["routine"] == ["side2"]


@pytest.mark.slow
def test_ctrl_c_says_how_to_go_on(terminal, duel):
    screen = terminal("play", duel, NO_COLOR="1")
    screen.answer("[roll]: ", "3\n")
    screen.interrupt("[roll]: ")
    screen.expect("To go on: warroom play 1")
    assert screen.process.wait(30) == 130
    assert "Traceback" not in screen.seen
    assert not any(code in screen.seen for code in ("[91m", ";91m", ";94m", "38;5"))
    assert stored().log()[0].event.throws[0].total == 3
