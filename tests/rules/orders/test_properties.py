"""What holds through whole battles."""

from random import Random

import pytest
from shapely import Polygon, box

import warroom
from tests.rules.orders.fields import LORD, Field, unit
from warroom.bots import opponents
from warroom.engine.board import INCH
from warroom.engine.simulation import QuickTable
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.state import DONE, Phase
from warroom.rules.orders.scenario.stock import LINES
from warroom.rules.orders.tactics import baseline


class Strict(QuickTable):
    """Puts every answer of a bot through the form that a person's goes through."""

    def choose(self, choice):
        answer = super().choose(choice)
        assert choice.accept(choice.write(answer)) == answer
        return answer


def states(scenario, bots, seed, table=QuickTable):
    rules = rules_for(scenario)
    state, table = rules.start(), table(Random(seed), opponents.pair(bots))
    while not state.outcome:
        yield (state := rules.beat(state, table))


def crowded(seed, measure="inches"):
    """A small table with odd stands and terrain. Every length is a bare number in its measure."""
    rng, scale = Random(seed), 1 if measure == "inches" else 2.54

    def length(low, high):
        return round(rng.randint(2 * low, 2 * high) / 2 * scale, 2)

    def any_unit():
        figures = {"move": length(5, 12), "stand_width": length(1, 2), "stand_depth": length(1, 2)}
        return {"type": rng.choice([*LINES]), "stands": rng.randint(1, 4), **figures}

    def army(name):
        return {
            "name": name,
            "characters": ["lord", "hero", "wizard"],
            "units": [any_unit() for _ in range(6)],
        }

    terrain = [
        {"kind": kind, "circle": [length(2, 34), length(12, 18)], "radius": length(1, 3)}
        for kind in ("water", "woods", "cliffs")
    ]
    table = {
        "measure": measure,
        "width": length(36, 36),
        "depth": length(30, 30),
        "terrain": terrain,
    }
    options = {"armies_apart": length(10, 10), "turns": 4, "break_at": 80}
    return read_scenario(
        {
            "rules": "orders",
            "options": options,
            "table": table,
            "sides": [army("Red"), army("Blue")],
        }
    )


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["random", "drill", "drill,random"])
@pytest.mark.parametrize("seed", range(8))
def test_stands_never_overlap_leave_the_table_or_stand_on_impassable_ground(seed, bots):
    scenario = crowded(seed)
    edges = box(0, 0, *scenario.table.size).buffer(1)
    barred = [Polygon(s.outline) for kind, s in scenario.table.shapes() if kind != "woods"]
    last = {}
    for state in states(scenario, bots, seed, Strict):
        blocks = {each.index: each.block for each in state.units if each.stands}
        for index in (index for index in blocks if blocks[index] != last.get(index)):
            unit, core = state.units[index], Polygon(blocks[index].corners(-4))
            assert unit.block.width == unit.stands * unit.stand
            assert edges.covers(Polygon(unit.block.corners()))
            assert not any(core.buffer(-4).intersects(shape) for shape in barred)
            for other in blocks.keys() - {index}:
                shape = Polygon(blocks[other].corners(-4))
                assert not core.intersects(shape)
                if any(contact.foe == other for contact in unit.contacts):
                    assert core.distance(shape) < 40
                    assert any(contact.foe == index for contact in state.units[other].contacts)
        last = blocks


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["random", "drill"])
@pytest.mark.parametrize("seed", range(3))
def test_a_battle_in_centimetres_is_the_same_battle_as_in_inches(seed, bots):
    inches, centimetres = (
        states(crowded(seed, each), bots, seed, Strict) for each in ("inches", "centimetres")
    )
    assert [*inches] == [*centimetres]


@pytest.mark.slow
def test_drill_brings_mirrored_armies_together_by_turn_three_and_somebody_wins():
    scenario, met, winners = warroom.load("even-field"), 0, []
    for seed in range(30):
        battle = [*states(scenario, "drill", seed)]
        met += any(u.contacts for state in battle if state.turn <= 3 for u in state.units)
        winners.append(battle[-1].outcome.winner)
    assert met >= 28
    assert min(winners.count(0), winners.count(1)) >= 8
    assert winners.count(None) <= 6


class StandingStill(QuickTable):
    def choose(self, choice):
        return DONE if choice.side == 1 else super().choose(choice)


@pytest.mark.parametrize("seed", range(10))
def test_drill_keeps_its_brigades_together_and_in_command_as_it_advances(seed):
    army = {"characters": ["hero"], "units": ["spearmen"] * 3 + ["knights"] * 2}
    sides = [army | {"name": "Red"}, army | {"name": "Blue"}]
    scenario = read_scenario(
        {
            "rules": "orders",
            "table": {"depth": 200},
            "options": {"armies_apart": 180, "turns": 4},
            "sides": sides,
        }
    )
    for state in states(scenario, "drill", seed, StandingStill):
        bodies = brigades(state.army(0))
        assert [len(body) for body in bodies] in ([3, 2], [5])
        if state.phase is Phase.ORDERS and state.bag == (5, 5):
            assert all(
                orders.commanders(state, body, rules_for(scenario).setting) for body in bodies
            )


@pytest.mark.slow
def test_drill_beats_random():
    scenario = warroom.load("even-field")
    ends = [[*states(scenario, "drill,random", seed)][-1] for seed in range(20)]
    assert sum(end.outcome.winner == 0 for end in ends) >= 15


@pytest.mark.parametrize(("enemy", "to"), [(6, (30 * INCH, 16 * INCH)), (1, None)])
def test_the_baseline_rides_out_of_range_only_to_come_within_a_charge(enemy, to):
    """The lord's orders carry to 23" down the table, and he can follow 12" at the turn's end."""
    field = Field([unit("knights", 30, 28)], [unit("levy", 30, enemy)], [LORD | {"at": "30,47"}])
    assert baseline.order(field.state, 0, field.rules.setting).to == to
