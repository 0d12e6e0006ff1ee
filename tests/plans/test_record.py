"""Plans and postures in a real battle: kept, undone, secret, and played."""

import msgspec
import pytest

import warroom
from tests.plans.armies import ALL_DICE, battle, decisions, play_turns, rows, turn
from warroom.app.roles import Role
from warroom.app.seating import Control
from warroom.bots import commanding, opponents
from warroom.engine.errors import Illegal, Malformed, NotOpen
from warroom.engine.seats import Seat
from warroom.play.entries import Entry
from warroom.play.plans.commands import Command
from warroom.play.players import POSTED, Player

BLUE_BOT = {Seat.SIDE2: opponents.DRILL}


def reopened(game):
    stored = msgspec.json.encode(game.record.entries)
    return warroom.Battle.resume(msgspec.json.decode(stored, type=list[Entry]))


def told(game, seat):
    return [line.event.text for line in game.log(seat) if line.event.kind in ("plan", "reason")]


def test_drill_holds_the_hill_unless_it_is_told_to_attack():
    assert rows(play_turns(battle(), 1), 3, 4) == [14, 14]
    assert max(rows(play_turns(battle({"plan": "attack"}), 1), 3, 4)) < 14


def test_the_gms_plan_outlives_a_save_and_goes_with_an_undo():
    game = battle()
    game.give_plan("Reds", "attack")
    assert max(rows(play_turns(reopened(game), 1), 3, 4)) < 14
    game.undo()
    assert game.command("gm", "Reds") == Command()


def test_the_gm_may_take_away_the_scenarios_plan():
    game = battle({"plan": "attack"})
    game.give_plan("Reds")
    assert rows(play_turns(game, 1), 3, 4) == [14, 14]


def test_an_act_or_a_reroll_that_goes_back_does_not_lose_a_plan():
    game = battle()
    game.give_plan("Reds", "pincer")
    game.reroll()
    game.give_postures("Blues", {"left": "hold"})
    edit = next(each for each in game.acts("gm", "3") if each.key.startswith("edit"))
    game.act("gm", edit.key, {"strength": 90}, "3")
    assert game.command("gm", "Reds").given.name == "pincer"
    assert game.command("gm", "Blues").postures


def test_a_plan_that_cannot_be_read_changes_nothing():
    game = battle()
    before = len(game.record.entries)
    with pytest.raises(Malformed, match='Did you mean "Guard"'):
        game.give_plan("Reds", [{"name": "Van", "units": ["Gaurd"], "posture": "attack"}])
    assert len(game.record.entries) == before


def test_a_battle_without_a_map_has_no_plans():
    with pytest.raises(NotOpen, match="on a map"):
        warroom.Battle(warroom.load("tern-ford")).give_plan("side1", "hold")


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["Blues", "audience"])
def test_no_plan_changes_what_the_enemy_or_the_audience_sees(seat):
    games = [battle(), battle({"plan": "attack", "temper": "bold"}), battle(), battle()]
    games[2].give_plan("Reds", "pincer", "cunning")
    games[3].give_postures("Reds", {"scheme": "withdraw"})

    def seen(game):
        view, odds = game.view(seat), warroom.odds(game, seat=seat, trials=2)
        return view.picture, view.questions, game.log(seat), game.command(seat, "Reds"), odds

    assert all(seen(each) == seen(games[0]) for each in games[1:])


@pytest.mark.slow
def test_the_enemys_general_thinks_the_same_whatever_the_plan():
    def first_thought(game):
        while (question := game.questions()[0]).seat is not Seat.SIDE2:
            game.answer("Reds", question.id, {"action": "hold"})
        return game.ponder(question.id, opponents.GENERAL)()

    plain = first_thought(battle())
    assert plain.review.plan
    assert first_thought(battle({"plan": "withdraw"})) == plain


def test_the_end_of_the_battle_shows_the_plan():
    game = battle()
    game.give_plan("Reds", "hold")
    assert "Centre (2 units): hold" in told(game, "Reds")[0]
    assert not told(game, "Blues")
    assert told(play_turns(game, 8), "Blues") == told(game, "Reds")
    assert game.command("Blues", "Reds").given.name == "hold"


def test_odds_follow_and_name_the_plans_that_the_seat_knows():
    game = battle({"plan": "withdraw"}, held_by=None)
    ours, theirs = (warroom.odds(game, seat=seat, trials=4) for seat in ("Reds", "Blues"))
    assert "Reds follows the plan \u2018withdraw\u2019" in ours.assumes
    assert "Any plan of Reds is secret" in theirs.assumes
    assert ours.losses != theirs.losses


def test_units_with_a_posture_are_played_and_the_rest_are_asked():
    game, asked = battle(), set()
    game.give_postures("Reds", {"centre": "attack", "left": "flank", "shooters": "hold"})
    while game.play_on(BLUE_BOT, dice=ALL_DICE) or turn(game) == 1:
        (question,) = game.questions("Reds")
        asked.add(question.key)
        game.answer("Reds", question.id, {"action": "hold"})
    assert asked == {"5/action", "6/action"}
    assert max(rows(game, 1, 3, 4)) < 14


def test_an_army_that_is_all_in_postures_waits_once_a_turn():
    game = battle()
    game.give_postures("Reds", "hold")
    for now in (2, 3):
        game.play_on(BLUE_BOT, dice=ALL_DICE)
        assert (turn(game), game.awaits_word("Reds")) == (now, True)
        game.carry_on("Reds")
    assert {each.player for each in decisions(game) if each.seat is Seat.SIDE1} == {POSTED}


def test_a_side_may_take_back_its_postures_and_cannot_post_a_group_that_it_lacks():
    game = battle()
    game.give_postures("Blues", {"centre": "attack"})
    game.undo("Blues")
    assert game.command("Blues", "Blues").postures is None
    with pytest.raises(Illegal, match="centre, left, right"):
        game.give_postures("Blues", {"shooters": "screen"})


def test_a_player_gives_postures_to_their_own_units_alone():
    game = battle()
    control = Control(players={"player1": Player("Ann", Seat.SIDE1, units=("1", "6"))})
    control.seat(game)
    ann, commander = (
        Role.of_player(Seat.SIDE1, "player1"),
        Role.in_seat(control, Seat.SIDE1, host=False),
    )
    commander.give_postures(game, Seat.SIDE1, {"shooters": "screen"})
    ann.give_postures(game, Seat.SIDE1, "attack")
    groups = game.command("Reds", "Reds").postures.groups
    assert sorted(unit for group in groups for unit in group.units) == ["1", "2", "6"]
    with pytest.raises(Malformed, match="not a unit"):
        ann.give_postures(game, Seat.SIDE1, [{"name": "Mine", "units": "3", "posture": "hold"}])
    with pytest.raises(NotOpen):
        ann.give_postures(game, Seat.SIDE2, "withdraw")
    with pytest.raises(NotOpen):
        commander.give_plan(game, Seat.SIDE1, "hold", None)


@pytest.mark.slow
def test_a_generals_plan_is_kept_in_the_record_and_its_reason_from_the_enemy():
    game = play_turns(battle(), 2, "general,drill")
    assert told(game, "Reds")[0].startswith("Reds: \u201cWe hold the hill")
    assert not any("We hold" in line for line in told(game, "Blues"))
    assert reopened(game).command("Reds", "Reds") == game.command("Reds", "Reds")
    assert game.command("Reds", "Reds").review.turn == 2


def test_a_searching_bot_weighs_no_wait_for_an_enemy_who_wins_by_standing(monkeypatch):
    weighed = []

    def first(rollouts, survey, plans, budget):
        weighed.extend(plan.name for plan in plans)
        return plans[0]

    monkeypatch.setattr(commanding, "_best", first)
    play_turns(battle(), 1, "drill,captain")
    assert weighed[0] == "seize" and {"hold", "counter"}.isdisjoint(weighed)


def test_a_searching_bot_keeps_to_a_stated_plan():
    game = play_turns(battle({"plan": "withdraw"}), 1, "captain,drill")
    assert game.command("gm", "Reds").chosen.name == "withdraw"


def test_a_side_that_is_ordered_to_hold_does_so_though_it_cannot_win_by_standing():
    game = battle(held_by="Blues", blues={"plan": "withdraw"})
    game.give_plan("Reds", "hold")
    assert not any(group.by_turn for group in game.command("gm", "Reds").given.groups)
    assert min(rows(play_turns(game, 6), 3, 4)) >= 13
