import pytest

import warroom
from tests.armies.generated import battle_of
from tests.rules.fudgewar.skirmish import Skirmish, rules_of, soldier
from warroom.armies.survivors import regiments
from warroom.engine.accounts import Account
from warroom.engine.board import INCH
from warroom.engine.events import Outcome, Reason
from warroom.play.registry import rules_for
from warroom.rules.fudgewar.book.combat.hits import Wound, damage_chart, toughness
from warroom.rules.fudgewar.book.state import Fate

LEVY = {"name": "Levy", "troops": 1000}
FAR = soldier("40,40")


def fielded(*army, **keys):
    return battle_of("fudgewar", list(army), [LEVY], **keys)


def test_the_larger_army_is_25_figures_in_squads_of_five_and_one_is_its_general():
    army = {"general": {"name": "Oswin", "skill": "Great"}, "regiments": [LEVY]}
    scenario = battle_of("fudgewar", army, [LEVY | {"troops": 400}])
    *squads, general = scenario.sides[0].units
    assert scenario.fielding.scale == 1000 / 25
    assert [(each.name, each.count) for each in squads[::4]] == [("Levy I", 5), ("Levy V", 4)]
    assert (general.name, general.type, general.training) == ("Oswin", "commander", 2)
    assert sum(each.count for each in scenario.sides[1].units) == 10


@pytest.mark.parametrize(
    ("stated", "traits"),
    [
        ({}, {"training": 0, "offense": 0, "defense": 0, "equipment": ("sword", "mail")}),
        ({"quality": "Good", "armour": "none"}, {"training": 1, "offense": 1, "defense": -1}),
        ({"quality": "Superb"}, {"training": 3, "offense": 2, "defense": 2}),
        ({"armour": "heavy"}, {"defense": 1, "movement": -1}),
        ({"kind": "pikes"}, {"defense": 1, "equipment": ("spear", "mail")}),
        ({"kind": "horse", "pace": "fast"}, {"scale": 1, "movement": 4}),
        ({"kind": "archers"}, {"offense": 0, "hand_to_hand": -1}),
        ({"condition": "tired"}, {"training": 0, "offense": -1}),
        ({"condition": "shaken"}, {"training": -1, "offense": -1}),
        ({"flies": True}, {"movement": 3}),
    ],
)
def test_a_regiment_gives_its_figures_their_traits(stated, traits):
    unit = fielded(LEVY | stated).sides[0].units[0]
    assert {key: getattr(unit, key) for key in traits} == traits


@pytest.mark.parametrize("quality", ["Fair", "Superb"])
@pytest.mark.parametrize("worth", [300, 1000])
def test_a_sword_can_injure_a_dragon_but_never_kill_it_at_a_blow(worth, quality):
    dragon = {"name": "Dragon", "troops": 1, "kind": "monsters", "worth": worth, "quality": quality}
    rules = rules_for(fielded(dragon))
    (figure,) = rules.start().standing(0)
    assert damage_chart(3 + 4, toughness(rules.setting, figure)) is Wound.INJURY
    assert rules.setting.card(figure).hits == 4 + 4


def test_the_scale_grows_until_no_creature_is_worth_more_than_twelve_figures():
    assert fielded({"name": "Dragon", "troops": 1, "worth": 1200}).fielding.scale == 100


def test_what_cannot_be_expressed_is_said():
    wraiths = {"name": "Wraiths", "troops": 5, "flies": True, "fearsome": True}
    notes = fielded(LEVY, wraiths, field={"held_by": "Sarn", "walls": 10}).fielding.notes
    assert [sum(word in each for each in notes) for word in ("sieges", "Wraiths")] == [1, 3]


def test_an_army_too_large_for_any_table_is_refused_with_its_place_and_cure():
    with pytest.raises(warroom.BadInput, match="Raise `scale`") as refused:
        fielded(LEVY | {"troops": 500_000}, scale=2)
    assert refused.value.problems[0].path == ("sides", 0, "army")


def test_a_river_is_crossed_at_its_fords_alone():
    """On a table 48" wide they are centred 14.4" from each flank."""
    ways = rules_for(fielded(LEVY, field="river")).setting.ground.pathfinder(INCH // 2)
    crossings = [ways.can_stand((across * INCH, 18 * INCH)) for across in (5, 14, 24, 34, 43)]
    assert crossings == [False, True, False, True, False]


def test_a_side_of_its_own_units_is_guessed_as_an_army():
    red = [
        {"type": "commander", "training": "Great", "equipment": "sword, plate"},
        {"count": 6, "training": "Good", "equipment": "rifle"},
        {"type": "creature", "scale": 4, "equipment": "jaws"},
    ]
    rules = rules_of(red, [FAR])
    army = rules.guess_army(rules.start(), 0)
    assert (army.general.name, army.general.skill) == ("Red 1", "Great")
    assert [(r.troops, r.kind, r.quality, r.worth) for r in army.regiments] == [
        (1, "foot", "Great", 1),
        (6, "archers", "Good", 1),
        (1, "monsters", "Fair", 7),
    ]


def test_a_squad_that_changes_sides_fights_on_where_it_stood_and_its_dead_stay_behind():
    fight = Skirmish([soldier("9,9", count=3), soldier("20,9")], [FAR]).set("A1", fate=Fate.KILLED)
    place = fight.set("A2", injuries=1).at("A2")
    red, blue = fight.act("leave", "changes-sides", "A3").rules.muster(fight.state)
    assert red.units[0].account == Account(3, dead=1, left=2)
    assert (blue.units[1].account, blue.units[1].came_from) == (Account(0, 2, 2), 0)
    assert (fight["N1"].side, fight["N1"].injuries, fight.at("N1")) == (1, 1, place)
    assert fight.rules.losses(fight.state) == (1, 0)
    assert not fight.rules.acts(fight.state, "A2")


def test_a_unit_that_changes_sides_twice_is_counted_once_as_standing():
    fight = Skirmish([soldier("9,9", count=3), soldier("20,9")], [FAR])
    fight.act("leave", "changes-sides", "A1").act("leave", "changes-sides", "N1")
    accounts = (regiments(fight.rules, fight.state, None, side) for side in (0, 1))
    assert [sum(each.account.standing for each in side) for side in accounts] == [4, 1]


def test_a_vehicle_that_leaves_puts_its_riders_down():
    fight = Skirmish([{"type": "vehicle", "at": "9,9"}, {"type": "driver"}], [FAR])
    assert fight.act("leave", "leaves", "A")["B"].exposed


def test_a_commander_who_leaves_is_missed_and_a_side_that_all_leaves_has_withdrawn():
    fight = Skirmish([soldier("9,9", type="commander"), soldier("20,9")], [FAR])
    assert "has left the field" in fight.act("leave", "leaves", "A").table.story
    assert fight.state.leaderless == (True, False)
    assert fight.act("leave", "leaves", "B").state.outcome == Outcome(1, Reason.WITHDREW)


def test_an_ambush_that_marches_off_stays_secret_and_one_that_changes_sides_is_seen():
    def after(how):
        blue = [FAR, soldier("20,30", hidden=True)]
        fight = Skirmish([soldier("9,9")], blue, {"kind": "woods", "circle": "20,30", "radius": 3})
        fight.act("leave", how, "X")
        return [each.id for each in fight.rules.known(fight.state, 0).figures]

    assert after("leaves") == ["A", "M"]
    assert after("changes-sides") == ["A", "M", "X", "B"]
