"""Events in a campaign."""

import pytest
from msgspec.structs import astuple

import warroom
from tests.events.scenes import battle_of, drill, faults, fired, play_until, shipped
from warroom.play.registry import read_scenario

VALLEY, CLANS = "The Valley", "The Hill Clans"


def war_with(*events):
    return battle_of(shipped("wend-valley", *events))


def accounts(war):
    counted = [each.account for each in war.muster()]
    assert all(sum(astuple(each)[:2]) == sum(astuple(each)[2:]) for each in counted)
    return counted


def test_an_army_arrives_on_its_day_and_is_counted_as_having_joined():
    war = war_with({"name": "The riders", "when": "day 2", "arrive": "The Outriders"})
    assert accounts(war)[1].began == 2000
    play_until(war, lambda: fired(war))
    assert war.view().clock == "Day 2"
    assert (accounts(war)[1].began, accounts(war)[1].joined) == (2000, 300)


def test_an_army_goes_over_to_the_enemy_with_all_its_people():
    war = war_with({"name": "Treachery", "when": "day 1", "change_sides": "Ferrow Levy"})
    valley, clans = accounts(war)
    assert (valley.left, clans.joined) == (700, 700)


def test_a_whole_faction_changes_sides():
    data = shipped("three-crowns")
    first, _, third = (each["name"] for each in data["factions"])
    turn = {"name": "A new treaty", "when": "day 1", "change_sides": first}
    assert faults(data | {"events": [turn]})[0][1].startswith("Say which faction")
    war = battle_of(data | {"events": [turn | {"to": third}]})
    assert war.rules.war(war.position().state).friendly(0, 2)


def test_a_place_that_changes_hands_can_end_the_war():
    war = war_with({"name": "The bridge is lost", "when": "Otterbridge falls", "end": CLANS})
    (place,) = (each.id for each in war.view().picture.counters if each.name == "Otterbridge")
    war.act("gm", "edit-place", {"side": CLANS}, unit=place)
    assert war.outcome.text == f"Victory for {CLANS}: The bridge is lost."


def test_a_general_falls_with_his_army():
    war = war_with({"name": "Headless", "when": "Karsk falls", "end": VALLEY})
    (army,) = (e.id for e in war.view().picture.counters if e.name == "Karsk's Host")
    for _ in range(2):
        assert not war.outcome
        regiment = next(e.key for e in war.acts(unit=army) if e.key.startswith("edit-regiment"))
        war.act("gm", regiment, {"troops": 0}, unit=army)
    assert war.outcome.winner == VALLEY


@pytest.mark.slow
def test_a_factions_losses_end_the_war_in_its_odds_as_on_the_table():
    events = [
        {"name": f"{e} tires", "when": f"{e} has lost 1%", "end": "draw"} for e in (VALLEY, CLANS)
    ]
    drill(war := war_with(*events), None)
    assert war.outcome.winner is None
    assert max((e.dead + e.deserted + e.captured) / e.began for e in accounts(war)) >= 0.01
    assert warroom.odds(read_scenario(shipped("wend-valley", *events)), trials=2).draw == 1


def test_an_invader_with_nothing_on_the_map_stays_in_the_war_until_it_lands():
    landing = {"name": "The landing", "when": "day 3", "arrive": ["Karsk's Host", "The Outriders"]}
    data = shipped("wend-valley", landing)
    del data["places"][-1]["held_by"]
    war = battle_of(data)
    play_until(war, lambda: fired(war))
    assert (war.outcome, accounts(war)[1].joined) == (None, 2300)
