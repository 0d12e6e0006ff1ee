from tests.rules.fudgewar.skirmish import Skirmish, move, soldier
from warroom.play.registry import read_scenario
from warroom.rules.fudgewar.book.state import Fate

FAR = soldier("40,40")


def next_battle(fight):
    stated = fight.rules.scenario.model_dump(mode="json", exclude_none=True)
    for side, units in enumerate(fight.rules.survivors(fight.state)):
        stated["sides"][side] |= {**fight.rules.aftermath(fight.state, side), "units": units}
        stated |= fight.rules.carried_over(fight.state, side)
    return read_scenario(stated)


def test_those_who_fled_come_back_and_the_dead_do_not():
    fight = Skirmish([soldier("9,9", count=3)], [FAR])
    fight.set("A1", fate=Fate.KILLED).set("A2", fate=Fate.FLED)
    assert next_battle(fight).sides[0].units[0].count == 2


def test_a_mine_that_went_off_is_not_there_for_the_next_battle():
    fight = Skirmish([soldier("9,9")], [FAR], mines=[{"at": "9,12"}, {"at": "30,30"}])
    fight.play(move("A", "9,14"), -4)
    assert [mine.at for mine in next_battle(fight).sides[1].mines] == ["30,30"]


def test_reinforcements_of_one_name_and_over_the_limit_can_fight_again():
    """An unarmed Fair figure costs (8 + 8 + 3 + 8 + 8) / 5, and the soldier (5 * 8 + 20) / 6."""
    fight = Skirmish([soldier("9,9")], [FAR], points=20)
    for _ in range(2):
        fight.act("reinforce", {"side": "Red", "name": "Guard", "count": 2})
    red, blue = next_battle(fight).sides
    assert "Guard 2 squad (C) comes on" in fight.table.story
    assert [each.name for each in fight.rules.muster(fight.state)[0].units][2] == "Guard 2"
    assert fight.rules.picture(fight.state).counters[-1].name == "Guard 2"
    assert [unit.name for unit in red.units] == ["Red 1", "Guard", "Guard 2"]
    assert (red.points, blue.points) == (10 + 4 * 7, None)


def test_a_card_that_the_gm_changed_is_kept_and_stays_in_its_squad():
    fight = Skirmish([soldier("9,9", count=3)], [FAR]).act("edit-card", {"offense": "Great"}, "A3")
    plain, promoted = next_battle(fight).sides[0].units
    assert (plain.count, plain.offense) == (2, 0)
    assert (promoted.count, promoted.offense, promoted.squad) == (1, 2, "Red 1")


def test_a_base_keeps_its_width_and_its_lack_of_room():
    fight = Skirmish([{"type": "base", "base": 4, "capacity": 0}, soldier()], [FAR])
    turret = next_battle(fight).sides[0].units[0]
    assert (turret.base, turret.capacity) == ("4", 0)


def test_with_no_commander_left_the_next_battle_is_fought_to_a_rout():
    fight = Skirmish(
        [soldier("9,9", type="commander"), soldier("20,9")], [FAR], victory="commander"
    )
    assert next_battle(fight).victory == "commander"
    assert next_battle(fight.set("A", fate=Fate.KILLED)).victory == "rout"


def test_a_skill_that_the_gm_raised_past_what_a_trooper_may_have_goes_back_to_great():
    fight = Skirmish([soldier("9,9")], [FAR]).act("edit-card", {"offense": "Superb"}, "A")
    assert next_battle(fight).sides[0].units[0].offense == 2
