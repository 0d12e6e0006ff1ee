"""What became of the stands and the characters."""

import msgspec
import pytest

from tests.rules.orders.fields import LORD, Field, scenario, unit
from tests.scripted import battle_of
from warroom import Refused
from warroom.engine.accounts import Account
from warroom.files.survivors import sequel

BLUE = [unit("levy", 30, 8), unit("levy", 40, 8), unit("levy", 50, 8)]
RED = [unit("levy", 10, 40, cost=30), unit("archers", 20, 40), unit("knights", 40, 40)]


def edit(battle, counter, **values):
    battle.act("gm", f"edit-{counter}", values, unit=counter)


def facts(muster):
    return {fact.label: fact.text for fact in muster.facts}


def fates(side):
    return side.fate, *(each.fate for each in side.units)


def test_stands_that_the_gm_takes_are_dead_and_those_that_come_later_have_joined():
    battle = battle_of(scenario(RED, BLUE))
    edit(battle, "A1", stands=4)
    edit(battle, "A1", stands=2)
    battle.act("gm", "reinforce", {"side": "Red", "type": "trolls", "stands": 2})
    red = battle.muster()[0]
    assert red.units[0].account == Account(3, joined=1, standing=2, dead=2)
    assert red.units[3].account == Account(0, joined=2, standing=2)
    assert red.account == Account(9, joined=3, standing=10, dead=2)


def test_what_is_left_of_a_broken_army_flees_and_begins_the_next_battle():
    battle = battle_of(scenario(RED, BLUE))
    battle.act("gm", "reinforce", {"side": "Red", "type": "trolls", "stands": 2})
    edit(battle, "A1", stands=0)
    edit(battle, "A2", stands=0)
    red, blue = battle.muster()
    assert red.account == Account(9, joined=2, fled=5, dead=6)
    assert fates(red) == ("broke", "destroyed", "destroyed", "fled", "fled")
    assert fates(blue) == ("",) * 4
    again = battle_of(sequel(battle).scenario.model_dump(mode="json"))
    assert again.muster()[0].account == Account(5, standing=5)


def test_an_army_that_withdraws_has_not_fled():
    battle = battle_of(scenario(RED, BLUE))
    battle.act("Red", "withdraw-side1")
    red, blue = battle.muster()
    assert (fates(red), fates(blue)) == (("withdrew",) * 4, ("",) * 4)
    assert red.account == Account(9, standing=9)


def test_a_unit_costs_what_its_remaining_stands_do_and_a_destroyed_one_has_no_price():
    battle = battle_of(scenario(RED, BLUE))
    points = int(facts(battle.muster()[0])["Points"])
    edit(battle, "A1", stands=1)
    assert facts(battle.muster()[0].units[0])["Cost"] == "10"
    edit(battle, "A1", stands=0)
    assert "Cost" not in facts(battle.muster()[0].units[0])
    assert facts(battle.muster()[0])["Points"] == str(points - 30)


def general_overwhelmed(*others):
    """Blue's knights wipe out the one stand that carries Red's general, in the first combat."""
    guard = unit("levy", 30, 9, name="Guard", stands=1, characters=["Wren", "Hale"])
    leaders = [LORD | {"name": "Oswy", "joins": "Guard"}, {"name": "Edith", "at": "30,40"}]
    red = [guard, *others, unit("archers", 20, 40, characters="Pell"), RED[2]]
    return Field(red, [unit("knights", 30, 8), *BLUE[1:]], leaders).fight(0, 3)


def test_a_general_who_dies_with_his_unit_is_named_in_the_log_and_the_muster():
    field = general_overwhelmed()
    named = [(each.kind, each.characters) for each in field.table.events if each.characters]
    assert named == [
        ("destroyed", ("Oswy", "Wren", "Hale")),
        ("slain", ("Oswy",)),
        ("broke", ("Edith", "Pell")),
    ]
    assert "Nothing was left of Guard (A1). In its ranks: Oswy, Wren and Hale." in field.story
    assert "Edith and Pell fled." in field.story
    red = field.rules.muster(field.state)[0]
    assert (red.units[0].characters, red.characters) == (("Oswy", "Wren", "Hale"), ("Edith",))
    assert facts(red.units[0])["Oswy"] == "dead"


def test_nobody_has_fled_while_a_combat_of_the_turn_is_still_to_be_fought():
    field = general_overwhelmed(unit("levy", 50, 9))
    red = field.rules.muster(field.state)[0]
    assert (field["AC1"].alive, red.fate, red.account.fled) == (False, "", 0)


def test_a_unit_that_the_gm_removes_is_told_of_with_its_characters():
    battle = battle_of(scenario([RED[0] | {"characters": "Wren"}, *RED[1:]], BLUE))
    edit(battle, "A1", stands=0)
    assert [line.event.characters for line in battle.log("Blue")][-1] == ("Wren",)


def test_each_unit_has_one_name_in_the_muster_on_the_board_and_among_the_survivors():
    red = [
        each | {"name": name} for each, name in zip(RED, ("Bows", "Bows", "Bows 2"), strict=True)
    ]
    battle = battle_of(scenario(red, BLUE))
    battle.act("gm", "reinforce", {"side": "Red", "name": "Bows"})
    names = ["Bows", "Bows 3", "Bows 2", "Bows 4"]
    counters = {each.id: each.name for each in battle.view().picture.counters}
    assert [each.name for each in battle.muster()[0].units] == names
    assert [counters[f"A{number}"] for number in (1, 2, 3, 4)] == names
    assert [each.name for each in sequel(battle).scenario.sides[0].units] == names
    with pytest.raises(Refused, match="Another unit is called"):
        edit(battle, "A2", name="bows")


def test_a_save_of_the_first_revision_gains_distinct_names():
    field = Field(RED, BLUE)
    saved = msgspec.json.decode(msgspec.json.encode(field.state))
    for each in saved["units"][3:]:
        each["name"] = "Levy"
    assert msgspec.convert(field.rules.migrate(saved, 1), type(field.state)) == field.state


def test_a_modifier_that_was_saved_with_its_turns_left_ends_when_it_would_have():
    field = Field([unit("levy", 30, 30)], [unit("levy", 30, 10)]).end_turn()
    saved = msgspec.json.decode(msgspec.json.encode(field.state))
    saved["units"][0]["modifiers"] = [
        {"name": "drums", "trait": "attacks", "amount": 2, "turns": 2},
        {"name": "banner", "trait": "attacks", "amount": 1, "turns": None},
    ]
    field.state = msgspec.convert(field.rules.migrate(saved, 1), type(field.state))
    assert field["A1"].stats.attacks == 2 + 2 + 1
    assert [field.end_turn()["A1"].stats.attacks for _ in range(3)] == [5, 3, 3]
