"""Setting up, the order of play, victory, standing orders and the GM's acts."""

import pickle

import msgspec
import pytest

import warroom
from tests.rules.grid.field import Field, apart, begun, do, duel, point, scenario
from tests.scripted import Scripted, battle_of, give
from warroom.engine.forms import fill
from warroom.engine.seats import Seat
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.book.state import Order
from warroom.rules.grid.ruleset import Grid

HOLD = do("hold")
SIDES = (Seat.SIDE1, Seat.SIDE2)


def counter(battle, number):
    return battle.view().picture.counters[number - 1]


def asked(battle):
    return battle.questions()[0].key


def test_units_act_in_the_order_of_d20_plus_dexterity_rolled_once():
    battle = battle_of(scenario([{"at": "A20"}, {"at": "C20", "dexterity": 5}], {"at": "K1"}))
    give(battle, 10, 8, 12)
    order = []
    for _ in range(6):
        order.append(asked(battle))
        give(battle, HOLD)
    assert order == ["2/action", "3/action", "1/action"] * 2


def test_the_order_of_play_is_told_once_however_many_beats_the_rolls_take():
    battle = battle_of(scenario({"at": "K20", "strength": 1600}, {"at": "K1", "dexterity": 2}))
    give(battle, *range(1, 17), 20)
    (told,) = [line.event for line in battle.log() if line.event.kind == "initiative"]
    assert told.text.startswith("Order of play: Blue (22), Red 16 (16), Red 15 (15), ")
    assert told.working[0] == "Blue: 20 + 2 Dexterity = 22"


@pytest.mark.parametrize(
    ("edge", "zone"),
    [("north", "A1 to U4"), ("east", "R1 to U21"), ("south", "A18 to U21"), ("west", "A1 to D21")],
)
def test_a_zone_is_four_cells_deep_along_its_sides_edge(edge, zone):
    data = scenario({}, {})
    data["sides"][0]["edge"] = edge
    with pytest.raises(warroom.Illegal, match=zone):
        give(battle_of(data), {"deploy": "place", "unit": "1", "at": "K10"})


def test_the_sides_take_turns_to_deploy_within_their_zones():
    battle = battle_of(scenario([{}, {}], [{}, {}]))
    with pytest.raises(warroom.Illegal, match="K10 is outside the deployment zone, A18 to U21"):
        give(battle, {"deploy": "place", "unit": "2", "at": "K10"})
    give(battle, {"deploy": "place", "unit": "2", "at": "C19", "facing": "east"})
    assert (counter(battle, 2).at, counter(battle, 2).facing) == (point("C19"), 90)
    assert battle.questions()[0].seat is Seat.SIDE2
    assert asked(give(battle, "rest", "rest")) == "1/initiative/1"


def test_an_objective_is_held_by_the_last_side_alone_beside_it_and_wins_at_the_limit():
    field = apart(objectives=["K14"], turn_limit=3).play(do("move", to="K15"), HOLD)
    assert field.state.holders == (0,)
    field.play(do("move", to="K9"), HOLD, HOLD, HOLD)
    assert (field.state.outcome.winner, field.state.outcome.reason) == (0, "objective")


def test_a_contested_objective_changes_no_hands_and_equal_holdings_are_a_draw():
    field = duel(objectives=["K10"], turn_limit=1).play(HOLD, HOLD)
    assert (field.state.outcome.winner, field.state.outcome.reason) == (None, "out of time")


@pytest.mark.parametrize(
    ("gone", "breaks", "over"), [(4, 67, False), (5, 67, True), (5, 100, False)]
)
def test_an_army_breaks_when_more_than_two_thirds_of_its_units_flee(gone, breaks, over):
    field = Field({"at": "K18"}, [{"at": f"{column}3"} for column in "ACEGIK"], army_breaks=breaks)
    for number in range(2, 2 + gone):
        field.set(number, fleeing=True)
    assert bool(field.play(HOLD).state.outcome) == over


def test_an_order_to_advance_runs_until_the_enemy_is_near():
    battle = begun({"at": "K21"}, {"at": "K1"})
    battle.act("Reds", "orders-side1", "advance")
    battle.act("Blues", "orders-side2", "shoot")
    battle.play_on(routine=SIDES)
    assert (counter(battle, 1).at, battle.view().clock) == (point("K3"), "Turn 4")
    assert "the enemy is near" in battle.questions()[0].prompt
    assert "advancing" not in counter(give(battle, HOLD), 1).tags


def test_units_ordered_to_a_place_keep_station_and_stop_there():
    battle = begun([{"at": "C20"}, {"at": "E20"}], {"at": "U1"})
    battle.act("Reds", "orders-side1", {"order": "advance", "units": ["1", "2"], "to": "C10"})
    battle.act("Blues", "orders-side2", "shoot")
    battle.play_on(routine=SIDES)
    assert [counter(battle, n).at for n in (1, 2)] == [point("C10"), point("E10")]
    assert "it has arrived" in battle.questions()[0].prompt


def test_hold_and_shoot_stands_until_the_unit_is_engaged():
    order = {"order": "shoot"}
    field = apart({"type": "archers"}).set(1, order=Order.SHOOT)
    assert field.choice().write(field.choice().standing())["action"] == "shoot"
    battle = begun({"type": "archers", "at": "K11"}, {"at": "K10"})
    battle.act("Reds", "orders-side1", order)
    assert not battle.questions()[0].routine


def test_keep_fighting_stands_until_the_unit_is_badly_hurt_and_may_then_be_renewed():
    battle = begun({"at": "K11"}, {"at": "K10"})
    battle.act("Reds", "orders-side1", "fight")
    assert battle.questions()[0].routine
    battle.act("gm", "edit-unit", {"strength": 49}, unit="1")
    assert not battle.questions()[0].routine
    battle.act("Reds", "orders-side1", "fight")
    assert battle.questions()[0].routine


def test_units_handed_to_the_bot_fight_a_whole_battle_unasked():
    battle = begun({"at": "K18"}, {"at": "K3"})
    for side in (1, 2):
        battle.act("gm", f"orders-side{side}", "bot")
    battle.play_on(routine=SIDES, dice=SIDES)
    assert battle.outcome.reason in ("broke", "destroyed")


def test_a_side_cannot_order_the_enemy():
    with pytest.raises(warroom.Refused):
        begun({"at": "K18"}, {"at": "K3"}).act(
            "Reds", "orders-side1", {"order": "bot", "units": "2"}
        )


def test_a_deed_helps_its_doers_unit_until_it_expires():
    battle = begun({"at": "K11", "characters": "Pell"}, {"at": "K10"})
    battle.act("gm", "deed", {"side": "Reds", "who": "pell", "bonus": 4, "turns": 1})
    give(battle, do("attack"), 10, 10, 3, 3, HOLD)
    assert (counter(battle, 1).strength, counter(battle, 2).strength) == (99, 95)
    give(battle, do("attack"), 10, 10, 3, 3)
    assert (counter(battle, 1).strength, counter(battle, 2).strength) == (96, 92)


def test_the_gm_can_drag_a_unit_but_not_onto_another():
    battle = begun({"at": "K18"}, {"at": "K3"})
    battle.act("gm", "move", {"at": "B2", "facing": "west"}, unit="1")
    assert (counter(battle, 1).at, counter(battle, 1).facing) == (point("B2"), 270)
    with pytest.raises(warroom.Illegal, match="K3 is taken by Blue"):
        battle.act("gm", "move", "K3", unit="1")


def test_the_gm_can_rearm_a_unit_and_end_the_battle_by_removing_the_last():
    battle = begun({"at": "K18"}, {"at": "K3"})
    with pytest.raises(warroom.Malformed, match="is not a roll"):
        battle.act("gm", "edit-unit", {"weapon": "sharp"}, unit="1")
    battle.act("gm", "edit-unit", {"ranged": "d20, 200 m"}, unit="1")
    assert counter(give(battle, do("shoot", target="2"), 10, 10, 17), 2).strength == 83
    battle.act("gm", "edit-unit", {"strength": 0}, unit="2")
    assert (battle.outcome.winner, battle.outcome.reason) == ("Reds", "destroyed")


def test_the_gm_can_change_a_units_leader_figures_stance_and_loading():
    field = apart({"type": "crossbowmen", "leader": "Hale"})

    def edited(**values):
        (act,) = [each for each in field.rules.acts(field.state, "1") if each.key == "edit-unit"]
        field.state = act.apply(fill(act.form, values), Scripted())
        return field[1], field.battlefield.stats(field[1])

    unit, stats = edited(leader="none", attack=5, kind="mage", braced=True, unloaded=True)
    assert (stats.led, stats.leader, stats.attack, stats.kind) == (False, "", 5, "mage")
    assert (unit.braced, unit.unloaded) == (True, 2)
    unit, stats = edited(ranged="none", characters="Pell, Wren")
    assert (stats.ranged, stats.characters, unit.unloaded) == (None, ("Pell", "Wren"), 0)


def test_damage_is_limited_so_that_its_odds_stay_quick():
    with pytest.raises(warroom.BadInput, match="The limit is 1,000"):
        read_scenario(scenario({"weapon": "100d1000"}, {}))


def test_reinforcements_roll_initiative_and_act_from_the_next_turn():
    battle = begun({"at": "K18"}, {"at": "K3"})
    battle.act("gm", "reinforce", {"side": "Blues", "type": "light horse"})
    assert (counter(battle, 3).name, counter(battle, 3).at) == ("Light horse 3", point("K1"))
    assert asked(give(battle, HOLD, HOLD, 20)) == "3/action"


def test_the_gm_can_overrule_casualties():
    battle = give(begun({"at": "K11"}, {"at": "K10"}), do("attack"), 10, 10, 3, 3)
    battle.overrule("2/casualties", 20)
    assert counter(battle, 2).strength == 80


def test_survivors_muster_again_as_they_were():
    rules = rules_for(warroom.load("hexford"))
    rosters = rules.survivors(rules.start())
    sides = [{"name": name, "units": units} for name, units in zip("AB", rosters, strict=True)]
    again = rules_for(read_scenario({"rules": "grid", "sides": sides}))
    assert again.survivors(again.start()) == rosters
    assert [each.attack for each in again.setting.stats] == [s.attack for s in rules.setting.stats]


def test_the_general_rides_on_with_his_unit_if_any_of_it_is_left():
    field = apart(general={"name": "Hale", "command": 4})
    general = {"name": "Hale", "command": 4}
    assert field.rules.aftermath(field.state, 0) == {"general": {**general, "rides_with": "Red"}}
    assert field.rules.aftermath(field.set(1, strength=0).state, 0) == {"general": general}


@pytest.mark.slow
def test_the_rules_can_be_sent_to_another_process():
    rules = rules_for(warroom.load("millbrook"))
    assert pickle.loads(pickle.dumps(rules)).start() == rules.start()


def test_a_destroyed_unit_gets_fighters_only_once_it_is_back_on_the_field():
    battle = begun([{"at": "K18"}, {"at": "A18"}], {"at": "K3"})
    battle.act("gm", "edit-unit", {"strength": 0}, unit="2")
    with pytest.raises(warroom.Illegal, match="Move it back"):
        battle.act("gm", "edit-unit", {"strength": 40}, unit="2")
    battle.act("gm", "move", "B18", unit="2")
    battle.act("gm", "edit-unit", {"strength": 40}, unit="2")
    assert counter(battle, 2).strength == 40


def test_a_modifier_given_between_turns_counts_from_the_next():
    battle = begun({"at": "K11"}, {"at": "K10"})
    battle.act("gm", "reinforce", {"side": "Blues"})
    give(battle, HOLD, HOLD)
    battle.act("gm", "modifier", {"bonus": 4, "turns": 1}, unit="1")
    give(battle, 1, do("attack"), 10, 10, 3, 3)
    assert (counter(battle, 1).strength, counter(battle, 2).strength) == (99, 95)


def test_a_modifier_saved_under_the_first_revision_keeps_its_unit_and_its_last_turn():
    field = duel()
    deed = {"name": "a deed", "trait": "attack", "amount": 4, "side": 1, "unit": 1, "until": 1}
    saved = msgspec.to_builtins(field.state) | {"modifiers": [deed]}
    field.state = msgspec.convert(field.rules.migrate(saved, 1), Grid.state_type)
    assert field.play(do("attack"), 10, 10, 3, 3, HOLD).strengths == [95, 99]
    assert field.state.modifiers == ()
