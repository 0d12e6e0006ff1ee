"""What units do without orders."""

import pytest

from tests.rules.orders.fields import Field, unit
from warroom import Refused
from warroom.rules.orders.book.state import Phase, Status


def charged(kind, y=22, charger="spearmen", **more):
    field = Field(
        [unit(charger, 30, 30)],
        [unit(kind, 30, y, **more), unit("levy", 60, 8), unit("levy", 50, 8)],
    )
    return field.order("charge", "A1", 2, target="B1")


def test_a_charged_unit_may_hold():
    field = charged("spearmen").beat("hold")
    assert (field.at("A1"), field.at("B1")) == ((30, 23), (30, 22))


def test_a_charged_unit_with_bows_may_stand_and_shoot_before_contact():
    field = charged("archers").beat("shoot", 3, 0)
    assert field["A1"].stands == 2
    assert field["A1"].contacts
    assert field["BC1"].orders == 7


def test_only_ranged_weapons_that_face_the_charge_can_stand_and_shoot():
    for field in (charged("spearmen"), charged("archers", facing=0)):
        with pytest.raises(Refused, match="not on offer"):
            field.beat("shoot")


def test_a_charged_unit_may_fall_back_half_a_move_and_the_charge_falls_short():
    field = charged("spearmen").beat("fall back")
    assert (field.at("B1"), field.at("A1")) == ((30, 18), (30, 23))
    assert field["A1"].status is Status.FELL_SHORT
    assert not field["A1"].contacts


def test_a_unit_that_falls_back_is_caught_by_a_charger_that_can_still_reach_it():
    field = charged("spearmen", charger="knights").beat("fall back")
    assert (field.at("B1"), field.at("A1")) == ((30, 18), (30, 19))
    assert field["A1"].contacts


def test_a_stupid_unit_does_not_react_to_a_charge_but_fights():
    field = charged("archers", stupid=True).beat()
    assert "being stupid" in field.story
    assert "Archers (B1) struck" in field.fight(0, 0).story


def test_a_unit_in_combat_cannot_react_to_a_second_charge():
    field = Field(
        [unit("levy", 30, 23), unit("knights", 30, 12, facing=180)],
        [unit("archers", 30, 22)],
        [{"at": "30,25"}],
    )
    assert len(field.order("charge", "A2", 2, target="B1").beat()["B1"].contacts) == 2


@pytest.mark.parametrize(("y", "phase"), [(23, Phase.ENEMY_CLOSE), (22.99, Phase.ORDERS)])
def test_an_enemy_is_close_at_six_inches(y, phase):
    assert Field([unit("levy", 30, 30)], [unit("levy", 30, y)]).state.phase is phase


@pytest.mark.parametrize(
    ("action", "script", "status"),
    [
        ({"order": "charge", "target": "B1"}, (), Status.CHARGED),
        ({"order": "shoot", "target": "B1"}, (0,), Status.SHOT),
        ({"order": "fall back"}, (), Status.FELL_BACK),
    ],
)
def test_a_unit_with_an_enemy_close_acts_with_no_order_as_its_whole_turn(action, script, status):
    field = Field([unit("archers", 30, 30), unit("levy", 10, 40)], [unit("trolls", 30, 25)])
    field.beat({"unit": "A1", **action}, *script)
    if field.state.charges:
        field.beat()
    assert (field["A1"].status, field.state.bag[0], field["AC1"].orders) == (status, 7, 7)
    assert field.at("A1")[1] == {Status.CHARGED: 26, Status.SHOT: 30, Status.FELL_BACK: 34}[status]
    with pytest.raises(Refused, match="no more orders"):
        field.order("move", "A1", 2, to="30,35")


def test_a_stupid_unit_needs_an_order_however_close_the_enemy():
    field = Field([unit("trolls", 30, 30), unit("levy", 36, 30)], [unit("trolls", 33, 25)])
    with pytest.raises(Refused, match="is stupid"):
        field.beat({"order": "charge", "unit": "A1", "target": "B1"})
    assert field.beat("done").order("charge", "A1", 5, target="B1").beat()["A1"].contacts


def test_a_unit_with_no_enemy_close_needs_an_order():
    field = Field([unit("levy", 30, 30), unit("knights", 44, 30)], [unit("trolls", 30, 25)])
    with pytest.raises(Refused, match='no enemy within 6"'):
        field.beat({"order": "charge", "unit": "A2", "target": "B1"})


def test_the_sides_act_by_turns_from_a_token_that_is_put_back():
    field = Field(
        [unit("levy", 30, 30), unit("levy", 36, 30)], [unit("levy", 30, 25), unit("levy", 36, 25)]
    )
    field.change("BC1", at=field["B2"].block.at)
    field.beat("Blue", {"order": "fall back", "unit": "B1"})
    field.beat({"order": "fall back", "unit": "A2"}).beat("done").beat("done")
    assert (field.state.phase, field.state.bag) == (Phase.ORDERS, (7, 7))


def test_units_in_contact_fight_without_orders_and_take_none():
    field = Field([unit("levy", 30, 30), unit("levy", 10, 30)], [unit("trolls", 30, 29)])
    with pytest.raises(Refused, match="fights without orders"):
        field.order("move", "A1", 2, to="30,35")
    field.order("done").beat(1, 0, 1)
    assert field.table.asked == ["A1/fight/hit", "A1/fight/save", "B1/fight/hit"]
