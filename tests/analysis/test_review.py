from statistics import NormalDist

import pytest
from msgspec.structs import replace

import warroom
from warroom.analysis import review
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.variation import variants
from warroom.analysis.playtests.workers import workers
from warroom.bots import opponents
from warroom.play.entries import Answer
from warroom.play.registry import read_scenario


def fought(*totals):
    sides = [{"name": name, "training": "Fair"} for name in ("Red", "Blue")]
    battle = warroom.Battle(read_scenario({"rules": "fudge", "sides": sides}))
    for total in totals:
        battle.answer("gm", battle.questions()[0].id, total)
    return battle


def test_the_history_runs_from_even_odds_to_the_victory():
    history = review.history(fought(*[0, -1] * 4))
    assert [each.after for each in history] == ["", *(f"Round {n}" for n in range(1, 5))]
    assert history[0].first == pytest.approx(history[0].second)
    assert [each.first for each in history] == sorted(each.first for each in history)
    assert (history[-1].first, history[-1].second) == (1, 0)


def test_the_turning_point_is_the_round_in_which_something_happened():
    battle = fought(-1, -1, -1, 3, -1, -1)
    (turn,) = review.turning_points(battle.record, review.history(battle))
    assert turn.clock == "Round 2"
    assert (turn.after > turn.before) == (turn.side == 1)
    assert any("Blue rolled +3" in line.event.text for line in turn.lines)
    assert {line.clock for line in turn.lines} == {"Round 2"}


def test_a_history_built_on_an_earlier_one_forgets_what_was_undone():
    battle = fought(3, -1)
    earlier = review.history(battle)
    for _ in range(2):
        battle.undo()
    for total in (-1, 3):
        battle.answer("gm", battle.questions()[0].id, total)
    later = review.history(battle, known=earlier)
    assert later[-1].second == pytest.approx(earlier[-1].first)


def test_a_long_battle_is_thinned_but_keeps_both_ends():
    battle = fought(*[-1] * 2 * 100)
    history = review.history(battle)
    assert review.MOST_POINTS // 2 <= len(history) <= review.MOST_POINTS
    assert (history[0].moment, history[-1].after) == (0, "Round 100")


def test_a_secret_edit_adds_no_point_to_the_enemys_history():
    battle = warroom.Battle(warroom.load("tern-ford"), seed=1)
    before = review.history(battle, "side2", trials=5)
    battle.act("gm", "edit-side1", {"strategy": 1})
    assert review.history(battle, "side2", trials=5) == before


def test_luck_counts_the_throws_that_each_roll_beat():
    """Of 4dF's 81 throws, 76 are under +3 and 4 equal it; 31 are under 0 and 19 equal it."""
    red, blue = review.luck(fought(3, 0).record)
    assert (red.rolls, red.average) == (1, pytest.approx(78 / 81, abs=1e-4))
    assert red.rank == pytest.approx(NormalDist().cdf((78 / 81 - 0.5) * 12**0.5), abs=1e-3)
    assert (red.verdict, blue.average, blue.verdict) == ("lucky", 0.5, "about par")


def test_a_game_without_dice_has_no_luck():
    battle = warroom.Battle(warroom.load("two-banners"), seed=1)
    battle.play_on(opponents.every_seat())
    assert [luck.rolls for luck in review.luck(battle.record)] == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["salt-road", "hexford", "orchard", "even-field"])
def test_a_playtests_battle_has_the_luck_of_its_dice_when_it_is_replayed(name):
    played = warroom.Battle(warroom.load(name), seed=2)
    played.play_on(opponents.every_seat(), beats=60)
    answers = [each for each in played.record.entries if isinstance(each, Answer)]
    replayed = warroom.Battle(warroom.load(name))
    replayed.retell([replace(each, luck=None, faces=()) for each in answers])
    assert all(each.rolls for each in review.luck(played.record))
    assert review.luck(replayed.record) == review.luck(played.record)


def test_every_roll_of_a_playtests_typical_battle_counts_towards_its_luck():
    playtest = Playtest(5, "drill", seed=1)
    playtest.add(variants(warroom.load("salt-road"), []))
    with workers(0) as pool:
        playtest.run(pool, lambda: True)
    battle = playtest.battle(0)
    thrown = [throw.side for line in battle.log() for throw in line.event.throws]
    assert [each.rolls for each in review.luck(battle.record)] == [thrown.count(0), thrown.count(1)]
    assert thrown


def test_a_stored_battle_without_its_luck_is_not_said_to_have_rolled_no_dice():
    entries = fought(3, 0).record.entries
    stored = [replace(each, luck=None) if isinstance(each, Answer) else each for each in entries]
    luck = review.luck(warroom.Battle.resume(stored).record)
    assert [each.verdict for each in luck] == ["luck not recorded"] * 2
