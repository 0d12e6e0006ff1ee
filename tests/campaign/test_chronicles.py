import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import warroom
from tests.campaign.wars import DRILL, THREE_CROWNS, army, begin, pass_days, players, state
from warroom.engine.picture import Marking
from warroom.files import reports
from warroom.files.reports.blocks import Heading, Map, RegionMap
from warroom.play.registry import read_scenario

ROWS = ["." * 12] * 3


def maps(report):
    return [each for each in report.blocks if isinstance(each, RegionMap)]


def at_a_battle(**keys):
    war = begin(ROWS, [army("Host", "A1", 3000)], [army("Guard", "B1", 1000)], **keys)
    pass_days(war, Valmark="Host: march B1")
    while not (question := war.questions()[0]).concerns:
        war.answer(question.seat, question.id, "fight")
    return war, question


@pytest.fixture(scope="module")
def whole_war():
    war = warroom.Battle(read_scenario(THREE_CROWNS), seed=2)
    war.play_on(players(war))
    return war


def test_every_battle_and_siege_has_its_story(whole_war):
    report, fought = reports.tell(whole_war), state(whole_war).fought
    headings = [each.text for each in report.blocks if isinstance(each, Heading)]
    days = [
        int(found[1]) for each in headings if (found := re.fullmatch(r"The .*, day (\d+)", each))
    ]
    assert days == [each.day for each in fought]
    told = reports.to_markdown(report)
    assert told.count("Fought under fudge.") == sum(not each.siege for each in fought) > 0
    assert all(len(each) <= 2000 for each in reports.to_discord(report))


def test_the_page_holds_each_map_as_a_sound_image(whole_war):
    report = reports.tell(whole_war)
    images = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', reports.to_html(report))
    assert len(images) == len(maps(report)) > 1
    assert all(ElementTree.fromstring(b64decode(each)).tag.endswith("svg") for each in images)


def test_a_march_of_several_days_is_one_arrow_through_its_hexes():
    war = begin(ROWS, [army("Host", "A1")], [army("Guard", "L3")], days=3)
    pass_days(war, 3, Valmark="Host: march F1")
    (arrow,) = (e for e in maps(reports.tell(war))[-1].picture.areas if e.marking is Marking.PATH)
    assert (arrow.side, len(arrow.points)) == (0, 6)
    assert (arrow.points[0], arrow.points[-1]) == ((0, 0), (5, 0))


@pytest.mark.parametrize("seat", ["Valmark", "audience"])
def test_an_unseen_army_leaves_no_trace_in_a_chronicle_even_after_the_end(seat):
    def written(goal, troops):
        war = begin(ROWS, [army("Host", "A1")], [army("Guard", "L3", troops)], days=2)
        pass_days(war, 2, Valmark="Host: march B2", Sarn=f"Guard: march {goal}")
        assert war.outcome
        return reports.to_html(reports.tell(war, seat)), reports.to_html(reports.tell(war))

    (one, whole), (other, another_whole) = written("L1", 500), written("J3", 900)
    assert one == other
    assert whole != another_whole


def test_a_faction_is_told_neither_the_enemy_s_losses_nor_a_secret_treachery(whole_war):
    told = reports.to_markdown(reports.tell(whole_war, "Valmark"))
    assert "secretly turned" in reports.to_markdown(reports.tell(whole_war))
    assert not re.search(r"secretly turned|\| Horde|†", told)


def test_a_battle_whose_winner_the_gm_changed_is_told_by_its_result_alone():
    war, question = at_a_battle()
    values = war.ponder(question.id, DRILL)().value
    war.answer("gm", question.id, values)
    assert "Valmark brought 3,000." in reports.to_markdown(reports.tell(war))
    war.undo()
    (question,) = war.questions()
    other = "side1" if values["winner"] == "side2" else "side2"
    war.answer("gm", question.id, values | {"winner": other})
    assert "Only its result is at hand." in reports.to_markdown(reports.tell(war))


@pytest.mark.slow
def test_a_battle_on_a_map_shows_its_field():
    war, question = at_a_battle(rules="grid")
    war.take(question.id, war.ponder(question.id, DRILL)())
    report = reports.tell(war, "Sarn")
    assert sum(isinstance(each, Map) for each in report.blocks) == 1
    assert "The field at the end" in reports.to_html(report)


def test_a_name_stays_text():
    places = [{"name": "<b>*Ash*</b>", "at": "B1"}]
    war = begin(ROWS, [army("Host", "A1")], [army("Guard", "L3")], places=places)
    report = reports.tell(pass_days(war, Valmark="Host: march B1"))
    assert r"Valmark took \<b\>\*Ash\*\</b\>." in reports.to_markdown(report)
    assert "<b>" not in reports.to_html(report)


def test_a_war_that_has_not_begun_has_its_map():
    report = reports.tell(begin(ROWS, [army("Host", "A1")], [army("Guard", "L3")]))
    assert (report.result, len(maps(report))) == ("Not yet decided: day 1.", 1)
