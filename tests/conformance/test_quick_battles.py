import pytest

import warroom
from warroom.engine.ruleset import QuickSide
from warroom.play.registry import read_scenario, rule_set, rule_set_ids


@pytest.mark.parametrize("rules", rule_set_ids())
@pytest.mark.parametrize("troops", [1, 800, 1_000_000])
def test_a_quick_battle_starts_or_is_refused_in_words(rules, troops):
    found = rule_set(rules)
    if not found.qualities:
        with pytest.raises(warroom.WarroomError, match="no quick battle"):
            found.quick(QuickSide("Red", troops, ""), QuickSide("Blue", troops, ""))
        return
    worst, *_, best = found.qualities
    data = found.quick(QuickSide("Red", troops, best), QuickSide("Blue", 500, worst))
    battle = warroom.Battle(read_scenario({"rules": rules, **data}))
    assert battle.view().sides == ("Red", "Blue")
