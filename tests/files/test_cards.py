import re
from html import unescape

import pytest

import warroom
from tests.fought import ODD_NAMES, every_example, fought, oddly_named
from warroom.engine.errors import WarroomError
from warroom.files import cards
from warroom.files.cards import Part


def printed(name, seat="gm", *parts):
    return unescape(cards.to_html(warroom.Battle(warroom.load(name)), seat, parts))


def card(page, title):
    return next(each for each in page.split("<article") if f"<h2>{title}</h2>" in each)


@pytest.mark.slow
@every_example
def test_every_example_prints_its_armies_its_counters_and_its_aid(name):
    battle = warroom.Battle(warroom.load(name))
    page = unescape(cards.to_html(battle))
    for army in battle.muster():
        assert all(fact.text in card(page, army.name) for fact in army.facts)
        assert all(fact.text in page for unit in army.units for fact in unit.facts)
    assert page.count('class="cutout"') == len(battle.view().picture.counters)
    assert all(f"<h2>{each.label}</h2>" in page for each in battle.rules.aid())


def test_like_units_share_a_card_with_a_track_for_each():
    page = printed("millbrook")
    assert page.count("<h2>Moor Spears</h2>") == 1
    assert re.findall(r"<b>(\d+)</b>", card(page, "Moor Spears")) == ["3", "4", "5"]


def test_a_battles_cards_show_its_losses_and_leave_out_the_destroyed():
    battle = fought("barrow-gap")
    page = cards.to_html(battle, parts=[Part.CARDS])
    units = [each for each in battle.position().state.units if each.stands]
    assert len(units) < len(battle.position().state.units)
    assert page.count('class="box"') == sum(each.full for each in units)
    assert page.count("\N{MULTIPLICATION SIGN}") == sum(each.full - each.stands for each in units)


def test_counters_are_an_inch_square_or_the_size_of_their_base():
    def sizes(name):
        return set(re.findall(r'"cutout" width="(.*?)" height="(.*?)"', printed(name)))

    assert sizes("millbrook") == {("25.4mm", "25.4mm")}
    assert ("120.0mm", "20.0mm") in sizes("barrow-gap")  # Three stands, each 4 cm by 2.


def test_a_side_prints_nothing_of_its_enemy_and_the_audience_only_the_aid():
    page = printed("relay", "Cartel")
    assert "Grav Tank" in page
    assert not re.search("Hunter|Relay Bunker|roximity mine", page)
    assert re.findall('<section class="(.*?)"', printed("relay", "audience")) == ["aid"]


def test_asking_for_counters_where_there_are_none_says_so():
    with pytest.raises(WarroomError, match="no counters to print"):
        printed("ford", "gm", Part.COUNTERS)


def test_names_stay_text_on_cards_and_counters():
    page = cards.to_html(warroom.Battle(oddly_named().rules.scenario))
    assert "<b>Ox" not in page
    assert f"<h2>{ODD_NAMES[1]}</h2>" in unescape(page)
