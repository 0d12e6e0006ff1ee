"""On any map, players command some units while a bot or another player has the rest."""

import pytest

from tests.conformance.capabilities import capabilities, examples_with
from tests.conformance.driving import begin, open_questions, state_of, stops, with_state
from warroom.app.roles import Role
from warroom.app.seating import PLAYING, Control
from warroom.bots import opponents
from warroom.engine.errors import NotOpen, Refused
from warroom.engine.forms import Pick, Several
from warroom.engine.previews import Gesture
from warroom.engine.seats import Seat
from warroom.files.examples import examples
from warroom.play.audit import first_discrepancy
from warroom.play.entries import Answer, Kind
from warroom.play.players import Player

BOTS = {Seat.SIDE1: "drill", Seat.SIDE2: "drill"}
MAPS = {e.rules: e for e in examples() if capabilities(e) >= {"a board", "bots", "few counters"}}
one_map_of_each = pytest.mark.parametrize("example", MAPS.values(), ids=[*MAPS])


def split(battle, shares=3):
    """Of every three of the first side's counters, Ann has one and Bob one. Cy is on the other."""
    ids = [[c.id for c in battle.view().picture.counters if c.side == side] for side in (0, 1)]
    players = {
        "player1": Player("Ann", Seat.SIDE1, units=(*ids[0][::shares],)),
        "player2": Player("Bob", Seat.SIDE1, units=(*ids[0][1::shares],)),
        "player3": Player("Cy", Seat.SIDE2, units=(*ids[1][::2],)),
    }
    control = Control(bots=BOTS, dice=PLAYING, players=players)
    control.check_players(battle, Control())
    control.seat(battle)
    return control


def role(control, key):
    return Role.of_player(control.players[key].seat, key)


def ordered(answer, form):
    """The counters that an answer gives an order to."""
    if not isinstance(answer.value, dict):
        return set()
    fields = [f.name for f in form if isinstance(f, Pick | Several) and f.selection]
    named = [answer.value.get(each, ()) for each in fields]
    return {unit for each in named for unit in ([each] if isinstance(each, str) else each)}


@pytest.mark.slow
@pytest.mark.parametrize(("shares", "bot"), [(3, "random"), (2, "drill")])
@one_map_of_each
def test_a_battle_under_a_split_command_ends_and_nobody_orders_anothers_unit(example, shares, bot):
    battle, _ = begin(example)
    control, orders = split(battle, shares), dict.fromkeys(("player1", "player2", "player3"), 0)
    for _ in range(5_000):
        if battle.outcome:
            break
        question = battle.questions()[0]
        if question.kind is Kind.DICE:
            battle.answer(Seat.GM, question.id)
            continue
        answer = battle.ponder(question.id, opponents.bot(bot if question.player else "drill"))()
        units = ordered(answer, question.form) or {open_questions(battle)[0].unit}
        if ordered(answer, question.form) or len(open_questions(battle)[0].about.actors()) == 1:
            units &= {each.id for each in battle.view().picture.counters}
            assert {battle.players.of_unit(question.seat, u) for u in units} <= {question.player}
            orders[question.player] = orders.get(question.player, 0) + len(units)
        if question.player:
            role(control, question.player).answer(battle, question.id, answer.value)
        else:
            battle.take(question.id, answer)
    assert battle.outcome
    assert orders["player1"] + orders["player2"]
    assert first_discrepancy(battle.record, battle.rules) is None


@pytest.mark.slow
@one_map_of_each
def test_a_question_is_open_to_one_person_who_is_offered_only_their_own_units(example):
    battle, _ = begin(example)
    control, asked = split(battle), 0
    commander = Role(Seat.SIDE1, (Seat.SIDE1,), gm=False)
    for _ in range(12):
        control.play_on(battle, 100)
        if battle.outcome:
            break
        (question,) = battle.questions()
        own, asked = set(control.players[question.player].units), asked + 1
        assert role(control, question.player).questions(battle) == [question]
        for other in (commander, *(role(control, k) for k in control.players)):
            if other.player != question.player:
                assert other.questions(battle) == []
                with pytest.raises(NotOpen):
                    other.answer(battle, question.id, None)
        preview = battle.preview(question.seat, question.id)
        assert set(preview.actors) <= own
        whole = open_questions(battle)[0].about
        for unit in set(whole.actors()) - own:
            assert battle.preview(question.seat, question.id, Gesture((unit,))).refusal
        for idea in whole.candidates():
            values = whole.write(idea)
            given = Answer("", "", question.kind, question.seat, values, "person")
            if ordered(given, whole.form()) - own:
                with pytest.raises(Refused):
                    role(control, question.player).answer(battle, question.id, values)
        battle.take(question.id, battle.ponder(question.id, opponents.DRILL)())
    assert asked


@examples_with("a board", "secrets")
def test_a_player_sees_what_their_side_sees_and_no_secret(example):
    battle, rng = begin(example)
    players, other_states = split(battle).players, 0
    battle.players.by_id = {}

    def shown(state, key):
        twin = with_state(battle, state)
        Control(players=players).seat(twin)
        theirs = Role.of_player(players[key].seat, key)
        view = theirs.view(twin)
        assert view.picture == twin.view(players[key].seat).picture
        return view.picture, [without_id(each) for each in view.questions], theirs.offers(twin)

    def without_id(question):
        return question.key, question.prompt, question.form

    for _ in stops(battle, rng, 4):
        state = state_of(battle)
        for key, player in players.items():
            side = player.seat.side
            twin = battle.rules.imagine(battle.rules.known(state, side), side, rng)
            assert shown(twin, key) == shown(state, key)
            other_states += twin != state
    assert other_states
