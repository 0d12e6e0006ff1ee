"""What a searching bot does in place of its plan's action, before any trial."""

from random import Random

import pytest
from msgspec.structs import replace

import warroom
from tests.rules.grid.field import Field, spot
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.plans import groups
from warroom.engine.plans.model import Plan, Posture
from warroom.play.registry import rules_for
from warroom.rules.grid.book.unit_action import ChooseAction
from warroom.rules.grid.tactics import survey, weighing

MILL = [{"name": "the mill", "at": "H12", "held_by": "Blues"}]


def thought(field, posture=Posture.ATTACK, turn=1):
    field.state = replace(field.state, turn=turn)
    seen = field.rules.survey(field.state, 0)
    plan, choice = Plan(posture, (groups.posted(seen, "all", seen.ours, posture),)), field.choice()
    return choice.second_thoughts(plan, choice.follow(plan, Random(0)))


def test_it_leaves_a_weak_enemy_to_step_onto_an_objective_only_when_time_is_short():
    def action(turn):
        enemy = {"type": "levy", "strength": 60, "at": "K12"}
        return thought(Field({"at": "H16"}, enemy, objectives=MILL, turn_limit=20), turn=turn)

    assert action(turn=1).do.value == "charge"
    assert spot(action(turn=20).to) in {f"{c}{row}" for c in "GHI" for row in (11, 12, 13)}


def test_a_unit_that_is_told_to_hold_is_not_drawn_to_the_enemys_objective():
    field = Field({"at": "H16"}, {"at": "H1"}, objectives=MILL, turn_limit=20)
    assert spot(thought(field, Posture.HOLD, turn=20).to) == "H16"


def test_a_reserve_makes_no_charge_however_easy():
    field = Field(
        {"type": "heavy horse", "at": "H15"}, {"type": "levy", "strength": 30, "at": "H12"}
    )
    assert spot(thought(field, Posture.RESERVE).to) == "H15"


def test_archers_shoot_past_the_three_nearest_at_one_whom_a_casualty_may_rout():
    near = [{"type": "heavy foot", "at": at} for at in ("D9", "L9", "M9")]
    field = Field({"type": "archers", "at": "H18"}, [*near, {"type": "levy", "at": "H4"}])
    assert thought(field.set(5, strength=40), Posture.HOLD).target == 4


@pytest.mark.slow
@pytest.mark.parametrize("example", ["millbrook", "hexford", "saltgate"])
def test_every_action_that_it_weighs_is_legal(example):
    weighed = []

    class Checking:
        def choose(self, choice, rng):
            planned = choice.drill(rng)
            if not isinstance(choice, ChooseAction):
                return planned
            plan = survey.usual_plan(choice.field.setting, choice.side, choice.field.state.holders)
            ranked = weighing.ranked(choice.field, choice.unit, plan, planned)
            weighed.extend(choice.accept(choice.write(each)) == each for each in ranked)
            return ranked[0]

    Game(rules_for(warroom.load(example)), (Checking(), opponents.DRILL), "1").play()
    assert len(weighed) > 200
    assert all(weighed)
