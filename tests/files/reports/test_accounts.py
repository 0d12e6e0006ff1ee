"""The report, the cards and the survivors count the same people in the same way."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

import warroom
from tests.files.reports.reading import section, words
from tests.fought import begun, fight, fought, stated
from warroom.engine.seats import SIDES, Seat
from warroom.files import cards, reports, survivors
from warroom.files.reports.blocks import Heading, Table

ONE_OF_EACH = ["giants", "wyrm-pass", "hexford", "orchard", "barrow-gap"]
REINFORCEMENTS = {
    "giants": {"troops": 30, "training": "Fair"},
    "highmere": {"might": 3},
    "hexford": {"type": "levy", "strength": 30, "at": "A1"},
    "orchard": {"count": 3},
    "barrow-gap": {"type": "levy", "stands": 3},
}


def losses(report, side):
    """What is said of a side's losses, and the rows of its table by column."""
    blocks = section(report, "Losses")
    starts = [place for place, each in enumerate(blocks) if isinstance(each, Heading)]
    own = blocks[starts[side] : (*starts, None)[side + 1]]
    tables = (each for each in own if isinstance(each, Table))
    return words(own), [dict(zip(t.columns, row, strict=True)) for t in tables for row in t.rows]


def number(text):
    return float(text.replace(",", "").replace("+", ".5").replace("½", ".5"))


def written(count):
    """Seven and a half is 7+, and a half alone is ½."""
    return "½" if count == 0.5 else f"{count:,g}".replace(".5", "+")


def total(rows, column):
    return sum(number(row.get(column, "0").partition(" of ")[0]) for row in rows)


def test_a_broken_armys_dead_and_fled_are_told_apart():
    """A Fair result kills a twentieth of one's own number, and a Poor one nobody."""
    sides = [{"name": name, "training": "Fair", "troops": 1000} for name in ("Red", "Blue")]
    sides[1]["morale"] = "Terrible"
    battle = begun(rules="fudge", options={"casualties": True}, sides=sides)
    battle.play_on(dice=[*Seat], routine=[*Seat], totals=[0, -4], beats=1)
    assert losses(reports.tell(battle), 1)[0].startswith(
        "50 troops dead and 950 fled. Began with 1,000 troops. Left: 950, counting those who fled."
    )


@pytest.mark.parametrize("name", ONE_OF_EACH)
@pytest.mark.slow
def test_what_the_report_says_is_left_is_what_the_survivors_bring(name):
    battle = fought(name)
    report, next_battle = reports.tell(battle), warroom.Battle(survivors.sequel(battle).scenario)
    assert survivors.standing_sides(battle)
    for side in survivors.standing_sides(battle):
        (told, rows), brought = losses(report, side), next_battle.muster()[side]
        assert number(re.search(r"Left: ([\d,]*[\d½]\+?)", told)[1]) == brought.account.began
        assert total(rows, "Left") == brought.account.began
        alive = [row["Unit"] for row in rows if not row["Left"].startswith("0 of")]
        assert alive == [unit.name for unit in brought.units]


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_each_units_row_is_its_account_under_its_own_name(name):
    battle = fought(name)
    report = reports.tell(battle)
    assert any(army.account.dead for army in battle.muster())
    for side, army in enumerate(battle.muster()):
        for row, unit in zip(losses(report, side)[1], army.units, strict=True):
            account = unit.account
            assert (row["Unit"], row["Fate"]) == (unit.name, unit.fate or "standing")
            assert (
                row["Left"]
                == f"{written(account.standing + account.fled)} of {written(account.began)}"
            )
            assert (total([row], "Dead"), total([row], "Fled")) == (account.dead, account.fled)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["millbrook", "orchard", "even-field"])
def test_the_chapters_losses_add_up_to_the_dead_and_count_nobody_who_fled(name):
    battle = fought(name)
    course = section(reports.tell(battle), "The battle")
    summaries = words([each for each in course if getattr(each, "aside", False)])
    assert any(army.account.fled for army in battle.muster())
    for army in battle.muster():
        lost = re.findall(rf"{army.name} lost (\d+)", summaries)
        assert sum(map(int, lost)) == army.account.dead


@pytest.mark.parametrize(("name", "arriving"), REINFORCEMENTS.items())
def test_reinforcements_are_counted_apart_from_those_who_began(name, arriving):
    battle = warroom.Battle(warroom.load(name), seed=5)
    began = battle.muster()[0].account.began
    battle.act("gm", "reinforce", {"side": "side1", "name": "Latecomers", **arriving})
    (count,) = (each for each in arriving.values() if isinstance(each, int))
    told, rows = losses(reports.tell(battle), 0)
    assert re.search(rf"Began with {re.escape(written(began))} \w+, and {count} more joined", told)
    assert f"Left: {written(began + count)}." in told
    assert [(row["Unit"], row["Joined"]) for row in rows[-1:]] == [("Latecomers", str(count))]


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_cards_show_each_unit_as_it_stands_and_none_that_is_gone(name):
    battle = fought(name)
    for side, army in enumerate(battle.muster()):
        page = unescape(cards.to_html(battle, Seat.of(side), [cards.Part.CARDS]))
        headers = dict(re.findall(r"<h2>(.*?)</h2>(.*?)</div>", page))
        for unit in (army, *army.units):
            account = unit.account
            if unit is not army and not account.survivors:
                assert unit.name not in headers
            elif account.dead:
                header = headers[unit.name]
                assert f"{written(account.survivors)} of {written(account.began)} " in header
                assert f"left; {written(account.dead)} dead" in header


@pytest.mark.parametrize("name", ["highmere", "gullstone"])
def test_the_next_siege_begins_with_the_stores_that_are_left(name):
    def stores(battle):
        scenario = battle.scenario
        return scenario.sides[1].stores if name == "highmere" else scenario.siege.stores

    battle = fought(name)
    next_battle = warroom.Battle(survivors.sequel(battle).scenario)
    left = battle.muster()[1].stats.get("stores", 0)  # Gullstone's bread ran out on day 5.
    assert stores(next_battle) == left < stores(battle)


def test_units_that_the_scenario_calls_alike_have_one_name_each_everywhere():
    units = [{"name": name, "type": "spearmen"} for name in ("Pikes", "Pikes", "Pikes 2")]
    sides = [{"name": "Red", "units": units}, {"name": "Blue", "units": ["levy"]}]
    battle = fight(begun(rules="grid", map={"rows": ["." * 7] * 7}, sides=sides))
    names = [row["Unit"] for row in losses(reports.tell(battle), 0)[1]]
    assert len({*names}) == 3
    assert names == [each.name for each in battle.view().picture.counters if each.side == 0]
    assert names == [unit["name"] for unit in survivors.roster(battle, 0)]


@pytest.mark.parametrize("seat", ["audience", "side2"])
def test_a_hidden_armys_account_is_in_no_edition_but_its_own_and_the_gms(seat):
    battle = fought("tern-ford")
    told, rows = losses(reports.tell(battle, seat), 0)
    assert (rows, re.search("dead|Began|Left", told)) == ([], None)
    assert "Began with" in losses(reports.tell(battle, "side1"), 0)[0]


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["audience", "side1"])
def test_the_size_of_an_unsprung_ambush_changes_nothing_in_its_enemys_editions(seat):
    def edition(count, seat):
        scenario = stated("relay")
        scenario["sides"][1]["units"][-1]["count"] = count
        battle = begun(**scenario)
        battle.act("gm", "end", {"side": "draw"})
        return reports.to_markdown(reports.tell(battle, seat))

    assert edition(1, seat) == edition(3, seat)
    assert edition(1, "side2") != edition(3, "side2")


@pytest.mark.parametrize("name", ["giants", "hexford"])
def test_rules_that_keep_no_account_are_reported_by_their_losses_and_counters(name, monkeypatch):
    def uncounted(muster):
        return replace(muster, account=None, units=tuple(map(uncounted, muster.units)))

    battle = fought(name)
    rules, counted = type(battle.rules), type(battle.rules).muster
    monkeypatch.setattr(rules, "muster", lambda *given: tuple(map(uncounted, counted(*given))))
    report = reports.tell(battle)
    for side in SIDES:
        told, rows = losses(report, side)
        assert told.startswith(f"Lost {battle.rules.losses(battle.position().state)[side]:,} ")
        assert [row["Unit"] for row in rows] == [unit.name for unit in battle.muster()[side].units]
        assert all(row.get("Left") or row["Troops"] for row in rows)
    assert not re.search(r"left; \d", cards.to_html(battle))
