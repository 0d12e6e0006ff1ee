from random import Random

import pytest

from tests.rules.fudgewar.skirmish import Skirmish, attack, data, move, soldier, strip
from tests.scripted import battle_of
from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.engine.previews import Gesture
from warroom.engine.seats import Seat
from warroom.rules.fudgewar.book.state import Fate

BRUSH = strip("light cover", 24, 47)
LOOKOUT = soldier("40,46", equipment=[])


def ambush(red="10,10", **keys):
    return Skirmish([soldier(red)], [soldier("10,25", hidden=True, **keys), LOOKOUT], BRUSH)


def sent_to(seat, blue, **keys):
    """Everything that a seat is given over two turns in which nobody comes near."""
    battle, sent = battle_of(data([soldier("10,3", count=2)], blue, BRUSH, **keys)), []
    while battle.view().rounds < 2:
        position = battle.position(seat)
        sent += [battle.view(seat), battle.log(seat), battle.acts(seat), position.answers]
        sent += [[(f.id, f.at) for f in position.state.figures], position.state.mines]
        sent += [battle.profile(seat, "A1")]
        for question in battle.questions(seat):
            sent.append(battle.preview(seat, question.id, Gesture(("A1",), (2540, 11000), "X1")))
        pending = battle._play.table.open[0]
        about, answer = pending.about, None
        if isinstance(about, Choice):
            answer = "done" if "move" in about.key else about.write(about.drill(Random(0)))
        battle.answer("gm", pending.id, answer)
    return sent


@pytest.mark.parametrize("seat", [Seat.SIDE1, Seat.AUDIENCE])
def test_a_hidden_squad_and_buried_mines_are_absent_from_all_that_the_enemy_is_sent(seat):
    seen = LOOKOUT | {"name": "Lookout"}
    lurkers = soldier("10,44", name="Lurker", type="commander", count=3, hidden=True)
    assert sent_to(seat, [lurkers, seen], mines=[{"at": "10,9"}]) == sent_to(seat, [seen])


def test_an_ambush_springs_when_the_enemy_is_in_range_and_its_target_does_not_roll():
    fight = ambush().play("done", "done", "hold", attack("X", "A"), 0, 1)
    assert "by surprise" in fight.table.story
    assert "A/defence" not in fight.table.asked
    assert fight["A"].fate


def test_surprise_lasts_only_for_that_turn():
    fight = ambush().play("done", "done", "hold", "hold", 4, -4, "first", "done", "done", "hold")
    assert "against" in fight.play(attack("X", "A"), 0, 0).table.story


def test_a_squad_told_to_lie_low_stays_hidden():
    assert ambush().play("done", {"action": "done", "ambush": []})["X"].hidden


def test_a_squad_that_moves_is_seen():
    assert not ambush().play("done", move("X", "12,25"))["X"].hidden


def test_a_figure_that_comes_within_three_inches_finds_it_and_stops():
    fight = ambush("10,18").play(move("A", "10,24"))
    assert (fight["X"].hidden, fight.at("A")) == (False, (10, 21))


def test_a_hidden_squad_checks_for_its_dead_commander_when_it_shows_itself():
    fight = ambush()
    fight.state = fight.state.but(leaderless=(False, True))
    assert fight.shooting().wants == "X/morale"


def test_the_last_squad_of_a_side_cannot_stay_hidden():
    assert not ambush().set("M", fate=Fate.KILLED).closing().play()["X"].hidden


def imagined(fight, tries=40):
    """The hidden figures in each of the worlds that Red imagines."""
    known, rng = fight.rules.known(fight.state, 0), Random(1)
    worlds = [fight.rules.imagine(known, 0, rng) for _ in range(tries)]
    assert all(fight.rules.known(world, 0) == known for world in worlds)
    return [world.in_hiding() for world in worlds]


def test_a_seat_suspects_an_ambush_of_the_points_that_the_enemy_has_not_shown():
    """A soldier costs (5 * 8 + 20) / 6 = 10, so 35 points leave enough for two more."""
    worlds = imagined(Skirmish([soldier("10,3")], [soldier("40,46")], BRUSH, points=35))
    assert {len(each) for each in worlds} == {0, 2}
    assert all(f.side == 1 and 24 * INCH <= f.at[1] <= 47 * INCH for w in worlds for f in w)


@pytest.mark.parametrize("limit", [{}, {"points": 19}])
def test_it_suspects_none_without_a_limit_or_with_too_few_points_left(limit):
    assert not any(imagined(Skirmish([soldier("10,3")], [soldier("40,46")], BRUSH, **limit)))


def test_what_it_suspects_does_not_depend_on_what_is_really_hidden():
    def suspected(*hidden):
        blue = [soldier("40,46"), *hidden]
        return imagined(Skirmish([soldier("10,3")], blue, BRUSH, points=60))

    assert suspected(soldier("10,44", hidden=True, equipment="mortar")) == suspected()


def test_an_enemy_that_fights_on_with_nobody_in_view_must_have_a_hidden_squad():
    assert all(imagined(ambush().set("M", fate=Fate.KILLED)))


def test_no_ambush_is_suspected_where_it_would_have_sprung_already():
    hedge = {"kind": "light cover", "circle": "10,15", "radius": 3}
    fight = Skirmish([soldier("10,3")], [soldier("40,46")], hedge, points=35)
    assert any(imagined(fight))
    fight.state = fight.state.but(turn=2)
    assert not any(imagined(fight))
