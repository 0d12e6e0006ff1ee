import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.rules.fudgewar.skirmish import data, rules_of, soldier, strip
from warroom.bots import opponents
from warroom.engine.simulation import QuickTable
from warroom.ground.measured import base_index
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.fudgewar.book import ambush, figures, state

ARMY = [
    {"type": "commander", "equipment": "pistol"},
    {"type": "vehicle", "scale": 3, "equipment": "machine gun"},
    {"type": "driver"},
    {"count": 2, "leadership": True, "equipment": "pistol"},
    *[{"count": 6, "equipment": "submachine gun, grenade"}] * 3,
    *[{"count": 6, "equipment": "sword"}] * 2,
]


def two_turns(bots):
    lurkers = {"count": 3, "hidden": True, "at": "30,24", "equipment": "pistol"}
    rules = rules_of(
        ARMY, [*ARMY, lurkers], strip("light cover", 23, 25), options={"deployment_depth": 24}
    )
    battle, table = rules.start(), QuickTable(Random(1), opponents.pair(bots))
    while battle.turn < 3 and not battle.outcome:
        battle = rules.beat(battle, table)
    return battle


@pytest.mark.parametrize("bots", ["drill", "random"])
def test_looking_only_nearby_changes_nothing_in_a_battle(bots, monkeypatch):
    def fought(few):
        for module in (base_index, state):
            monkeypatch.setattr(module, "FEW", few)
        return two_turns(bots)

    assert fought(0) == fought(10_000)


def lines_run(work):
    count, before = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("phase", [state.Phase.MOVEMENT, state.Phase.SHOOTING])
def test_a_beat_takes_no_more_work_for_figures_that_are_far_away(phase):
    def work(far):
        near = [soldier(f"{2 + 2 * number},14") for number in range(14)]
        red = [soldier("10,6", count=3), soldier("160,20", count=far)]
        scenario = data(red, [*near, soldier("160,28", count=far)])
        rules = rules_for(read_scenario(scenario | {"table": {"width": 240, "depth": 48}}))
        battle = rules.start().but(turn=1, phase=phase, movers=(0, 1), queue=("A1", "A2", "A3"))

        def beat():
            rules.beat(battle, QuickTable(Random(1), opponents.pair("drill")))

        for _ in range(base_index.INDEXING_COST + 1):  # To build the index and fill the caches.
            beat()
        return lines_run(beat)

    assert work(far=400) < 1.1 * work(far=200)


def test_a_company_deploys_in_lines_that_fit_its_zone():
    """From the middle of a zone 6" deep, lines 1.25" apart leave room for three."""
    company = rules_of([{"count": 90}], [{}]).start().standing(0)
    assert [*Counter(each.at[1] for each in company).values()] == [30, 30, 30]


def test_an_army_too_large_for_its_zone_spills_out_of_it_with_a_warning():
    rules = rules_of([{"count": 10}] * 12, [{}], options={"deployment_depth": 2})
    assert any("zone of Red has no room for" in each for each in rules.warnings())
    assert min(figures.apart(*pair) for pair in combinations(rules.start().figures, 2)) > -2


def test_the_index_that_is_handed_on_agrees_with_a_new_one():
    for battle in (played := two_turns("random"), ambush.known(played, 0)):
        kept, new = battle.index, state.FigureIndex(battle.figures)
        for part in ("places", "hidden", "squads_in_view"):
            assert getattr(kept, part) == getattr(new, part)
        for carrier in battle.figures:
            assert kept.aboard.get(carrier.id, []) == new.aboard.get(carrier.id, [])
        assert all(each in battle.near(each.at, 0) for each in battle.figures)
