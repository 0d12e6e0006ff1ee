"""Each character's own fate, however the battle ends."""

import pytest
from msgspec.structs import replace

import warroom
from tests.files.reports.reading import section
from tests.fought import begun, fight
from warroom.engine.events import Event
from warroom.engine.seats import Seat
from warroom.files import reports

PARTY = ["Ann", "Bob"]
ARMIES = {
    "fudge": {"training": "Fair", "troops": 100, "characters": PARTY},
    "yfb": {"units": [{"name": "Guard", "troops": 500, "characters": PARTY}]},
    "grid": {"units": [{"name": "Guard", "type": "levy", "characters": PARTY}]},
    "orders": {
        "characters": ["lord"],
        "units": [{"name": "Guard", "type": "levy", "characters": PARTY}],
    },
}


def entries(battle, seat="gm"):
    (bullets,) = section(reports.tell(battle, seat), "The characters")
    return {
        entry.passages[0].text: " ".join(each.text for each in entry.passages[1:])
        for entry in bullets.entries
    }


def both_broken():
    army = {"training": "Fair", "morale": "Terrible"}
    sides = [army | {"name": "Red", "characters": PARTY}, army | {"name": "Blue"}]
    battle = begun(rules="fudge", sides=sides)
    battle.play_on(dice=[*Seat], routine=[*Seat], totals=[0, 0])
    assert battle.outcome.reason == "both broke"
    return battle


def test_when_both_armies_break_nobody_is_still_on_the_field_and_each_has_their_own_reminder():
    assert entries(both_broken()) == {
        name: f"fought with Red, which broke. Round 1: Red broke. What becomes of {name}?"
        for name in PARTY
    }


def test_a_stored_reminder_about_a_whole_party_is_put_to_each_of_them_alone():
    def as_stored(entry):
        if isinstance(entry, Event) and entry.characters:
            return replace(
                entry, text="Red broke. What becomes of Ann and Bob?", characters=(*PARTY,)
            )
        return entry

    battle = both_broken()
    assert entries(warroom.Battle.resume(map(as_stored, battle.record.entries))) == entries(battle)


@pytest.mark.parametrize("rules", ["fudge", "grid", "orders"])
def test_those_whose_army_leaves_the_field_withdraw_with_it(rules):
    sides = [{"name": name, **ARMIES[rules]} for name in ("Red", "Blue")]
    if rules == "fudge":
        sides[0]["leader"] = {"name": "Odrec", "tactics": "Fair"}
    battle = begun(rules=rules, sides=sides)
    battle.act("gm", "withdraw-side1")
    if rules == "fudge":  # There it must be rolled for.
        battle.play_on(dice=[*Seat], routine=[*Seat], totals=[4, -4], beats=1)
    (bullets,) = section(reports.tell(battle), "The characters")
    told = [each.passages[1].text for each in bullets.entries if each.passages[0].text == "Ann"]
    assert [each.partition(", ")[2] for each in told] == [
        "which withdrew.",
        "and shared in the victory.",
    ]


@pytest.mark.parametrize("seat", ["gm", "audience"])
@pytest.mark.parametrize(
    ("name", "who"), [("highmere", "Warden Ysolt"), ("gullstone", "Isket the Lamplighter")]
)
def test_those_in_a_garrison_that_gives_up_surrender_with_it(name, who, seat):
    battle = warroom.Battle(warroom.load(name), seed=1)
    battle.act("gm", "surrender-side2")
    assert entries(battle, seat)[who].endswith(", which surrendered.")


@pytest.mark.parametrize("rules", ARMIES)
def test_a_battle_that_is_called_a_draw_leaves_everyone_on_the_field(rules):
    battle = begun(rules=rules, sides=[{"name": name, **ARMIES[rules]} for name in ("Red", "Blue")])
    assert entries(battle)["Bob"].endswith("and fights on.")
    battle.act("gm", "end", {"side": "draw"})
    assert entries(battle)["Bob"].endswith("and was still on the field at the end.")


def test_a_general_whose_unit_is_destroyed_is_named_in_the_story_and_among_the_characters():
    doomed = [{"name": "Escort", "type": "levy", "strength": 1, "at": "B2"}]
    sides = [
        {"name": "Red", "general": {"name": "Duke Aldo", "command": 9}, "units": doomed},
        {"name": "Blue", "units": [{"type": "heavy foot", "at": "B3"}]},
    ]
    battle = fight(begun(rules="grid", map={"rows": ["..."] * 4}, sides=sides))
    told = reports.to_markdown(reports.tell(battle, "audience"))
    assert "with Duke Aldo in the ranks." in told
    assert "**Duke Aldo** fought with Escort (Red), which was destroyed." in told


@pytest.mark.parametrize(("joins", "place"), [("Escort", "Escort (Red)"), (None, "Red")])
def test_a_leaders_own_death_outranks_the_fate_of_his_unit_and_his_army(joins, place):
    red = {
        "name": "Red",
        "characters": [{"name": "Duke Aldo", "type": "lord", "joins": joins}],
        "units": [{"name": "Escort", "type": "levy", "stands": 1}],
    }
    battle = begun(rules="orders", sides=[red, {"name": "Blue", **ARMIES["orders"]}])
    assert entries(battle)["Duke Aldo"] == f"fought with {place}, and fights on."
    battle.act("gm", "edit-AC1", {"alive": False}, unit="AC1")
    assert entries(battle)["Duke Aldo"] == f"fought with {place}, and was killed."


def test_a_lone_figure_has_its_own_condition():
    battle = warroom.Battle(warroom.load("barrow"), seed=1)
    assert entries(battle)["Ysolde"] == "fought as Thane (Warband), and is unhurt."
    battle.act("gm", "withdraw-side1")
    assert entries(battle)["Ysolde"] == "fought as Thane (Warband), and withdrew unhurt."


def test_a_lone_figure_that_falls_is_said_to_have_been_killed():
    victim = {"name": "Page", "training": "Terrible", "characters": ["Ann"]}
    killers = {"name": "Riflemen", "count": 6, "training": "Great", "equipment": ["rifle"]}
    sides = [{"name": "Red", "units": [victim]}, {"name": "Blue", "units": [killers]}]
    battle = fight(begun(rules="fudgewar", table={}, sides=sides))
    assert battle.muster()[0].account.dead == 1
    assert entries(battle)["Ann"] == "fought as Page (Red), and was killed."
