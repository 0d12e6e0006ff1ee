"""Each situation and value that grid offers to house rules, and field rules, with set dice."""

import pytest
from msgspec.structs import replace

from tests.rules.grid.field import Field, do, ground, scenario
from tests.scripted import Scripted
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.book import targets
from warroom.rules.grid.interface import outlook
from warroom.rules.grid.scenario.house_rules import SITUATIONS

WALLS = {"w": {"name": "wall", "defence": 3}, "p": {"name": "palisade", "defence": 1}}
BOW = {"ranged": "d6, 100 m"}
FAR = {"at": "K4"}
ATTACK, CHARGE, SHOOT = (do(each, target="2") for each in ("attack", "charge", "shoot"))


class Ruled(Field):
    """Red, unit 1, at K11 and Blue, unit 2, at K10, unless they say otherwise."""

    def __init__(self, rules, red=(), blue=(), blues=(), friends=(), marks=(), **keys):
        red, blue = {"at": "K11", **dict(red)}, {"at": "K10", **dict(blue)}
        stated = scenario([red, *friends], [blue, *blues], ground(**dict(marks)), **keys)
        stated["map"]["legend"] = WALLS
        self.rules = rules_for(read_scenario(stated | {"house_rules": rules}))
        start = self.rules.start()
        units = tuple(replace(unit, initiative=-unit.index) for unit in start.units)
        self.state = self.rules.settle(replace(start, units=units), Scripted())
        self.enemy = str(2 + len(friends))

    def strike(self, action, *dice):
        """By default, both roll 10 to hit and 3 for damage."""
        usual = (10, 10, 3) if action is SHOOT else (10, 10, 3, 3)
        return self.play(action | {"target": self.enemy}, *(dice or usual))

    @property
    def working(self):
        return "\n".join(line for event in self.table.events for line in event.working)


def rule(when=(), whom=(), name="Knack", **changes):
    return {"name": name, "for": whom, "when": when, **changes}


def case(when, holds, fails, whose="Red", times=1):
    """Each of `holds` and `fails` is an action and the keys of a `Ruled`."""
    return pytest.param(when, holds, fails, whose, times, id=when)


def of(action=ATTACK, changed=(), **keys):
    return action, dict(changed), keys


CHARGING, SHOOTING = of(CHARGE, red={"at": "K14"}), of(SHOOT, red=BOW, blue=FAR)
ON_A_HILL, UNDER_A_HILL = of(marks={"K11": "^"}), of(marks={"K10": "^"})
FLANK, REAR = of(blue={"facing": "east"}), of(blue={"facing": "northeast"})
HORSE = {"cavalry": True}
GENERAL = {"command": 0, "rides_with": "Red b"}
FIGHTS = [
    case("attacking", of(), SHOOTING),
    case("defending", of(), SHOOTING, "Blue"),
    case("in melee", CHARGING, SHOOTING, "Blue"),
    case("charging", CHARGING, of()),
    case("charged", CHARGING, of(), "Blue"),
    case("shooting", SHOOTING, of()),
    case("shot at", SHOOTING, of(), "Blue"),
    case("higher", ON_A_HILL, of(marks={"K11": "^", "K10": "^"})),
    case("lower", UNDER_A_HILL, ON_A_HILL),
    case("on the flank", FLANK, of(blue={"facing": "southeast"})),
    case("in the rear", REAR, FLANK),
    case("outnumbering", of(blue={"strength": 50}), of(blue={"strength": 51})),
    case("outnumbered", of(red={"strength": 50}), of(red={"strength": 51})),
    case("against cavalry", of(blue=HORSE), of(red=HORSE)),
    case("against <unit>", of(blue={"tags": "ogres"}), of(red={"tags": "ogres"})),
    case(
        "behind defences",
        of(marks={"K11": "w", "K10": "p"}),
        of(marks={"K11": "w", "K10": "w"}),
        times=2,
    ),
    case("against defences", of(marks={"K10": "w"}), of(marks={"K11": "w"}), times=3),
    case("in <terrain>", of(marks={"K11": "T"}), of(marks={"K10": "T"})),
    case("in cover", of(marks={"K11": "B"}), of(marks={"K11": ";"})),
    case("engaged", of(), SHOOTING),
    case("flanked", of(blues=[{"at": "L11"}]), of(blues=[{"at": "L10"}])),
    case(
        "supported",
        of(friends=[{"at": "J11"}, {"at": "L12"}]),
        of(friends=[{"at": "J11"}, {"at": "K12"}]),
    ),
    case("mounted", of(red=HORSE), of(blue=HORSE)),
    case("braced", of(changed={2: {"braced": True}}), of(), "Blue"),
    case("in a shield wall", of(changed={1: {"wall": True}}), of()),
    case(
        "below half strength", of(changed={1: {"strength": 49}}), of(changed={1: {"strength": 50}})
    ),
    case("fleeing", of(changed={2: {"fleeing": True}}), of(), "Blue"),
    case(
        "general near",
        of(friends=[{"at": "K15"}], general=GENERAL),
        of(friends=[{"at": "K20"}], general=GENERAL, marks={"K15": "B"}),
    ),
    case(
        "general fallen",
        of(friends=[{"at": "K15"}], general=GENERAL, changed={2: {"at": None, "fate": "fled"}}),
        of(friends=[{"at": "K15"}], general=GENERAL, changed={2: {"fleeing": True}}),
    ),
    case(
        "army losses",
        of(friends=[{"at": "K15"}], changed={2: {"strength": 41}}),
        of(friends=[{"at": "K15"}], changed={2: {"strength": 81}}),
        times=2,
    ),
]
FILLED = {"against <unit>": "against ogres", "in <terrain>": "in woods"}


def margin(when, whose, moment):
    """The attacker's degrees, which are single points here, when both dice show 10."""
    action, changed, keys = moment
    rules = [rule(FILLED.get(when, when), whose, add={"attack": 1})] if when else []
    field = Ruled(rules, degree=1, **keys)
    for number, changes in changed.items():
        field.set(number, **changes)
    table = Scripted(action | {"target": field.enemy}, 10, 10, 1, 1, 20, 20)
    field.rules.beat(field.state, table)
    return next(each.numbers["degrees"] for each in table.events if "degrees" in each.numbers)


@pytest.mark.parametrize(("when", "holds", "fails", "whose", "times"), FIGHTS)
def test_a_situation_adds_to_the_roll_just_when_it_holds(when, holds, fails, whose, times):
    sign = 1 if whose == "Red" else -1
    assert margin(when, whose, holds) - margin("", whose, holds) == sign * times
    assert margin(when, whose, fails) == margin("", whose, fails)


def test_every_situation_has_a_test():
    others = {"pursuing", "rallying", "from turn <number>"}
    assert {each.id for each in FIGHTS} | others == {each.name for each in SITUATIONS}


def test_a_rule_from_turn_two_does_not_count_in_the_first():
    field = Ruled([rule("from turn 2", "Red", add={"damage": 2})]).strike(ATTACK)
    assert field.strengths == [97, 97]
    field.play(do("hold")).strike(ATTACK)
    assert field.strengths == [94, 92]


def test_a_rule_for_pursuing_adds_to_the_catch():
    field = Ruled([rule("pursuing", add={"damage": 4})])
    field.play(do("flee"), "pursue", 15, 5, 3)
    assert field.strengths[0] == 100 - (2 * 3 + 4)


def test_a_rule_for_rallying_adds_to_that_check_alone():
    def rallies(roll):
        field = Ruled([rule("rallying", add={"command": 3})], blue=FAR, marks={"K11": "T"})
        return not field.set(1, fleeing=True).play(roll)[1].fleeing

    assert (rallies(6), rallies(7)) == (False, True)


def test_one_case_does_not_stand_in_for_another_as_a_battle_goes_on():
    field = Ruled([rule("on the flank", "Red", add={"damage": 2})]).strike(ATTACK)
    field.set(1, strength=100).set(2, strength=100, facing=2).turn_of(1).strike(ATTACK)
    assert field.strengths == [97, 95]


@pytest.mark.parametrize(
    ("changes", "whom", "lost", "why"),
    [
        ({"add": {"damage": 2}}, "Red", 5 + 2 - 2, "5 + 2 Knack - 2 armour = 5"),
        ({"multiply": {"damage": 2}}, "Red", 2 * 5 - 2, "5 + 5 Knack - 2 armour = 8"),
        ({"add": {"armour": 1}}, "Blue", 5 - 3, "5 - 2 armour - 1 Knack = 2"),
        ({"add": {"armour": -9}}, "Blue", 5, "5 - 2 armour + 2 Knack = 5"),
        ({"multiply": {"armour": "half"}}, "Blue", 5 - 1, "5 - 2 armour + 1 Knack = 4"),
        ({"add": {"casualties": -1}}, "Blue", 5 - 2 - 1, "casualties 3 - 1 Knack = 2"),
        ({"multiply": {"casualties": 3}}, "Blue", 3 * (5 - 2), "casualties 3 + 6 Knack = 9"),
    ],
)
def test_a_rule_changes_a_blow_and_is_named_in_its_working(changes, whom, lost, why):
    field = Ruled([rule(whom=whom, **changes)], blue={"armour": 2}).strike(ATTACK, 10, 10, 5, 1)
    assert field.strengths == [99, 100 - lost]
    assert why in field.working


def test_a_rule_for_dexterity_decides_a_pursuit():
    field = Ruled([rule(whom="Blue", add={"dexterity": 1})]).play(do("flee"), "pursue", 10, 10, 3)
    assert field.strengths[0] == 94


def test_morale_counts_against_flight_but_not_for_restraint():
    rules = [rule(add={"morale": 4})]
    assert not Ruled(rules).strike(ATTACK, 20, 10, 1, 1, 6)[2].fleeing
    assert "gave chase" in Ruled(rules).play(do("flee"), "hold", 9, 1, 20).table.story


def test_a_check_knows_whose_blow_forced_it():
    rules = [rule("against cavalry", add={"command": -1})]
    assert Ruled(rules, red=HORSE).strike(ATTACK, 20, 10, 1, 1, 10)[2].fleeing
    assert not Ruled(rules).strike(ATTACK, 20, 10, 1, 1, 10)[2].fleeing


def test_a_higher_break_point_makes_a_stronger_unit_check():
    rules = [rule(whom="Blue", add={"break point": 47})]
    assert not Ruled(rules).strike(ATTACK, 10, 10, 3, 3)[2].fleeing
    assert Ruled(rules).strike(ATTACK, 10, 10, 4, 3, 9)[2].fleeing


def test_a_rule_changes_how_far_a_unit_moves_from_where_it_starts():
    rules = [rule("in road", multiply={"move": 1.5})]
    assert (
        Ruled(rules, blue={"at": "A1"}, marks={"K11": "+"}).play(do("move", to="K2")).at(1) == "K2"
    )
    assert "moves 6 cells" in Ruled(rules, blue={"at": "A1"}).refusal("move", to="K4")


def field_rules(**keys):
    return Ruled(["field rules"], **keys)


def test_under_field_rules_the_higher_unit_shoots_three_cells_further():
    def in_range(at, **marks):
        field = field_rules(red={"at": "K20", **BOW}, blue={"at": at}, marks=marks)
        return bool([*targets.shots(field.battlefield, field[1])])

    assert in_range("K7", K20="^")
    assert not in_range("K6", K20="^")
    assert not in_range("K9")
    assert not in_range("K9", K20="^", K9="^")


def test_under_field_rules_every_unit_checks_once_when_its_general_falls():
    friends = [{"at": "A20"}, {"at": "U20"}]
    field = field_rules(red={"strength": 1}, friends=friends, general={"name": "Odo", "command": 0})
    field.strike(ATTACK, 10, 10, 1, 1, 12, 11)
    assert field.table.story.count("at the fall of Odo") == 2
    assert [field[2].fleeing, field[3].fleeing] == [False, True]
    assert "- 2 The general falls" in field.working
    assert not any(task.general for task in field.rules.settle(field.state, Scripted()).pending)


def test_an_outlook_counts_and_names_the_rules():
    def facts(*rules):
        field = Ruled([*rules], red={"weapon": "d2+20"})
        action = field.choice().accept(ATTACK)
        return next(outlook.of_action(field.battlefield, field[1], action))

    plain, ruled = (
        facts(),
        facts(rule(whom="Red", add={"damage": 3}), rule(name="Zeal", add={"attack": 1})),
    )
    assert float(ruled.text) == pytest.approx(float(plain.text) + 3)
    assert "+ 1 Zeal" in ruled.working[1]
    assert "Knack" in ruled.working[2]
