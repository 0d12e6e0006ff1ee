"""What became of every fighter, and of everyone with a name."""

from random import Random

import pytest
from msgspec.structs import astuple

import warroom
from tests.rules.grid.field import Field, apart, begun, do, duel
from tests.scripted import battle_of, give
from warroom.bots import opponents
from warroom.engine.accounts import Account
from warroom.engine.forms import fill
from warroom.engine.simulation import QuickTable
from warroom.play.registry import read_scenario, rules_for
from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT

ATTACK, FLEE, HOLD = do("attack"), do("flee"), do("hold")
HALE = {"name": "Hale", "command": 4}
RESERVE = {"at": "A18"}


def army(field, side=0):
    return field.rules.muster(field.state)[side]


def test_those_who_ran_off_the_field_are_counted_apart_from_the_dead():
    field = Field([{"at": "K18"}, RESERVE], {"at": "K17", "move": 1}, refuge_range=0)
    field.play(ATTACK, 10, 10, 2, 5, HOLD, HOLD, FLEE).play()
    runners, _ = army(field).units
    assert (runners.fate, runners.account) == ("fled", Account(began=100, fled=95, dead=5))
    assert army(field).account == Account(began=200, standing=100, fled=95, dead=5)
    assert army(field).facts[0].text == "100 in 1 standing unit, 95 fled and 5 dead"
    assert [unit["strength"] for unit in field.rules.survivors(field.state)[0]] == [95, 100]


def test_a_unit_counts_as_fled_until_it_rallies():
    field = Field([{"at": "K11"}, {"at": "K16"}], {"at": "K3"}).play(FLEE, 9)
    assert (army(field).units[0].fate, army(field).account.fled) == ("fleeing", 100)
    field.set(1, fleeing=False)
    assert (army(field).units[0].fate, army(field).account.fled) == ("", 0)


def test_the_gm_kills_by_lowering_a_strength_and_reinforces_by_raising_it_past_its_greatest():
    battle = begun({"at": "K18", "strength": 60}, {"at": "K3"})

    def edited(**values):
        battle.act("gm", "edit-unit", values, unit="1")
        return battle.muster()[0].account

    assert edited(strength=40) == Account(began=60, standing=40, dead=20)
    assert edited(full=100) == Account(began=60, standing=40, dead=20)
    assert edited(strength=50) == Account(began=60, standing=50, dead=10)
    assert edited(strength=75) == Account(began=60, joined=15, standing=75)
    assert edited(strength=10, full=10) == Account(began=60, joined=15, standing=10, dead=65)
    assert battle.rules.losses(battle.position().state) == (65, 0)


def test_reinforcements_join_and_began_with_nobody():
    battle = begun({"at": "K18"}, {"at": "K3"})
    battle.act("gm", "reinforce", {"side": "Blues", "strength": 30})
    assert battle.muster()[1].units[1].account == Account(joined=30, standing=30)


def test_when_an_army_breaks_those_who_still_stood_flee_with_it():
    field = Field([{"at": "K11"}, RESERVE], {"at": "K3"}, army_breaks=50).play(FLEE).play()
    assert [each.fate for each in (army(field), *army(field).units)] == ["fled"] * 3
    assert army(field).account == Account(began=200, fled=200)
    assert (army(field, 1).fate, army(field, 1).account.standing) == ("", 100)


def test_two_armies_that_kill_each_other_are_both_destroyed():
    few = {"strength": 4, "attack": 10}
    field = duel(few, few).play(ATTACK, 10, 10, 6, 6)
    for side in (0, 1):
        assert (army(field, side).fate, army(field, side).account.dead) == ("destroyed", 4)


def test_an_army_that_withdraws_keeps_its_ranks_and_has_fought_no_turn_more():
    battle = give(begun({"at": "K18"}, {"at": "K3"}), HOLD, HOLD)
    battle.act("Reds", "withdraw-side1")
    reds, blues = battle.muster()
    assert (battle.outcome.winner, battle.outcome.reason) == ("Blues", "withdrew")
    assert (reds.fate, reds.units[0].fate, blues.fate) == ("withdrew", "withdrew", "")
    assert reds.account == Account(began=100, standing=100)
    assert battle.rules.rounds(battle.position().state) == 1


def meddle(rules, state, table, rng):
    unit = rng.choice(state.units)
    key, values = rng.choice([
        ("reinforce", {"side": f"side{unit.side + 1}", "strength": rng.randint(1, 100)}),
        ("edit-unit", {"strength": rng.choice([0, 100, rng.randint(1, 99)])}),
        ("edit-unit", {"full": rng.randint(1, 100)}),
        ("move", {"at": f"A{rng.randint(3, 7)}"}),
    ])  # fmt: skip
    offered = rules.acts(state, None if key == "reinforce" else unit.id)
    (act,) = [each for each in offered if each.key == key]
    try:
        return rules.settle(act.apply(fill(act.form, values), table), table)
    except warroom.Illegal:
        return state


def test_every_fighter_is_accounted_for_through_a_battle_in_which_the_gm_meddles():
    rules, rng = rules_for(warroom.load("hexford")), Random(3)
    state, table = rules.start(), QuickTable(rng, opponents.pair("drill"))
    began = [side.account.began for side in rules.muster(state)]
    while not state.outcome:
        state = meddle(rules, state, table, rng) if rng.random() < 0.1 else rules.beat(state, table)
        for side, first in zip(rules.muster(state), began, strict=True):
            assert side.account.began == first
            for each in (unit.account for unit in side.units):
                assert min(astuple(each)) >= 0
                assert each.began + each.joined == each.standing + each.fled + each.dead
    for side, left in zip(rules.muster(state), rules.survivors(state), strict=True):
        assert side.account.joined and side.account.dead
        assert side.account.survivors == sum(unit["strength"] for unit in left)


def test_the_end_of_a_unit_names_its_general_leader_and_characters():
    red = [{"at": "K11", "strength": 3, "leader": "Wren", "characters": "Pell"}, RESERVE]
    field = Field(red, {"at": "K10"}, general=HALE).play(ATTACK, 10, 10, 1, 6)
    (fell,) = [event for event in field.table.events if event.kind == "destroyed"]
    assert fell.text == "Red fell to the last fighter, with Hale, Wren and Pell among them."
    assert fell.characters == army(field).units[0].characters == ("Hale", "Wren", "Pell")


def test_the_general_is_named_when_his_unit_leaves_the_field():
    field = apart(general=HALE).play(FLEE)
    assert "Red fled the field, with Hale among them." in field.play().table.story


def test_a_general_without_a_name_is_no_character():
    assert army(apart(general=4)).units[0].characters == ()


def test_the_general_is_named_when_the_gm_removes_his_unit():
    battle = begun([{"at": "K18"}, RESERVE], {"at": "K3"}, general=HALE)
    battle.act("gm", "edit-unit", {"strength": 0}, unit="1")
    assert battle.log()[-1].event.text == "Red is no more, with Hale among them."


def two_sides(red, blue):
    sides = [{"name": "Red", "units": red}, {"name": "Blue", "units": blue}]
    return {"rules": "grid", "sides": sides}


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["Bills", "Bills", "Bills 2"], ["Bills 1", "Bills 2.1", "Bills 2"]),
        (["Bills", "BILLS"], ["Bills 1", "BILLS 2"]),
        (["x" * NAME_LIMIT] * 2, ["x" * (NAME_LIMIT - 2) + end for end in (" 1", " 2")]),
    ],
)
def test_each_unit_has_one_name_of_its_own_which_it_takes_to_the_next_battle(given, names):
    rules = rules_for(read_scenario(two_sides([{"name": each} for each in given], ["levy"])))
    state, names = rules.start(), [*names, "Levy"]
    assert [unit.name for side in rules.muster(state) for unit in side.units] == names
    assert [counter.name for counter in rules.picture(state).counters] == names
    again = rules_for(read_scenario(two_sides(*rules.survivors(state))))
    assert [counter.name for counter in again.picture(again.start()).counters] == names


def test_neither_reinforcements_nor_the_gm_can_take_a_name_that_is_in_use():
    battle = battle_of(two_sides([{"name": "Spearmen 3"}], [{"name": "Guard"}]))
    battle.act("gm", "reinforce", {"side": "Red"})
    battle.act("gm", "reinforce", {"side": "Red", "name": "guard"})
    names = [plain(counter.name) for counter in battle.view().picture.counters]
    assert names == ["spearmen_3", "guard", "spearmen_3.1", "guard_4"]
    with pytest.raises(warroom.Illegal, match='Another unit is called "Guard"'):
        battle.act("gm", "edit-unit", {"name": "Guard"}, unit="1")
    battle.act("gm", "edit-unit", {"name": "GUARD"}, unit="2")
