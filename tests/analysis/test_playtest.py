import multiprocessing

import pytest

import warroom
from tests.rules.fudge.armies import army, scenario
from tests.rules.fudge.oracle import icepool_odds
from warroom.analysis.intervals import interval
from warroom.analysis.playtests.balance import Balancing
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.variation import duels, read_axis, variants, varied
from warroom.analysis.playtests.workers import workers
from warroom.rules.fudge.book import combat


def played(battle, *axes, games=200, bots="drill", where=None, keep_going=lambda: True):
    test = Playtest(games, bots, seed=5)
    test.add(variants(battle, [read_axis(axis) for axis in axes]))
    with where or workers(0) as pool:
        test.run(pool, keep_going)
    return test


def ambush(**more):
    return played(warroom.load("salt-road"), games=120, bots="drill,random", **more).report().cells


def killing_one_new_process():
    others, killed = set(multiprocessing.active_children()), []

    def kill_one():
        if not killed:
            killed.append((set(multiprocessing.active_children()) - others).pop())
            killed[0].kill()
        return True

    return kill_one


def test_the_interval_is_wilsons():
    found = interval(81, 263)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.slow
def test_every_game_is_counted_and_the_intervals_hold_the_exact_odds():
    report = played(scenario(army(), army()), "Red.ability=Fair,Good", games=601).report()
    for cell, ability in zip(report.cells, (0, 1), strict=True):
        assert sum(cell.wins.values()) + cell.draws == cell.games == 601
        red = cell.win_shares["Red"]
        assert red.low < icepool_odds((ability, 0), (0, 0), False)[0] < red.high
    assert [cell.verdict for cell in report.cells] == ["too close to tell", "Red ahead"]


def test_two_bots_change_sides_on_the_same_dice():
    (cell,) = played(scenario(army("Good"), army()), bots="drill,random").report().cells
    assert cell.bot_wins["drill"] == cell.bot_wins["random"]
    assert cell.wins["Red"] > cell.wins["Blue"]


def test_a_report_names_unused_rules_and_credits_the_units():
    (cell,) = played(warroom.load("salt-road"), games=60).report().cells
    assert "hunger" in cell.never_fired
    assert "casualties" not in cell.never_fired
    assert cell.units[0].inflicted == pytest.approx(cell.losses["Tribute Escort"].mean, rel=0.005)


def test_a_typical_game_opens_as_a_battle_with_the_commonest_ending():
    test = played(warroom.load("gullstone"), games=30, bots="drill,random")
    battle, cell = test.battle(0), test.cell(0)
    assert (battle.outcome.winner, battle.outcome.reason) == (
        cell.endings[0].winner,
        cell.endings[0].reason,
    )


def test_a_playtest_that_is_stopped_keeps_what_is_done():
    report = played(warroom.load("ford"), games=10**6, keep_going=lambda: False).report()
    assert not report.complete
    assert 0 < report.cells[0].games == sum(report.cells[0].wins.values()) + report.cells[0].draws


def test_a_game_that_crashes_is_counted_and_named(monkeypatch):
    monkeypatch.setattr(combat, "triumph", lambda roll, options: 1 // (4 - roll) and False)
    (cell,) = played(warroom.load("ford")).report().cells
    assert 0 < cell.failed == cell.games - sum(cell.wins.values()) - cell.draws
    assert "ZeroDivisionError" in next(iter(cell.failures))


@pytest.mark.slow
def test_many_cores_find_the_same_as_one_even_when_a_worker_dies():
    assert ambush(where=workers(2), keep_going=killing_one_new_process()) == ambush()


@pytest.mark.slow
def test_a_cluster_finds_the_same_even_when_a_worker_dies():
    from distributed import LocalCluster

    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    kill_one = killing_one_new_process()
    with LocalCluster(n_workers=2, **settings) as cluster:
        where = workers(cluster=cluster.scheduler_address)
        assert ambush(where=where, keep_going=kill_one) == ambush()


def test_keys_reach_options_sides_units_and_modifiers():
    changes = {"criticals": False, "Fell Folk.leader.tactics": "Great", "shepherds.Troops": 5}
    after = varied(warroom.load("giants"), changes | {"Dale Muster.modifiers.fighting uphill": 2})
    first, second = after.scenario.sides
    assert (after.scenario.options.criticals, first.leader.tactics) == (False, 2)
    assert (second.units[0].troops, second.modifiers) == (5, {"fighting uphill": 2})


def test_balancing_a_key_that_changes_nothing_looks_both_ways_and_gives_up():
    search = Balancing(Playtest(4), scenario(army("Superb", troops=1000), army()), "Red.troops")
    with workers(0) as pool:
        assert search.run(pool)
    tried = [each.vary["Red.troops"] for each in search.playtest.variants]
    assert min(tried) < 100 < 10_000 < max(tried) < 100_000


def test_values_are_read_as_people_type_them():
    typed = "a=b.troops = \N{MINUS SIGN}1, 0 .. 2, 2, Good, good,"
    assert read_axis(typed) == ("a=b.troops", [-1, 0, 1, 2, "good"])


def test_a_points_limit_does_not_stop_an_army_from_being_strengthened():
    after = varied(warroom.load("orchard"), {"Rifleman.training": "Great", "victory": "commander"})
    assert (after.scenario.points, after.scenario.victory) == (None, "commander")


@pytest.mark.parametrize(
    ("example", "kinds"), [("orchard", "Scout Medic"), ("even-field", "Levy Knights")]
)
def test_in_a_duel_each_side_is_called_after_its_unit(example, kinds):
    first, second = kinds.split()
    pairs = duels(warroom.load(example), 100, [first.lower(), second])
    assert [each.scenario.side_names for each in pairs] == [(first, second), (second, first)]


@pytest.mark.parametrize(
    ("axis", "said"),
    [
        ("Sheperds.troops=1", 'Did you mean "Shepherds"'),
        ("criticls=true", 'Did you mean "criticals"'),
        ("Shepherds.troops=0,5", "Shepherds.troops=0: "),
        ("criticals", "gives no values"),
        ("Shepherds.troops=1..999999999", "limit is 400"),
    ],
)
def test_a_bad_variation_is_refused_before_any_game(axis, said):
    with pytest.raises(warroom.WarroomError, match=said):
        variants(warroom.load("giants"), [read_axis(axis)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("red", "typed", "low", "high"),
    [
        (army("Superb", "Legendary", 1000), "Red.ability", 0, 0),
        (army("Fair", "Legendary", 100), "Red.troops", 700, 1500),
        (army("Poor", "Legendary", 1000), "Red.ability=-3..4", 0, 0),
    ],
)
def test_balancing_finds_the_value_that_mirrors_the_enemy(red, typed, low, high):
    blue = army("Fair", "Legendary", 1000)
    search = Balancing(Playtest(120), scenario(red, blue, casualties=True), *typed.split("="))
    with workers(0) as pool:
        search.run(pool)
    found = search.result()
    assert found.even
    assert low <= found.value <= high
