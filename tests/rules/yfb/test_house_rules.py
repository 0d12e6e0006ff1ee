"""House rules under yfb. The game has no dice, so the bids settle every figure."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.yfb.armies import battle, bid, both, fight, gauge, scenario, stat, told
from tests.rules.yfb.test_secrets import assert_alike
from tests.rules.yfb.test_siege import ASSAULT, SORTIE, day
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rules_for
from warroom.rules.yfb.scenario.house_rules import DECLARED

ARMY = {"might": 20, "strategy": 40, "stores": 999}
OPEN = {"intelligence": "open"}


def under(rule, red=None, blue=None, **more):
    rules = [{"name": "Ours", "for": "Red", **rule}]
    return battle(ARMY | (red or {}), ARMY | (blue or {}), house_rules=rules, **more)


def rounds(*bids, **more):
    def played(rule):
        war = under(rule, **more)
        for red, blue in bids:
            fight(war, red, blue)
        return war

    return played


def besieged(garrison, red=None, blue=None):
    return lambda rule: day(under(rule, siege={"garrison": garrison, "cpd": 5}), red, blue)


def without_its_general(rule):
    war = under(rule)
    state = war.position().state
    return war.rules.settle(state.with_army(replace(state.armies[0], general_out=True)), None)


def units(*names):
    return {"might": None, "units": [{"name": n, "might": 10, "tags": f"{n}men"} for n in names]}


WON, LOST = (bid(1), bid()), (bid(), bid(1))
STORMING, SALLYING = besieged("Blue", ASSAULT), besieged("Red", SORTIE)
# Each situation, a battle in which it holds for Red, and the nearest in which it does not.
SITUATIONS = {
    "outnumbering": (rounds(blue={"might": 19.5}), rounds(red={"might": 23.5})),
    "outnumbered": (rounds(blue={"might": 20.5}, options=OPEN), rounds(blue={"might": 20.5})),
    "below half strength": (
        rounds((bid(), bid(5)), blue={"might": 21}),
        rounds((bid(), bid(5))),
    ),
    "bloodied": (rounds(WON), rounds()),
    "winning": (rounds(WON), rounds(LOST)),
    "losing": (rounds(LOST), rounds((bid(), bid()))),
    "retreating": (rounds((bid(stance="retreat"), bid())), rounds(LOST)),
    "pursuing": (rounds((bid(), bid(stance="retreat"))), rounds(WON)),
    "against horsemen": (rounds(blue=units("Horse", "Foot")), rounds(red=units("Horse", "Foot"))),
    "from turn 2": (rounds(WON), rounds()),
    "besieging": (STORMING, SALLYING),
    "besieged": (SALLYING, STORMING),
    "in an assault": (STORMING, SALLYING),
    "in a sortie": (SALLYING, STORMING),
    "hungry": (besieged("Red", SORTIE | {"short": 1}), SALLYING),
}


@pytest.mark.slow
@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_rule_adds_to_effective_might_only_in_its_situation(situation):
    for set_up, gain in zip(SITUATIONS[situation], (2, 0), strict=True):
        ruled, plain = (set_up({"when": situation, "add": {"attack": by}}) for by in (2, 0))
        for war in (ruled, plain):
            both(war, "bid")
        ruled, plain = (told(war, "bid")[-2] for war in (ruled, plain))
        assert ruled.numbers["effective_might"] - plain.numbers["effective_might"] == gain
        assert ("add 2: Ours" in ruled.working) == bool(gain)


def test_a_rule_counts_once_the_general_has_fallen():
    state = without_its_general({"when": "general fallen", "add": {"morale": -3}})
    assert [(each.name, each.morale / 2) for each in state.armies[0].modifiers] == [("Ours", -3)]
    assert (
        not without_its_general({"when": "not general fallen", "add": {"morale": -3}})
        .armies[0]
        .modifiers
    )


def test_a_rule_for_shooting_counts_in_passive_combat_and_not_in_a_round():
    rule = {"when": "shooting", "multiply": {"damage": 2}}
    war = day(under(rule, red={"missile": 7}, siege={"garrison": "Blue"}))
    both(war, "heal")
    assert stat(war) == (20, 20 - (7 - 5) * 2)
    assert stat(fight(under(rule), *WON)) == (15, 10)


def test_every_situation_is_tried():
    tried = [*SITUATIONS, "general fallen", "shooting"]
    assert {DECLARED.condition(each).situation for each in tried} == {*DECLARED.situations}


def test_damage_and_casualties_change_before_magic_is_added():
    rule = {"add": {"damage": 1}, "multiply": {"casualties": 0.5}}
    war = fight(under(rule, red={"magic": 11}, blue={"might": 30}), bid(20), bid(), add=11)
    # By the book Red deals 10 and takes 7+, of which half is 3+ and a quarter.
    assert stat(war) == (20 - 4, 30 - 2 * (10 + 1))
    assert ("10 by the book", "add 1: Ours") in [e.working for e in told(war, "damage", "Red")]


def test_morale_from_a_rule_keeps_troops_from_fleeing():
    war = under({"when": "losing", "add": {"morale": 3}}, red={"morale": 5})
    assert stat(fight(war, *LOST), "fled")[0] == 10 - (5 + 3)
    assert told(war, "flight")[0].working == ("add 3: Ours",)
    assert gauge(war, "Red", 0, "Morale") == "8"


def test_a_rule_speeds_the_breaching_of_a_wall():
    war = day(
        under({"multiply": {"breaching": 1.5}}, siege={"garrison": "Blue"}), {"breachers": 10}
    )
    (battered,) = told(war, "breaching")
    assert (battered.numbers["damage"], battered.working) == (15, ("add 5: Ours",))


def test_a_rule_for_a_unit_goes_over_to_the_enemy_with_it():
    war = under({"for": "Horsemen", "add": {"attack": 3}}, red=units("Horse", "Foot"))
    assert gauge(war, "gm", 0, "Effective Might") == "23 before bids"
    war.act("gm", "leave-side1-1", {"how": "changes sides"})
    assert [gauge(war, "gm", side, "Effective Might") for side in (0, 1)] == [
        None,
        "33 before bids",
    ]


@pytest.mark.slow
def test_a_rule_does_not_show_the_enemy_that_an_army_is_hungry_or_a_little_larger():
    rules = [
        {"name": "Desperate", "when": "hungry", "add": {"attack": 1, "morale": 1}},
        {"name": "Few", "when": "outnumbered", "add": {"attack": 1}},
    ]
    siege = {"garrison": "Blue", "relief": 4}
    wars = [battle(ARMY, ARMY | {"might": m}, house_rules=rules, siege=siege) for m in (20, 21)]
    day(wars[0])
    day(wars[1], blue={"short": 2})
    assert gauge(wars[1], "Blue", 1, "Morale") == "51"
    assert_alike(*wars)


def test_a_playtest_counts_a_rule_once_a_round():
    rule = {"name": "Ours", "for": "Red", "add": {"attack": 1}}
    game = Game(rules_for(scenario(ARMY, ARMY, house_rules=[rule])), opponents.pair("drill"), "1")
    game.play()
    assert game.fired == {"Ours": game.state.rounds}


class Mild(QuickTable):
    def choose(self, choice):
        return self.rng.choice(choice.candidates()[:3])


@pytest.mark.parametrize("when", SITUATIONS)
def test_an_endgame_is_solved_only_where_its_crux_plays_as_the_position_does(when):
    small = {"might": 6, "magic": 1, "morale": 1}
    rule = {"name": "Ours", "when": when, "add": {"attack": 1, "damage": 1, "morale": 1}}
    blue = {**small, "units": [{"name": "Horsemen", "might": 5}], "might": 5}
    rules = rules_for(scenario(small, blue, options=OPEN, house_rules=[rule]))
    historic = when in ("below half strength", "bloodied", "winning", "losing", "from turn 2")
    assert rules.solvable(rules.start(), 10) != historic
    for seed in range(0 if historic else 5):
        state = rules.start()
        while not state.outcome:
            twin = rules.beat(rules.crux(state), Mild(Random(seed)))
            state = rules.beat(state, Mild(Random(seed)))
            assert rules.crux(twin) == rules.crux(state)
            seed += 100
