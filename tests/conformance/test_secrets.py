"""Changing one side's secret changes nothing that another seat can see."""

from contextlib import suppress

import pytest

import warroom
from tests.conformance.capabilities import examples_with
from tests.conformance.driving import (
    begin,
    every_example,
    open_questions,
    seen_from,
    state_of,
    stops,
)
from warroom.engine.acts import ActKind
from warroom.engine.seats import Seat
from warroom.play.entries import Kind
from warroom.play.live import LiveTable, Waiting
from warroom.play.record import Record
from warroom.play.runner import leave_open
from warroom.play.views import picture_for

OUTSIDERS = (Seat.SIDE1, Seat.SIDE2, Seat.AUDIENCE)


def shown(battle, state, seat):
    """All that a seat would be given, were this the state."""
    rules = battle.rules
    table = LiveTable(Record([battle.record.header]), rules.clock(state).key, (), leave_open)
    with suppress(Waiting):
        rules.beat(state, table)
    return (
        rules.known(state, seat.side),
        rules.clock(state),
        picture_for(rules.picture(state), seat),
        [each.question() for each in table.open if each.seat is seat],
        [
            (act.key, act.title, act.form)
            for act in rules.acts(state, None)
            if act.kind is ActKind.ORDER and Seat.of(act.side) is seat
        ],
    )


@examples_with("secrets")
def test_another_state_that_a_seat_cannot_tell_apart_looks_the_same_to_it(example):
    battle, rng = begin(example)
    other_states = 0
    for _ in stops(battle, rng, 8):
        state = state_of(battle)
        for seat in OUTSIDERS:
            twin = battle.rules.imagine(battle.rules.known(state, seat.side), seat.side, rng)
            assert shown(battle, twin, seat) == shown(battle, state, seat)
            other_states += twin != state
    assert other_states


@examples_with("sealed choices")
def test_a_sealed_answer_shows_nowhere_until_it_is_opened(example):
    battle, rng = begin(example)
    other_answers = 0
    for pending in stops(battle, rng, 24, apart=1):
        if pending.kind is not Kind.SEALED or len(open_questions(battle)) < 2:
            continue
        choice, sights = pending.about, []
        for answer in (choice.candidates()[0], choice.candidates()[-1]):
            twin = warroom.Battle.resume(battle.record.entries, battle.rules)
            twin.answer(pending.seat, pending.id, choice.write(answer))
            others = (seat for seat in OUTSIDERS if seat is not pending.seat)
            sights.append([(seen_from(twin, s), twin.position(s).answers) for s in others])
        assert sights[0] == sights[1]
        other_answers += len(choice.candidates()) > 1
    assert other_answers


@pytest.mark.slow
@every_example
def test_no_seat_is_shown_the_seed(example):
    seed = 7_654_321_987_654_321
    battle, rng = begin(example, seed)
    for _ in stops(battle, rng, 3):
        assert all(str(seed) not in repr(seen_from(battle, seat)) for seat in OUTSIDERS)
