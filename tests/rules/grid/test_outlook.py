"""The chances shown before an action are held to every branch of the action itself."""

from collections import defaultdict
from itertools import product

import pytest

from tests.rules.grid.field import Field, apart, do, duel, ground, point
from warroom.engine.previews import Gesture
from warroom.engine.simulation import branches
from warroom.rules.grid.book import unit_action
from warroom.rules.grid.interface import outlook


def enumerated(field, action):
    def play(table):
        battlefield = field.battlefield
        unit_action.perform(battlefield, field[1], action, table)
        return battlefield.units

    sums = defaultdict(float)
    for units, chance in branches(play):
        for unit in units:
            sums[unit.index, "lost"] += chance * (
                field.state.units[unit.index].strength - unit.strength
            )
            sums[unit.index, "rout"] += chance * unit.fleeing
    return sums


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "values"),
    [
        (duel({"weapon": "d2"}, {"weapon": "d3"}).set(2, strength=51), do("attack")),
        (duel({"weapon": "d2"}, {"weapon": "d1"}).set(1, strength=45), do("break")),
        (apart({"ranged": "d4, 150 m"}).set(2, strength=8), do("shoot", target="2")),
        (apart({"weapon": "d1"}, {"at": "K13", "weapon": "d2"}), do("charge", target="2")),
    ],
)
def test_the_outlook_is_what_the_rules_give(field, values):
    action = field.choice().accept(values)
    exact, battlefield = enumerated(field, action), field.battlefield
    exchange = unit_action.exchange_of(
        battlefield, unit_action.begin_action(battlefield, field[1], action), action
    )
    for index, party in (1, exchange.attacker), (0, exchange.defender):
        toll = outlook.toll_of(battlefield, exchange, party)
        assert toll.mean == pytest.approx(exact[index, "lost"])
        assert toll.rout == pytest.approx(exact[index, "rout"])


def test_the_best_of_two_d6_shows_each_face_in_so_many_of_thirty_six():
    ways = [round(36 * chance) for chance in outlook.best_of("d6", 2).values()]
    assert ways == [1, 3, 5, 7, 9, 11]


def test_a_skirmish_costs_the_mean_of_the_degrees_won():
    field = duel()
    mean = sum(max(0, a - b) // 2 for a in range(1, 21) for b in range(1, 21)) / 400
    assert outlook.skirmish_toll(field.battlefield, field[1], field[2]).mean == pytest.approx(mean)


def labels(field, **gesture):
    return [each.label for each in field.choice().preview(Gesture(("1",), **gesture)).proposals]


def test_a_click_on_the_ground_proposes_the_cheapest_way_there():
    field = apart()
    assert labels(field, at=point("K12")) == ["Move to K12"]
    assert labels(field, at=point("K10")) == ["Double time to K10"]
    assert labels(field, at=point("N18")) == ["Turn east and move to N18", "Turn east"]
    assert labels(field, at=point("K18"), facing=180) == ["Turn south"]
    assert labels(duel(), at=point("K13")) == ["Skirmish to K13"]


def test_a_click_on_an_enemy_proposes_each_way_to_hurt_it_with_its_outlook():
    archers = apart({"type": "archers"}, {"at": "K12"})
    shots = ["Shoot Blue", "Take cover and shoot Blue"]
    assert labels(archers, on="2") == [*shots, "Charge Blue, ending at K13"]
    attack, breach = duel().choice().preview(Gesture(on="2")).proposals
    assert (attack.label, breach.label) == ("Attack Blue", "Break the line of Blue")
    assert [fact.label for fact in attack.outlook] == [
        "They lose",
        "They rout",
        "You lose",
        "You rout",
    ]


def test_a_unit_is_offered_its_blows_before_its_stances_and_without_a_click():
    stances = ["Brace", "Hold", "Flee"]
    assert labels(duel()) == ["Attack Blue", "Break the line of Blue", *stances]
    assert labels(duel(), at=point("K11")) == stances
    assert labels(apart(blue={"at": "K12"}))[:2] == ["Charge Blue, ending at K13", "Brace"]
    assert "engaged with Blue" in duel().choice().prompt()


def test_a_charge_that_would_meet_a_second_enemy_says_so_and_is_offered_a_safer_end():
    field = Field({"at": "K18"}, [{"at": "K12"}, {"at": "L12"}])
    shortest, safest = field.choice().preview(Gesture(on="2")).proposals
    assert (shortest.values["to"], safest.values["to"]) == ("K13", "J13")
    assert (shortest.outlook[-1].label, shortest.outlook[-1].text) == ("Also engaged by", "Blue b")
    assert safest.outlook[-1].label == "You rout"


def test_a_click_on_an_enemy_out_of_reach_proposes_to_close_with_it():
    assert labels(apart(), on="2") == ["Move to K12"]
    behind = apart(blue={"at": "B18"})
    assert labels(behind, on="2") == ["Turn west and move to H18", "Turn west"]


def test_a_unit_is_told_where_its_flight_would_end_and_who_could_follow():
    def told(field):
        choice = field.choice()
        return [(each.label, each.text) for each in choice.outlook(choice.accept(do("flee")))]

    assert told(duel()) == [("It runs", "to K19"), ("May be pursued by", "Blue")]
    assert told(apart()) == [("It runs", "off the field")]


def test_a_shooter_is_offered_the_half_move_that_brings_it_into_range():
    assert labels(apart({"ranged": "d8, 130 m"}), on="2") == ["Shoot Blue from K16"]


def test_a_blocked_shot_says_why_and_shows_where():
    woods = ground(**{f"{column}7": "T" for column in "HIJKLMN"})
    preview = apart({"type": "archers"}, rows=woods).choice().preview(Gesture(on="2"))
    assert (preview.proposals, preview.refusal) == ((), "The shot is blocked by the woods at K7.")
    assert preview.areas[-1].points == (point("K18"), point("K7"))


def test_a_selection_shows_where_it_can_go_and_whom_it_can_hit():
    field = Field({"at": "K18", "move": 1}, [{"at": "K16"}, {"at": "K3"}])
    preview = field.choice().preview(Gesture())
    assert (preview.actors, preview.targets) == (("1",), ("2",))
    assert set(preview.areas[0].points) == {point(cell) for cell in ("J17", "K17", "L17")}


@pytest.mark.parametrize("stance", [{}, {"covered": True}, {"wall": True}])
@pytest.mark.parametrize("enemy", ["C3", "C1"])
def test_a_click_on_the_map_never_defaults_to_giving_up_the_units_turn(stance, enemy):
    field = Field({"at": "C4"}, {"at": enemy}, rows=ground(6)).set(1, **stance)
    for at in product(range(6), repeat=2):
        shown = field.choice().preview(Gesture(("1",), at))
        assert shown.proposals or shown.refusal
        assert not {each.values["action"] for each in shown.proposals[:1]} & {"hold", "flee"}
