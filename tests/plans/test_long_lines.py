"""An army too large to fight at one place."""

from string import ascii_uppercase

import pytest

import warroom
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.events import Reason
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Posture
from warroom.play.registry import read_scenario, rules_for

COLUMNS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]


def survey(units, held_by=None):
    """Spearmen abreast of U19, and objectives in the 6th and 36th columns."""
    places = {"the west ford": "F10", "the east ford": "AJ10"}
    held = {"held_by": held_by} if held_by else {}
    columns = range(20 - units // 2, 21 + units // 2)
    line = [{"type": "spearmen", "at": f"{COLUMNS[each]}19"} for each in columns]
    rules = rules_for(
        read_scenario(
            {
                "rules": "grid",
                "map": {"rows": ["." * 41] * 20},
                "objectives": [{"name": name, "at": at, **held} for name, at in places.items()],
                "sides": [
                    {"name": "Reds", "units": line},
                    {"name": "Blues", "units": [{"type": "levy", "at": "U1"}]},
                ],
            }
        )
    )
    return rules.survey(rules.start(), 0)


def test_a_long_line_sends_its_nearest_four_to_each_objective_and_the_rest_go_straight_on():
    seen = survey(41)
    columns = {piece.id: piece.at[0] for piece in seen.ours}
    plan = portfolio.sensible(seen)
    sent = {g.at: [columns[u] for u in g.units] for g in plan.groups if g.posture is Posture.TAKE}
    centre = [columns[unit] for unit in plan.groups[0].units]
    assert sent == {(5, 9): [10, 11, 12, 13], (35, 9): [27, 28, 29, 30]}
    assert (plan.groups[0].posture, centre) == (Posture.ATTACK, [*range(14, 27)])


def test_a_short_line_goes_for_its_objective_whole():
    centre = portfolio.sensible(survey(9)).groups[0]
    assert (centre.posture, len(centre.units)) == (Posture.TAKE, 5)


def test_a_long_line_that_holds_keeps_its_front():
    centre = portfolio.sensible(survey(41, held_by="Reds")).groups[0]
    assert centre.posture is Posture.HOLD
    assert len({row for _, row in centre.posts}) == 1


@pytest.mark.slow
def test_a_hundred_a_side_fight_along_the_whole_front_until_one_breaks():
    game = Game(rules_for(warroom.load("great-plain")), (opponents.DRILL,) * 2, "0")
    assert game.play().reason is Reason.BROKE
