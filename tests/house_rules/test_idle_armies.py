"""Rules that can never apply where armies fight whole, and a mistyped set phrase."""

import pytest

from tests.events.scenes import faults, shipped
from warroom.play.registry import read_scenario, rules_for

ATTACK = {"add": {"attack": 1}}


def warnings(example, rule):
    stated = shipped(example) | {"house_rules": [{"name": "Ours"} | rule]}
    return [each for each in rules_for(read_scenario(stated)).all_warnings() if "Ours" in each]


@pytest.mark.parametrize(
    ("idle_in", "sound_in", "rule", "why"),
    [
        ("ford", "gullstone", {"when": "besieged"} | ATTACK, "no siege"),
        ("ford", "gullstone", {"add": {"hunger": 1}}, "no siege"),
        ("ford", "salt-road", {"when": "on the offensive"} | ATTACK, "`manoeuvres: yes`"),
        ("tern-ford", "highmere", {"when": "in a sortie"} | ATTACK, "no siege"),
        ("tern-ford", "highmere", {"multiply": {"breaching": 2}}, "no siege"),
    ],
)
def test_a_rule_that_needs_what_the_battle_lacks_gets_a_warning(idle_in, sound_in, rule, why):
    (warning,) = warnings(idle_in, rule)
    assert "can never apply" in warning
    assert why in warning
    assert warnings(sound_in, rule) == []


@pytest.mark.parametrize(
    ("rules", "army", "rule", "why"),
    [
        ("fudge", {"training": "Fair"}, {"add": {"damage": 9}}, "`casualties: yes`"),
        ("fudge", {"training": "Fair"}, {"when": "general fallen"} | ATTACK, "challenge"),
        ("yfb", {"might": 5}, {"when": "general fallen"} | ATTACK, "challenge"),
    ],
)
def test_the_plainest_battle_has_no_casualties_and_no_fall_of_a_general(rules, army, rule, why):
    sides = [{"name": name} | army for name in ("Red", "Blue")]
    stated = {"rules": rules, "sides": sides, "house_rules": [{"name": "Ours"} | rule]}
    assert any(why in each for each in rules_for(read_scenario(stated)).all_warnings())


@pytest.mark.parametrize(("typed", "meant"), [("against cavlry", "cavalry"), ("in covr", "cover")])
def test_a_mistyped_phrase_that_reads_like_a_name_gets_a_suggestion(typed, meant):
    rule = {"name": "Ours", "when": typed} | ATTACK
    ((_, message),) = faults(shipped("millbrook") | {"house_rules": [rule]})
    assert message.endswith(f'Did you mean "{meant}"?')
