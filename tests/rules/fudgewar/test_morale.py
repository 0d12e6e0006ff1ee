import pytest

from tests.rules.fudgewar.skirmish import Skirmish, attack, soldier
from warroom.engine.events import Outcome, Reason
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.state import Fate, Phase
from warroom.rules.fudgewar.book.tasks import Flight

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


def convoy(at="24,20", *riders, **options):
    """One of two jeeps is left, with its driver, and has been attacked."""
    jeeps = {"name": "Jeep", "type": "vehicle", "count": 2, "at": at}
    red = [jeeps, {"type": "driver"}, {"at": "44,20"}, *riders]
    fight = Skirmish(red, [FOE], options=options).set("A2", fate=Fate.KILLED)
    across, down = map(int, at.split(","))
    return fight.set("A1", at=(across * 254, down * 254)).set("B", inside="A1").closing("A")


def test_an_attacked_vehicle_checks_like_any_unit_and_flees_with_those_inside():
    assert not convoy().play(1)["A1"].fleeing
    fight = convoy().play(0)
    assert (fight.at("A1"), fight["A1"].facing, fight["B"].inside) == ((24, 14), 0, "A1")
    assert fight.rules.muster(fight.state)[0].account.fled == 2
    assert routes.immobile(fight.setting, fight.state, fight["B"]) == "is fleeing"


def test_a_vehicle_that_leaves_the_table_takes_its_passengers_and_their_commander_is_lost():
    fight = convoy("24,3", CHIEF | {"inside": "Jeep", "characters": ["Ilse"]}).play(-4)
    assert [fight[each].fate for each in ("A1", "B", "D")] == [Fate.FLED] * 3
    assert "A1, B, D left the table. With it: Ilse." in fight.table.story
    assert (fight.state.leaderless, fight.wants) == ((True, False), "C/morale")


def test_an_option_spares_vehicles_the_check():
    assert convoy(steady_vehicles=True).play().wants == "0/initiative"


def test_a_base_and_a_vehicle_without_a_driver_cannot_flee_and_do_not_check():
    red = [{"type": "vehicle", "at": "9,9"}, {"type": "base", "at": "19,9"}, {"at": "40,9"}]
    fight = Skirmish([*red, {"at": "30,9"}], [FOE]).set("D", fate=Fate.KILLED)
    assert fight.closing("A", "B").play().wants == "0/initiative"


@pytest.mark.parametrize(("steady", "flees"), [(False, True), (True, False)])
def test_an_attacked_pack_of_no_side_checks_unless_an_option_spares_it(steady, flees):
    wolves = [{"name": "Wolf", "type": "creature", "count": 2, "at": "24,30"}]
    fight = Skirmish([{"at": "4,4"}], [FOE], neutrals=wolves, options={"steady_neutrals": steady})
    fight.set("Y2", fate=Fate.KILLED).closing("Y").play(*[0] * flees)
    assert (fight["Y1"].fleeing, fight.wants) == (flees, "0/initiative")


def test_a_commander_who_flees_off_the_table_is_lost_as_if_killed():
    fight = Skirmish([CHIEF | {"at": "24,2"}, {"at": "40,30", "count": 10}], [FOE])
    fight.state = fight.set("A", fleeing=True).state.first(Flight("A"))
    assert not fight.play(-1)["B1"].fleeing
    assert "Red 1 (A) has fled the field" in fight.table.story
    assert fight.set("B10", fate=Fate.KILLED).closing("B").play(-1)["B1"].fleeing


def test_the_check_for_a_second_commander_is_at_less_one_however_the_gm_removes_them():
    red = [CHIEF | {"at": "4,2"}, CHIEF | {"at": "8,2"}, {"at": "40,30", "count": 2}]
    fight = Skirmish(red, [FOE]).act("edit-figure", {"state": "fled"}, "A")
    assert not fight.play(4, -1)["C1"].fleeing
    assert fight.act("edit-figure", {"state": "killed"}, "B").play(-1)["C1"].fleeing


def test_a_squad_that_holds_and_then_panics_may_rally_at_the_end_of_that_phase():
    fight = Skirmish([{"at": "24,17", "count": 2}, {"at": "24,20", "count": 2}], [FOE])
    fight.set("A1", at=(24 * 254, 17 * 254)).set("B1", at=(24 * 254, 20 * 254))
    fight.set("A2", fate=Fate.KILLED).set("B2", fate=Fate.KILLED).closing("A", "B")
    fight.state = fight.state.but(passed_by=("B",))
    assert fight.play(1, 0, 0)["A1"].fleeing
    assert (fight.state.turn, fight.wants) == (1, "A/morale")


def test_a_death_or_a_flight_names_the_characters_that_it_takes():
    pair = soldier("10,17", characters=["Ilse", "Tam"])
    shot = Skirmish([soldier("10,10")], [pair, FOE]).shooting().play(attack("A", "M"), 1, 0, 1)
    edited = Skirmish([soldier("10,10")], [pair, FOE]).act("edit-figure", {"state": "fled"}, "M")
    routed = mauled(2, 4, characters=["Ilse", "Tam"]).play(-4)
    for fight, kind in ((shot, "kill"), (edited, "flight"), (routed, "morale"), (routed, "flight")):
        told = next(each for each in fight.table.events if each.kind == kind)
        assert told.text.endswith("With it: Ilse and Tam.")
        assert told.characters == ("Ilse", "Tam")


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
