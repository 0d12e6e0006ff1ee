"""Player characters at the terminal."""

import re

import pytest


@pytest.fixture
def heroic(duel):
    sheets = "[{name: Ann Marlow, skills: {sword: Good}}, Wren]"
    duel.write_text(duel.read_text().replace("[Ann Marlow]", sheets))
    return duel


def test_check_shows_each_sheet(warroom, heroic):
    assert "Ann Marlow Red unhurt sword Good Fair" in warroom("check", heroic).prose
    assert warroom("check", heroic, "--json").json["characters"][0] == {
        "id": "ann-marlow",
        "name": "Ann Marlow",
        "side": "Red",
        "unit": "Red",
        "skills": {"sword": "Good"},
        "toughness": "Fair",
        "health": "unhurt",
        "fate": "",
        "deeds": [],
    }


def test_a_fight_gives_the_health_that_it_left(warroom, heroic):
    """Red breaks in two rounds, and her Toughness roll misses by three."""
    fought = warroom("fight", heroic, "--rolls", "-4,3,-4,3,-4", "--json").json
    assert [each["health"] for each in fought["characters"]] == ["badly hurt", "unhurt"]


def test_an_exploit_shows_its_chances_before_anything_is_chosen(warroom, heroic):
    """Good + 4dF reaches Fair 66 times in 81, Good 50 times and Great 31."""
    ran = warroom("play", heroic, typing=["exploit", "cancel", "quit"])
    assert "Success with sword 81% 62% 38%" in ran.prose
    assert "Lead the attack careful:" in ran.prose
    assert "Ann Marlow tries" not in ran.prose


def test_an_exploit_is_typed_on_one_line_and_only_once_a_round(warroom, heroic):
    line = 'exploit Ann Marlow aim=attack how="real dice" skill_dice=++00 toughness_dice=--00'
    ran = warroom("play", heroic, typing=[line, "party", "exploit ann", "quit"])
    assert "Ann Marlow tries to lead the attack, boldly, and succeeds." in ran.prose
    assert "Ann Marlow Red hurt sword Good" in ran.prose
    assert "Nobody can attempt an exploit now." in ran.prose


def test_the_gm_has_the_last_word_after_the_end_and_the_story_is_not_told_twice(warroom, heroic):
    typing = ["-4", "3", "-4", "3", "0", "fate Wren captured Held for ransom", ""]
    ran = warroom("play", heroic, "--bots", "you,you", typing=typing)
    assert ran.prose.count("`fate` says what became of Wren.") == 1
    assert "The GM rules that Wren is captured: Held for ransom." in ran.prose
    assert ran.prose.count("Ann Marlow is in peril") == 1


def test_the_worth_of_an_exploit_is_given_against_the_odds_as_they_stand(warroom, heroic):
    told = warroom("play", heroic, typing=["worth ann", "quit"]).prose
    now = re.search(r"victory for Red is (\d+)%", told)[1]
    careful, bold, reckless = re.search(r"Lead the attack (\d+)% (\d+)% (\d+)%", told).groups()
    assert int(now) < int(careful) < int(bold) < int(reckless)
