from random import Random

import pytest

import warroom
from tests.conformance.driving import begin, every_example, open_questions, state_of, stops
from tests.rules.fudge.armies import army, ending, fight
from tests.scripted import give
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.bots.general import General
from warroom.engine.choices import Choice
from warroom.engine.seats import Seat
from warroom.play.entries import Kind
from warroom.play.position import Position

HASTY = General("general", effort=0.02)


def test_it_defends_where_only_its_own_destruction_can_beat_it():
    few = army("Superb", "Legendary", 300)
    many = army("Fair", "Mediocre", 3000)
    battle = fight(few, many, casualties=True, manoeuvres=True)
    hint = battle.ponder(battle.questions("Red")[0].id, opponents.bot("captain"))()
    assert hint.value == {"manoeuvre": "defensive"}
    assert hint.reason


@pytest.mark.parametrize(("value", "end"), [(0, "broke"), (100, "withdrew")])
def test_it_withdraws_when_beaten_only_if_survivors_are_worth_something(value, end):
    beaten = army("Terrible", "Poor", leader="Legendary", value_of_survivors=value)
    battle = fight(army("Good", "Great"), beaten)
    battle.play_on(opponents.every_seat((opponents.DRILL, HASTY)))
    assert ending(battle) == ("Red", end)
    assert Game(battle.rules, (opponents.DRILL, HASTY), "1").play().reason == end


def test_it_stays_when_it_is_winning():
    battle = fight(army("Superb", "Great", leader="Good", value_of_survivors=50), army())
    battle.play_on(opponents.every_seat((HASTY, opponents.DRILL)))
    assert ending(battle) == ("Red", "broke")


def test_it_chooses_the_same_whatever_the_enemy_has_sealed():
    sights = set()
    for sealed in ("offensive", "defensive", "neither"):
        battle = give(warroom.Battle(warroom.load("salt-road"), seed=4), sealed)
        answer = battle.ponder(battle.questions()[0].id, HASTY)()
        sights.add((answer.value["manoeuvre"], answer.reason))
    assert len(sights) == 1


@pytest.mark.slow
@every_example
def test_changing_what_it_cannot_see_never_changes_its_legal_choice(example):
    battle, rng = begin(example, seed=6)
    rules = battle.rules
    for pending in stops(battle, rng, 0 if rules.needs_people else 4, apart=12):
        if not isinstance(choice := pending.about, Choice) or pending.seat is Seat.GM:
            continue
        real = state_of(battle)
        twin = rules.imagine(rules.known(real, choice.side), choice.side, rng)
        first, second = (
            HASTY.plan(
                choice, Position.seen(rules, s, pending.before, None, pending.seat), Random(1)
            )
            for s in (real, twin)
        )
        assert first == second
        choice.accept(choice.write(first.answer))


def test_its_reason_for_a_sealed_choice_is_kept_from_the_enemy_until_the_end():
    battle = warroom.Battle(warroom.load("salt-road"), seed=4)
    battle.play_on({Seat.SIDE2: HASTY})
    assert open_questions(battle)[0].kind is Kind.SEALED
    (own,) = battle.log(Seat.SIDE2)
    assert (own.event.kind, battle.log(Seat.SIDE1)) == ("reason", [])
    battle.play_on(opponents.every_seat())
    assert battle.log(Seat.SIDE1)[0].event.text == own.event.text


def test_under_hidden_intelligence_the_enemy_hears_no_reason_while_the_battle_lasts():
    battle = warroom.Battle(warroom.load("tern-ford"), seed=2)
    battle.play_on(opponents.every_seat((opponents.DRILL, HASTY)), beats=5)
    own, enemys = ({line.event.kind for line in battle.log(s)} for s in (Seat.SIDE2, Seat.SIDE1))
    assert "reason" in own - enemys
