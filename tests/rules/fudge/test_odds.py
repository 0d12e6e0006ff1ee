from collections import Counter
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warroom
from tests.rules.fudge.armies import army, fight, scenario
from tests.rules.fudge.oracle import converged_odds
from tests.scripted import give
from warroom.analysis.exact import exact
from warroom.analysis.sampling import in_batches, sample
from warroom.bots import opponents

armies = st.tuples(st.integers(-2, 4), st.integers(-3, 1))


def chances(odds):
    return [*odds.wins.values(), odds.draw]


@pytest.mark.parametrize(
    ("first", "second", "criticals", "expected"),
    [
        (("Mediocre", "Good"), ("Good", "Mediocre"), False, [0.215355, 0.668663, 0.115982]),
        (("Mediocre", "Good"), ("Good", "Mediocre"), True, [0.226362, 0.674107, 0.099531]),
        (("Fair", "Legendary"), ("Fair", "Legendary"), True, [0.460863, 0.460863, 0.078273]),
    ],
)
def test_exact_odds_match_the_reference_table(first, second, criticals, expected):
    odds = warroom.odds(scenario(army(*first), army(*second), criticals=criticals))
    assert (odds.method, odds.error, odds.trials) == ("exact", 0, 0)
    assert chances(odds) == pytest.approx(expected, abs=1e-6)


@given(armies, armies)
@settings(max_examples=10)
def test_exact_odds_match_icepool(first, second):
    odds = warroom.odds(scenario(army(*first), army(*second)))
    assert chances(odds) == pytest.approx(converged_odds(first, second, False), abs=1e-9)


@pytest.mark.slow
@given(armies, armies)
@settings(max_examples=3)
def test_exact_odds_with_criticals_match_icepool(first, second):
    odds = warroom.odds(scenario(army(*first), army(*second), criticals=True))
    assert chances(odds) == pytest.approx(converged_odds(first, second, True), abs=1e-9)


@pytest.mark.slow
@given(st.tuples(st.integers(-2, 1), st.integers(-3, -2)), armies, st.booleans(), st.booleans())
@settings(max_examples=6)
def test_the_exact_fast_path_agrees_with_running_the_rules(first, second, criticals, deed):
    battle = fight(army(*first), army(*second), criticals=criticals and sum(second) < 0)
    if deed:
        battle.act("gm", "deed", {"side": "Red"})
        give(battle, -1)
    fast, slow = (exact(battle.position(), (), 10**6, fast) for fast in (True, False))
    for outcome in {*fast.endings, *slow.endings}:
        assert fast.endings[outcome] == pytest.approx(slow.endings[outcome], abs=1e-9)
    assert fast.total_rounds == pytest.approx(slow.total_rounds, abs=1e-7)
    for lost, chance in slow.losses[1].items():
        assert fast.losses[1][lost] == pytest.approx(chance, abs=1e-9)


def test_positions_that_differ_only_in_the_rounds_already_fought_are_one_for_the_odds():
    essences = set()
    for fought in (0, 1, 3):
        battle = give(fight(army(), army()), *[-1, -1] * fought)
        battle.act("gm", "modifier", {"side": "Red", "name": "artillery"})
        battle.act("gm", "deed", {"side": "Blue", "round": fought + 2})
        essences.add(battle.rules.essence(battle.position().state))
    assert len(essences) == 1


def test_the_fast_path_finishes_the_assaults_of_a_siege_as_the_rules_would():
    siege = {"stores": 1, "relief": 4, "walls": "Good"}
    position = fight(army("Good", "Poor"), army(morale="Mediocre"), siege=siege).position()
    fast, slow = (exact(position, (), 10**6, fast) for fast in (True, False))
    assert dict(fast.endings) == pytest.approx(dict(slow.endings), abs=1e-9)
    assert fast.total_rounds == pytest.approx(slow.total_rounds)


def random_side(rng):
    units = [
        {
            "troops": rng.choice([3, 40, 700, 900]),
            "training": rng.randint(-3, 2),
            "scale": rng.choice([0, 0, 3]),
        }
        for _ in range(rng.randint(1, 3))
    ]
    units[-1]["leads"] = rng.random() < 0.3
    return {"units": units, "modifiers": {"ground": rng.choice([0, 0, 1, -2])}}


def assert_both_samplers_agree(battle, battles):
    *_, (few, slow) = sample(battle.position(), (), 0, battles)
    *_, (many, fast) = in_batches(battle.position(), 0, 20_000)
    for outcome in {*slow.endings, *fast.endings}:
        share = fast.endings[outcome] / many
        doubt = 4 * sqrt(share * (1 - share) / few) + 2 / few
        assert slow.endings[outcome] / few == pytest.approx(share, abs=doubt)
    for ours, theirs in zip((*fast.losses, fast.rounds), (*slow.losses, slow.rounds), strict=True):
        mean = sum(value * times for value, times in ours.items()) / many
        spread = sqrt(sum((value - mean) ** 2 * times for value, times in ours.items()) / many)
        other = sum(value * times for value, times in theirs.items()) / few
        assert other == pytest.approx(mean, abs=4 * spread / sqrt(few) + 1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_sampling_fast_path_agrees_with_running_the_rules(seed):
    rng = Random(seed)
    options = {"criticals": seed % 2, "manoeuvres": seed % 3 > 0, "casualties": True}
    contingents = rng.choice(["merged", "separate"])
    battle = fight(random_side(rng), random_side(rng), contingents=contingents, **options)
    if seed > 7:
        battle.act("gm", "deed", {"side": "Blue", "bonus": 2, "round": 2})
        give(battle, "offensive" if options["manoeuvres"] else -1)
    assert_both_samplers_agree(battle, 700)


@pytest.mark.parametrize("seed", range(3))
def test_the_sampling_fast_path_follows_a_siege_as_the_rules_would(seed):
    rng, siege = Random(seed), {"stores": 1, "relief": 4, "sortie_modifiers": {"gate": -2}}
    sides = ({**random_side(rng), "morale": "Poor", "modifiers": {"ground": 2}} for _ in "ab")
    battle = fight(*sides, siege=siege, contingents="separate", casualties=True, criticals=True)
    if seed:
        battle.act("gm", "deed", {"side": "Red", "bonus": 3, "round": 2})
        give(battle, "wait", "wait", -1)
    assert_both_samplers_agree(battle, 300)


def test_the_sampling_fast_path_shares_losses_among_many_huge_units():
    units = [{"troops": 10**9 - number, "training": number % 2} for number in range(21)]
    host = {"units": units, "morale": "Terrible"}
    assert_both_samplers_agree(fight(host, host, contingents="separate", casualties=True), 100)


def test_a_siege_whose_assaults_end_in_stalemate_goes_on_to_its_relief():
    # One setback makes the besieger harmless, and it needs eight of its best rolls to win.
    sides = army(-4, troops=1), army(-9, "Legendary", troops=1)
    siege = {"supply_line": True, "relief": 2}
    odds = warroom.odds(scenario(*sides, siege=siege, casualties=True, criticals=True), trials=5)
    assert {each.reason for each in odds.endings} == {"out of time"}


def test_sampled_odds_come_within_a_quarter_point_for_contingents_and_sieges():
    siege = scenario(army(troops=900), army(troops=500), siege={"relief": 5}, casualties=True)
    assert all(0 < warroom.odds(each).error <= 0.0025 for each in (siege, warroom.load("giants")))


@pytest.mark.slow
def test_sampled_odds_agree_with_battles_played_at_a_live_table():
    ambush, winners = warroom.load("salt-road"), Counter()
    for seed in range(250):
        battle = warroom.Battle(ambush, seed)
        battle.play_on(opponents.every_seat())
        winners[battle.outcome.winner] += 1
    odds = warroom.odds(ambush)
    assert odds.method == "sampled"
    assert 0 < odds.error <= 0.0025
    for side, chance in (odds.wins | {None: odds.draw}).items():
        assert winners[side] / 250 == pytest.approx(chance, abs=3 * sqrt(chance / 250))


def test_odds_in_the_middle_of_a_round_count_the_dice_already_thrown():
    battle = give(fight(army(morale="Terrible"), army(morale="Terrible")), 0)
    assert chances(warroom.odds(battle)) == pytest.approx([31 / 81, 0, 50 / 81])


def test_what_if_prices_a_modifier_as_the_difference_that_it_makes():
    with_it, without = (converged_odds((ability, 0), (0, 0), False)[0] for ability in (1, 0))
    worths = warroom.what_if(scenario(army(modifiers={"pikes": 1}), army()))
    assert {each.label: each.change for each in worths}["pikes (+1)"] == pytest.approx(
        with_it - without
    )
