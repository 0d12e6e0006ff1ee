"""Past a limit, a file is refused by that limit's name, before anything is made of it."""

import json
import tracemalloc

import pytest

import warroom
from warroom.files import saves, scenarios

UNITS = {
    "fudge": {"troops": 1, "training": "Fair"},
    "yfb": {"troops": 100},
    "grid": {"type": "levy"},
    "fudgewar": {"name": "Rifleman"},
    "orders": {"type": "levy"},
}


def war(rules, count=1, unit=(), **more):
    """The units are aliases, so that the reader has little text to get through."""
    first = json.dumps(UNITS[rules] | dict(unit))
    leader = ", characters: [lord]" * (rules == "orders")
    return "\n".join(
        [
            *(f"{key}: {json.dumps(each)}" for key, each in {"rules": rules, **more}.items()),
            "sides:",
            f"- {{name: Red, units: [&u {first}{', *u' * (count - 1)}]{leader}}}",
            f"- {{name: Blue, units: [{', '.join(['*u'] * count)}]{leader}}}",
        ]
    )


def peak_in_refusing(said, read, *given):
    tracemalloc.start()
    try:
        with pytest.raises(warroom.BadInput, match=said):
            read(*given)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_save_past_two_gigabytes_is_refused_unread(tmp_path):
    with (path := tmp_path / "war.jsonl").open("wb") as file:
        file.truncate(2_000_000_001)
    assert peak_in_refusing("limit of 2,?000 MB", saves.read, path) < 100_000


@pytest.mark.slow
@pytest.mark.parametrize("rules", UNITS)
def test_both_sides_count_towards_two_thousand_units(rules):
    with pytest.raises(warroom.BadInput, match="limit is 2,000"):
        scenarios.parse(war(rules, 1001), "war.yaml")


VAST = {
    "101 dice": (war("grid", unit={"weapon": "60d6+41d4"}), "100 dice"),
    "999 dice": (war("grid", unit={"weapon": "999d6"}), "100 dice"),
    "fudge troops": (war("fudge", unit={"troops": 10**9 + 1}), "1,000,000,000"),
    "yfb troops": (war("yfb", unit={"troops": 10**9 + 1}), "1,000,000,000"),
    "troops to split": (war("grid", unit={"strength": 200_000}), "2,000 units"),
    "figures to count": (war("fudgewar", 100, {"count": 2000}), "2,000"),
    "wide map": (war("grid", map={"rows": ["." * 501]}), "500"),
    "deep map": (war("grid", map={"rows": ["."] * 501}), "500"),
    "map to make up": (war("grid", map={"generate": {"width": 10**6}}), "500"),
    "name": (war("fudge", unit={"name": "x" * 201}), "200 characters"),
    "note": (war("fudge", notes="x" * 10_001), "10,000 characters"),
}


@pytest.mark.slow
@pytest.mark.parametrize("what", VAST)
def test_what_is_vast_is_refused_in_little_memory(what):
    text, said = VAST[what]
    scenarios.parse(war(json.loads(text.split()[1])), "to load the rule set")
    assert peak_in_refusing(said, scenarios.parse, text, "war.yaml") < 5_000_000
