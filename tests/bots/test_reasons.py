from random import Random
from types import SimpleNamespace

import pytest

from tests.rules.grid.field import do, duel
from warroom.bots import opponents, reasons
from warroom.bots.rollouts import Result, Rollouts, WrongWorld
from warroom.engine.picture import Fact
from warroom.engine.seats import Seat, Seen
from warroom.play.position import Position

HOLD, ATTACK = do("hold"), do("attack", target="2")


def told(ours, drills, values=(HOLD, ATTACK), best=1):
    """Each world's result is the enemy's losses and its own, two turns on."""
    field = duel()
    race = SimpleNamespace(
        choice=field.choice(),
        rollouts=SimpleNamespace(rules=field.rules),
        values=values,
        results=[[Result(0, *losses, 2, 0) for losses in each] for each in (drills, ours)],
    )
    return reasons.raced(race, best)


def test_a_better_trade_is_told_beside_drills_in_the_same_worlds():
    assert told([(30, 4), (40, 5)], [(10, 6), (15, 6), (900, 0)]) == (
        "Better than \u2018Hold\u2019: in 2 turns the enemy should lose 35 troops to my 4.5, "
        "not 12.5 to 6.0."
    )


@pytest.mark.parametrize("dealt", [90, 100.1, 100.4])
def test_no_trade_is_claimed_that_its_figures_would_not_show(dealt):
    assert told([(dealt, 50)], [(100.1, 50)]).endswith(": it leaves me better placed.")


def test_a_side_that_gains_strength_is_told_to_lose_none():
    assert "to my 0.0, not 3.0 to 2.0." in told([(3, -1)], [(3, 2)])


def test_drills_answer_is_named_only_where_its_name_tells_the_two_apart():
    alike = (do("attack", target="3"), ATTACK)
    assert told([(2, 0)], [(1, 0)], alike).startswith("Better than the obvious move:")
    assert told([(2, 0)], [(1, 0)], best=0) == "I see nothing better."


def test_a_solved_position_is_told_as_a_score_and_a_mix_as_a_share():
    assert reasons.solved(-0.5).endswith("should score 25%.")
    assert reasons.mixed(0.4).endswith("this one 40% of the time.")
    assert "mix" not in reasons.mixed(1)


@pytest.mark.parametrize(
    ("secret", "keeps_secrets", "heard"),
    [(False, False, "My reason."), (False, True, "Hit: 62%."), (True, False, ""), (True, True, "")],
)
def test_the_enemy_hears_only_what_rests_on_no_secret(secret, keeps_secrets, heard):
    facts = Fact("Magic left", "3", Seen.own(0)), Fact("Hit", "62%", Seen.ALL)
    choice = SimpleNamespace(secret=secret, outlook=lambda answer: facts)
    rules = SimpleNamespace(keeps_secrets=keeps_secrets)
    assert reasons.public("My reason.", choice, None, rules) == heard


def test_where_no_imagined_world_fits_it_gives_the_plans_answer(monkeypatch):
    def misfit(rollouts, world, choice=None, *others, **keys):
        if choice:
            raise WrongWorld
        return trial(rollouts, world, *others, **keys)

    trial = Rollouts.trial
    monkeypatch.setattr(Rollouts, "trial", misfit)
    field = duel()
    position = Position.seen(field.rules, field.state, (), None, Seat.SIDE1)
    advice = opponents.bot("captain").plan(field.choice(), position, Random(1))
    plan = advice.review.plan
    assert (advice.answer, advice.reason) == (field.choice().follow(plan, Random(1)), plan.reason)
