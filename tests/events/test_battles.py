"""Each trigger and each effect, in real battles of every rule set."""

from math import isclose

import pytest
from msgspec.structs import astuple

import warroom
from tests.events.scenes import (
    SCAUR,
    SHIRES,
    armies,
    battle_of,
    drill,
    every_rule_set,
    faults,
    fired,
    fought,
    play_until,
    shipped,
    to_come,
)
from warroom.analysis.playtests.games import Game
from warroom.armies.survivors import regiments
from warroom.bots.opponents import DRILL
from warroom.files import saves, survivors
from warroom.play.registry import read_scenario, rules_for

RELIEF = {"name": "The relief", "when": "turn 2", "arrive": ["Relief column"], "secret": True}
TREACHERY = {"name": "Treachery", "when": "turn 2", "change_sides": ["Sarn Horse"]}


def people(battle, side):
    position = battle.position()
    counted = regiments(battle.rules, position.state, position.outcome, side)
    return {each.regiment.name: each.account for each in counted}


def assert_everybody_is_counted(battle):
    for army in battle.muster():
        began, joined, *ends = astuple(army.account)
        assert isclose(began + joined, sum(ends))


@every_rule_set
@pytest.mark.slow
def test_a_relief_column_is_nowhere_until_its_turn_and_then_joins_with_all_its_people(rules):
    battle = battle_of(armies(rules, RELIEF, relief=True))
    assert [*people(battle, 0)] == ["Levy", "Foresters"]
    assert to_come(battle) == ["The relief"]
    play_until(battle, lambda: fired(battle))
    assert battle.view().clock.split(",")[0] in ("Turn 2", "Round 2")
    column = people(battle, 0)["Relief column"]
    assert (column.began, column.joined, column.standing) == (0, 400, 400)
    assert to_come(battle) == []
    drill(battle, None)
    assert len(fired(battle)) == 1
    assert_everybody_is_counted(battle)


@pytest.mark.slow
@every_rule_set
def test_a_regiment_that_changes_sides_leaves_one_account_and_joins_the_other(rules):
    battle = battle_of(armies(rules, TREACHERY))
    play_until(battle, lambda: fired(battle))
    left, joined = people(battle, 1)["Sarn Horse"], people(battle, 0)["Sarn Horse"]
    assert left.standing == 0
    assert left.left == joined.joined > 0
    drill(battle, None)
    assert_everybody_is_counted(battle)


@every_rule_set
def test_an_event_of_the_first_turn_comes_before_any_blow_and_can_end_the_battle(rules):
    truce = {"name": "A truce", "when": "turn 1", "end": "draw", "say": "Heralds ride out."}
    battle = fought(armies(rules, truce))
    assert battle.outcome.text == "The battle is a draw: A truce."
    (told,) = (line.event.text for line in fired(battle))
    assert told.endswith(" 1 begins. A truce. Heralds ride out.")
    assert battle.rules.losses(battle.position().state) == (0, 0)


@every_rule_set
@pytest.mark.slow
def test_an_event_on_losses_fires_with_the_first_beat_that_brings_them(rules):
    event = {"name": "Dismay", "when": f"{SCAUR} has lost a tenth", "end": SHIRES}
    battle = battle_of(armies(rules, event), seed=2)

    def lost():
        account = battle.muster()[1].account
        return (account.dead + account.fled) / account.began

    while not battle.outcome:
        assert battle.muster()[1].account.dead / battle.muster()[1].account.began < 0.1
        drill(battle)
    assert battle.outcome.text == f"Victory for {SHIRES}: Dismay."
    assert lost() >= 0.1


@every_rule_set
@pytest.mark.slow
def test_a_modifier_is_held_for_as_long_as_it_lasts(rules):
    sun = {"name": "Low sun", "when": "turn 1", "add": {"attack": 1}, "for": SHIRES}

    def shows(event):
        battle, turns = battle_of(armies(rules, event)), set()
        while not battle.outcome and battle.view().rounds < 4:
            if "Low sun" in repr(battle.muster()[0]) + repr(battle.position().state):
                turns.add(battle.view().clock.split(",")[0])
            drill(battle)
        return turns - {"Setting up", "Deployment"}

    assert shows(sun | {"lasts": 1}) in ({"Turn 1"}, {"Round 1"})
    assert shows(sun) - {"Turn 1", "Round 1"}


@every_rule_set
@pytest.mark.slow
def test_an_undo_makes_an_event_wait_again_and_a_save_remembers_whether_it_has_fired(rules):
    battle = battle_of(armies(rules, RELIEF, relief=True))
    before = saves.dump(battle.record.entries)
    play_until(battle, lambda: fired(battle))
    after = saves.dump(battle.record.entries)
    while fired(battle):
        battle.undo()
    assert to_come(battle) == ["The relief"]
    assert "Relief column" not in people(battle, 0)
    for saved in (before, after):
        drill(again := warroom.Battle.resume(saves.parse(saved, "save").entries), None)
        assert len(fired(again)) == 1
        assert people(again, 0)["Relief column"].joined == 400


@every_rule_set
def test_a_regiment_that_never_came_is_whole_in_the_next_battle(rules):
    truce = {"name": "A truce", "when": "turn 1", "end": "draw"}
    after = survivors.next_armies(fought(armies(rules, RELIEF, truce, relief=True))).scenario
    assert {each.name: each.troops for each in after.armies[0].regiments}["Relief column"] == 400
    assert after.events == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "side", "unit"),
    [
        ("tern-ford", 0, "Household lances"),
        ("millbrook", 0, "Tenants"),
        ("barrow-gap", 0, "Crossbows"),
        ("relay", 0, "Trooper"),
    ],
)
def test_a_rule_sets_own_unit_arrives_with_its_own_figures(name, side, unit):
    def figures(battle):
        own = (each for each in battle.muster()[side].units if each.name.startswith(unit))
        return [each.account.standing for each in own]

    event = {"name": "Late", "when": "turn 1", "arrive": [unit]}
    battle = battle_of(shipped(name, event))
    play_until(battle, lambda: fired(battle))
    assert figures(battle) == figures(battle_of(shipped(name))) != []
    never = fought(shipped(name, event | {"when": "turn 3"}, {**TRUCE}))
    assert unit in [each.name for each in survivors.sequel(never).scenario.sides[side].units]


TRUCE = {"name": "A truce", "when": "turn 1", "end": "draw"}


def test_a_unit_that_arrives_on_the_grid_acts_in_that_same_turn():
    battle = battle_of(
        shipped("millbrook", {"name": "Late", "when": "turn 1", "arrive": "Lancers"})
    )
    play_until(battle, lambda: battle.view().clock == "Turn 2")
    lancers = battle.muster()[0].units[-1]
    acted = [e for e in battle.log() if e.clock == "Turn 1" and e.event.units[:1] == lancers.ids]
    assert [line.event.kind for line in acted if line.event.kind != "reinforcements"]


@pytest.mark.slow
def test_an_event_fires_when_its_objective_is_taken_and_only_for_the_side_that_it_names():
    sides = ("Aldermoor", "Thornwick")
    events = [{"name": f"For {e}", "when": f"{e} takes the mill", "end": e} for e in sides]
    battle = fought(
        shipped("millbrook", *events) | {"objectives": [{"name": "the mill", "at": "L4"}]}
    )
    (taking,) = (line.event for line in battle.log() if line.event.kind == "objective")
    assert battle.outcome.text == f"Victory for {sides[taking.side]}: For {sides[taking.side]}."


def test_the_gms_edit_that_fells_a_general_fires_the_event_and_one_event_sets_off_the_next():
    fall = {"name": "Grief", "when": "Baron Corvane falls", "change_sides": "Tenants"}
    both = {"name": "Alas", "when": "Aldermoor's general falls", "say": "The banner is down."}
    host = {"name": "Gone", "when": "Household is destroyed", "say": "None is left."}
    battle = battle_of(shipped("millbrook", fall, both, host))
    play_until(battle, lambda: battle.view().clock == "Turn 1")
    (edit,) = (e.key for e in battle.acts(unit="1") if "strength" in [f.name for f in e.form])
    battle.act("gm", edit, {"strength": 0}, unit="1")
    assert [line.event.text.split(".")[0] for line in fired(battle)] == ["Grief", "Alas", "Gone"]
    assert battle.muster()[1].account.joined == 200


@pytest.mark.parametrize("name", ["gullstone", "highmere"])
def test_a_siege_counts_its_events_in_days(name):
    battle = fought(shipped(name, {"name": "Terms", "when": "day 3", "end": "draw"}))
    assert battle.outcome.text == "The battle is a draw: Terms."
    assert battle.view().rounds == 2


@every_rule_set
@pytest.mark.slow
def test_a_house_rule_for_a_tag_counts_for_the_regiment_that_arrives_with_it(rules):
    data = armies(rules, RELIEF | {"when": "turn 1"}, relief=True)
    data["sides"][0]["army"]["regiments"][0] = {
        "name": "Relief column",
        "troops": 900,
        "tags": "fresh",
    }
    data["house_rules"] = [{"name": "Fresh legs", "for": "fresh", "add": {"attack": 1}}]
    scenario = read_scenario(data)
    assert not [each for each in rules_for(scenario).all_warnings() if "Fresh legs" in each]
    (game := Game(rules_for(scenario), [DRILL, DRILL], "1")).play()
    assert game.fired["Fresh legs"]


@pytest.mark.slow
def test_a_unit_that_a_plan_names_can_arrive_and_fights():
    late = {"name": "The trap", "when": "turn 1", "arrive": ["Left Africans", "Right Africans"]}
    battle = fought(shipped("cannae", late))
    assert battle.muster()[0].account.joined == 8
    assert any("ordered Left Africans" in line.event.text for line in battle.log())


@pytest.mark.parametrize(
    ("name", "unit", "key"),
    [("hastings", "Duke's Knights", "rides_with"), ("cannae", "Numidians", "joins")],
)
def test_nobody_begins_the_battle_with_a_unit_that_has_yet_to_arrive(name, unit, key):
    ((path, message),) = faults(shipped(name, {"name": "Late", "when": "turn 2", "arrive": unit}))
    assert (path[0], path[-1]) == ("sides", key)
    assert message.startswith(f'"{unit}" arrives later')
