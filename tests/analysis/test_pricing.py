from types import SimpleNamespace

import pytest

from warroom.analysis.intervals import interval
from warroom.analysis.playtests import wording
from warroom.analysis.playtests.pricing import Price, Pricing, Series, Trial, VariedDuels
from warroom.engine.errors import WarroomError
from warroom.play.registry import read_scenario

UNITS = [{"name": "Ogres", "type": "spearmen", "cost": 60}, "levy", "knights"]
ARMIES = read_scenario(
    {
        "rules": "orders",
        "sides": [{"name": name, "characters": ["lord"], "units": UNITS} for name in "AB"],
    }
)


class Foregone:
    """A playtest without dice: of 1,000 games, `wins` says how many the ogres take."""

    def __init__(self, wins):
        self.wins, self.variants = wins, []

    def add(self, variants):
        self.variants += variants

    def run(self, workers, keep_going):
        return True

    def cell(self, place):
        value, *sides = self.variants[place].vary.values()
        (enemy,) = {*sides} - {"Ogres"}
        won = self.wins(value, enemy)
        scores = {"Ogres": interval(won, 1000), enemy: interval(1000 - won, 1000)}
        return SimpleNamespace(games=1000, scores=scores)


def priced(wins):
    search = Pricing(Foregone(wins), ARMIES, "ogres")
    assert search.run(None)
    return search.result()


@pytest.mark.slow
@pytest.mark.parametrize("worth", [23, 60, 85, 200])
def test_the_search_comes_within_a_twentieth_of_what_the_unit_is_worth(worth):
    found = priced(lambda cost, enemy: 1000 * worth / (worth + cost))
    assert (found.listed, found.even) == (60, True)
    assert found.fair == pytest.approx(worth, rel=0.05)
    assert (found.too_cheap or 0) < worth < (found.too_dear or 1000)


@pytest.mark.parametrize("wins", [0, 1000])
def test_a_unit_that_wins_or_loses_at_any_cost_has_no_fair_one(wins):
    assert not priced(lambda cost, enemy: wins).even


def test_a_dearer_unit_brings_fewer_stands_to_its_duels():
    search = Pricing(Foregone(lambda cost, enemy: 1000), ARMIES, "Ogres", 180, ["levy"])
    search.run(None)
    stands = {
        each.vary["cost"]: sum(unit.stands for unit in each.scenario.sides[0].units)
        for each in search.playtest.variants
        if each.vary["unit"] == "Ogres"
    }
    assert (stands[60], stands[90]) == (9, 6)  # Three stands to a unit.


def test_a_units_score_adds_up_both_sides_of_the_table_against_every_enemy():
    test = Foregone(lambda attacks, enemy: 100 * attacks + 200 * (enemy == "Levy"))
    series = VariedDuels(test, ARMIES, ("ogres.attacks", [2, 5]), 180, ()).series()
    weak, strong = series.trials
    assert (series.unit, weak.games) == ("Ogres", 4000)
    assert {kind: each.share for kind, each in weak.against.items()} == pytest.approx(
        {"Levy": 0.4, "Knights": 0.2}
    )
    assert (weak.scores["Ogres"].share, strong.scores["Ogres"].share) == pytest.approx((0.3, 0.6))


def test_a_key_that_no_duel_uses_is_refused():
    with pytest.raises(WarroomError, match="changes nothing"):
        VariedDuels(Foregone(None), ARMIES, ("A.value_of_survivors", [0, 50]), 180, ())


@pytest.mark.parametrize(
    ("points", "games", "ending"),
    [
        (300, 400, "It is clearly too dear at 90."),
        (300, 4, "Play more games to be sure."),
        (50, 400, "give it more points."),
    ],
)
def test_a_price_from_too_few_games_or_points_says_so(points, games, ending):
    series = Series("cost", points, "Ogres", (Trial(60, games, {}, {}),))
    found = SimpleNamespace(series=series, price=Price(60, 70, True, None, 90), complete=True)
    assert wording.conclusion(found).endswith(ending)
