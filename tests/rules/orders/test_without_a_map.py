"""Play beside real miniatures, and with the command system alone."""

import pytest

import warroom
from tests.rules.orders.fields import Field, scenario, unit
from tests.scripted import give
from warroom.bots import opponents
from warroom.ground.measured.blocks import Edge


def example(name):
    return Field(data=warroom.load(name).model_dump(mode="json", exclude_none=True))


def test_a_real_bag_and_real_dice_give_an_order():
    battle = warroom.Battle(warroom.load("kitchen-table"))
    give(battle, "Sallow Green", {"order": "move", "units": "A1,A2"})
    assert 'within 24" of Reeve Hollis and one chain' in battle.questions("Sallow Green")[0].prompt
    give(battle, "yes", "2 3")
    assert "rolled 5, needing 5 or less, and passed" in battle.log()[-1].event.text


def test_an_order_that_the_tape_measure_forbids_spends_nothing():
    field = example("kitchen-table").beat("Sallow Green", {"order": "move", "units": "A1"}, "no")
    assert 'is not within 24" of Reeve Hollis. Nothing is spent.' in field.story
    field.beat({"order": "move", "units": "A2"}, "yes", 2)
    assert (field.state.bag[0], field["AC1"].orders, field["A1"].orders) == (6, 6, 0)


def test_the_players_say_who_is_in_contact_and_the_fight_is_run_for_them():
    field = example("kitchen-table").order("charge", "A4", "yes", 2, target="B2")
    field.beat("hold", {"edge": "left", "also": "B3"})
    assert [contact.edge for contact in field["B2"].contacts] == [Edge.LEFT]
    field.fight("B2", "B2", 5, 1, 0, 0, "B3")
    assert "(A4) struck Goblins (B2): 9 dice at 5+" in field.story
    assert 'Goblins (B2) fell back 4"' in field.story
    assert (field["B2"].stands, field["B2"].hits, field["B2"].contacts) == (2, 1, ())
    assert (field["B3"].stands, len(field["B3"].contacts)) == (1, 1)


def test_a_charge_may_fall_short_on_the_real_table():
    field = example("kitchen-table").order("charge", "A1", "yes", 2, target="B2")
    assert not field.beat("fall back", "short")["A1"].contacts
    assert 'fell back 4"' in field.story


def test_the_gm_corrects_contacts_and_reports_an_overrun():
    battle = warroom.Battle(warroom.load("kitchen-table"))
    battle.act("gm", "edit-contacts-A1", {"rear": "B2"})
    battle.act("gm", "overrun-BC2", "none")
    state = battle.position().state
    assert [(c.foe, c.edge) for c in state.units[0].contacts] == [(5, Edge.REAR)]
    assert state.bag == (7, 5)


def test_bots_and_odds_do_not_guess_at_a_table_that_they_cannot_see():
    with pytest.raises(warroom.Refused, match="no map"):
        warroom.Battle(warroom.load("kitchen-table")).play_on(opponents.every_seat())


def test_with_the_command_system_alone_the_players_report_the_fighting():
    field = example("own-rules").order("shoot", "A3", "yes", 8, "1", target="B3")
    assert field["B3"].stands == 3
    field.order("charge", "A1", "yes", 8, target="B1").beat("front")
    field.fight({"a1": 1, "b1": 0, "parted": "A1"})
    assert (field["A1"].stands, field["A1"].contacts) == (2, ())
    assert field.table.asked == ["aftermath"]


def test_the_command_system_alone_has_no_spells_and_takes_orders_of_the_players_own():
    with pytest.raises(warroom.Refused, match="not on offer"):
        example("own-rules").order("bolt", None, side=1)
    assert (
        "needing 8 or less, and failed" in example("own-rules").order("other", "A1", "yes", 9).story
    )


def test_the_command_system_alone_may_use_the_map():
    red, blue = [unit("levy", 30, 21)], [unit("levy", 30, 20)]
    field = Field(data=scenario(red, blue, fighting=False)).fight({"parted": "B1"})
    assert (field.at("B1"), field["B1"].contacts) == ((30, 19), ())
