"""Random play of orders and FudgeWar under a rule for every situation, with a map and without."""

from random import Random

import pytest

import warroom
from tests.conformance.driving import any_answer, open_questions, state_of
from warroom.files import saves
from warroom.files.scenarios import without_defaults
from warroom.play.registry import read_scenario

BLANKS = {"number": "2", "terrain": "woods", "weapon": "rifle"}
STEPS = 300


def with_every_situation(name):
    scenario = warroom.load(name)
    declared, words = scenario.declared, BLANKS | {"unit": scenario.side_names[0]}
    values, rules = [each.name for each in declared.values], []
    for number, each in enumerate(declared.situations):
        able = each.values or values
        add = dict.fromkeys(able, (-1) ** number)
        rules.append(
            {"name": each.name, "when": [each.filled(words.get(each.blank, ""))], "add": add}
        )
    return read_scenario(without_defaults(scenario) | {"house_rules": rules})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["barrow-gap", "kitchen-table", "relay", "toy-box"])
def test_a_battle_under_every_situation_plays_on_and_is_saved_whole(name):
    battle, rng = warroom.Battle(with_every_situation(name), seed=1), Random(1)
    asked = set()
    for _ in range(STEPS):
        if battle.outcome:
            break
        pending = open_questions(battle)[0]
        asked.add(type(pending.about).__name__)
        battle.answer("gm", pending.id, any_answer(pending, rng))
    battle.view()
    assert ("TableQuestion" in asked) == (battle.board is None)
    saved = saves.parse(saves.dump(battle.record.entries), "save")
    assert state_of(warroom.Battle.resume(saved.entries, battle.rules)) == state_of(battle)
