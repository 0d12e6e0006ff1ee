"""Contact, battles, sieges, food and news, with set dice and results."""

import pytest

from tests.campaign.wars import army, begin, find, pass_days, players, state, stated, told, where
from tests.scripted import give
from warroom.engine.errors import BadInput, Illegal
from warroom.play.registry import read_scenario

LANE = ["."] * 12
KEEP = {"name": "Keep", "at": "A4", "held_by": "Sarn", "walls": 12, "food": 6}
WITH_WREN = army("Host", "A1", characters=[{"name": "Wren"}])


def meeting(host=None, horde=None, rows=LANE, **keys):
    first = army("Host", "A1", orders={"march": "A7"}, **(host or {}))
    return pass_days(begin(rows, [first], [army("Horde", "A4", **(horde or {}))], **keys))


def choose(war, valmark, sarn):
    for name, stance in {"Valmark": valmark, "Sarn": sarn}.items():
        war.answer(name, war.questions(name)[0].id, stance)
    return war


def test_armies_that_would_cross_halt_in_one_hex():
    host, horde = (
        army("Host", "A1", orders={"march": "A9"}),
        army("Horde", "A4", orders={"march": "A1"}),
    )
    war = pass_days(begin(LANE, [host], [horde]))
    assert where(war, "Host") == where(war, "Horde")
    assert [each.kind for each in war.questions()] == ["sealed", "sealed"]


@pytest.mark.parametrize(
    ("kind", "dice", "away"), [("foot", 1, True), ("foot", 0, False), ("horse", 0, True)]
)
def test_slipping_away_must_beat_the_enemy_and_the_faster_has_one_more(kind, dice, away):
    war = give(choose(meeting(horde={"kind": kind}), "fight", "slip away"), dice, 0)
    assert (where(war, "Horde") != "A4") == away
    assert war.questions()[0].key.startswith("battle/") != away


def test_a_result_is_shared_out_among_the_dead_the_wounded_the_captured_and_the_scattered():
    war = choose(meeting(host={"kind": "horse"}), "fight", "fight")
    give(war, {"winner": "Valmark", "1.2 dead": 100, "2.2 dead": 300, "2.2 fled": 400})
    valmark, sarn = (each.account for each in war.muster())
    assert (valmark.dead, valmark.wounded, valmark.standing) == (67, 33, 900)
    # 99 wounded and 100 of those who fled are taken; 225 of the other 300 rejoin, a third today.
    assert (sarn.dead, sarn.captured, sarn.deserted, sarn.fled, sarn.standing) == (
        201,
        199,
        75,
        150,
        375,
    )
    assert where(war, "Horde") != "A4"
    assert find(war, "Horde").shaken
    pass_days(war, 10, Valmark="Host: hold", Sarn="Horde: rest")
    assert (find(war, "Host").troops, find(war, "Horde").troops) == (933, 525)
    assert not find(war, "Horde").shaken


def test_a_result_cannot_cost_more_than_were_there_and_can_be_undone():
    war = choose(meeting(), "fight", "fight")
    with pytest.raises(Illegal, match="cannot lose 1,200"):
        give(war, {"winner": "Valmark", "2.2 dead": 600, "2.2 fled": 600})
    give(war, {"winner": "Valmark", "2.2 dead": 1000})
    assert war.outcome.text == "Victory for Valmark: no enemy is left."
    war.undo()
    assert (war.outcome, find(war, "Horde").troops) == (None, 1000)


def test_an_unseen_ambush_in_cover_leaves_no_choice_but_to_fight():
    war = pass_days(meeting(horde={"orders": "ambush"}, rows=[*"...t........"]))
    assert [each.seat.side for each in war.questions()] == [1]
    give(war, "fight")
    assert told(war, "battle joined") == ["Sarn ambushed Valmark at A4."]


def test_half_of_an_allied_army_in_the_next_hex_comes_in_time():
    host = army("Host", "A1", orders={"march": "A4"})
    war = begin(
        LANE,
        [host],
        [army("Horde", "A4")],
        {"allies": ["Sarn"], "armies": [army("Guard", "A5", 600)]},
    )
    form = choose(pass_days(war), "fight", "fight").questions()[0].form
    assert {each.name: each.high for each in form if each.name.endswith("dead")} == {
        "2.2 dead": 1000,
        "3.2 dead": 300,
        "1.2 dead": 1000,
    }


@pytest.mark.parametrize("rules", ["fudge", "yfb"])
def test_a_siege_goes_a_day_at_a_time_until_it_is_decided(rules):
    host = army("Host", "A1", 6000, orders={"besiege": "Keep"}, wagons=True, food=45)
    war = begin(
        LANE, [host], [army("Horde", "A4", 300, food=0)], places=[KEEP], rules=rules, days=90
    )
    choose(pass_days(war, 2), "fight", "walls")
    assert told(war, "siege") == ["Valmark laid siege to Sarn in Keep."]
    war.play_on(players(war))
    assert told(war, "place taken") == ["Valmark took Keep from Sarn."]
    assert war.muster()[1].account.standing == 0


@pytest.mark.parametrize(
    ("rules", "asked"), [("fudge", "wait, or assault?"), ("yfb", "orders for day 1")]
)
def test_a_siege_asks_a_faction_by_name_and_says_where(rules, asked):
    host = army("Host", "A1", 6000, orders={"besiege": "Keep"})
    war = begin(LANE, [host], [army("Horde", "A4", 300)], places=[KEEP], rules=rules)
    choose(pass_days(war, 2), "fight", "walls")
    while not (question := war.questions("Valmark")):
        war.answer("Sarn", war.questions("Sarn")[0].id, "wait")
    assert question[0].prompt.startswith(f"Valmark, at the siege of Keep: {asked}")


def besieged():
    """Valmark stands before the Keep, and Sarn has a second army two hexes away."""
    host = army("Host", "A3", orders={"besiege": "Keep"})
    sarn = [army("Horde", "A4"), army("Relief", "A6")]
    war = begin(LANE, [host], sarn, places=[KEEP | {"food": 60}])
    return choose(choose(pass_days(war), "fight", "walls"), "wait", "wait")


def stances(war, faction):
    return [each.value for each in war.questions(faction)[0].form[0].options]


def test_a_relief_cannot_pass_the_besiegers_into_the_walls_even_when_it_is_beaten():
    war = pass_days(besieged(), Sarn="Relief: march Keep")
    assert stances(war, "Sarn") == ["fight", "slip away"]
    give(choose(war, "fight", "fight"), {"winner": "Valmark"})
    assert (where(war, "Relief") != "A4", find(war, "Relief").inside) == (True, False)
    assert find(war, "Horde").inside


def test_a_garrison_that_marches_out_meets_the_besiegers():
    war = pass_days(besieged(), Sarn="Horde: march A9")
    assert where(war, "Horde") == "A4"
    assert stances(war, "Sarn") == ["fight", "slip away", "walls"]


def test_a_war_without_enemies_and_the_betrayal_of_a_stranger_are_warned_of():
    (no_enemies,) = begin(LANE, {"allies": ["Sarn"]}, []).rules.warnings()
    assert "All the factions are allies" in no_enemies
    traitor = {"betrays": {"ally": "Sarn", "day": 1}}
    (no_ally,) = begin(LANE, traitor, []).rules.warnings()
    assert no_ally == "Valmark cannot betray Sarn, which is not its ally."
    assert not begin(LANE, traitor | {"allies": ["Sarn"]}, []).rules.warnings()


def test_a_comment_may_follow_a_row_of_the_map():
    campaign = read_scenario(stated("..^   # ^ hills\n.T.\n", [], []))
    assert campaign.map.rows == ("..^", ".T.")


def test_a_place_without_a_garrison_falls_to_whoever_passes():
    war = begin(
        LANE, [army("Host", "A2", orders={"march": "A5"})], [army("Far", "A12")], places=[KEEP]
    )
    assert told(pass_days(war), "place taken", "audience") == ["Valmark took Keep from Sarn."]


def test_hunger_costs_3_percent_from_the_third_day_and_5_more_from_the_seventh():
    war = begin(LANE, [army("Host", "A1", 10_000, food=0, orders="ambush")], [army("Far", "A12")])
    left = [find(pass_days(war), "Host").troops for _ in range(7)]
    assert left == [10_000, 10_000, 9700, 9409, 9126, 8852, 8852 - 266 - 443]


def test_foragers_eat_a_hex_and_its_neighbours_bare():
    war = begin([*"MMM~~~."], [army("Host", "A2", 1000, food=0)], [army("Far", "A7")])
    assert [int(find(pass_days(war), "Host").food) for _ in range(4)] == [
        2,
        4,
        3,
        2,
    ]  # 6,000 rations


def test_a_foraging_march_forages_on_the_day_that_it_arrives():
    host = army("Host", "A1", food=5, orders={"march": "A2", "foraging": True})
    war = pass_days(begin(LANE, [host], [army("Far", "A12")]))
    assert (where(war, "Host"), find(war, "Host").food) == ("A2", 5 + 3 - 1)


def test_a_sighting_gives_a_rough_size_and_stays_as_old_news():
    war = begin(LANE, [army("Host", "A1", kind="horse")], [army("Horde", "A3", 2640)])
    pass_days(war, 3, Sarn="Horde: march A12")
    (seen,) = (each for each in war.view("Valmark").picture.counters if each.side == 1)
    assert (seen.name, seen.at, seen.tags) == ("About 3,000", (0, 2), ("seen on day 1", "gone"))
    assert [each.side for each in war.view("Sarn").picture.counters] == [1]


def test_splitting_and_merging_loses_nobody():
    war = begin(LANE, [army("Host", "A1")], [army("Far", "A12")])
    pass_days(war, Valmark="Host: split Foot=300, as Guard")
    assert (find(war, "Host").troops, find(war, "Guard").troops) == (700, 300)
    pass_days(war, Valmark="guard: merge host")
    assert [(each.name, each.troops) for each in find(war, "Host").regiments] == [("Foot", 1000)]


def test_on_the_last_day_the_worth_of_the_places_decides():
    places = [KEEP | {"at": "A12", "worth": 3}, {"name": "Ash", "at": "A1", "held_by": "Valmark"}]
    war = pass_days(begin(LANE, [], [], places=places, days=4), 10)
    assert (war.outcome.winner, state(war).day) == ("Sarn", 4)


@pytest.mark.parametrize(
    ("keys", "path", "advice"),
    [
        ({"places": [KEEP | {"at": "C9"}]}, ("places", 0, "at"), "from A1 to B4"),
        ({"places": [KEEP | {"at": "A3"}]}, ("places", 0, "at"), "The shore is at"),
        ({"region": {"roads": [["A1", "A4"]]}}, ("map", "roads", 0, 1), "such as A2 and A3"),
        ({"first": {"allies": ["Sarm"]}}, ("factions", 0, "allies", 0), 'mean "Sarn"'),
        (
            {"first": [army("Host", "A1", orders={"march": "A4"})]},
            ("factions", 0, "armies", 0, "orders"),
            "Sail",
        ),
        ({"places": [KEEP | {"name": "B2"}]}, ("places", 0, "name"), "name of another hex"),
        ({"options": {"siege_rules": "grid"}}, ("options", "siege_rules"), "Use fudge or yfb"),
        (
            {"first": [WITH_WREN], "second": [WITH_WREN]},
            ("factions", 1, "armies", 0, "regiments", 0, "characters"),
            "Wren is with Host already",
        ),
        ({"days": 3651}, ("days",), "The limit is 3,650"),
    ],
)
def test_a_fault_in_a_campaign_gets_its_place_and_cure(keys, path, advice):
    with pytest.raises(BadInput) as refused:
        read_scenario(stated(["..", "..", "~~", ".."], **{"first": [], "second": [], **keys}))
    (problem,) = refused.value.problems
    assert problem.path == path
    assert advice in problem.message
