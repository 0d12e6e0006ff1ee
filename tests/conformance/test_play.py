"""What every rule set must do. One joins by registering, with its examples."""

import json
from contextlib import suppress

import pytest

import warroom
from tests.conformance.capabilities import examples_with
from tests.conformance.driving import (
    any_answer,
    any_values,
    begin,
    begin_apart,
    every_example,
    scenario_of,
    standing,
    step,
    stops,
)
from warroom.analysis.sampling import play_out
from warroom.bots import opponents
from warroom.engine.choices import Choice
from warroom.engine.events import Reason
from warroom.engine.previews import Gesture
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.files import saves, scenarios
from warroom.play.audit import first_discrepancy
from warroom.play.registry import read_scenario, rules_for

pytestmark = pytest.mark.slow


class Impatient(QuickTable):
    """Gives up on a battle that does not end."""

    def choose(self, choice):
        assert self.decisions < 200_000
        return super().choose(choice)


@pytest.mark.parametrize("bots", ["random", "drill"])
@every_example
def test_a_battle_ends_with_a_reason(example, bots):
    battle, rng = begin(example)
    for _ in stops(battle, rng, 4):
        pass
    if battle.rules.needs_people:
        bots = "random"
    end = play_out(battle.position(), Impatient(rng, opponents.pair(bots)), rng)
    assert battle.rules.outcome(end).reason in Reason
    assert -1 <= battle.rules.advantage(end) <= 1


@every_example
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


@examples_with("a board")
def test_every_proposal_on_the_board_is_accepted(example):
    battle, rng = begin(example, seed=3)
    accepted = 0
    for pending in stops(battle, rng, 10):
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
                accepted += 1
    assert accepted


@every_example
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


@every_example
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


@every_example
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


@examples_with("bots", "few counters")
def test_asking_for_odds_changes_no_later_roll(example):
    (asked, rng), (unasked, same_rng) = begin(example), begin_apart(example)
    asked_for = 0
    walks = zip(stops(asked, rng, 3), stops(unasked, same_rng, 3), strict=True)
    for seat, _ in zip((Seat.GM, Seat.SIDE1, Seat.AUDIENCE), walks, strict=False):
        # On a map with no secrets, every seat's odds are the same long battle.
        if seat is Seat.SIDE1 or asked.rules.keeps_secrets or not asked.board:
            odds = warroom.odds(asked, seat=seat, trials=1)
            assert sum(odds.wins.values()) + odds.draw == pytest.approx(1)
            asked_for += 1
    assert asked_for
    for _ in zip(stops(asked, rng, 3), stops(unasked, same_rng, 3), strict=True):
        pass
    assert standing(asked) == standing(unasked)


@every_example
def test_any_act_is_refused_or_can_be_played_on_from_and_undone(example):
    battle, rng = begin(example, seed=4)
    taken = 0
    for _ in stops(battle, rng, 14, apart=3):
        unit = rng.choice([None, *(each.id for each in battle.view().picture.counters[:2])])
        offer = rng.choice(battle.acts(unit=unit) or battle.acts())
        values = any_values(offer.form, rng, share=0.8)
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


@every_example
def test_a_scenario_is_the_same_after_a_trip_through_yaml(example):
    scenario = scenario_of(example.name)
    again = scenarios.parse(scenarios.to_yaml(scenario), "again")
    assert again.model_dump() == scenario.model_dump()


@every_example
def test_a_rule_set_describes_itself(example):
    battle, rng = begin(example)
    for _ in stops(battle, rng, 15):
        pass
    rules = battle.rules
    # The engine itself tells of the end, and of what becomes of player characters.
    engines = {"outcome", "peril", "wounded", "unharmed", "joins", "reminder"}
    told = {line.event.kind for line in battle.log()} - engines - {"captured", "carried off"}
    assert told <= set(rules.event_kinds)
    assert rules.aid()
    assert all(side.stats for side in battle.muster())


@examples_with("units")
def test_before_a_blow_is_struck_both_sides_have_survivors(example):
    rules = begin(example)[0].rules
    first, second = rules.survivors(rules.start())
    assert first
    assert second
