"""Each character's own fate, however the battle ends."""

import pytest
from msgspec.structs import replace

import warroom
from tests.files.reports.reading import section, words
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


def test_when_both_armies_break_nobody_is_still_on_the_field_and_no_question_is_a_fate():
    assert entries(both_broken()) == dict.fromkeys(
        PARTY, "fought with Red, which broke. The GM has yet to give their fate."
    )
    assert entries(both_broken(), "audience")["Ann"] == "fought with Red, which broke."


def test_a_stored_reminder_about_a_whole_party_is_left_out_too():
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
    assert ", which surrendered." in entries(battle, seat)[who]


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


def test_the_gms_word_after_the_end_closes_a_bare_names_story():
    battle = both_broken()
    battle.act("gm", "fate-ann", {"health": "captured", "fate": "Sold to the galleys"})
    assert entries(battle, "audience")["Ann"] == (
        "went into battle with Red. Ann ended the battle a prisoner of Blue. "
        "In the GM's words: Sold to the galleys."
    )
    assert "galleys" not in words(section(reports.tell(battle), "The battle"))


def with_brannoc(**sheet):
    brannoc = {"name": "Brannoc", "skills": {"sword": "Good"}, **sheet}
    army = {"training": "Fair", "morale": "Terrible"}
    sides = [army | {"name": "Red", "characters": [brannoc]}, army | {"name": "Blue"}]
    return begun(rules="fudge", sides=sides, options={"criticals": False})


@pytest.mark.parametrize(
    ("tried", "told"),
    [
        ("attack, bold, succeeds, 0", "boldly led the attack"),
        ("rally, careful, succeeds, 1", "carefully rallied the troops, but was hurt"),
        (
            "attack, reckless, fails, 2",
            "recklessly tried to lead the attack, but failed and was badly hurt",
        ),
        (
            "own words, bold, succeeds, 0",
            "boldly brought off an exploit (\u201cFire, and run.\u201d)",
        ),
        (
            "own words, bold, fails badly, 0",
            "boldly attempted an exploit (\u201cFire, and run.\u201d), but failed badly",
        ),
    ],
)
def test_an_exploit_is_retold_with_what_it_cost(tried, told):
    battle, values = (
        with_brannoc(),
        dict(zip(("aim", "risk", "went", "cost"), tried.split(", "), strict=True)),
    )
    what = "Fire, and run." * (values["aim"] == "own words")
    battle.act("Red", "exploit-brannoc", values | {"how": "own game", "what": what})
    assert f" In round 1 Brannoc {told}. Brannoc fights on, " in entries(battle)["Brannoc"]


def test_one_who_falls_with_a_broken_army_is_told_from_the_first_wound_to_the_capture():
    battle = with_brannoc(health="badly hurt")
    battle.play_on(dice=[*Seat], routine=[*Seat], totals=[-4, 0, -4])
    assert entries(battle)["Brannoc"] == (
        "went into battle with Red, already badly hurt. When Red broke in round 1, Brannoc was "
        "struck down. Brannoc ended the battle a prisoner of Blue."
    )


def test_a_prisoner_from_an_earlier_battle_takes_no_part():
    battle = fight(with_brannoc(health="captured"))
    assert entries(battle)["Brannoc"] == "(Red) took no part, being captured already."
