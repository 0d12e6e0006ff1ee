"""The bag, the characters, the order test and brigades."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.orders.fields import LORD, Field, scenario, unit
from tests.scripted import battle_of, give
from warroom import Refused
from warroom.engine.simulation import QuickTable, chances
from warroom.rules.orders.book.command import bag, orders
from warroom.rules.orders.book.state import Order, Phase, Status, Verb

FAR = [unit("levy", 60, 8)]


def ordering(red, *leaders, **options):
    return Field(red, FAR, leaders, **options)


def test_intelligence_three_and_four_need_seven_and_a_six_takes_them_into_contact():
    field = Field(
        [unit("spearmen", 30, 30, intelligence=4, stands=1)],
        [unit("goblins", 30, 22, stands=1)],
        [{"type": "hero", "intelligence": 3, "at": "30,34"}],
    )
    field.order("charge", "A1", 6, target="B1")
    assert "rolled 6, needing 7 or less, and passed" in field.story
    assert field.beat("hold")["A1"].contacts[0].foe == field["B1"].index


@pytest.mark.parametrize(
    ("score", "passes"),
    [*zip(range(2, 13), (1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 35), strict=True)],
)
def test_each_score_passes_on_so_many_throws_in_thirty_six(score, passes):
    leader = {"type": "lord", "intelligence": score // 2, "at": "30,40"}
    field = ordering([unit("levy", 30, 30, intelligence=score - score // 2)], leader, score_cap=12)
    order = Order(Verb.MOVE, (0,), by=0)
    odds = chances(lambda t: orders.take_test(field.state, order, field.rules.setting, t)[1])
    assert odds[True] == pytest.approx(passes / 36)


def test_the_score_is_at_most_ten():
    field = ordering([unit("levy", 30, 30, intelligence=6)], LORD | {"intelligence": 6})
    assert field.order("move", "A1", 10, to="30,28")["A1"].status is Status.READY
    assert field.order("move", "A1", 11, to="30,26")["A1"].status is Status.FAILED


def test_a_natural_two_passes_and_a_natural_twelve_fails_whatever_the_score():
    assert 2 in orders.passing(1)
    field = ordering(
        [unit("levy", 30, 30, intelligence=6)], LORD | {"intelligence": 6}, score_cap=12
    )
    assert "a 12 always fails" in field.order("move", "A1", 12, to="30,28").story
    assert field.at("A1") == (30, 30)


def test_a_failure_spends_the_order_and_ends_the_turn_of_the_whole_brigade():
    field = ordering([unit("spearmen", 30, 30), unit("spearmen", 36, 30), unit("levy", 20, 30)])
    field.order("move", "A1,A2", 8, to="30,25")
    assert field["AC1"].orders == 6
    assert [u.status for u in field.state.army(0)] == [Status.FAILED, Status.FAILED, Status.READY]
    assert field.end_turn().order("move", "A1,A2", 7, to="30,25").at("A2") == (36, 25)


def test_a_brigade_tests_once_on_its_lowest_intelligence():
    field = ordering([unit("heavy foot", 30, 30), unit("levy", 36, 30)])
    assert "needing 6 or less" in field.order("move", "A1,A2", 6, to="30,25").story
    assert (field.at("A1"), field.at("A2"), field["AC1"].orders) == ((30, 25), (36, 25), 6)
    assert "needing 8 or less" in field.order("move", "A1", 8, to="30,20").story


def test_any_connected_part_of_a_chain_is_a_brigade():
    line = [unit("levy", x, 30) for x in (20, 26, 32, 38)]
    for size in (2, 3, 4):
        for part in combinations(range(4), size):
            named, to = ",".join(f"A{n + 1}" for n in part), f"{20 + 6 * part[0]},25"
            if part[-1] - part[0] == size - 1:
                assert ordering(line).order("move", named, 2, to=to).at(f"A{part[-1] + 1}")[1] == 25
            else:
                with pytest.raises(Refused, match="not a brigade"):
                    ordering(line).order("move", named, 2, to=to)


def test_a_plus_names_a_unit_with_its_whole_brigade():
    field = ordering(
        [unit("levy", 24, 30), unit("levy", 30, 30), unit("levy", 30, 31), unit("levy", 36.2, 30)]
    )
    field.order("move", "a2+", 2, to="30,25")
    assert [field.at(f"A{n}")[1] for n in (1, 2, 3, 4)] == [25, 25, 26, 30]


@pytest.mark.parametrize(
    ("rank", "reach", "allowance"), [("lord", 24, 7), ("hero", 18, 5), ("wizard", 12, 5)]
)
def test_each_character_has_its_range_inclusive_and_its_orders(rank, reach, allowance):
    def field(beyond):
        return ordering([unit("levy", 30, 15)], {"type": rank, "at": f"33,{15.5 + reach + beyond}"})

    assert field(0).state.bag[0] == allowance
    assert field(0).order("move", "A1", 2, to="30,14").at("A1") == (30, 14)
    with pytest.raises(Refused, match=f'Out of range.*just over {reach}"'):
        field(0.004).order("move", "A1", 2, to="30,14")


def test_an_order_reaches_a_brigade_through_any_of_its_units():
    red, wizard = [unit("levy", 20, 30), unit("levy", 26, 30)], {"type": "wizard", "at": "41,30"}
    assert ordering(red, wizard).order("move", "A1,A2", 2, to="20,25").at("A1") == (20, 25)
    with pytest.raises(Refused, match="Out of range"):
        ordering(red, wizard).order("move", "A1", 2, to="20,25")


def test_a_unit_takes_three_orders_and_a_charge_or_volley_is_its_last():
    red = [unit("levy", 20, 40), unit("archers", 40, 30), unit("knights", 30, 30)]
    field = Field(red, [unit("levy", 40, 18), unit("trolls", 30, 20)])
    for y in (39, 38, 37):
        field.order("move", "A1", 2, to=f"20,{y}")
    with pytest.raises(Refused, match="has had 3 orders"):
        field.order("move", "A1", 2, to="20,30")
    with pytest.raises(Refused, match="shot, and can take no more"):
        field.order("shoot", "A2", 2, 0, target="B1").order("move", "A2", 2, to="40,31")
    with pytest.raises(Refused, match="charged, and can take no more"):
        field.order("charge", "A3", 2, target="B2").beat().order("rally", "A3", 2)


def test_the_best_character_in_range_gives_the_order_unless_another_is_named():
    leaders = [{"type": "hero", "intelligence": 2, "at": "30,35"}, LORD | {"at": "30,45"}]
    field = ordering([unit("levy", 30, 30)], *leaders)
    field.order("move", "A1", 2, to="30,29").order("move", "A1", 2, to="30,28", by="AC1")
    assert (field["AC1"].orders, field["AC2"].orders) == (4, 6)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"units": "A3", "by": "AC1"}, 'is 30" from Lord AC1, whose orders carry 24"'),
        ({"units": "A2", "by": "AC2"}, "Hero AC2 has no orders left this turn"),
        ({"units": "A1"}, r"Levy \(A1\) failed an order test"),
    ],
)
def test_a_forbidden_order_is_refused_with_the_reason_and_spends_nothing(order, reason):
    red = [unit("levy", 30, 30), unit("levy", 40, 30), unit("levy", 30, 9.5)]
    leaders = [LORD | {"at": "30,40"}, {"type": "hero", "at": "32,40"}]
    battle = battle_of(scenario(red, FAR, leaders, hero_orders=1))
    give(battle, "Red", {"order": "move", "units": "A1", "to": "30,29", "by": "AC2"}, 12, "Red")
    before = battle.view(), len(battle.record.entries)
    with pytest.raises(Refused, match=reason):
        give(battle, {"order": "move", "to": "35,28", **order})
    assert (battle.view(), len(battle.record.entries)) == before


def test_the_bag_holds_a_token_for_each_order_of_each_living_character():
    field = ordering([unit("levy", 30, 30)], LORD, {"type": "hero"}, {"type": "wizard"})
    assert field.state.bag == (17, 7)
    field.change("AC2", alive=False)
    assert field.end_turn().state.bag == (12, 7)


def test_passing_loses_a_token_or_all_that_are_left():
    field = ordering([unit("levy", 30, 30)])
    assert field.beat("Red", "pass").state.bag == (6, 7)
    assert field.beat("Blue", "done").state.bag == (6, 0)
    assert field.beat("done").state.phase is Phase.CHARACTERS


def test_a_side_with_nobody_to_order_is_not_asked():
    field = ordering([unit("levy", 30, 30)]).beat(
        "Red", {"order": "move", "units": "A1", "to": "30,29"}, 12
    )
    assert field.state.bag == (0, 7)


def test_every_order_of_the_tokens_is_as_likely_as_any_other():
    field = ordering([unit("levy", 30, 30)])
    start, setting = replace(field.state, bag=(3, 2)), field.rules.setting

    def empty_the_bag(table):
        state, drawn = start, []
        while any(state.bag):
            state, side = bag.draw(state, setting, table)
            drawn.append(side)
        return tuple(drawn)

    orderings = [each for each in product((0, 1), repeat=5) if sum(each) == 2]
    assert chances(empty_the_bag) == pytest.approx(dict.fromkeys(orderings, 1 / 10))
    table = QuickTable(Random(3))
    seen = Counter(empty_the_bag(table) for _ in range(10_000))
    # 27.9 is the 99.9th percentile of chi-squared with nine degrees of freedom.
    assert sum((seen[each] - 1000) ** 2 / 1000 for each in orderings) < 27.9


@pytest.mark.slow
def test_a_live_battle_draws_each_ordering_equally_often():
    data = scenario([unit("levy", 30, 30)], FAR, lord_orders=2)
    seen = Counter()
    for seed in range(180):
        battle = battle_of(data, seed)
        while (key := battle.questions()[0].key) in ("draw", "order"):
            give(battle, None if key == "draw" else "pass")
        seen[tuple(line.event.side for line in battle.log() if line.event.kind == "draw")] += 1
    assert len(seen) == 6
    assert sum((count - 30) ** 2 / 30 for count in seen.values()) < 20.5
