"""Armies of regiments as stands, the table drawn for them, and units that leave it."""

import pytest

import warroom
from tests.armies.generated import battle_of, fought
from tests.rules.orders.fields import LORD, scenario, unit
from tests.scripted import battle_of as own_battle
from warroom.armies.survivors import survivors
from warroom.engine.accounts import Account
from warroom.engine.board import INCH
from warroom.engine.errors import BadInput
from warroom.engine.ruleset import QuickSide
from warroom.play.registry import read_scenario, rule_set, rules_for

FOOT = [{"name": "Foot", "troops": 3600}]


def fielded(*regiments, **keys):
    return battle_of("orders", [*regiments], FOOT, **keys)


def regiment(name="Guard", troops=400, **keys):
    return {"name": name, "troops": troops, **keys}


def test_the_larger_army_comes_to_36_stands_in_units_of_up_to_four():
    made = fielded(regiment(troops=1000), regiment("Scouts", 3))
    assert made.fielding.scale == 100
    stands = {each.name: each.stands for each in made.sides[0].units}
    assert stands == {"Guard I": 4, "Guard II": 3, "Guard III": 3, "Scouts": 1}
    assert any("too strong for Scouts" in note for note in made.fielding.notes)


@pytest.mark.parametrize(
    ("keys", "figures"),
    [
        ({}, (3, 8, 3, 3, 6, 0)),
        ({"kind": "pikes", "quality": "Great"}, (4, 6, 5, 3, 6, 0)),
        ({"kind": "horse", "armour": "heavy"}, (3, 10, 4, 3, 4, 0)),
        ({"kind": "archers", "quality": "Terrible", "armour": "none"}, (1, 8, 1, 2, 7, 16)),
        ({"kind": "engines"}, (3, 4, 1, 3, 6, 30)),
        ({"condition": "shaken", "pace": "fast"}, (2, 10, 2, 3, 6, 0)),
        ({"flies": True, "fearsome": True}, (3, 16, 4, 3, 6, 0)),
    ],
)
def test_a_regiments_figures_come_from_the_tables(keys, figures):
    got = rules_for(fielded(regiment(**keys))).start().units[0].base
    move, reach = got.move / INCH, got.range / INCH
    assert (got.intelligence, move, got.attacks, got.hits, got.save, reach) == figures


def test_a_dragon_has_the_hits_of_the_soldiers_that_it_is_worth():
    (dragon,) = fielded(regiment("Dragon", 1, kind="monsters", worth=1200)).sides[0].units
    assert (dragon.stands, dragon.hits, dragon.attacks) == (6, 6, 6)


def test_horse_take_the_wings_and_mages_bring_a_wizard():
    kinds = [regiment(kind, 800, kind=kind) for kind in ("horse", "mages", "foot")]
    side = fielded(*kinds).sides[0]
    names = [each.name.split()[0] for each in side.units]
    assert names == ["horse", "mages", "foot", "foot", "mages", "horse"]
    characters = [(each.type, each.joins) for each in side.characters]
    assert characters == [("lord", None), ("hero", None), ("wizard", "mages I")]


def test_a_river_is_crossed_at_its_fords_alone():
    ground = rules_for(fielded(regiment(), field="river")).setting.ground
    crossings = {x: ((x * INCH, 30 * INCH), (x * INCH, 18 * INCH)) for x in (5, 22, 36, 50, 70)}
    assert [x for x, way in crossings.items() if not ground.impassable_between(*way)] == [22, 50]


@pytest.mark.parametrize("side", [0, 1])
def test_a_garrison_starts_in_cover_on_its_walls(side):
    field = {"held_by": ("Valmark", "Sarn")[side], "walls": 10}
    rules = rules_for(battle_of("orders", [regiment()], [regiment()], field=field, scale=100))
    covered = [rules.setting.covers(each.block) for each in rules.start().units]
    assert covered == [side == 0, side == 1]


def test_an_army_too_large_for_the_table_is_refused_with_a_scale_that_fits():
    with pytest.raises(BadInput, match=r"scale: Sarn .* 3,600 stands.* `scale` to 6 or more"):
        fielded(regiment(), scale=1)
    assert sum(each.stands for each in fielded(regiment(), scale=6).sides[1].units) == 600


@pytest.mark.parametrize("quality", ["rabble", "regular", "veteran", "elite"])
def test_the_quick_battle_reads_its_old_words(quality):
    sides = (QuickSide(name, 800, quality) for name in ("Red", "Blue"))
    assert read_scenario({"rules": "orders", **rule_set("orders").quick(*sides)}).fielding


def test_a_battle_of_stock_units_gives_an_army_and_says_what_it_guessed():
    red = [unit("knights", 20, 40), unit("newt riders", 30, 44), unit("mire wyrm", 40, 40)]
    rules = rules_for(read_scenario(scenario(red, [unit("levy", 30, 10)])))
    army, notes = survivors(rules, rules.start(), None, 0)
    assert [(each.troops, each.kind, each.armour, each.quality) for each in army.regiments] == [
        (300, "horse", "heavy", "Fair"),
        (300, "horse archers", "none", "Fair"),
        (1, "monsters", "heavy", "Mediocre"),
    ]
    assert army.regiments[2].worth == pytest.approx(100 * (10 * 8) ** 0.5 / 3, abs=0.1)
    assert "A stand is taken to be 100 soldiers." in notes


def three_levies():
    red = [unit("levy", 24, 30), unit("levy", 30, 30), unit("levy", 50, 30)]
    return own_battle(scenario(red, [unit("levy", 30, 10)], [LORD | {"joins": "Levy"}]))


def test_a_unit_that_marches_off_is_no_points_to_the_enemy_and_leaves_its_general_behind():
    battle = three_levies()
    battle.act("gm", "leave-A1", "leaves", "A1")
    state = battle.position().state
    red, _ = battle.rules.muster(state)
    assert (red.units[0].fate, red.units[0].account) == ("left", Account(3, left=3))
    assert (red.stats["points_lost"], battle.rules.losses(state)) == (0, (0, 0))
    assert state.characters[0].alive
    assert len(battle.rules.survivors(state)[0]) == 2


def test_a_unit_that_changes_sides_fights_the_friend_beside_it():
    battle = three_levies()
    battle.act("gm", "leave-A2", "changes-sides", "A2")
    state = battle.position().state
    turned = battle.rules.muster(state)[1].units[1]
    assert (turned.name, turned.came_from) == ("Levy 2", 1)
    assert turned.account == Account(joined=3, standing=3)
    assert [(each.id, len(each.contacts)) for each in state.units if each.contacts] == [
        ("A1", 1),
        ("B2", 1),
    ]


def test_a_unit_may_change_sides_beside_real_miniatures():
    battle = warroom.Battle(warroom.load("kitchen-table"))
    battle.act("gm", "leave-A1", "changes-sides")
    assert battle.rules.muster(battle.position().state)[1].units[-1].came_from == 0


@pytest.mark.slow
def test_armies_meet_across_a_river():
    rules, state, _ = fought(battle_of("orders", FOOT, FOOT, field="river"))
    assert all(rules.losses(state))


@pytest.mark.slow
@pytest.mark.parametrize("example", ["even-field", "fen-causeway", "barrow-gap"])
def test_survivors_make_a_valid_scenario_with_nothing_dropped(example):
    stated = warroom.load(example).model_dump(mode="json", exclude_defaults=True)
    for seed in range(3):
        rules, state, _ = fought(warroom.load(example), seed)
        sides = [
            given | {"units": units, **rules.aftermath(state, side)} if units else given
            for side, given in enumerate(stated["sides"])
            for units in [rules.survivors(state)[side]]
        ]
        again = rules_for(read_scenario(stated | {"sides": sides})).start()
        winner = state.outcome.winner or 0
        assert [u.stands for u in again.army(winner)] == [u.stands for u in state.army(winner)]


@pytest.mark.parametrize(
    ("keys", "ground", "turns"),
    [({}, "hills", 6), ({}, "river", 12), ({"condition": "shaken"}, "open", 12)],
)
def test_armies_that_are_slow_to_meet_get_twice_the_turns(keys, ground, turns):
    assert fielded(regiment(**keys), field=ground).options.turns == turns
