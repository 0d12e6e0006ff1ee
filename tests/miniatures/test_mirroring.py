"""A map's moves in tape terms, and the set-up sheet."""

import pytest

from tests.miniatures.games import asked, attack, kitchen_table, say, toy_box, work
from tests.scripted import battle_of
from warroom import Battle, load
from warroom.app.miniatures.table_work import table_work
from warroom.bots.opponents import DRILL
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.files.set_up import set_up, to_html

RED, BLUE = Seat.of(0), Seat.of(1)
WOOD = {"kind": "woods", "name": "Copse", "rectangle": ["20,14", "26,20"]}


def skirmish(lurker_at="22,17", name="Scout"):
    """Red is to move."""
    red = [
        {"name": name, "at": "23,5", "equipment": ["rifle"]},
        {"name": "Lurker", "at": lurker_at, "hidden": True, "equipment": ["rifle"]},
    ]
    blue = [{"name": "Sentry", "at": "8,33", "equipment": ["knife"]}]
    sides = [{"name": "Red", "units": red}, {"name": "Blue", "units": blue}]
    battle = battle_of({"rules": "fudgewar", "table": {"terrain": [WOOD]}, "sides": sides})
    say(battle, 4, -4, "first")
    return battle


def rows(sheet):
    return {row[0]: row[1:] for part in sheet.parts for row in part.rows}


def test_a_move_is_told_by_its_length_its_direction_and_a_landmark():
    battle = skirmish()
    say(battle, {"action": "move", "units": "A", "to": "23,11"})
    told = "Move Scout (A) 6 inches south, ending 3 inches north of the Copse."
    assert work(battle, BLUE) == [told]


@pytest.mark.slow
@pytest.mark.parametrize("example", ["orchard", "even-field"])
def test_every_figure_that_a_bot_moves_an_inch_is_named(example):
    battle, named = Battle(load(example), seed=1), 0
    for _ in range(30):
        since, before = len(battle.record.entries) - 1, battle.view(RED).picture.counters
        battle.play_on(dict.fromkeys(battle.sides, DRILL), dice=[Seat.GM], beats=1)
        told, was = " ".join(table_work(battle, RED, since)), {c.id: c for c in before}
        for now in battle.view(RED).picture.counters:
            old = was.get(now.id)
            whole = old and old.at and now.at and old.base == now.base and not now.joined
            if whole and max(abs(a - b) for a, b in zip(old.at, now.at, strict=True)) > 254:
                named += 1
                assert now.id in told or (now.group and now.group in told)
    assert named > 10


def test_the_sheet_measures_figures_and_terrain_from_the_nearer_edges():
    found = rows(set_up(skirmish(), "Red"))
    assert found["Scout (A)"][:2] == (
        "23 inches from west, 5 inches from north",
        "9 inches north of the Copse",
    )
    assert found["Sentry (M)"][0] == "8 inches from west, 3 inches from south"
    assert found["Copse (woods)"] == (
        "6 inches west to east, 6 inches north to south",
        "23 inches from west, 17 inches from north",
    )


@pytest.mark.parametrize("seat", ["Blue", "audience"])
def test_where_an_ambush_lies_changes_nothing_on_anothers_sheet(seat):
    here, there = skirmish("22,17"), skirmish("24,18")
    assert to_html(here, seat) == to_html(there, seat)
    assert "Lurker" not in to_html(here, seat)
    assert set_up(here, "Red") != set_up(there, "Red")


def test_a_name_stays_text_on_the_printed_sheet():
    page = to_html(skirmish(name="<b>Scout</b>"))
    assert "<b>Scout" not in page
    assert "&lt;b&gt;Scout" in page


def test_without_a_map_the_sheet_has_who_is_left_and_whose_turn_it_is():
    battle = toy_box()
    attack(battle, 4, -4, 4, *[-4] * 4, who="B", target="O", range="9")
    sheet = set_up(battle, "Tin Legion")
    assert sheet.notes[0] == "Turn 1, shooting. Next to play: Army Men."
    assert "Not on the table: Tin Soldier (O1)" in sheet.parts[1].notes
    assert "has acted" in rows(sheet)["Rifleman (B1)"][0]
    assert not any("Bazooka" in each or "Mine" in each for each in rows(sheet))


def test_without_a_map_the_sheet_says_which_edge_each_unit_fights():
    battle = kitchen_table()
    attack(battle, 2, order="charge", units="A1", target="B2")
    attack(battle, reaction="hold", edge="rear")
    assert asked(battle).seat is RED
    found = rows(set_up(battle))
    assert "fighting the rear of Goblins (B2)" in found["Spearmen (A1)"][0]
    assert "with Reavers (B1)" in found["Mudfoot (BC1)"][0]


def test_an_abstract_battle_has_no_sheet():
    with pytest.raises(WarroomError, match="no set-up sheet"):
        set_up(Battle(load("ford")))
