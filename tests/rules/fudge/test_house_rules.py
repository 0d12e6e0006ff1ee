"""House rules under fudge, with set dice. Both sides are Fair, so a roll of 0 is a Fair result."""

import pytest
from msgspec.structs import replace

import warroom
from tests.rules.fudge.armies import ability, army, data, ending, morale, troops
from tests.scripted import Scripted, battle_of, give
from warroom.analysis.exact import exact
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.fudge.book.state import Fight
from warroom.rules.fudge.scenario.house_rules import DECLARED

STEADY = army(morale="Legendary", troops=1000)
KILLING = {"casualties": True, "manoeuvres": True}


def stated(*rules, red=STEADY, blue=STEADY, **options):
    named = [{"name": "Ours", "for": "Red", **rule} for rule in rules]
    return data(red, blue, **options) | {"house_rules": named}


def red_is(**changes):
    return lambda state: state.with_army(replace(state.armies[0], **changes))


def reds_unit(**changes):
    return lambda state: red_is(units=(replace(state.armies[0].units[0], **changes),))(state)


def now(**changes):
    return lambda state: replace(state, **changes)


def fought(fight):
    return lambda state: replace(state, siege=replace(state.siege, fight=fight))


def tagged(tag):
    return army(units=[{"name": "Foot", "troops": 10}, {"name": "Horse", "troops": 9, "tags": tag}])


SORTIE, ASSAULT = {"change": fought(Fight.SORTIE)}, {"change": fought(Fight.ASSAULT)}
OUTSIDE, INSIDE = {"siege": {"garrison": "Blue"}}, {"siege": {"garrison": "Red"}}
OFFENSIVE, DEFENSIVE = ({"declared": each, **KILLING} for each in ("offensive", "defensive"))
FEWER = {"blue": army(troops=999)}
# Each situation, a battle in which it holds for Red, and the nearest in which it does not.
SITUATIONS = {
    "outnumbering": (FEWER, {}),
    "outnumbered": ({"blue": army(troops=1001)}, {}),
    "below half strength": ({"change": reds_unit(troops=499)}, {"change": reds_unit(troops=500)}),
    "shaken": ({"change": reds_unit(morale=3)}, {}),
    "better led": (
        {"red": army(leader="Good"), "blue": army(leader="Fair")},
        {"red": army(leader="Good"), "blue": army(leader="Good")},
    ),
    "general fallen": ({"change": red_is(leaders_lost=1)}, {}),
    "winning": ({"change": now(loser=1)}, {"change": now(loser=0)}),
    "losing": ({"change": now(loser=0)}, {}),
    "on the offensive": (OFFENSIVE, DEFENSIVE),
    "on the defensive": (DEFENSIVE, OFFENSIVE),
    "against cavalry": ({"blue": tagged("Cavalry")}, {"red": tagged("Cavalry")}),
    "from turn 3": ({"change": now(rounds=2)}, {"change": now(rounds=1)}),
    "besieging": (OUTSIDE | ASSAULT, INSIDE | ASSAULT),
    "besieged": (INSIDE | SORTIE, {}),
    "in an assault": (OUTSIDE | ASSAULT, OUTSIDE | SORTIE),
    "in a sortie": (INSIDE | SORTIE, INSIDE | ASSAULT),
    "hungry": (INSIDE | {"change": lambda s: fought(Fight.SORTIE)(reds_unit(hunger=1)(s))}, {}),
}


def reds_attack(when, change=lambda state: state, declared=None, **battle):
    rules = rules_for(read_scenario(stated({"when": when, "add": {"attack": 2}}, **battle)))
    manoeuvres = [{"manoeuvre": each} for each in (declared, "neither")] if declared else []
    table = Scripted(*manoeuvres, 1, -4)
    rules.beat(change(rules.start()), table)
    return next(each for each in table.events if each.kind == "attack")


@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_rule_counts_only_in_its_situation(situation):
    holding, other = (reds_attack(situation, **each) for each in SITUATIONS[situation])
    assert (holding.numbers["result"], "+2 Ours" in holding.working) == (3, True)
    assert (other.numbers["result"], "+2 Ours" in other.working) == (1, False)


def test_every_situation_is_tried():
    assert {DECLARED.condition(each).situation for each in SITUATIONS} == {*DECLARED.situations}


def test_a_rule_for_a_unit_counts_for_its_army_until_that_unit_flees():
    units = [
        {"name": "Guard", "training": "Fair", "troops": 9},
        {"name": "Pipers", "training": "Terrible", "troops": 1, "tags": "music"},
    ]
    rule = {"for": "music", "add": {"attack": 1}}
    battle = battle_of(stated(rule, red={"units": units}, contingents="separate"))
    assert ability(battle) == ("Good", "Fair")
    assert ability(give(battle, -4, 0)) == ("Fair", "Fair")
    assert battle.rules.survivors(battle.position().state)[0][1]["tags"] == ["music"]


def test_shock_and_morale_change_the_levels_lost_and_not_the_casualties():
    battle = battle_of(stated({"add": {"shock": 3, "morale": 1}}, casualties=True))
    give(battle, 0, 0)
    # Red's Fair counts as Superb, for two levels, and Blue's as Mediocre, for none. Each kills 5%.
    assert (morale(battle), troops(battle)) == (("Legendary", "Great"), (950, 950))
    red, blue = (line.event.working for line in battle.log() if line.event.kind == "attack")
    assert red[-3:] == ("= Fair", "+3 Ours, for Morale", "= Superb, against Fair")
    assert "-1 Ours, for Morale" in blue


def test_damage_and_casualties_are_added_to_and_then_multiplied():
    rule = {"add": {"damage": 20}, "multiply": {"damage": 2, "casualties": 0.5}}
    battle = give(battle_of(stated(rule, casualties=True)), 1, 1)
    assert troops(battle) == (1000 - 100 // 2, 1000 - (100 + 20) * 2)
    sums = [line.event.working[1:] for line in battle.log() if line.event.kind == "casualties"]
    assert sums == [("-50 Ours", "= 50"), ("+20 Ours", "+120 Ours", "= 240")]
    assert troops(give(battle, -4, -4)) == (950, 760), "An attack that kills nobody gains nothing."


def test_a_rule_helps_a_leader_to_get_away():
    led = army(leader="Fair")
    battle = battle_of(stated({"add": {"tactics": 1}}, red=led, blue=led))
    battle.act("Red", battle.rules.retreat(battle.position().state, 0).key, {})
    assert ending(give(battle, 0, 0)) == ("Blue", "withdrew")
    (tried,) = (line.event for line in battle.log() if line.event.kind == "withdrawal")
    assert tried.working == ("+1 Ours, for Red",)


def test_a_rule_helps_a_garrison_against_hunger_from_its_day():
    rule = {"when": "from turn 2", "add": {"hunger": 2}}
    battle = battle_of(stated(rule, red=army(), **INSIDE))
    assert morale(give(battle, -1, "wait", "wait"))[0] == "Mediocre"
    assert morale(give(battle, -1, "wait", "wait"))[0] == "Mediocre"
    assert "+2 Ours" in [e.event for e in battle.log() if e.event.kind == "hunger"][-1].working


@pytest.mark.parametrize(
    ("rule", "stalemate"),
    [
        ({"when": "from turn 9", "add": {"attack": 1}}, False),
        ({"add": {"shock": 1}}, False),
        ({"when": "winning", "add": {"attack": 1}}, True),
        ({"when": "not from turn 9", "add": {"morale": 1}}, True),
    ],
)
def test_harmless_armies_fight_on_only_if_a_rule_will_let_one_do_harm(rule, stalemate):
    harmless = army(ability=-5)
    battle = battle_of(stated(rule, red=harmless, blue=harmless))
    assert ending(battle) == ((None, "stalemate") if stalemate else None)


def test_drill_avoids_a_manoeuvre_that_a_rule_makes_harmless():
    rule = {"for": [], "when": "on the offensive", "add": {"attack": -20}}
    rules = rules_for(read_scenario(stated(rule, **KILLING)))
    game = Game(rules, opponents.pair("drill"), "1")
    assert game.play().reason != "stalemate"
    assert not game.fired


def chances(odds):
    return [*odds.wins.values(), odds.draw]


def test_the_exact_odds_feel_a_rule_as_they_feel_a_better_army():
    plain = {"red": army("Poor", "Good"), "blue": army("Good", "Mediocre"), "criticals": True}
    odds = warroom.odds(read_scenario(stated({"add": {"attack": 1}}, **plain)))
    # The reference figures for Mediocre, Good against Good, Mediocre.
    assert odds.method == "exact"
    assert chances(odds) == pytest.approx([0.226362, 0.674107, 0.099531], abs=1e-6)


CHANGING = [
    {"when": "better led", "add": {"attack": 1}},
    {"when": "from turn 3", "add": {"attack": 3}},
    {"when": "losing", "add": {"attack": 3}},
    {"when": "shaken", "add": {"attack": -2}},
    {"add": {"morale": 2}},
]


@pytest.mark.slow
@pytest.mark.parametrize("rule", CHANGING, ids=lambda rule: rule.get("when", "always"))
def test_the_exact_odds_agree_with_following_every_round_unmerged(rule):
    red, blue = army("Good", "Poor", leader="Fair"), army("Good", "Poor")
    position = battle_of(stated(rule, red=red, blue=blue)).position()
    merged = exact(position, ())
    position.rules.essence = lambda state: replace(state, beats=0, rounds=min(state.rounds, 3))
    whole = exact(position, (), 10**6, fast=False)
    for outcome in {*merged.endings, *whole.endings}:
        assert merged.endings[outcome] == pytest.approx(whole.endings[outcome], abs=1e-9)


def test_sampled_odds_with_casualties_feel_a_rule():
    odds = warroom.odds(
        read_scenario(stated({"multiply": {"damage": 10}}, casualties=True)), trials=100
    )
    assert odds.wins["Red"] > 0.9
