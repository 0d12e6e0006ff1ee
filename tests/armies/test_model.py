import pytest

import warroom
from warroom.armies.fields import BattleField, Ground, plan
from warroom.armies.model import Army, Pace, Quality
from warroom.armies.pieces import apportion, cut, evenly, roman
from warroom.engine.models import validate
from warroom.play.registry import read_as_stated


def army(*regiments, **keys):
    return validate(Army, {"regiments": [*regiments], **keys})


def test_a_creatures_hit_points_give_its_worth_against_a_soldiers():
    ogres, dragon = {"name": "Ogres", "troops": 25, "hp": 55}, {"name": "Wyrm", "troops": 1}
    assert army(ogres).soldiers == 125
    assert army(ogres, soldier_hp=5).soldiers == 275
    assert army(dragon | {"hp": 178, "worth": "300"}).soldiers == 300


def test_each_regiment_gets_an_id_of_its_own_and_keeps_one_that_it_has():
    names = [{"name": "Shire Levy"}, {"name": "Shire, levy!"}, {"name": "Bows", "id": "shire-levy"}]
    ids = [each.id for each in army(*({"troops": 5} | each for each in names)).regiments]
    assert ids == ["shire-levy-2", "shire-levy-3", "shire-levy"]


@pytest.mark.parametrize(
    ("word", "quality"),
    [("very good", "Great"), ("EXCELLENT", "Superb"), ("green", "Mediocre"), ("fair", "Fair")],
)
def test_quality_is_read_in_any_rule_sets_words(word, quality):
    assert army({"name": "A", "troops": 1, "quality": word}).regiments[0].quality is Quality(
        quality
    )


def test_heavy_armour_and_engines_are_slow_unless_stated():
    kinds = [{"armour": "heavy"}, {"kind": "engines"}, {"armour": "heavy", "pace": "fast"}, {}]
    made = army(*({"name": f"R{n}", "troops": 1} | each for n, each in enumerate(kinds)))
    assert [each.speed for each in made.regiments] == [
        Pace.SLOW,
        Pace.SLOW,
        Pace.FAST,
        Pace.AVERAGE,
    ]


@pytest.mark.parametrize(
    ("keys", "key", "cure"),
    [
        ({"kind": "archer"}, "kind", '"archers"'),
        ({"troops": -5}, "troops", "Use 1 or more"),
        ({"gird": {"attack": 1}}, "gird", '"grid"'),
        ({"qualty": "Good"}, "qualty", '"quality"'),
    ],
)
def test_a_faulty_regiment_gets_its_place_and_cure(keys, key, cure):
    sides = [
        {"name": "Red", "army": [{"name": "A", "troops": 9}]},
        {"name": "Blue", "army": [{"name": "A", "troops": 9}, {"name": "B", "troops": 9} | keys]},
    ]
    with pytest.raises(warroom.BadInput) as raised:
        read_as_stated({"rules": "fudge", "sides": sides})
    (problem,) = raised.value.problems
    assert problem.path == ("sides", 1, "army", "regiments", 1, key)
    assert cure in problem.message


def test_shares_are_whole_and_add_up():
    assert apportion(10, [1, 1, 1]) == [4, 3, 3]
    assert apportion(7, [0.1, 0, 0.6]) == [1, 0, 6]
    assert evenly(250, 100) == [84, 83, 83]


def test_pieces_keep_their_regiments_name_and_take_no_other_regiments():
    levies = army({"name": "Levy", "troops": 300}, {"name": "Levy II", "troops": 10})
    pieces = [piece for _, piece in cut(levies, lambda each: evenly(each.troops // 10, 20))]
    named = [(each.name, each.people) for each in pieces]
    assert named == [("Levy I", 150), ("Levy III", 150), ("Levy II", 10)]
    assert roman(1994) == "MCMXCIV"


@pytest.mark.parametrize("ground", Ground)
def test_ground_that_nobody_holds_favours_neither_side(ground):
    def rounded(features, turn):
        return {
            (each.landmark, round(abs(turn - each.along), 6), round(abs(turn - each.deep), 6))
            for each in features
        }

    features = plan(BattleField(ground=ground), None)
    assert rounded(features, 0) == rounded(features, 1)
    assert bool(features) == (ground is not Ground.OPEN)


@pytest.mark.parametrize("typed", ["59 (7d10 + 21)", "59 HP", 59])
def test_hit_points_are_read_as_a_stat_block_gives_them(typed):
    assert army({"name": "Ogres", "troops": 25, "hp": typed}).regiments[0].hp == 59
