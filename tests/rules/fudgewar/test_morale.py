import pytest

from tests.rules.fudgewar.skirmish import Skirmish, attack, soldier
from warroom.engine.events import Outcome, Reason
from warroom.rules.fudgewar.state import Fate, Phase

FOE = soldier("24,46", equipment=[])
CHIEF = {"type": "commander", "training": "Great"}


def mauled(left, full, *others, at="24,20", **keys):
    """Squad A has been attacked, and the phase is ending."""
    fight = Skirmish([{"at": at, "count": full, **keys}, *others], [FOE])
    for number in range(left, full):
        fight.set(f"A{number + 1}", fate=Fate.KILLED)
    return fight.closing("A")


@pytest.mark.parametrize(
    ("left", "full", "needed"),
    [
        *((1, 20, 4), (2, 20, 4), (3, 20, 3), (5, 20, 3), (6, 20, 2), (1, 3, 2), (7, 20, 1)),
        *((10, 20, 1), (11, 20, 0), (15, 20, 0), (16, 20, -1), (18, 20, -1)),
    ],
)
def test_every_row_of_the_morale_table(left, full, needed):
    assert not mauled(left, full).play(needed)["A1"].fleeing
    assert mauled(left, full).play(needed - 1)["A1"].fleeing


def test_above_nine_tenths_a_squad_passes_without_a_roll():
    assert mauled(10, 11).play().wants == "0/initiative"


def test_a_miss_is_still_an_attack_and_a_single_figure_counts_its_side():
    blue = [soldier("10,17", equipment=[]), soldier("30,30", equipment=[])]
    fight = Skirmish([soldier("10,10")], blue).set("N", fate=Fate.KILLED).shooting()
    assert "1 of 2 left): Good, needing Good" in fight.play(attack("A", "M"), -4, 1).table.story


@pytest.mark.parametrize(("at", "flees"), [("24,7", False), ("24,6.9", True)])
def test_a_leader_lends_his_training_within_his_radius(at, flees):
    fight = mauled(1, 2, CHIEF | {"at": at}).set("A1", at=(24 * 254, 20 * 254))
    assert fight.play(-1)["A1"].fleeing is flees


def test_a_squad_that_fails_runs_a_full_move_from_the_enemy_and_may_rally_a_phase_later():
    fight = mauled(1, 2).set("A1", at=(24 * 254, 20 * 254)).closing("A", phase=Phase.HAND_TO_HAND)
    assert fight.play(0).at("A1") == (24, 14)
    assert (fight.state.phase, fight.wants) == (Phase.AID, "A/morale")
    assert not fight.play(1)["A1"].fleeing


def test_fugitives_run_again_each_turn_until_they_leave_the_table():
    fight = mauled(1, 2, at="24,9").play(-4)
    assert fight.play(1, 0, "first").state.outcome == Outcome(1, Reason.BROKE)


@pytest.mark.parametrize(("across", "checks"), [(25.9, True), (26.1, False)])
def test_panic_spreads_within_an_inch_of_the_path(across, checks):
    fight = mauled(1, 2, {"at": f"{across},17"}).set("A1", at=(24 * 254, 20 * 254)).play(0)
    assert (fight.wants == "B/morale") is checks


def test_a_commanders_death_makes_all_check_at_once_and_later_checks_are_at_less_one():
    blue = [CHIEF | {"at": "10,17"}, {"at": "30,30", "count": 2}, {"at": "40,30", "count": 2}]
    fight = Skirmish([soldier("10,10")], blue).shooting().play(attack("A", "M"), 1, 0, 1, -1, -2)
    assert (fight["N1"].fleeing, fight["O1"].fleeing) == (False, True)
    assert fight.play(-1)["O1"].fleeing
    assert not fight.play(0)["O1"].fleeing


def test_vehicles_and_bases_never_check():
    red = [{"type": "vehicle", "at": "9,9"}, {"type": "base", "at": "19,9"}, {"type": "driver"}]
    fight = Skirmish([*red, {"at": "30,9"}], [FOE]).set("D", fate=Fate.KILLED)
    assert fight.closing("A", "B", "C").play().wants == "0/initiative"


def test_initiative_is_on_the_commander_or_else_the_best_and_ties_are_rolled_again():
    red = [CHIEF | {"at": "9,9", "training": "Good"}, {"type": "hero", "at": "19,9"}]
    fight = (
        Skirmish(red, [FOE, {"type": "hero", "at": "9,40"}]).closing().play(1, 0, 0, 0, "second")
    )
    assert "roll again" in fight.table.story
    assert (fight.state.initiative, fight.state.movers) == ((1, 2), (0, 1))


def test_a_leaders_training_puts_his_troops_ahead_in_the_order_of_attacks():
    blue = [soldier("10,20"), soldier("40,20"), CHIEF | {"at": "10,25"}]
    fight = Skirmish([soldier("25,10")], blue)
    fight.state = fight.state.but(initiative=(1, 0))
    assert fight.shooting().state.queue == ("M", "A", "N")
