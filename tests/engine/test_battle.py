"""The GM's powers and the seats' limits, shown on the simplest rules."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import replace

import warroom
from tests.rules.fudge.armies import army, ending, fight, morale, troops
from tests.scripted import give
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.files import saves
from warroom.play import views
from warroom.play.audit import first_discrepancy
from warroom.play.position import Position
from warroom.play.record import Damaged


def bloody(**options):
    return fight(army(troops=1000), army(troops=1000), casualties=True, **options)


def throws(battle):
    return [throw for line in battle.log() for throw in line.event.throws]


def test_a_second_click_does_not_answer_the_next_round():
    battle = bloody()
    (question,) = battle.questions("Red")
    give(battle, 0, 0)
    with pytest.raises(warroom.NotOpen):
        battle.answer("Red", question.id, 0)


def test_a_side_cannot_answer_for_its_enemy():
    battle = bloody()
    with pytest.raises(warroom.NotOpen):
        battle.answer("Blue", battle.questions("Red")[0].id)


def test_an_impossible_throw_is_refused_with_the_range():
    with pytest.raises(warroom.Malformed, match="from -4 to 4"):
        give(bloody(), 5)


def test_an_edit_does_not_change_the_dice_to_come():
    plain, edited = bloody(), bloody()
    edited.act("gm", "edit-side1", {"troops": 5000})
    assert throws(give(plain, *[None] * 4)) == throws(give(edited, *[None] * 4))


def test_an_edit_in_the_middle_of_a_round_keeps_the_dice_thrown():
    battle = give(bloody(), +1)
    battle.act("gm", "edit-side1", {"troops": 2000})
    assert troops(give(battle, -4)) == (2000, 800)


def test_an_edit_has_its_normal_consequences_and_can_be_undone():
    battle = bloody()
    battle.act("gm", "edit-side2", {"morale": "broken"})
    assert ending(battle) == ("Red", "broke")
    battle.undo()
    assert (ending(battle), morale(battle)) == (None, ("Fair", "Fair"))


def test_the_gm_may_call_the_battle_and_a_side_may_not():
    battle = bloody()
    with pytest.raises(warroom.NotOpen):
        battle.act("Red", "end", "Red")
    battle.act("gm", "end", "Blue")
    assert ending(battle) == ("Blue", "called by the GM")


def test_overruled_casualties_stand_even_after_the_next_die_and_can_be_undone():
    battle = give(bloody(), 0, 0, +1)
    battle.overrule("1/casualties", 400)
    assert troops(battle) == (950, 600)
    assert [each.key for each in battle.questions()] == ["1/attack"]
    assert first_discrepancy(battle.record, battle.rules) is None
    battle.undo()
    assert troops(battle) == (950, 950)


def test_an_overruling_past_the_troops_there_are_is_refused():
    with pytest.raises(warroom.Illegal, match="from 0 to 1,000"):
        give(bloody(), 0, 0).overrule("1/casualties", 1001)


def test_a_reroll_is_logged_and_throws_other_dice():
    battle = give(bloody(), None)
    seen = {throws(battle)[0].faces}
    for _ in range(5):
        battle.reroll()
        seen.add(throws(battle)[0].faces)
    assert len(seen) > 3
    assert "thrown again" in battle.log("audience")[0].event.text


def test_a_side_may_take_back_a_sealed_answer_but_not_a_roll():
    battle = give(bloody(manoeuvres=True), "offensive")
    enemy_question = battle.questions("Blue")
    battle.undo("Red")
    assert battle.questions("Blue") == enemy_question
    give(battle, "neither", "neither", 0)
    with pytest.raises(warroom.Illegal, match="Ask the GM"):
        battle.undo("Red")


def test_a_bot_chooses_afresh_once_the_gm_has_undone_what_was_revealed():
    battle, declared = bloody(manoeuvres=True), set()
    for _ in range(12):
        battle.play_on({Seat.SIDE2: opponents.bot("random")})
        declared.add(give(battle, "neither").log()[0].event.text)
        battle.undo()
    assert len(declared) == 3


def test_a_step_that_cannot_be_stored_is_not_taken():
    def full_disk(first, entries):
        raise OSError

    battle = give(bloody(), 0)
    battle.keeper, before = full_disk, battle.view()
    with pytest.raises(OSError):
        give(battle, 0)
    assert battle.view() == before


def test_running_on_with_an_impossible_total_leaves_the_question_open():
    battle = bloody()
    before = battle.view()
    with pytest.raises(warroom.Malformed):
        battle.play_on(dice=[*Seat], totals=[9])
    assert battle.view() == before


def test_a_replay_can_start_at_any_moment():
    battle = give(bloody(), *[-1] * 8)
    battle.undo()
    whole = [*views.moments(battle.record, Seat.GM)]
    assert [each.rounds for each in whole] == [0, 1, 2, 3]
    assert [*views.moments(battle.record, Seat.GM, 2)] == whole[2:]


@pytest.mark.parametrize("seed", range(3))
def test_a_log_that_is_kept_up_equals_one_read_afresh_whatever_is_taken_back(seed):
    battle, rng = bloody(manoeuvres=True), Random(seed)
    steps = (
        *[lambda: battle.play_on(opponents.every_seat(), beats=1, asked=True)] * 2,
        *[battle.undo] * 2,
        battle.reroll,
        lambda: battle.remark("A peek."),
        lambda: battle.act("gm", "edit-side1", {"troops": rng.randint(900, 2000)}),
    )
    for _ in range(80):
        with suppress(warroom.Refused):
            rng.choice(steps)()
        seat = rng.choice([*Seat])
        assert battle.log(seat) == views.log(battle.record, seat)


def test_a_look_at_a_long_battle_reads_only_its_latest_entries():
    battle = give(bloody(), *[-1] * 40)
    battle.play_on(dice=[*Seat], totals=[-1] * 40, beats=20)
    told = battle.log()
    battle.record.entries[1:30] = [None] * 29
    assert battle.log() == told
    assert battle.view().can_undo


def test_a_doctored_roll_is_found_out():
    battle = give(bloody(), -1, -1, +3, 0)
    doctored = saves.dump(battle.record.entries).replace(b'"value":3', b'"value":-3')
    assert first_discrepancy(saves.parse(doctored, "save"), battle.rules) == "Round 2"


def test_a_state_that_cannot_be_read_is_named_by_the_audit():
    battle = give(bloody(), 0, 0, 0, 0)
    doctored = saves.dump(battle.record.entries).replace(b'"troops":950', b'"troops":[]', 1)
    with pytest.raises(Damaged, match="state that cannot be read"):
        first_discrepancy(saves.parse(doctored, "save"), battle.rules)


def test_a_save_from_before_a_field_was_added_to_the_state_stays_readable(monkeypatch):
    battle = bloody()
    rules, old = type(battle.rules), battle.rules.state_type

    class Flag(Struct, frozen=True):
        raised: bool = False

    class Newer(old, frozen=True):
        flag: Flag = Flag()

    monkeypatch.setattr(rules, "state_type", Newer)
    monkeypatch.setattr(rules, "settle", lambda _, state, table: replace(state, flag=Flag(True)))
    resumed = warroom.Battle.resume(battle.record.entries)
    resumed.act("gm", "edit-side1", {"troops": 5000})
    assert warroom.Battle.resume(resumed.record.entries).position().state.flag.raised


def test_a_battle_goes_on_under_revised_rules(monkeypatch):
    battle = give(bloody(), 0, 0, +1)
    monkeypatch.setattr(type(battle.rules), "revision", 2)
    resumed = warroom.Battle.resume(battle.record.entries)
    assert troops(give(resumed, -4)) == (950, 855)
    monkeypatch.setattr(type(battle.rules), "revision", 1)
    with pytest.raises(warroom.WarroomError, match="upgrade warroom"):
        warroom.Battle.resume(resumed.record.entries)


@pytest.mark.parametrize("start", [warroom.Battle, warroom.odds])
def test_a_name_in_place_of_a_scenario_is_told_how_to_load_one(start):
    with pytest.raises(TypeError, match=r"warroom\.load"):
        start("ford")


@pytest.mark.parametrize(("given", "pairs"), [({"a die": 0}, 1), ({"0/order": "wait"}, 0)])
def test_a_beat_taken_up_midway_keeps_its_unanswered_orders_sealed(given, pairs):
    asked = []

    class Watched(QuickTable):
        def sealed(self, first, second):
            asked.append(first.key)
            return super().sealed(first, second)

    rules = warroom.Battle(warroom.load("gullstone")).rules
    Position(rules, rules.start(), given).finish_beat(rules.start(), Watched(Random(1)))
    assert len(asked) == pairs
