"""What every rule set must do. One joins by registering, with its examples."""

import json
from contextlib import suppress

import pytest

import warroom
from tests.conformance.driving import (
    any_answer,
    begin,
    begin_apart,
    every_example,
    scenario_of,
    standing,
    state_of,
    step,
    stops,
)
from warroom.analysis.sampling import play_out
from warroom.bots import roster
from warroom.engine import forms
from warroom.engine.audit import first_discrepancy
from warroom.engine.choices import Choice
from warroom.engine.events import Reason
from warroom.engine.previews import Gesture
from warroom.engine.registry import read_scenario, rules_for
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.files import saves, scenarios

pytestmark = every_example


class Impatient(QuickTable):
    """Gives up on a battle that does not end."""

    def choose(self, choice):
        assert self.decisions < 200_000
        return super().choose(choice)


@pytest.mark.parametrize("bots", ["random", "drill"])
def test_a_battle_ends_with_a_reason(example, bots):
    battle, rng = begin(example)
    for _ in stops(battle, rng, 4):
        pass
    if battle.rules.needs_people:
        bots = "random"
    end = play_out(battle.position(), Impatient(rng, roster.pair(bots)), rng)
    assert battle.rules.outcome(end).reason in Reason
    assert -1 <= battle.rules.advantage(end) <= 1


def test_every_answer_on_offer_is_accepted(example):
    battle, rng = begin(example, seed=2)
    for pending in stops(battle, rng, 25, apart=4):
        if isinstance(choice := pending.about, Choice):
            candidates = [*choice.candidates()]
            assert candidates
            answers = [*rng.sample(candidates, min(len(candidates), 12)), choice.drill(rng)]
            for answer in answers:
                values = choice.write(answer)
                assert choice.write(choice.accept(values)) == values
            battle.outlook(pending.seat, pending.id, values)


def test_every_proposal_on_the_board_is_accepted(example):
    battle, rng = begin(example, seed=3)
    for pending in stops(battle, rng, 10 if battle.board else 0):
        seat = pending.seat
        placed = [each for each in battle.view(seat).picture.counters if each.at]
        actors = battle.preview(seat, pending.id).actors
        units = (rng.choice(actors),) if actors else ()
        anywhere = tuple(rng.randrange(-1, length + 1) for length in battle.board.size)
        gestures = [Gesture(units), Gesture(units, anywhere), Gesture(("nobody",), anywhere, "x")]
        for counter in rng.sample(placed, min(len(placed), 2)):
            gestures.append(Gesture(units, counter.at, counter.id))
            assert battle.profile(seat, counter.id).gauges
        for gesture in gestures:
            for proposal in battle.preview(seat, pending.id, gesture).proposals:
                pending.about.accept(proposal.values)


def test_a_refused_answer_changes_nothing(example):
    battle, rng = begin(example)
    for pending in stops(battle, rng, 8):
        before, entries = standing(battle), len(battle.record.entries)
        answer = any_answer(pending, rng)
        for seat, question, value in (
            (pending.seat, pending.id, {"no such field": 1}),
            (pending.seat, "no such question", answer),
            (Seat.AUDIENCE, pending.id, answer),
        ):
            with pytest.raises(warroom.Refused):
                battle.answer(seat, question, value)
        assert (standing(battle), len(battle.record.entries)) == (before, entries)


def test_undo_restores_the_position_and_the_dice_fall_as_before(example):
    battle, rng = begin(example)
    for pending in stops(battle, rng, 8):
        before, answer = standing(battle), any_answer(pending, rng)
        battle.answer(pending.seat, pending.id, answer)
        after = standing(battle)
        battle.undo()
        assert standing(battle) == before
        (again,) = (each for each in battle.questions() if each.key == pending.key)
        assert again.id != pending.id
        battle.answer(again.seat, again.id, answer)
        assert standing(battle) == after


def test_saving_and_resuming_at_any_question_equals_playing_on(example):
    (unbroken, rng), (resumed, same_rng) = begin(example), begin(example)
    header = saves.parse(saves.dump(resumed.record.entries), "save").header
    scenario = read_scenario(header.scenario)
    small = len(unbroken.view().picture.counters) < 60
    for _ in range(40 if small else 6):
        if unbroken.outcome:
            break
        saved = saves.parse(saves.dump(resumed.record.entries), "save")
        resumed = warroom.Battle.resume(saved.entries, rules_for(scenario))
        assert resumed.view() == unbroken.view()
        step(unbroken, rng)
        step(resumed, same_rng)
    first, second = (saves.dump(each.record.entries).splitlines() for each in (resumed, unbroken))
    assert [*map(json.loads, first)] == [*map(json.loads, second)]
    assert first_discrepancy(resumed.record, resumed.rules) is None


def test_asking_for_odds_changes_no_later_roll(example):
    (asked, rng), (unasked, same_rng) = begin(example), begin_apart(example)
    quick = not asked.rules.needs_people and len(asked.view().picture.counters) < 60
    walks = zip(stops(asked, rng, 3), stops(unasked, same_rng, 3), strict=True)
    for seat, _ in zip((Seat.GM, Seat.SIDE1, Seat.AUDIENCE), walks, strict=False):
        # On a map with no secrets, every seat's odds are the same long battle.
        if quick and (seat is Seat.SIDE1 or asked.rules.keeps_secrets or not asked.board):
            odds = warroom.odds(asked, seat=seat, trials=1)
            assert sum(odds.wins.values()) + odds.draw == pytest.approx(1)
    for _ in zip(stops(asked, rng, 3), stops(unasked, same_rng, 3), strict=True):
        pass
    assert standing(asked) == standing(unasked)


def _anything(field, rng):
    if isinstance(field, forms.Pick):
        return rng.choice(field.options).value if field.options else None
    if isinstance(field, forms.Several):
        return [option.value for option in field.options if rng.random() < 0.5]
    if isinstance(field, forms.Number | forms.Halves):
        return rng.choice([field.low, min(field.high, field.low + 3), field.default])
    if isinstance(field, forms.Flag):
        return rng.random() < 0.5
    return rng.choice(["C3", "9,9", field.default])


def test_any_act_is_refused_or_can_be_played_on_from_and_undone(example):
    battle, rng = begin(example, seed=4)
    taken = 0
    for _ in stops(battle, rng, 14, apart=3):
        unit = rng.choice([None, *(each.id for each in battle.view().picture.counters[:2])])
        offer = rng.choice(battle.acts(unit=unit) or battle.acts())
        values = {each.name: _anything(each, rng) for each in offer.form if rng.random() < 0.8}
        before = standing(battle)
        with suppress(warroom.Refused):
            battle.act("gm", offer.key, values, unit if battle.acts(unit=unit) else None)
            taken += 1
            resumed = warroom.Battle.resume(battle.record.entries, rules_for(battle.scenario))
            assert standing(resumed) == standing(battle)
            if not battle.outcome and rng.random() < 0.5:
                continue
            battle.undo()
        assert standing(battle) == before
    assert taken


def test_a_scenario_is_the_same_after_a_trip_through_yaml(example):
    scenario = scenario_of(example.name)
    again = scenarios.parse(scenarios.to_yaml(scenario), "again")
    assert again.model_dump() == scenario.model_dump()


def test_a_rule_set_describes_itself(example):
    battle, rng = begin(example)
    for _ in stops(battle, rng, 15):
        pass
    rules = battle.rules
    told = {line.event.kind for line in battle.log()} - {"outcome"}
    assert told <= set(rules.event_kinds)
    assert rules.aid()
    assert all(side.stats for side in battle.muster())
    assert any(rules.survivors(rules.start())) or not any(side.units for side in battle.muster())
    assert len(rules.survivors(state_of(battle))) == 2
