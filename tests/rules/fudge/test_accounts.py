"""What became of the troops, the characters and the stores."""

import msgspec
import pytest

from tests.rules.fudge.armies import army, fight
from tests.scripted import battle_of, give
from warroom import Refused
from warroom.engine.accounts import Account
from warroom.files.survivors import sequel

WAIT = "wait", "wait"


def accounts(battle):
    return [side.account for side in battle.muster()]


def fates(battle):
    return [(side.fate, *(unit.fate for unit in side.units)) for side in battle.muster()]


def told(battle, kind):
    return [line.event for line in battle.log() if line.event.kind == kind]


def contingent(name, troops, training, **more):
    return {"name": name, "troops": troops, "training": training, **more}


def test_without_casualties_a_broken_army_has_fled_and_nobody_is_dead():
    battle = give(fight(army(troops=900), army(morale="Terrible", troops=700)), 0, -4)
    assert accounts(battle) == [Account(900, standing=900), Account(700, fled=700)]
    assert fates(battle) == [("", ""), ("broke", "fled")]


def test_an_army_that_states_no_troops_has_no_account():
    assert accounts(fight(army(), army(troops=5))) == [None, Account(5, standing=5)]


def test_the_dead_are_counted_apart_from_a_contingent_that_flees():
    units = [contingent("Levy", 600, "Terrible"), contingent("Guard", 400, "Good")]
    battle = fight(army(troops=2000), {"units": units}, casualties=True, contingents="separate")
    blue = give(battle, 0, -4).muster()[1]
    assert [unit.account for unit in blue.units] == [
        Account(600, fled=540, dead=60),
        Account(400, standing=360, dead=40),
    ]
    assert blue.account == Account(1000, standing=360, fled=540, dead=100)


def test_troops_that_the_gm_takes_are_dead_and_those_past_the_full_number_have_joined():
    battle = fight(army(troops=100), army())
    battle.act("gm", "edit-side1", {"troops": 150})
    battle.act("gm", "edit-side1", {"troops": 120})
    assert accounts(battle)[0] == Account(100, joined=50, standing=120, dead=30)


def test_the_next_battle_begins_with_all_who_stood_or_fled_and_the_reinforcements():
    battle = fight(army(troops=2000), army(morale="Terrible", troops=600), casualties=True)
    battle.act("gm", "reinforce", {"side": "Blue", "troops": 400})
    assert accounts(give(battle, 0, -4))[1] == Account(600, joined=400, fled=900, dead=100)
    again = battle_of(sequel(battle).scenario.model_dump(mode="json"))
    assert accounts(again)[1] == Account(900, standing=900)


def test_the_next_battle_has_the_stores_that_were_left_unless_the_garrison_is_fresh():
    battle = give(fight(army(), army(), siege={"stores": 9, "walls": "Great"}), *WAIT, *WAIT)
    battle.act("Red", "withdraw-side1")
    worn, fresh = (sequel(battle, sides).scenario.siege for sides in ([0, 1], [0]))
    assert (worn.stores, fresh.stores, worn.walls) == (7, 9, 2)


def test_a_leader_whom_the_gm_removed_does_not_lead_the_next_battle():
    battle = fight(army(leader="Good"), army(leader={"name": "Oswy", "tactics": "Poor"}))
    battle.act("gm", "edit-side1", {"tactics": "No leader"})
    red, blue = sequel(battle).scenario.sides
    assert (red.leader, blue.leader.name) == (None, "Oswy")


def test_when_both_armies_break_each_character_has_a_fate_and_a_reminder_of_their_own():
    red = army(morale="Terrible", leader={"name": "Oswy", "tactics": "Fair"})
    battle = give(fight(red, army(morale="Terrible", characters=["Wren", "Hale"])), 0, 0)
    assert fates(battle) == [("broke", "fled")] * 2
    assert [(each.text, each.characters) for each in told(battle, "reminder")] == [
        ("Blue broke. What becomes of Wren?", ("Wren",)),
        ("Blue broke. What becomes of Hale?", ("Hale",)),
    ]
    assert [each.characters for each in told(battle, "break")] == [("Oswy",), ("Wren", "Hale")]
    assert "Oswy" in told(battle, "break")[0].text
    assert battle.muster()[0].characters == ("Oswy",)


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_a_contingent_that_flees_is_told_of_with_its_characters(by_the_gm):
    units = [contingent("Levy", 6, "Terrible", characters="Wren"), contingent("Guard", 4, "Good")]
    battle = fight(army(), {"units": units}, contingents="separate")
    if by_the_gm:
        battle.act("gm", "edit-b1", {"morale": "Broken"})
    else:
        give(battle, 0, -4)
    (flight,) = told(battle, "flight")
    assert flight.text.endswith("Levy fled, with Wren in the ranks.")
    assert flight.characters == ("Wren",)


def test_a_broken_army_does_not_show_the_morale_of_a_unit_that_was_destroyed_earlier():
    units = [contingent("Levy", 6, "Terrible"), contingent("Guard", 4, "Good")]
    battle = fight(army(), {"units": units}, contingents="separate")
    battle.act("gm", "edit-b2", {"troops": 0})
    blue = give(battle, 0, -4).muster()[1]
    assert {fact.label: fact.text for fact in blue.facts}["Morale"] == "Broken"
    assert fates(battle)[1] == ("broke", "fled", "destroyed")


def test_an_army_that_withdraws_has_not_fled():
    battle = fight(army(troops=50, leader="Fair"), army())
    battle.act("Red", "withdraw-side1")
    assert fates(give(battle, 0)) == [("withdrew", "withdrew"), ("", "")]
    assert accounts(battle)[0] == Account(50, standing=50)


def test_a_garrison_may_give_up_and_a_besieger_march_away():
    for side, act, fate in (0, "withdraw-side1", "withdrew"), (1, "surrender-side2", "surrendered"):
        battle = fight(army(), army(), siege={"stores": 9})
        battle.act("gm", act)
        assert (fates(battle)[side], fates(battle)[1 - side]) == ((fate, fate), ("", ""))


def test_the_last_of_a_starved_garrison_surrender_and_those_who_left_earlier_have_fled():
    units = [contingent("Levy", 60, "Terrible"), contingent("Guard", 40, "Poor")]
    battle = fight(army(), {"units": units}, siege={}, contingents="separate")
    give(battle, 0, *WAIT, 0)
    assert fates(battle)[1] == ("surrendered", "fled", "surrendered")
    assert accounts(battle)[1] == Account(100, standing=40, fled=60)


def test_namesakes_and_reinforcements_have_distinct_names_in_the_muster_and_the_survivors():
    units = [contingent(name, 10, "Fair") for name in ("Bows", "Bows", "Bows 2")]
    battle = fight({"units": units}, army())
    battle.act("gm", "reinforce", {"side": "Red", "name": "Bows"})
    names = ["Bows", "Bows 3", "Bows 2", "Bows 4"]
    assert [unit.name for unit in battle.muster()[0].units] == names
    assert [unit.name for unit in sequel(battle).scenario.sides[0].units] == names
    assert told(battle, "reinforcements")[0].text.startswith("Bows 4 ")


def test_a_save_of_the_first_revision_gains_distinct_names_and_its_garrisons_surrender():
    units = [contingent("Bows", 10, "Terrible")] * 2
    battle = give(fight(army(), {"units": units}, siege={}), 0)
    saved = msgspec.json.decode(msgspec.json.encode(state := battle.position().state))
    for unit in saved["armies"][1]["units"]:
        unit["name"] = "Bows"
        del unit["surrendered"]
    assert msgspec.convert(battle.rules.migrate(saved, 1), type(state)) == state


def test_modifiers_that_counted_down_in_a_save_of_the_first_revision_keep_their_rounds():
    battle = give(fight(army(), army()), -1, -1)
    saved = msgspec.json.decode(msgspec.json.encode(state := battle.position().state))
    saved["armies"][0]["modifiers"] = [
        {"name": "hill", "levels": 1, "lasts": None, "waits": 0},
        {"name": "rain", "levels": -1, "lasts": 2, "waits": 0},
        {"name": "banner", "levels": 2, "lasts": 1, "waits": 2},
    ]
    red = msgspec.convert(battle.rules.migrate(saved, 1), type(state)).armies[0]
    counts = [[each.name for each in red.modifiers if each.counts_in(at)] for at in range(2, 6)]
    assert counts == [["hill", "rain"], ["hill", "rain"], ["hill", "banner"], ["hill"]]


@pytest.mark.parametrize(
    ("keys", "orders"),
    [
        ({"casualties": True, "manoeuvres": True}, ("offensive", "defensive")),
        ({"siege": {"stores": 9}}, ("assault", "wait")),
        ({"siege": {"stores": 9}}, ("wait", "sortie")),
        ({"siege": {"stores": 9}}, WAIT),
    ],
)
def test_a_side_cannot_take_back_a_sealed_order_once_both_are_shown(keys, orders):
    battle = fight(army(troops=9), army(troops=9), **keys)
    for side, order in zip(("Red", "Blue"), orders, strict=True):
        battle.answer(side, battle.questions(side)[0].id, order)
    with pytest.raises(Refused, match="secret shown"):
        battle.undo("Blue")
