"""A whole attack as one step, and what it says to do on the table."""

from random import Random

import pytest

from tests.miniatures.games import (
    GM,
    asked,
    attack,
    kitchen_table,
    say,
    take_a_step,
    texts,
    to_the_shooting,
    toy_box,
    work,
)
from tests.scripted import battle_of
from warroom import Battle, load
from warroom.app.miniatures.attacks import Attack, screen_for
from warroom.app.roles import Role
from warroom.app.seating import Control
from warroom.engine.errors import Malformed, NotOpen
from warroom.engine.forms import Pick, applies, fill
from warroom.engine.seats import Seat
from warroom.play.entries import Answer, By

VOLLEY = {"who": "B", "target": "O", "range": "18", "cover": "light"}
KILL, MISS = (4, -4, 4), (-4,)


def firefight(red, **stated):
    blue = {"name": "Sentry", "count": 5, "equipment": ["knife"]}
    sides = [{"name": "Red", "units": red}, {"name": "Blue", "units": [blue]}]
    return to_the_shooting(battle_of({"rules": "fudgewar", "sides": sides, **stated}))


def riflemen(**stated):
    return firefight([{"name": "Rifleman", "count": 3, "equipment": ["rifle"]}], **stated)


def bands(battle):
    form = screen_for(battle, asked(battle)).form
    field = next(f for f in form if f.name == "range" and applies(f, fill(form, {}).values))
    return [each.value for each in field.options]


def test_a_volley_from_the_screen_is_the_volley_that_is_asked_figure_by_figure():
    quick, slow = toy_box(), toy_box()
    attack(quick, **VOLLEY)
    say(slow, {"action": "attack", "units": "B", "target": "O1", "weapon": "rifle"})
    while asked(slow).kind != "choice":
        say(slow, None if asked(slow).dice else {"distance": 18, "cover": "light"})
    assert texts(quick) == texts(slow)
    assert sum("shoots at" in each for each in texts(quick)) == 5


def test_one_undo_takes_back_the_whole_volley():
    battle = toy_box()
    before = texts(battle), asked(battle).prompt
    attack(battle, **VOLLEY)
    battle.undo()
    assert (texts(battle), asked(battle).prompt) == before


def test_the_result_says_whom_to_remove_and_how_far_the_rest_flee():
    battle = riflemen()
    attack(battle, *KILL, *KILL, *MISS, -4, range="9")
    assert work(battle) == [
        "Remove two of Sentry squad (M): M1 and M2, leaving three. The rest flee 6 inches.",
        "3 attacks: 2 kills.",
    ]
    attack(battle)
    assert not any("flee" in each for each in work(battle))


def test_a_volley_that_misses_says_to_leave_the_figures():
    battle = toy_box()
    attack(battle, *MISS * 5, **VOLLEY)
    assert work(battle) == ["Leave every figure as it is.", "5 attacks: no hits."]


def test_a_grenade_has_no_result_until_it_is_known_who_is_under_it():
    battle = toy_box()
    attack(battle, 4, who="B", figures="B1", target="O", weapon="grenade", distance="2")
    assert work(battle) == []
    attack(battle, 4, 4, centre="O1", ring1="O2")
    assert work(battle)[-1] == "1 attack: 2 kills."


def test_the_opponents_volley_is_measured_once_and_rolled_with_one_answer():
    sides = [
        {"name": "Red", "units": [{"name": "Sentry", "count": 5, "equipment": ["knife"]}]},
        {"name": "Blue", "units": [{"name": "Rifleman", "count": 3, "equipment": ["rifle"]}]},
    ]
    battle = battle_of({"rules": "fudgewar", "sides": sides})
    control = Control(bots={Seat.of(1): "drill"}, solo=Seat.of(0))
    control.seat(battle)
    while not (question := asked(battle)).key.endswith("/range"):
        first = question.form[0]
        undecided = isinstance(first, Pick) and not first.default
        say(battle, first.options[0].value if undecided else None if question.dice else {})
    before, solo = len(texts(battle)), Role.in_seat(control, Seat.of(0), host=True)
    attack(battle, role=solo, control=control, range="18", cover="heavy")
    assert sum('18", heavy cover' in each for each in texts(battle)[before:]) == 3
    assert not asked(battle).key.endswith("/range")


def test_a_house_rule_for_close_range_splits_a_band():
    rule = {"name": "Point blank", "when": "within 4 inches", "add": {"attack": 1}}
    assert bands(riflemen()) == ["9", "18", "36"]
    assert bands(riflemen(house_rules=[rule])) == ["4", "9", "18", "36"]


def test_a_squad_with_two_kinds_of_weapon_has_the_bands_of_both_and_fires_as_one():
    battle = firefight(
        [
            {"name": "Rifleman", "count": 2, "equipment": ["rifle"]},
            {"name": "Gunner", "squad": "Rifleman", "equipment": ["submachine gun"]},
        ]
    )
    assert bands(battle) == ["5", "9", "10", "18", "20", "36"]
    attack(battle, *MISS * 3, range="10")
    assert sum("shoots at" in each for each in texts(battle)) == 3


def test_a_volley_that_was_declared_the_long_way_is_measured_once():
    battle = toy_box()
    say(battle, {"action": "attack", "units": "B", "target": "O1"})
    attack(battle, distance="11.5", cover="heavy")
    assert sum('11.5", heavy cover' in each for each in texts(battle)) == 5


@pytest.mark.parametrize(
    ("throws", "changed", "field"),
    [
        ((), {"target": ""}, "target"),
        ((), {"range": ""}, "range"),
        ((), {"distance": "far"}, "distance"),
        ((0, 9), {}, "throws"),
        (("",), {}, "throws"),
        (MISS * 6, {}, "throws"),
    ],
)
def test_a_slip_is_refused_at_its_field_and_nothing_is_played(throws, changed, field):
    battle = toy_box()
    before = len(battle.record.entries)
    with pytest.raises(Malformed) as refusal:
        attack(battle, *throws, **VOLLEY | changed)
    assert (refusal.value.field, len(battle.record.entries)) == (field, before)


def test_asking_for_the_next_throw_plays_nothing():
    battle = toy_box()
    before = len(battle.record.entries)
    wanted = Attack(GM, Control(), asked(battle).id, VOLLEY, (4,)).next_throw(battle)
    assert (wanted.prompt, wanted.low, wanted.high) == ("Tin Soldier (O1) defends", -4, 4)
    assert len(battle.record.entries) == before


def test_a_player_on_a_link_neither_throws_the_enemys_dice_nor_takes_its_turn():
    battle, control = toy_box(), Control(links=(Seat.of(0), Seat.of(1)))
    army_men, legion = (Role.in_seat(control, each, host=False) for each in control.links)
    with pytest.raises(NotOpen):
        attack(battle, role=legion, control=control, **VOLLEY)
    with pytest.raises(Malformed, match="1 throw too many"):
        attack(battle, 4, -4, role=army_men, control=control, **VOLLEY)
    attack(battle, 4, role=army_men, control=control, **VOLLEY)
    assert asked(battle).prompt == "Tin Soldier (O1) defends"


def test_the_screen_for_a_move_is_the_same_with_an_ambush_and_without():
    def screen(**hidden):
        lurker = {"name": "Lurker", "equipment": ["rifle"], **hidden}
        red = [{"name": "Rifleman", "equipment": ["rifle"]}, *[lurker] * bool(hidden)]
        sides = [{"name": "Red", "units": red}, {"name": "Blue", "units": [{"name": "Sentry"}]}]
        battle = battle_of({"rules": "fudgewar", "sides": sides})
        say(battle, 4, -4, "first")
        return screen_for(battle, asked(battle))

    assert screen(hidden=True) == screen()


def test_an_order_to_move_says_how_far_and_a_failed_one_says_to_stay():
    battle = kitchen_table()
    attack(battle, 2, order="move", units="A1")
    assert work(battle) == ["Move Spearmen (A1) up to 8 inches."]
    attack(battle, 12, order="move", units="A2")
    assert work(battle) == ["Leave Levy (A2) in place: the order fails."]


def test_archers_shooting_into_cover_need_fives():
    battle = kitchen_table()
    attack(battle, 2, order="shoot", units="A3", target="B2", cover=True)
    assert any("shot at Goblins (B2): 3 dice at 5+" in each for each in texts(battle))


def test_a_charge_and_its_combat_say_what_to_do_at_each_stage():
    battle = kitchen_table()
    attack(battle, 2, order="charge", units="A1", target="B2")
    attack(battle, reaction="hold", edge="rear")
    assert work(battle) == ["Put Spearmen (A1) against the rear of Goblins (B2)."]
    attack(battle, do="done")
    attack(battle, 4, 0)  # Goblins have no save, and four stands of two hits.
    assert work(battle)[:2] == [
        "Remove two stands of Goblins (B2), leaving two.",
        "Move Goblins (B2) back 4 inches.",
    ]


def test_a_save_is_asked_of_the_unit_that_makes_it():
    battle = kitchen_table()
    say(battle, {"order": "charge", "units": "A4", "target": "B1"}, "yes", 2, "hold", "front")
    say(battle, "done", {}, 0, 3)
    assert asked(battle).prompt.startswith("Light horse (A4): roll to save")
    assert asked(battle).seat == "side1"


@pytest.mark.slow
@pytest.mark.parametrize("example", ["toy-box", "kitchen-table"])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_game_from_the_screens_can_be_given_again_one_answer_at_a_time(example, seed):
    battle, rng = Battle(load(example), seed=seed), Random(seed)
    while not battle.outcome:
        take_a_step(battle, rng)
        assert all(each.endswith(".") for each in work(battle))
    again, answers = Battle(load(example), seed=seed), battle.record.entries
    answers = [each for each in answers if isinstance(each, Answer)]
    say(again, *(None if each.by is By.DICE else each.value for each in answers))
    assert texts(again) == texts(battle)
    assert len(battle.record.steps) < len(answers)


def test_the_place_of_a_wreck_is_marked_for_those_inside():
    jeep = {"name": "Jeep", "type": "vehicle", "capacity": 2}
    sides = [
        {"name": "Red", "units": [{"name": "Gunner", "count": 2, "equipment": ["plasma gun"]}]},
        {"name": "Blue", "units": [jeep, {"name": "Driver", "type": "driver"}, {"name": "Sentry"}]},
    ]
    battle = to_the_shooting(battle_of({"rules": "fudgewar", "sides": sides}))
    say(battle, {"units": ["A1"], "target": "M"}, {"distance": "5"}, *KILL)
    assert work(battle)[0] == (
        "Remove Jeep (M). Mark the spot: those inside bail out there when the phase ends."
    )
    say(battle, "hold")
    assert work(battle) == ["Put Driver (N) on the table, beside the wreck."]
