"""How squads carry out each posture, and the tables that they judge by."""

from itertools import combinations
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

import warroom
from benchmarks import commander
from tests.rules.fudgewar.skirmish import Skirmish, data, rules_of, soldier, strip
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.board import INCH
from warroom.engine.errors import BadInput
from warroom.engine.plans import groups
from warroom.engine.plans.model import Cue, Plan, Posture
from warroom.engine.simulation import QuickTable
from warroom.play.plans.following import Following
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.decisions import ChooseAction
from warroom.rules.fudgewar.book.figures import apart
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.state import Fate, Phase
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.tactics import exchange, marching, targeting

SWORDS = {"equipment": ["sword", "mail"]}
WALL = {"kind": "wall", "rectangle": ["14,12", "34,12.5"]}
BARN = {"kind": "building", "rectangle": ["26,8", "32,12"]}


on_each_defended_map = pytest.mark.parametrize(
    "path", sorted((commander.FOLDER / "fudgewar").glob("defence-*")), ids=lambda path: path.stem
)


class Dummies:
    """They stand where they are, and strike nobody."""

    def choose(self, choice, rng):
        if isinstance(choice, ChooseAction):
            return Action(ActionKind.HOLD, (choice.first.id,))
        return choice.done() if hasattr(choice, "done") else choice.drill(rng)


def in_posture(rules, posture, at=None, **ending):
    survey = rules.survey(rules.known(rules.start(), 0), 0)
    place = at and rules.setting.measure.point(at)
    return Following(
        Plan("", (groups.posted(survey, "all", survey.ours, posture, place, **ending),))
    )


def after(turns, rules, red, blue=None, state=None):
    """The state when the movement of that turn has ended."""
    state, table = state or rules.start(), QuickTable(Random(1), (red, blue or Dummies()))
    moving = (Phase.DEPLOYMENT, Phase.INITIATIVE, Phase.MOVEMENT)
    while not state.outcome and (state.turn, state.phase not in moving) < (turns, True):
        state = rules.beat(state, table)
    return state


def inches(state, across=False):
    return [each.at[not across] / INCH for each in state.standing(0)]


def test_a_squad_that_holds_lines_the_wall_at_its_post_and_stays_there():
    rules = rules_of([soldier("24,8", count=4)], [soldier("24,44", count=9)], WALL)
    state = after(3, rules, in_posture(rules, Posture.HOLD, "24,10"))
    assert all(10 < each < 12 for each in inches(state))


def test_a_searching_bot_that_is_to_withdraw_weighs_no_advance():
    stated = data([soldier("24,14", count=3)], [soldier("24,30", **SWORDS)], WALL)
    stated["sides"][0]["plan"] = "withdraw"
    rules = rules_for(read_scenario(stated))
    bots = opponents.GENERAL, Dummies()
    (seen,) = commander.surveys(rules, bots, "1", 0, 1)
    assert seen.centre[1] < 11 * INCH


def test_swordsmen_who_hold_charge_only_what_comes_to_their_ground():
    def charges(enemy):
        rules = rules_of([soldier("24,8", count=3, **SWORDS)], [soldier(enemy)])
        state = after(1, rules, in_posture(rules, Posture.HOLD))
        return state["M"].fate or targets.engaged(rules.setting, state, state["M"])

    assert charges("24,12") and not charges("24,14.5")


def test_swordsmen_who_attack_cross_the_table_as_a_squad():
    rules = rules_of([soldier("24,4", count=5, **SWORDS)], [soldier("24,44", **SWORDS)], BARN)
    state = after(4, rules, in_posture(rules, Posture.ATTACK))
    assert min(inches(state)) > 4 + 3 * 6
    assert max(apart(*pair) for pair in combinations(state.standing(0), 2)) < 6 * INCH


def test_a_flanking_squad_goes_round_and_an_attacking_one_straight_on():
    rules = rules_of([soldier("22,4", count=2, **SWORDS)], [soldier("24,30", count=9, **SWORDS)])
    wide, straight = (
        max(inches(after(3, rules, in_posture(rules, each)), across=True))
        for each in (Posture.FLANK, Posture.ATTACK)
    )
    assert wide < straight - 2


def test_a_screen_gives_ground_before_swordsmen_and_keeps_them_in_range():
    archers = soldier("24,20", count=3, equipment=["bow"])
    rules = rules_of([archers], [soldier("24,25", count=5, training="Good", **SWORDS)])
    state = after(1, rules, in_posture(rules, Posture.SCREEN))
    gap = min(apart(ours, theirs) for ours in state.standing(0) for theirs in state.standing(1))
    assert 6 * INCH < gap < 18 * INCH


def test_a_reserve_waits_until_its_side_has_losses_and_then_attacks():
    red = [soldier("24,4", count=3, **SWORDS), soldier("20,4", **SWORDS)]
    rules = rules_of(red, [soldier("24,44", **SWORDS)])
    reserve, start = in_posture(rules, Posture.RESERVE, until=Cue.LOSSES), rules.start()
    assert max(inches(after(3, rules, reserve))) == 4
    bled = start.with_figures([replace(start["B"], fate=Fate.KILLED)])
    assert min(inches(after(3, rules, reserve, state=bled))) > 16


def test_riflemen_give_up_a_good_position_to_take_their_objective_in_time():
    rules = rules_of(
        [soldier("24,11", count=3)],
        [soldier("8,28", defense="Legendary", type="hero")],
        WALL,
        victory="objectives",
        objectives=[{"name": "Well", "at": "36,30"}],
        options={"turns": 8, "obstacle": "Abysmal"},
    )
    assert Game(rules, (in_posture(rules, Posture.TAKE), Dummies()), "1").play().winner == 0


def test_a_squad_withdraws_to_its_own_edge_and_stays_on_the_table():
    rules = rules_of([soldier("24,20", count=3)], [soldier("24,44", count=9)])
    state = after(4, rules, in_posture(rules, Posture.WITHDRAW))
    assert len(state.standing(0)) == 3 and max(inches(state)) < 5


def test_a_commander_keeps_out_of_sight_with_his_troops_in_his_radius():
    officer = {"type": "commander", "equipment": ["pistol"], "at": "24,6"}
    rules = rules_of([officer, soldier("22,10", count=4)], [soldier("30,28", count=9)], BARN)
    state = after(1, rules, opponents.DRILL)
    assert all(rules.setting.ground.cover(f.at, state["A"].at) is None for f in state.standing(1))
    assert {each.leader for each in state.squad("B")} == {"A"}


def test_an_ambush_lies_still_under_drill_and_rises_for_an_order_of_its_own():
    red = [soldier("10,4"), soldier("30,10", count=2, hidden=True, **SWORDS)]
    rules = rules_of(red, [soldier("24,46", **SWORDS)], strip("light cover", 9, 11))
    assert len(after(2, rules, opponents.DRILL).in_hiding()) == 2
    assert not after(1, rules, in_posture(rules, Posture.ATTACK)).in_hiding()


def test_an_enemy_ambush_changes_neither_a_survey_nor_a_move():
    def seen(at):
        blue = [soldier("24,46", **SWORDS), soldier(at, count=3, hidden=True, **SWORDS)]
        rules = rules_of([soldier("24,4", count=3)], blue, strip("light cover", 29, 31))
        survey = rules.survey(rules.known(rules.start(), 0), 0)
        return survey, after(2, rules, opponents.DRILL).standing(0)

    assert seen("6,30") == seen("42,30")


def test_drill_spends_a_shot_on_a_weakened_squad_that_has_yet_to_check_its_morale():
    fight = Skirmish([soldier("24,10")], [soldier("20,16", count=4), soldier("30,17", count=4)])
    fight.set("N1", fate=Fate.KILLED).set("N2", fate=Fate.KILLED).shooting()

    def aim(state):
        return state[targeting.action(fight.setting, state, state["A"]).target].squad

    assert aim(fight.state) == "N"
    assert aim(fight.state.but(attacked=("N",))) == "M"


@pytest.mark.slow
@pytest.mark.parametrize("example", ["orchard", "barrow", "relay"])
def test_the_tables_pick_the_attacks_that_the_books_own_sums_do(example):
    rules = rules_for(warroom.load(example))
    idle = rules.what_ifs(rules.start())[1].state.modifiers  # On morale, so no attack changes.
    picks = []

    class Comparing:
        def choose(self, choice, rng):
            if isinstance(choice, ChooseAction):
                summed = choice.known.but(modifiers=idle)
                picks.append(
                    (choice.drill(rng), targeting.action(rules.setting, summed, choice.first))
                )
            return choice.drill(rng)

    Game(rules, (Comparing(), Comparing()), "1").play()
    assert len(picks) > 20 and all(tabled == summed for tabled, summed in picks)


@pytest.mark.slow
def test_a_battle_does_not_depend_on_those_that_filled_the_tables():
    def third(before):
        rules = rules_for(warroom.load("orchard"))
        for seed in (*before, "3"):
            game = Game(rules, opponents.pair(), seed)
            game.play()
        return game.state

    assert third([]) == third(["1", "2"])


def test_the_expected_exchange_favours_the_side_in_cover_and_the_one_that_shoots_first():
    def lead(*terrain, initiative):
        fight = Skirmish([soldier("24,11", count=3)], [soldier("24,20", count=3)], *terrain)
        return exchange.expected(fight.setting, fight.shooting().state.but(initiative=initiative))

    assert lead(initiative=(1, 0)) == pytest.approx(-lead(initiative=(0, 1)))
    assert lead(WALL, initiative=(1, 0)) > lead(initiative=(1, 0)) > 0


@pytest.mark.slow
@on_each_defended_map
def test_an_attacker_who_meets_no_fire_wins_within_the_turn_limit(path):
    rules = rules_for(warroom.load(path))
    assert Game(rules, (Dummies(), opponents.DRILL), "1").play().winner == 1


@pytest.mark.slow
@on_each_defended_map
def test_a_defender_stays_at_its_posts_while_the_enemy_stands_out_of_range(path):
    rules = rules_for(warroom.load(path))
    start, state = rules.start(), after(5, rules, opponents.DRILL)
    stayed = [dist(each.at, start[each.id].at) <= 6 * INCH for each in state.standing(0)]
    assert sum(stayed) >= 0.8 * len(start.standing(0))


@pytest.mark.parametrize(
    ("side", "table", "fault"),
    [
        ({"plan": {"centre": {"posture": "hold", "at": "60,2"}}}, True, "off the table"),
        ({"plan": [{"name": "Van", "units": ["Red 2"], "posture": "hold"}]}, True, "not a unit"),
        ({"plan": {"centre": {"posture": "hold", "at": "9,9"}}}, False, "Without a map"),
    ],
)
def test_a_plan_that_cannot_be_carried_out_is_refused(side, table, fault):
    scenario = data([{}], [{}], table=table)
    scenario["sides"][0] |= side
    with pytest.raises(BadInput, match=fault):
        read_scenario(scenario)


def test_a_squad_that_holds_a_wall_weighs_no_place_out_of_its_cover():
    rules = rules_of([soldier("24,11.4", count=3)], [soldier("24,30", **SWORDS)], WALL)
    state, plan = rules.start(), in_posture(rules, Posture.HOLD, "24,8").plan
    orders = marching.orders(rules.setting, state, plan, state.squad("A"))
    places = [order.to for order in orders if order.to]
    assert {rules.setting.ground.cover(state["M"].at, each) for each in places} == {Cover.HEAVY}


def test_a_commander_who_moves_first_hides_from_where_the_enemy_could_step_out():
    officer = {"type": "commander", "equipment": ["pistol"], "at": "24,7"}
    rules = rules_of([officer, soldier("22,10", count=4)], [soldier("29,18", count=3)], BARN)
    state, plan = rules.start().but(movers=(0, 1)), in_posture(rules, Posture.HOLD).plan
    to = next(marching.orders(rules.setting, state, plan, [state["A"]])).to
    assert all(rules.setting.ground.cover((x * INCH, 18 * INCH), to) is None for x in (24, 29, 34))
