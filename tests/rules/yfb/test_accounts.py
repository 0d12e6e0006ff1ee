"""Every half point of Might is counted, and the survivors muster what is left."""

from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import warroom
from tests.conformance.driving import step
from tests.rules.yfb.armies import battle, bid, both, fight, stat, told
from warroom.armies.characters.model import names
from warroom.engine.accounts import Account
from warroom.files.survivors import sequel

FOOT = {"name": "Foot", "troops": 400}
BOWS = {"name": "Bows", "troops": 200, "spirit": "normal"}


def accounts(war, side=0):
    return {unit.name: unit.account for unit in war.muster()[side].units}


def again(war):
    return warroom.Battle(sequel(war).scenario)


def test_the_dead_and_the_fled_are_shared_among_the_units_by_their_might():
    # Blue's 6 deal 3, which is 1+ above Red's Morale.
    war = battle({"units": [FOOT, BOWS], "morale": 1.5}, {"might": 6, "strategy": 1})
    fight(war, None, bid(1))
    assert war.muster()[0].account == Account(6, standing=1.5, fled=1.5, dead=3)
    assert accounts(war) == {
        "Foot": Account(4, standing=1, fled=1, dead=2),
        "Bows": Account(2, standing=0.5, fled=0.5, dead=1),
    }
    assert [unit.stats["troops"] for unit in war.muster()[0].units] == [100, 50]
    assert [unit.troops for unit in again(war).scenario.sides[0].units] == [200, 100]


def test_a_small_unit_is_thinned_with_the_rest_and_not_rounded_away():
    wizards = {"name": "Wizards", "troops": 20, "characters": ["Wren"]}
    war = battle({"units": [FOOT, wizards]}, {"might": 6})
    war.act("gm", "edit-side1", {"might": 1})
    assert [unit.fate for unit in war.muster()[0].units] == ["", ""]
    # Their 420 troops come down to the 100 of one point.
    units = again(war).scenario.sides[0].units
    assert [(unit.troops, names(unit.characters)) for unit in units] == [(95, ()), (5, ("Wren",))]


def test_reinforcements_share_only_in_later_losses_and_are_among_the_survivors():
    war = battle({"units": [FOOT, BOWS]}, {"might": 6})
    war.act("gm", "edit-side1", {"might": 3})
    war.act("gm", "reinforce", {"side": "Red", "name": "Horse", "might": 3, "magic": 2})
    assert accounts(war)["Horse"] == Account(joined=3, standing=3)
    war.act("gm", "edit-side1", {"might": 4})
    assert accounts(war)["Horse"] == Account(joined=3, standing=2, dead=1)
    assert war.muster()[0].account == Account(6, joined=3, standing=4, dead=5)
    horse = again(war).scenario.sides[0].units[-1]
    assert (horse.name, horse.might, horse.magic, stat(again(war))[0]) == ("Horse", 2, 2, 4)


def test_might_that_the_gm_adds_makes_good_the_dead_before_any_has_joined():
    war = battle({"might": 6}, {"might": 6})
    seen = []
    for might in (2, 5, 8):
        war.act("gm", "edit-side1", {"might": might})
        seen.append(war.muster()[0].account)
    assert seen == [Account(6, 0, 2, dead=4), Account(6, 0, 5, dead=1), Account(6, 2, 8)]


def test_all_that_a_spell_summons_is_one_unit():
    war = battle({"might": 9, "magic": 10}, {"might": 3, "magic": 4}, options={"spells": True})
    both(war, "spell", "Barrow Levy")
    fight(war, heal=(0, 4))
    both(war, "spell", "Barrow Levy")
    assert accounts(war) == {
        "Melee troops": Account(9, standing=9),
        "Barrow Levy": Account(joined=4, standing=4),
    }


def test_the_next_siege_begins_with_the_stores_that_were_left():
    war = battle({"might": 10, "stores": 50}, {"might": 6, "stores": 20}, siege={})
    for _ in range(2):
        both(war, "orders")
    assert stat(again(war), "stores") == (30, 8)


def test_units_of_one_name_are_told_apart_alike_in_log_muster_and_survivors():
    units = [{"name": name, "troops": 100} for name in ("Spears", "Spears", "Spears 2")]
    war = battle({"units": units}, {"might": 6})
    war.act("gm", "reinforce", {"side": "Red", "name": "Spears"})
    names = ["Spears", "Spears 3", "Spears 2", "Spears 4"]
    assert [*accounts(war)] == [unit.name for unit in again(war).scenario.sides[0].units] == names
    assert told(war, "reinforcements")[0].text.startswith("Spears 4 joined")


@pytest.mark.parametrize(
    ("stance", "blue", "fate", "account"),
    [
        ("rout", 4, "fled", Account(4, fled=2, dead=2)),
        ("retreat", 2.5, "withdrew", Account(4, standing=2, dead=2)),
        ("fight", 8, "destroyed", Account(4, dead=4)),
    ],
)
def test_an_army_that_loses_the_field_is_named_with_its_characters(stance, blue, fate, account):
    red = {"units": [FOOT | {"characters": ["Wren"]}], "characters": ["Ash"]}
    war = battle(red, {"might": blue, "modifiers": [{"name": "Luck", "might": 9}]})
    while not war.outcome:
        fight(war, bid(stance=stance))
    army = war.muster()[0]
    assert (army.fate, army.units[0].fate, army.account) == (fate, fate, account)
    (fall,) = told(war, "fall", "audience")
    assert fall.characters == ("Ash", "Wren") and "Ash and Wren" in fall.text
    reminded = [name for event in told(war, "reminder") for name in event.characters]
    assert reminded == ["Ash", "Wren"] * (fate != "withdrew")


def test_the_muster_of_a_hidden_enemy_shows_only_its_bands():
    seen = []
    for blue in ({"might": 5}, {"units": [FOOT, BOWS], "strategy": 3}):
        rules = battle({"might": 6}, blue).rules
        seen.append(rules.muster(rules.known(rules.start(), 0)))
    assert seen[0] == seen[1]
    assert seen[0][1].facts[0].text == "4 to 7+"


@pytest.mark.parametrize(
    ("might", "expected"), [(8, Account(6, 0, 4, dead=2)), (18, Account(6, 3, 9))]
)
def test_a_state_saved_with_no_account_gets_a_sound_one(might, expected):
    rules = battle({"units": [FOOT, BOWS]}, {"might": 6}).rules
    saved = msgspec.to_builtins(rules.start())
    for army in saved["armies"]:
        del army["began"], army["arrivals"]
    saved["armies"][0]["might"] = might
    red = rules.muster(msgspec.convert(rules.migrate(saved, 2), rules.state_type))[0]
    assert red.account == Account.total(unit.account for unit in red.units) == expected


units = st.fixed_dictionaries(
    {"troops": st.integers(1, 500), "quality": st.sampled_from(["poor", "good", "excellent"])}
) | st.fixed_dictionaries({"might": st.integers(1, 3)})
sides = st.fixed_dictionaries(
    {"units": st.lists(units, min_size=1, max_size=6), "morale": st.integers(0, 4)},
    optional={"might": st.integers(2, 9), "magic": st.just(9), "stores": st.integers(0, 30)},
) | st.just({"might": 7, "missile": 2.5, "lost_to_turncoats": 1})


@pytest.mark.slow
@given(sides, sides, st.sampled_from([None, {"cpd": 5, "relief": 5}]), st.integers(0, 99))
def test_the_account_balances_through_any_play_and_the_survivors_muster_it(red, blue, siege, seed):
    war, rng = battle(red, blue, options={"spells": True}, siege=siege), Random(seed)
    began = stat(war)
    for _ in range(14):
        if war.outcome:
            break
        side, might = rng.choice((1, 2)), rng.randint(1, 16) / 2
        if rng.random() < 0.15:
            war.act("gm", "reinforce", {"side": f"side{side}", "might": might})
        elif rng.random() < 0.15 and might != stat(war)[side - 1]:
            war.act("gm", f"edit-side{side}", {"might": might})
        else:
            step(war, rng)
    for at, (army, next_army) in enumerate(zip(war.muster(), again(war).muster(), strict=True)):
        counts = [unit.account for unit in army.units] or [army.account]
        assert Account.total(counts) == army.account
        assert army.account.began == began[at]
        for each in counts:
            assert min(msgspec.structs.astuple(each)) >= 0
            assert each.began + each.joined == each.survivors + each.dead + each.deserted
        assert next_army.account.began == army.account.survivors or not army.account.survivors
