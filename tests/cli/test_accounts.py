"""Each side's account, as `fight` and `survivors` give it."""

import re

import pytest


@pytest.mark.slow
@pytest.mark.parametrize("name", ["giants", "wyrm-pass", "hexford", "orchard", "barrow-gap"])
def test_a_fights_json_accounts_for_everyone_in_each_side_and_unit(warroom, name):
    ran = warroom("fight", name, "--seed", 3, "--json")
    assert any(side["account"]["dead"] for side in ran.json["sides"])
    for side in ran.json["sides"]:
        for key, count in side["account"].items():
            assert count == sum(unit["account"][key] for unit in side["units"])
        for account in (each["account"] for each in (side, *side["units"])):
            assert 2 * (account["began"] + account["joined"]) == sum(account.values())
            assert all(type(count) is int or count % 1 == 0.5 for count in account.values())


def test_an_army_whose_troops_are_not_stated_has_no_account(warroom, duel):
    assert [side["account"] for side in warroom("fight", duel, "--json").json["sides"]] == [
        None
    ] * 2


@pytest.mark.slow
def test_the_survivors_are_as_many_as_the_fight_left(warroom):
    def left(ran):
        return re.findall(r"Began with (\d+) figures\. Left: (\d+)", ran.prose)

    fought = left(warroom("fight", "orchard", "--seed", 4, "--save", "orchard.jsonl"))
    assert left(warroom("survivors", "orchard.jsonl", "next.yaml")) == fought
    began = [
        side["account"]["began"] for side in warroom("check", "next.yaml", "--json").json["sides"]
    ]
    assert began == [int(count) for _, count in fought]
