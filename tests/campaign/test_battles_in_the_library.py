"""A war opens its battles in the library, and takes each result back once."""

import pytest

from tests.campaign.wars import army, begin, find, pass_days, state
from warroom.app.seating import Control
from warroom.app.wars import awaited_battles
from warroom.bots import opponents
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.library.store import SEATING_NOTE, Library
from warroom.play.players import Player

BRANNOC = {"name": "Brannoc", "skills": {"sword": "Good"}}


@pytest.fixture
def library():
    with Library() as library:
        yield library


@pytest.fixture
def war():
    """Valmark has marched on Sarn, and both will fight. Orrel is far away."""
    host = army("Host", "A1", 2000, orders={"march": "A4"}, characters=[BRANNOC])
    war = pass_days(begin(["."] * 12, [host], [army("Horde", "A4")], [army("Far", "A12")]))
    for question in war.questions():
        war.answer("gm", question.id, "fight")
    return war


def fought(library, number):
    battle = library.open(number)
    battle.act("gm", "fate-brannoc", {"health": "captured"})
    battle.play_on(opponents.every_seat())
    return battle


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["yfb", "grid"])
def test_a_battle_is_played_under_any_rules_and_its_result_comes_back_once(library, war, rules):
    number, (awaited,) = library.add(war), awaited_battles(war)
    opened = awaited.open(library, number, Control(), awaited.scenario(rules))
    with pytest.raises(NotOpen, match="not over"):
        awaited.result(library, number)
    winner, result = fought(library, opened).outcome.winner, awaited.result(library, number)
    war.answer("gm", awaited.question.id, result)
    with pytest.raises(NotOpen):
        war.answer("gm", awaited.question.id, result)
    (record,) = state(library.open(number)).fought
    assert (record.rules, record.battle) == (rules, opened)
    assert war.record.header.sides[record.winner] == winner
    assert state(war).people[0].sheet["health"] == "captured"
    assert find(war, "Far").troops == 1000


def test_the_players_of_the_war_are_seated_in_its_battle(library, war):
    ann = Player("Ann", Seat.SIDE1, ("brannoc",))
    bots = {Seat.SIDE2: "drill", Seat.of(2): "random"}
    control = Control(bots=bots, links=(Seat.SIDE1,), players={"player1": ann})
    number, (awaited,) = library.add(war), awaited_battles(war)
    note = library.note(awaited.open(library, number, control, awaited.scenario()), SEATING_NOTE)
    # Sarn held the ground, so it is the battle's first side.
    assert (note["bots"], note["links"]) == ({"side1": "drill"}, ["side2"])
    assert note["players"]["player1"]["seat"] == "side2"


def test_a_deleted_battle_may_be_opened_again_and_an_undone_result_given_again(library, war):
    number, (awaited,) = library.add(war), awaited_battles(war)
    library.delete(awaited.open(library, number, Control(), awaited.scenario()))
    assert awaited.listing(library, number) is None
    fought(library, second := awaited.open(library, number, Control(), awaited.scenario()))
    war.answer("gm", awaited.question.id, awaited.result(library, number))
    after = state(war)
    war.undo()
    (again,) = awaited_battles(war)
    assert again.listing(library, number).id == second
    war.answer("gm", again.question.id, again.result(library, number))
    assert state(war) == after


def test_a_battle_whose_armies_the_gm_has_changed_is_not_taken_for_the_new_one(library, war):
    number, (awaited,) = library.add(war), awaited_battles(war)
    awaited.open(library, number, Control(), awaited.scenario())
    war.act("gm", "edit-regiment-2.2", {"troops": 400}, "2.1")
    assert awaited_battles(war)[0].listing(library, number) is None


def test_only_a_battle_between_bots_is_fought_unasked(war):
    Control(bots={Seat.SIDE2: "drill", Seat.of(2): "drill"}).play_on(war, beats=1)
    assert not state(war).fought
    Control(bots={Seat.SIDE1: "drill", Seat.SIDE2: "drill"}).play_on(war, beats=1)
    assert len(state(war).fought) == 1
