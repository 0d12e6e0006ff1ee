"""No side can undo past anything that was revealed to it."""

from contextlib import suppress

import pytest

import warroom
from tests.conformance.capabilities import capabilities, examples_with
from tests.conformance.driving import (
    any_answer,
    begin,
    open_questions,
    seen_from,
    state_of,
    step,
    with_state,
)
from warroom.engine.seats import Seat
from warroom.files.examples import examples
from warroom.play.entries import Kind

SIDES = (Seat.SIDE1, Seat.SIDE2)
SEEDS, STEPS = range(3), 70


def test_every_rule_set_with_secrets_has_an_example_that_shows_them():
    secretive = {each.rules for each in examples() if begin(each)[0].rules.keeps_secrets}
    assert secretive == {each.rules for each in examples() if "secrets" in capabilities(each)}


def news(battle, seat, told):
    view, log, acts = seen_from(battle, seat)
    asked = [(each.key, each.prompt, each.form) for each in view.questions]
    return view.picture, view.clock, view.outcome, asked, log[told:], acts


@pytest.mark.slow
@examples_with("secrets")
def test_what_a_side_may_take_back_would_have_shown_it_the_same_under_other_secrets(example):
    compared = kept = 0
    for seed in SEEDS:
        battle, rng = begin(example, seed)
        for _ in range(STEPS):
            if battle.outcome:
                break
            pending = rng.choice(open_questions(battle))
            seat, answer, rules = pending.seat, any_answer(pending, rng), battle.rules
            if seat not in SIDES or pending.kind is Kind.DICE:
                battle.answer(seat, pending.id, answer)
                continue
            other = rules.imagine(rules.known(state_of(battle), seat.side), seat.side, rng)
            twin = with_state(battle, other)
            told = len(battle.log(seat)), len(twin.log(seat))
            alike = news(battle, seat, told[0]) == news(twin, seat, told[1])
            battle.answer(seat, pending.id, answer)
            if not battle.view(seat).can_undo:
                kept += 1
            elif alike:  # Otherwise the other secrets do not fit this beat's earlier answers.
                (asked,) = (each for each in twin.questions(seat) if each.key == pending.key)
                twin.answer(seat, asked.id, answer)
                assert news(battle, seat, told[0]) == news(twin, seat, told[1])
                compared += 1
    assert compared
    assert kept or battle.board


def endings(battle, rng):
    """Copies that a side has ended by an order of its own; failing those, the real end."""
    found = False
    while not (battle.outcome or found):
        for seat in SIDES:
            for offer in battle.acts(seat):
                copy = warroom.Battle.resume(battle.record.entries, battle.rules)
                with suppress(warroom.Refused):
                    copy.act(seat, offer.key)
                if copy.outcome:
                    found = True
                    yield copy
        step(battle, rng)
    if battle.outcome:
        yield battle


@pytest.mark.slow
@examples_with("few counters")
def test_only_the_gm_can_undo_the_end_of_a_battle(example):
    ended = [each for seed in range(4) for each in endings(*begin(example, seed))]
    assert ended
    for battle in ended:
        for seat in SIDES:
            with pytest.raises(warroom.Refused, match="Ask the GM"):
                battle.undo(seat)
        battle.undo()
        assert not battle.outcome


@examples_with("sealed choices")
def test_a_side_cannot_undo_what_was_opened_even_after_the_gm_has_closed_it_again(example):
    battle, rng = begin(example)
    while sum(each.kind is Kind.SEALED for each in open_questions(battle)) < 2:
        step(battle, rng)
    first, second = open_questions(battle)
    battle.answer(first.seat, first.id, any_answer(first, rng))
    assert battle.view(first.seat).can_undo
    battle.answer(second.seat, second.id, any_answer(second, rng))
    battle.undo()
    assert not battle.view(first.seat).can_undo
