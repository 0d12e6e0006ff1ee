import re

import pytest

import warroom
from tests.files.reports.reading import section, words
from tests.fought import begun, every_example, fight, fought, stated
from warroom.engine.seats import Seat
from warroom.files import reports
from warroom.files.reports.blocks import Chart, Heading, Map


def duel():
    sides = [{"name": "Red", "characters": ["Ann Marlow"]}, {"name": "Blue"}]
    return begun(rules="fudge", name="Duel", sides=[each | {"training": "Fair"} for each in sides])


@pytest.mark.slow
@every_example
def test_the_players_edition_of_every_example_holds_no_line_that_was_kept_from_them(name):
    battle = fought(name)
    report = reports.tell(battle, Seat.AUDIENCE)
    events = [line.event for line in battle.log(Seat.GM)]
    public = " ".join(each.text for each in events if each.seen_by.admits(Seat.AUDIENCE))
    told = words(report.blocks)
    assert not [e.text for e in events if e.text in told and e.text not in public]
    assert not report.has_secrets
    assert any(isinstance(each, Map) for each in report.blocks) == bool(battle.board)
    assert report.result.startswith(battle.outcome.text if battle.outcome else "Not yet decided")
    assert all(len(message) < 2000 for message in reports.to_discord(report))


def test_sealed_bids_are_in_the_gms_edition_and_only_their_own_sides():
    battle = fought("tern-ford")
    assert battle.outcome

    def bidders(seat):
        told = words(reports.tell(battle, seat).blocks)
        return {name for name in battle.record.header.sides if f"{name} bid " in told}

    assert bidders("gm") == {"The Margrave's Host", "The Fen Clans"}
    assert bidders("The Fen Clans") == {"The Fen Clans"}
    assert bidders("audience") == set()


def test_a_report_does_not_close_the_finished_table_again():
    battle = fought("tern-ford")
    reports.tell(battle, "audience")
    assert battle.log("audience") == battle.log("gm")


def test_what_a_hidden_army_is_made_of_changes_nothing_in_the_players_edition():
    def edition(unit_name, officers):
        scenario = stated("tern-ford")
        scenario["sides"][0]["units"][2]["name"] = unit_name
        scenario["sides"][0]["officers"] = officers
        battle = begun(**scenario)
        battle.act("gm", "end", {"side": "side2"})
        return reports.to_html(reports.tell(battle, "audience"))

    assert edition("Lances", [80, 55]) == edition("Dragon riders", [30])


def test_an_ambush_that_was_never_sprung_stays_off_the_players_map():
    battle = warroom.Battle(warroom.load("relay"), seed=1)
    battle.act("gm", "end", {"side": "draw"})
    gms, players = (reports.to_html(reports.tell(battle, seat)) for seat in ("gm", "audience"))
    for secret in ("Hunter", "roximity mine"):
        assert secret in gms
        assert secret not in players


def test_a_deed_is_told_in_its_round_and_credited_to_its_character():
    battle = duel()
    battle.act("gm", "deed", {"side": "side1", "who": "Ann Marlow", "what": "seizes the banner"})
    battle.act("gm", "deed", {"side": "side2", "who": "Old Tom", "what": "holds the gate"})
    battle.play_on(dice=[*Seat], routine=[*Seat], totals=[3, -3, 3, -3])
    report = reports.tell(battle, "audience")
    for title in ("The battle", "Deeds"):
        assert "Ann Marlow: seizes the banner" in words(section(report, title))
    assert words(section(report, "The characters")) == (
        "Ann Marlow fought with Red, and shared in the victory. "
        "A deed in round 1: seizes the banner (Red: +1 in round 1). "
        "Old Tom fought with Blue, and shared in the defeat. "
        "A deed in round 1: holds the gate (Blue: +1 in round 1)."
    )


def test_the_round_that_decided_an_even_battle_is_its_turning_point():
    battle = duel()
    battle.play_on(dice=[*Seat], routine=[*Seat], totals=[-1, -1, 3, -1, -1, -1, 3, -1])
    chart, turns, _ = section(reports.tell(battle), "Turning points")
    assert isinstance(chart, Chart)
    assert turns.entries[0].passages[0].text == "Round 2."
    assert "The chance of victory for" in words([turns])
    assert "Round 1." not in words([turns])


def test_a_deed_that_was_undone_is_not_told():
    battle = duel()
    battle.act("gm", "deed", {"side": "side1", "who": "Ann Marlow", "what": "seizes the banner"})
    battle.undo()
    assert "banner" not in reports.to_markdown(reports.tell(fight(battle)))


@pytest.mark.slow
def test_a_long_battle_on_a_map_is_a_few_chapters_without_dice_that_keep_every_deed():
    battle = warroom.Battle(warroom.load("millbrook"), seed=3)
    battle.act("gm", "deed", {"side": "side1", "who": "Tamsin Rook", "what": "sounds the horn"})
    course = section(reports.tell(fight(battle)), "The battle")
    told = words(course)
    assert len(battle.log()) > 300
    assert 3 <= sum(isinstance(each, Heading) for each in course) <= 6
    assert 20 < told.count(". ") < 80
    assert "sounds the horn" in told
    assert not re.search("degree|Command check|moved to", told)


@pytest.mark.parametrize("name", ["barrow-gap", "fen-causeway", "even-field"])
def test_a_leader_who_has_only_run_out_of_orders_is_not_said_to_have_fallen(name):
    battle = fought(name)
    told = words(reports.tell(battle).blocks)
    living = [each.name for each in battle.position().state.characters if each.alive]
    assert living
    assert not [name for name in living if re.search(rf"{name}( \([^)]*\))? fell\b", told)]


def test_mirrored_armies_are_told_apart_and_the_count_that_decided_the_day_is_given():
    army = {"characters": ["lord"], "units": [{"name": "Riders", "type": "light horse"}]}
    sides = [{"name": name, **army} for name in ("Red", "Blue")]
    told = words(reports.tell(fight(begun(rules="orders", table={}, sides=sides))).blocks)
    assert len(re.findall(r"Riders \((Red|Blue)\)", told)) == told.count("Riders") > 2
    brief = begun(rules="orders", table={}, options={"turns": 1}, sides=sides)
    assert "Points decided the day" in words(reports.tell(fight(brief)).blocks)


def test_a_units_number_never_runs_into_a_count_of_troops():
    assert not re.search(r"\d \d", words(reports.tell(fought("millbrook")).blocks))
