from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.rules.fudgewar.skirmish import rules_of, strip
from warroom.bots import roster
from warroom.engine.simulation import QuickTable
from warroom.ground.measured import crowd
from warroom.rules.fudgewar import census, figures, state, targets

ARMY = [
    {"type": "commander", "equipment": "pistol"},
    {"type": "vehicle", "scale": 3, "equipment": "machine gun"},
    {"type": "driver"},
    {"count": 2, "leadership": True, "equipment": "pistol"},
    *[{"count": 6, "equipment": "submachine gun, grenade"}] * 3,
    *[{"count": 6, "equipment": "sword"}] * 2,
]


def two_turns(bots):
    ambush = {"count": 3, "hidden": True, "at": "30,24", "equipment": "pistol"}
    rules = rules_of(
        ARMY, [*ARMY, ambush], strip("light cover", 23, 25), options={"deployment_depth": 24}
    )
    battle, table = rules.start(), QuickTable(Random(1), roster.pair(bots))
    while battle.turn < 3 and not battle.outcome:
        battle = rules.beat(battle, table)
    return battle


@pytest.mark.parametrize("bots", ["drill", "random"])
def test_looking_only_nearby_changes_nothing_in_a_battle(bots, monkeypatch):
    def fought(few):
        for module in (crowd, census):
            monkeypatch.setattr(module, "FEW", few)
        return two_turns(bots)

    assert fought(0) == fought(10_000)


def test_finding_a_figures_targets_takes_no_longer_for_enemies_out_of_reach(monkeypatch):
    far = [{"count": 400, "at": "24,30"}]
    rules, looks = rules_of([{"at": "2,2", "equipment": "grenade"}], far), []
    battle = rules.start().but(phase=state.Phase.SHOOTING)
    for _ in range(crowd.FILING):
        battle.near((0, 0), 0)
    monkeypatch.setattr(targets, "sighting", lambda *seen: looks.append(seen) or "out of range")
    assert not targets.can_act(rules.setting, battle, battle["A"])
    assert len(looks) < 40


def test_a_company_deploys_in_lines_that_fit_its_zone():
    """From the middle of a zone 6" deep, lines 1.25" apart leave room for three."""
    company = rules_of([{"count": 90}], [{}]).start().standing(0)
    assert [*Counter(each.at[1] for each in company).values()] == [30, 30, 30]


def test_an_army_too_large_for_its_zone_spills_out_of_it_with_a_warning():
    rules = rules_of([{"count": 10}] * 12, [{}], options={"deployment_depth": 2})
    assert any("zone of Red has no room for" in each for each in rules.warnings())
    assert min(figures.apart(*pair) for pair in combinations(rules.start().figures, 2)) > -2
