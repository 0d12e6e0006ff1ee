"""Armies of regiments as units on a map, and units as regiments again."""

import pytest

import warroom
from tests.armies.generated import battle_of as fielded
from tests.rules.grid.field import begun, ground, point, scenario
from tests.scripted import battle_of
from warroom.armies.fields import Ground
from warroom.armies.survivors import regiments, survivors
from warroom.bots import opponents
from warroom.engine.ruleset import QuickSide
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.ruleset import Grid

GUARD = [{"name": "Guard", "troops": 100}]


def units(*army, against=GUARD, **keys):
    return fielded("grid", [*army], against, **keys).sides[0].units


def accounts(battle, side):
    position = battle.position()
    counted = regiments(battle.rules, position.state, position.outcome, side)
    return {each.regiment.name: each.account for each in counted}


@pytest.mark.parametrize(
    ("stated", "figures"),
    [
        ({}, (1, 2, 6, 1)),
        ({"quality": "Great"}, (3, 4, 6, 1)),
        ({"armour": "heavy"}, (1, 2, 4, 3)),
        ({"kind": "horse", "pace": "fast", "armour": "none"}, (2, 2, 13, 0)),
        ({"condition": "tired"}, (0, 2, 6, 1)),
        ({"condition": "shaken", "quality": "Poor"}, (-2, -2, 6, 1)),
        ({"kind": "monsters", "flies": True, "fearsome": True}, (3, 2, 11, 1)),
    ],
)
def test_a_regiment_has_the_figures_of_the_table(stated, figures):
    (unit,) = units({"name": "Host", "troops": 100, **stated})
    assert (unit.attack, unit.command, unit.move, unit.armour) == figures


def test_a_great_host_is_scaled_to_twelve_units_and_the_least_regiment_still_has_one():
    army = [{"name": "Levy", "troops": 11_000}, {"name": "Spies", "troops": 3}]
    battle = fielded("grid", army, GUARD)
    assert battle.fielding.scale == 10
    assert [unit.strength for unit in battle.sides[0].units] == [100] * 11 + [1]
    assert any("Spies" in note for note in battle.fielding.notes)


def test_a_creature_is_as_many_fighters_as_it_is_worth_and_is_never_split():
    dragons = {"name": "Dragons", "troops": 3, "kind": "monsters"}
    assert [each.strength for each in units(dragons | {"hp": 178})] == [49]
    assert [each.strength for each in units(dragons | {"worth": 60})] == [60, 60, 60]
    assert [each.strength for each in units(dragons | {"worth": 300})] == [100, 100, 100]


def test_a_scale_too_small_for_any_map_is_refused_with_its_cure():
    with pytest.raises(warroom.BadInput, match=r"scale.*2,000 units.*Raise it"):
        units({"name": "Horde", "troops": 1_000_000_000}, scale=1)


def test_horse_is_on_the_wings_and_shooters_are_beside_the_foot():
    army = [{"name": kind, "kind": kind, "troops": 200} for kind in ("horse", "foot", "archers")]
    line = sorted(units(*army), key=lambda unit: point(unit.at))
    kinds = ["horse", "archers", "foot", "foot", "archers", "horse"]
    assert [unit.name.split()[0] for unit in line] == kinds


@pytest.mark.parametrize("land", Ground)
def test_ground_that_nobody_holds_is_the_same_for_both(land):
    rows = fielded("grid", GUARD, GUARD, field=land).map.rows
    cells = "".join(rows)
    pairs = zip(cells, reversed(cells), strict=True)
    assert all(one == other or "+" in (one, other) for one, other in pairs)
    assert (set(cells) == {".", "+"}) == (land is Ground.OPEN)


@pytest.mark.parametrize("holder", ["Valmark", "Sarn"])
@pytest.mark.parametrize(
    ("field", "under"),
    [({"ground": "river"}, "hills"), ({"ground": "woods"}, "woods"), ({"walls": 10}, "wall")],
)
def test_the_holder_starts_on_the_best_of_the_ground(holder, field, under):
    battle = fielded("grid", GUARD, GUARD, field={"held_by": holder, **field})
    stands = {side.name: battle.map.land()[point(side.units[0].at)].name for side in battle.sides}
    assert stands.pop(holder) == under
    assert [*stands.values()] in (["open"], ["road"])


def test_the_holder_of_the_field_wins_if_nobody_takes_it():
    keys = {"field": {"held_by": "Sarn"}, "options": {"turn_limit": 1}}
    battle = warroom.Battle(fielded("grid", GUARD, GUARD, **keys), seed=1)
    battle.play_on(opponents.every_seat())
    assert (battle.outcome.winner, battle.outcome.reason) == ("Sarn", "objective")


def test_regiments_of_one_name_on_both_sides_keep_their_own_accounts():
    battle = warroom.Battle(fielded("grid", [{"name": "Guard", "troops": 2400}], GUARD), seed=1)
    battle.act("gm", "edit-unit", {"strength": 40}, unit="13")
    assert (accounts(battle, 0)["Guard"].dead, accounts(battle, 1)["Guard"].dead) == (0, 20)


def test_a_unit_that_changes_sides_twice_is_back_with_its_regiment():
    battle = warroom.Battle(fielded("grid", [{"name": "Levy", "troops": 2400}], GUARD), seed=1)
    battle.act("gm", "leave", "changes-sides", unit="1")
    battle.act("gm", "leave", "changes-sides", unit="14")
    levy = accounts(battle, 0)["Levy"]
    assert (levy.began, levy.joined, levy.standing, levy.left) == (2400, 200, 2400, 200)


def test_a_unit_that_changes_sides_keeps_its_cell_and_its_losses_and_is_not_dead():
    battle = begun([{"at": "K18"}, {"at": "A18"}], {"at": "K3"})
    battle.act("gm", "edit-unit", {"strength": 70}, unit="2")
    battle.act("gm", "leave", "changes-sides", unit="2")
    *_, old, _, new = battle.view().picture.counters
    assert (old.at, new.at, new.side, new.strength) == (None, point("A18"), 1, 70)
    state = battle.position().state
    red, blue = (army.account for army in battle.rules.muster(state))
    assert (red.dead, red.left, blue.joined, blue.standing) == (30, 70, 70, 170)
    assert battle.rules.losses(state) == (30, 0)
    assert [len(roster) for roster in battle.rules.survivors(state)] == [1, 2]
    assert not battle.acts(unit="2")


def test_a_battle_of_the_rules_own_units_gives_regiments_and_says_what_it_guessed():
    rules = rules_for(warroom.load("hexford"))
    army, notes = survivors(rules, rules.start(), None, 1)
    guessed = {each.name: (each.troops, each.kind) for each in army.regiments}
    assert guessed["Clansfolk"] == (200, "foot")
    assert guessed["Pony Bows"] == (80, "horse archers")
    assert guessed["Grandfather Scree"] == (1, "monsters")
    assert (army.general.name, army.general.skill) == ("Old Maugrim", "Great")
    assert any("worth" in note for note in notes)


@pytest.mark.parametrize("kind", ["foot", "pikes", "archers", "horse", "horse archers", "mages"])
def test_a_fielded_regiment_is_guessed_as_what_it_was(kind):
    stated = {"kind": kind, "quality": "Good", "armour": "heavy"}
    rules = rules_for(fielded("grid", [{"name": "Host", "troops": 90, **stated}], GUARD))
    (guessed,) = rules.guess_army(rules.start(), 0).regiments
    assert guessed.model_dump(include={*stated}) == stated


@pytest.mark.parametrize(
    ("red", "blue"), [({"zone": "A20:A20"}, {}), ({}, {"zone": "A17:U21"}), ({}, {"edge": "west"})]
)
def test_survivors_always_have_a_zone_of_their_own_with_room_for_them(red, blue):
    data = scenario([{"at": "K10"}, {"at": "L10"}], {"at": "K3"}, rows=ground())
    data["sides"][0] |= {"edge": "south", **red}
    data["sides"][1] |= blue
    battle = battle_of(data)
    rules, state = battle.rules, battle.position().state
    for side, roster in enumerate(rules.survivors(state)):
        data["sides"][side] |= {"units": roster, **rules.aftermath(state, side)}
    assert all(len(zone) >= 2 for zone in rules_for(read_scenario(data)).setting.zones)


@pytest.mark.parametrize(
    ("word", "attack"), [("poor", -1), ("regular", 1), ("veteran", 2), ("elite", 3)]
)
def test_a_quick_battle_reads_each_word_of_quality(word, attack):
    data = Grid.quick(QuickSide("Red", 18_000, word), QuickSide("Blue", 9_000, "regular"))
    red, blue = read_scenario({"rules": "grid", **data}).sides
    assert (len(red.units), len(blue.units), red.units[0].attack) == (12, 6, attack)
