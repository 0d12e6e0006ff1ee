from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, variance

import pytest

import warroom
from tests.rules.fudge.armies import army, data, scenario
from tests.rules.fudge.oracle import converged_odds
from warroom.analysis.intervals import mean_difference
from warroom.analysis.playtests import change_wording
from warroom.analysis.playtests.games import Game
from warroom.analysis.playtests.measures import Course, Measure
from warroom.analysis.playtests.workers import workers
from warroom.app.studies import PlaytestRequest
from warroom.bots import opponents
from warroom.engine.errors import WarroomError
from warroom.engine.events import Outcome, Reason
from warroom.engine.house_rules.model import HouseRule
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.fudge.book import combat

STUDENT = {1: 12.706, 4: 2.776, 9: 2.262, 59: 2.001}
"""From a table of the distribution, by degrees of freedom."""
DRILLED = {"name": "Drilled", "for": "Red", "add": {"attack": 1}}
NEVER = {"name": "Old hands", "when": "from turn 900", "add": {"attack": 1}}


def ruled(*rules, troops=1000):
    side = army(troops=troops)
    return read_scenario(data(side, side, casualties=bool(troops)) | {"house_rules": rules})


def compared(battle, *names, against=None, games=60, bots="drill", cores=0):
    rules = [HouseRule(name=each) for each in names]
    study = PlaytestRequest(games, bots, 5, against=against, compare=rules).study(battle)
    with workers(cores) as pool:
        study.run(pool)
    return study.results()


def change(results, label):
    return next(each for each in results.comparison.changes if each.label == label)


def by_hand(differences, step=1):
    pairs = len(differences)
    spread = variance(differences) + 2 * step**2 / (pairs - 1)
    reach = STUDENT[pairs - 1] * sqrt(spread / pairs)
    return fmean(differences) - reach, fmean(differences) + reach


@pytest.mark.parametrize("differences", [[3, -1, 4, 1, 5], [0] * 10, [7, 7, 7, 7, 7]])
def test_a_paired_interval_is_students_with_two_more_steps_of_spread(differences):
    sums = sum(differences), sum(each**2 for each in differences), len(differences)
    assert mean_difference(*sums, 1) == pytest.approx(by_hand(differences), abs=2e-3)


@pytest.mark.parametrize(("pairs", "up", "down"), [(10, 0.1, 0), (30, 0.3, 0.1), (200, 0.02, 0.02)])
def test_nineteen_intervals_in_twenty_hold_the_true_change(pairs, up, down):
    rng, held = Random(1), 0
    for _ in range(1000):
        drawn = rng.choices((1, -1, 0), (up, down, 1 - up - down), k=pairs)
        low, high = mean_difference(sum(drawn), sum(map(abs, drawn)), pairs, 1)
        held += low <= up - down <= high
    assert held >= 940


def test_each_change_is_that_of_the_same_seeds_played_one_by_one():
    def played(battle, seed):
        game = Game(rules := rules_for(battle), opponents.pair("drill"), f"5/{seed}")
        winner, state = game.play().winner, game.state
        dead = 1 - state.armies[1].troops / 1000
        return {0: 1, None: 0.5, 1: 0}[winner], rules.rounds(state), dead

    before, after = ([played(b, seed) for seed in range(60)] for b in (ruled(), ruled(DRILLED)))
    found = compared(ruled(DRILLED), "drilled")
    measures = (("Score of Red", 1), ("Length in rounds", 1), ("Dead of Blue", 0.1))
    for at, (label, step) in enumerate(measures):
        differences = [new[at] - old[at] for old, new in zip(before, after, strict=True)]
        each = change(found, label)
        assert each.before == pytest.approx(fmean(old[at] for old in before))
        assert each.change == pytest.approx(fmean(differences))
        assert (each.low, each.high) == pytest.approx(by_hand(differences, step), abs=1e-4)
    assert change(found, "Score of Red").after == found.cells[1].scores["Red"].share
    # Red rolls once a round, and the rule counts in every roll.
    fired, length = change(found, "Drilled"), change(found, "Length in rounds")
    assert (fired.before, fired.after) == (0, length.after)
    assert (found.comparison.before, found.comparison.after) == ("without Drilled", "with Drilled")


@pytest.mark.slow
def test_the_interval_of_the_score_holds_the_exact_change_and_is_narrower_than_unpaired():
    scores = [(odds := converged_odds((red, 0), (0, 0), False))[0] + odds[2] / 2 for red in (0, 1)]
    found = compared(ruled(DRILLED, troops=None), "Drilled", games=400)
    score = change(found, "Score of Red")
    assert score.low < scores[1] - scores[0] < score.high
    assert score.verdict == "higher"
    unpaired = sqrt(sum(cell.scores["Red"].margin ** 2 for cell in found.cells))
    assert score.high - score.change < 0.7 * unpaired
    assert not any(each.measure is Measure.DEAD for each in found.comparison.changes)


def test_a_rule_that_never_fires_is_said_to_make_no_difference():
    found = compared(ruled(DRILLED, NEVER), "Old hands").comparison
    assert {each.verdict for each in found.changes} == {"too close to tell"}
    said = "It made no difference on any of 60 seeds. Old hands never fired."
    assert change_wording.conclusion(found) == said


def test_sides_are_matched_by_name_when_the_other_scenario_lists_them_the_other_way_round():
    stated = data(army("Superb", troops=900), army("Poor", troops=90), casualties=True)
    turned = read_scenario(stated | {"sides": stated["sides"][::-1]})
    found = compared(read_scenario(stated), against=turned, games=20)
    score, dead = change(found, "Score of Red"), change(found, "Dead of Blue")
    assert (score.before, score.after, dead.before, dead.after) == (1, 1, 1, 1)


def test_two_bots_that_change_sides_on_a_seed_count_as_one_trial():
    found = compared(ruled(DRILLED), "Drilled", games=21, bots="drill,random")
    assert (found.comparison.seeds, found.cells[0].games) == (11, 21)
    assert change(found, "Score of drill").of == "drill"


def test_a_seed_that_fails_under_one_scenario_is_left_out_of_both(monkeypatch):
    def failing(attacks):
        if attacks[0].bonus == 5:
            raise ValueError("a bug")
        return loser(attacks)

    loser = combat.loser
    monkeypatch.setattr(combat, "loser", failing)
    found = compared(ruled(DRILLED), "Drilled", games=200)
    assert found.cells[0].failed == 0 < found.cells[1].failed == 200 - found.comparison.seeds


@pytest.mark.slow
def test_any_number_of_workers_finds_the_same():
    here, there = (compared(ruled(DRILLED), "Drilled", games=300, cores=n) for n in (0, 2))
    assert (here.comparison, here.cells) == (there.comparison, there.cells)


class Told:
    """A rule set whose state is the round and the advantage, and in which unit a1 runs once."""

    def __init__(self):
        self.real = rules_for(scenario(army(), army()))

    start = staticmethod(lambda: (0, -1))
    rounds = staticmethod(lambda state: state[0])
    advantage = staticmethod(lambda state: state[1])
    outcome = staticmethod(lambda state: None)
    fleeing = staticmethod(lambda state: ["a1"] * (state[0] == 2))

    def muster(self, state):
        return self.real.muster(self.real.start())


@pytest.mark.parametrize(
    ("course", "winner", "lead_changes", "comeback"),
    [
        ([0.1, 0.5, 0.9], 0, 0, False),
        ([0.1, -0.04, 0.1, -0.04], 0, 0, False),
        ([0.1, -0.1, 0.1], 0, 2, False),
        ([0.3, 0.1], 1, 1, True),
        ([0.3, -0.3], None, 1, False),
    ],
)
def test_lead_changes_comebacks_and_routs_are_counted(course, winner, lead_changes, comeback):
    watching = Course(Told())
    for (number, advantage), beat in product(enumerate(course, 1), range(2)):
        watching.watch((number, -advantage if beat else advantage))
    found = dict(watching.measures((9, 0), Outcome(winner, Reason.OBJECTIVE), 0))
    counted = (found[key, None] for key in (Measure.LEAD_CHANGES, Measure.COMEBACKS, Measure.ROUTS))
    assert tuple(counted) == (lead_changes, comeback, 1)


@pytest.mark.slow
@pytest.mark.parametrize("example", ["salt-road", "highmere", "even-field", "millbrook"])
def test_a_scenario_differs_in_nothing_from_itself(example):
    battle = warroom.load(example)
    found = compared(battle, against=battle, games=2).comparison
    assert (found.seeds, found.identical, found.after) == (2, True, "the second scenario")


def test_a_name_that_is_no_rule_gets_a_suggestion():
    with pytest.raises(WarroomError, match=r'"Driled" is not a house rule.*Drilled'):
        compared(ruled(DRILLED), "Driled")
