from itertools import product
from random import Random

import pytest

import warroom
from tests.rules.grid.field import Field, apart, duel, ground, scenario
from warroom.bots import opponents
from warroom.engine.board import Layout
from warroom.engine.simulation import QuickTable
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.house.might import quality
from warroom.rules.grid.book.state import Forces
from warroom.rules.grid.scenario.stock import STOCK
from warroom.rules.grid.tactics import appraisal

LAYOUTS = [layout.value for layout in Layout if not layout.measure]


class Refereed(QuickTable):
    """Puts a bot's answers through the checks that a person's meet."""

    def choose(self, choice):
        answer = super().choose(choice)
        others = choice.candidates() if self.rng.random() < 0.05 else ()
        for each in (answer, *others):
            assert choice.accept(choice.write(each)) == each
        return answer


def drill(field, number=1):
    choice = field.choice(number)
    return choice.write(choice.drill(Random(0)))


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_bots_play_only_legal_moves_with_every_stock_type_on_every_layout(layout):
    rocky = {"layout": layout, "generate": {"river": True, "rocks": 4, "width": 18, "height": 16}}
    sides = [{"name": name, "general": 3, "units": list(STOCK)} for name in ("Red", "Blue")]
    data = {"rules": "grid", "map": rocky, "sides": sides, "objectives": ["I1"]}
    rules = rules_for(read_scenario({**data, "options": {"turn_limit": 12}}))
    for bots in ("drill", "random,drill"):
        state, table = rules.start(), Refereed(Random(layout), opponents.pair(bots))
        while not state.outcome:
            state = rules.beat(state, table)
            placed = [unit.at for unit in state.units if unit.at]
            assert len(set(placed)) == len(placed)
            assert all(map(rules.setting.land.passable, placed))
        kept, recounted = state.forces, Forces.of(state.units)
        assert (kept.at, kept.steady, kept.fighters) == (
            recounted.at, recounted.steady, recounted.fighters,
        )  # fmt: skip


def test_drill_deploys_one_line_with_horse_on_the_wings_and_its_best_foot_in_the_centre():
    types = ["light horse", "light horse", "archers", "archers", "levy", "levy", "heavy foot"]
    rules = rules_for(read_scenario(scenario([{"type": each} for each in types], {"at": "K1"})))
    state = rules.beat(rules.start(), QuickTable(Random(0)))
    line = sorted(zip((unit.at for unit in state.units), types, strict=False))
    assert {at[1] for at, _ in line} == {17}
    assert [kind for _, kind in line][:4] == ["light horse", "archers", "levy", "heavy foot"]


def test_drill_keeps_horse_and_slow_foot_in_line_on_the_approach():
    red = [{"type": "light horse", "at": "J21"}, {"type": "heavy foot", "at": "K21"}]
    field = Field(red, [{"at": "J1"}, {"at": "K1"}])
    assert (drill(field, 1)["to"], drill(field, 2)["to"]) == ("J15", "K15")


def test_drill_keeps_each_unit_in_its_file_rather_than_crowding_on_one_enemy():
    field = Field([{"at": f"{column}21"} for column in "EKQ"], {"at": "K3"})
    assert [drill(field, number)["to"] for number in (1, 2, 3)] == ["E15", "K15", "Q15"]


def test_drill_braces_against_horse_that_can_reach_it():
    assert drill(apart({"type": "spearmen"}, {"type": "heavy horse", "at": "K9"})) == {
        "action": "brace"
    }


def test_drill_gangs_up_on_an_enemy_that_is_engaged():
    field = Field([{"at": "K18"}, {"at": "N13"}], [{"at": "I14"}, {"at": "M14"}])
    assert (drill(field)["action"], drill(field)["target"]) == ("charge", "4")


def test_drill_shoots_and_skirmishes_away_from_a_melee():
    assert drill(apart({"type": "archers"}))["action"] == "shoot"
    assert drill(duel({"type": "archers"}, {"type": "heavy foot"}))["action"] == "skirmish"


def test_drill_sends_its_nearest_unit_to_an_objective():
    assert drill(apart(objectives=["G14"]))["to"] == "G14"


def test_drill_finds_the_ford():
    river = ground(**{f"{column}10": "~" for column in "CDEFGHIJKLMNOPQRSTU"})
    field = apart(rows=river)
    for _ in range(8):
        if (
            not field.battlefield.engaged(field[1])
            and (values := drill(field))["action"] != "charge"
        ):
            field.play(values, {"action": "hold"})
    assert field[1].at[1] < 9


@pytest.mark.slow
@pytest.mark.parametrize("example", ["millbrook", "hexford"])
def test_drill_decides_its_battles_before_the_turn_limit(example):
    rules, table, decided = rules_for(warroom.load(example)), QuickTable(Random(1)), 0
    for _ in range(10):
        state = rules.start()
        while not state.outcome:
            state = rules.beat(state, table)
        decided += state.outcome.reason in ("broke", "both broke", "destroyed")
    assert decided >= 9


def test_no_choice_of_drill_rests_on_a_sum_of_floats_which_differs_between_pythons(monkeypatch):
    def whole_sum(terms, start=0, sum=sum):
        total = sum(terms, start)
        assert not isinstance(total, float)
        return total

    for cached in (appraisal._mean, appraisal._fails, quality):
        cached.cache_clear()
    rules, table = rules_for(warroom.load("hexford")), QuickTable(Random(2))
    with monkeypatch.context() as patch:
        patch.setattr("builtins.sum", whole_sum)
        state = rules.start()
        while not state.outcome:
            assert -1 <= rules.advantage(state) <= 1
            state = rules.beat(state, table)
    assert state.turn > 5


@pytest.mark.slow
@pytest.mark.parametrize("example", ["millbrook", "hexford"])
def test_the_shortest_charge_is_the_one_that_a_search_finds(example):
    rules, table, found = rules_for(warroom.load(example)), QuickTable(Random(0)), 0
    state = rules.start()
    for beat in range(150):
        state = state if state.outcome else rules.beat(state, table)
        field = rules.battlefield(state)
        placed = [unit for unit in state.units if unit.at and beat % 10 == 0]
        for unit, enemy in product(placed, placed):
            if unit.side != enemy.side and not field.engaged(unit):
                ends = movement.charge_cells(field, unit, enemy, {})
                assert movement.shortest_charge(field, unit, enemy, {}) == next(iter(ends), None)
                found += bool(ends)
    assert found > 10
