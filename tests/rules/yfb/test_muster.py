import pytest

import warroom
from tests.rules.yfb.armies import battle, data, fight, scenario, score, stat
from tests.scripted import battle_of
from warroom.armies.characters.model import names
from warroom.engine.errors import BadInput
from warroom.files.survivors import sequel
from warroom.play.registry import read_scenario, rules_for

INVADERS = {
    "morale": None,
    "officers": [85, 60, 35, 40],
    "units": [
        {"name": "Levy", "troops": 400, "quality": "poor", "spirit": "poor", "morale": "poor"},
        {"troops": 200, "quality": "good", "spirit": "good", "morale": "very good"},
        {"troops": 100, "quality": "very good", "spirit": "good", "morale": "very good"},
        {"troops": 50, "quality": "average", "spirit": "excellent"},
        {"troops": 50, "quality": "poor", "spirit": "excellent"},
    ],
}
FOE = {"might": 6}


def stats(**side):
    return battle(side, FOE).muster()[0].stats


def test_the_invading_army_of_chapter_two_has_might_8_magic_8_plus_morale_7_and_strategy_9():
    found = stats(**INVADERS)
    assert [found[key] for key in ("might", "magic", "morale", "strategy")] == [8, 8.5, 7, 9]


def test_check_shows_the_arithmetic():
    side = battle(INVADERS, FOE).muster()[0]
    facts = {fact.label: fact.working for fact in side.facts}
    assert facts["Might"][0] == "2 Levy"
    assert facts["Might"][-1] == "7.75 rounds up to 8"
    assert facts["Strategy"] == ("(85 + 60 + 35 + 40) / 25, rounded up",)
    assert [unit.stats["might"] for unit in side.units] == [2, 3, 2, 0.5, 0.25]
    assert [unit.stats["magic"] for unit in side.units] == [2, 3, 1.5, 1, 1]


def test_a_general_of_85_has_no_use_for_a_fifth_officer():
    side = {"might": 8, "officers": "85%, 60%, 35%, 40%, 99%"}
    assert stats(**side)["strategy"] == 9
    assert "can use 4 officers" in rules_for(scenario(side, FOE)).warnings()[0]


@pytest.mark.parametrize(
    ("quality", "might", "morale"),
    [
        ("poor", 2, 2.5),
        ("average", 4, 5),
        ("good", 6, 7.5),
        ("Very Good", 8, 10),
        ("excellent", 16, 14),
    ],
)
def test_four_hundred_troops_by_quality(quality, might, morale):
    found = stats(morale=None, units=[{"troops": 400, "quality": quality, "morale": quality}])
    assert (found["might"], found["morale"], found["magic"]) == (might, morale, 0)


@pytest.mark.parametrize(
    ("spirit", "magic"), [("poor", 1), ("normal", 2), ("good", 3), ("excellent", 4), ("superb", 6)]
)
def test_ten_priests_give_as_much_magic_as_a_hundred_others(spirit, magic):
    units = [{"troops": 10, "spirit": spirit, "priests": True}, {"troops": 100, "spirit": spirit}]
    assert stats(units=units)["magic"] == magic


def test_great_beings_bring_their_own_might_and_the_worst_fear_counts():
    found = stats(units=[{"might": "1+", "fear": 2}, {"might": 7, "fear": 6, "magic": 3}])
    assert (found["might"], found["fear"], found["magic"]) == (8.5, 6, 3)


@pytest.mark.parametrize("typed", ["7+", 7.5, "7½", "7,5", " 7 + "])
def test_a_half_point_is_read_however_it_is_typed(typed):
    assert stats(might=typed)["might"] == 7.5


@pytest.mark.parametrize(
    ("given", "change"),
    [
        ({"circumstances": "holy war"}, 2),
        ({"circumstances": "against a city god"}, -2),
        ({"circumstances": "against a great city god"}, -3),
        ({"circumstances": "patron at full power"}, 2),
        ({"circumstances": "patron at low ebb"}, -2),
        ({"circumstances": "Sacred-Rite, regiments of magicians"}, 3),
        ({"guardian_spirits": 2}, 2),
        ({"home_shamans": 29}, 2),
        ({"modifiers": [{"name": "a curse", "magic": -9}]}, -5),
    ],
)
def test_circumstances_change_magic(given, change):
    assert stats(might=1, magic=5, **given)["magic"] == 5 + change


@pytest.mark.parametrize(
    ("circumstance", "change"),
    {
        "night": -1,
        "dusk": -0.5,
        "underground": -1,
        "confined space": -0.5,
        "pikes in a confined space": -2,
        "difficult ground": -1,
        "forest folk at home": 2.5,
        "spies among the enemy": 1,
        "turncoats among the enemy": 2,
        "ground scouted": 0.5,
        "ground well scouted": 1,
        "ambush": 2,
    }.items(),
)
def test_circumstances_change_effective_might(circumstance, change):
    assert score(fight(battle({"might": 6, "circumstances": [circumstance]}, FOE))) == (
        6 + change,
        6,
    )


def test_turncoats_cost_their_army_what_the_gm_says():
    assert stat(battle({"might": 6, "lost_to_turncoats": "1+"}, FOE)) == (4.5, 6)


def test_an_army_arrives_from_a_march_at_its_slowest_pace_tired_and_short_of_magic():
    # At the slow forced pace, 130 km is over three days; at the average one it would be under.
    legs = [{"km": 400, "by": "magic road"}, {"km": 130, "forced": True}]
    units = [{"troops": 400, "pace": "fast"}, {"troops": 100, "pace": "slow"}]
    arrived = battle({"units": units, "magic": 9, "march": {"legs": legs}}, FOE)
    assert stat(arrived, "magic")[0] == 9 - 2 * 2
    assert score(fight(arrived)) == (5 - 1, 6)


def test_survivors_are_those_who_did_not_die():
    fought = fight(battle({"units": [{"name": "Foot", "troops": 600}], "morale": 1}, {"might": 8}))
    assert stat(fought) == (0, 6.5)
    red, blue = fought.rules.survivors(fought.position().state)
    assert red == [{"name": "Foot", "troops": 200}]
    assert [unit["might"] for unit in blue] == [6.5]
    assert stat(battle({"units": red}, {"units": blue})) == (2, 6.5)


def test_survivors_keep_their_units_and_magic_where_might_was_stated_outright():
    # Red wins, and takes a half per full 2 of Blue's 4: a sixth of its Might, and so of its units.
    units = [{"name": "Monks", "troops": 600, "spirit": "normal", "characters": ["Wren"]}]
    fought = fight(battle({"might": 6, "missile": 3, "units": units}, {"might": 4}))
    red = sequel(fought).scenario.sides[0]
    assert (red.might, red.missile) == (5, 2.5)
    assert [(unit.troops, unit.spirit, names(unit.characters)) for unit in red.units] == [
        (500, "normal", ("Wren",))
    ]


@pytest.mark.parametrize(
    ("side", "more", "complaint"),
    [
        ({}, {}, "has no Might"),
        ({"might": 6.3}, {}, "whole or half points"),
        ({"units": [{"name": "Nobody"}]}, {}, "Give `troops"),
        ({"units": [{"troops": 10, "priests": True}]}, {}, "by their spirit"),
        ({"might": 2, "missile": 3}, {}, "part of the Might"),
        ({"might": 2, "circumstances": ["nite"]}, {}, 'Did you mean "night"'),
        ({"might": 2, "circumstances": "night, Night"}, {}, "given twice"),
        ({"might": 2, "spells": ["Iron Chnt"]}, {}, 'Did you mean "Iron Chant"'),
        ({"might": 2}, {"spells": [{"name": "Dud", "cost": 1}]}, "does nothing"),
        ({"might": 2}, {"siege": {"cpd": 4}}, "Use 5 or more"),
        ({"might": 2}, {"siege": {"garrison": "Bleu"}}, "is not a side"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cure(side, more, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_scenario(data(side, FOE, **more))


@pytest.mark.parametrize("name", ["tern-ford", "two-banners", "wyrm-pass", "highmere"])
def test_the_examples_raise_no_warning(name):
    assert rules_for(warroom.load(name)).warnings() == []


def test_an_army_of_a_billion_is_asked_for_its_bid_like_any_other():
    vast = {"units": [{"troops": 10**9, "spirit": "superb"}], "strategy": 10**7}
    odds = warroom.odds(battle_of(data(vast, vast, options={"spells": True})), trials=3)
    assert sum(odds.wins.values()) + odds.draw == pytest.approx(1)


@pytest.mark.parametrize(("magic", "left", "by_land", "days"), [(0, 0, 600, 14), (5, 1, 200, 7)])
def test_a_side_that_cannot_pay_for_its_road_is_warned_and_walks(magic, left, by_land, days):
    march = {"legs": [{"km": 600, "by": "magic road"}]}
    war = battle({"might": 8, "magic": magic, "march": march}, FOE)
    (warning,) = war.rules.warnings()
    assert f"{by_land} km of them by land" in warning
    assert stat(war, "magic")[0] == left
    assert f"a march of 600 km in {days} days" in [fact.text for fact in war.muster()[0].facts]


@pytest.mark.parametrize(
    ("label", "word"),
    [
        ("Night (applies only to those who cannot see in it)", "night"),
        ("Dusk, Evening in Cold Season", "dusk"),
        ("Fighting Underground", "underground"),
        ("Fighting in confined spaces", "confined space"),
        ("Fighting in confined spaces with weapons such as pikes", "pikes in a confined space"),
        ("Fighting in difficult territory (deserts, thick forest)", "difficult ground"),
        ("Elves in an Elven Forest", "forest folk at home"),
        ("Enemy spies in opposing army", "spies among the enemy"),
        ("Enemy turncoats in opposing army", "turncoats among the enemy"),
        ("Previous Recon of area", "ground scouted"),
        ("Attacked from ambush", "ambush"),
        ("On a Western Crusade", "holy war"),
        ("Fighting against a city with a City God", "against a city god"),
        ("Fighting against a city with a powerful City God", "against a great city god"),
        ("Imperial Army within its borders or under the Full Moon", "patron at full power"),
        ("Imperial army in Black/Dying Moon", "patron at low ebb"),
        ("Fighting as part of a Sacred Spring rite", "sacred rite"),
        ("Units composed entirely of magicians", "regiments of magicians"),
        ("Facing an army with sylphs or powerful Storm Magic", "facing storm magic"),
        ("Aerial troops are sylphs", "fliers are wind spirits"),
    ],
)
def test_a_circumstance_may_be_given_by_its_label_in_the_book(label, word):
    read = read_scenario(data({"might": 2, "circumstances": [label]}, FOE))
    assert read.sides[0].circumstances == (word,)


@pytest.mark.parametrize(
    ("label", "word"),
    [
        ("Fighting an enemy on open plains", "open plains"),
        ("Fighting an enemy in a forest or other covered area", "forest"),
        ("Fighting an enemy in heavy forest or heavily covered area", "heavy forest"),
    ],
)
def test_so_may_the_cover_from_fliers(label, word):
    assert read_scenario(data(FOE, FOE, sky={"cover": label})).sky.cover == word
