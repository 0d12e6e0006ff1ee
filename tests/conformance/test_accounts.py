"""Everybody is counted once, whatever happens."""

from contextlib import suppress

import pytest
from msgspec.structs import astuple

import warroom
from tests.conformance.capabilities import examples_with
from tests.conformance.driving import any_values, begin, state_of, step
from warroom.bots import opponents
from warroom.engine.accounts import Account
from warroom.engine.acts import ActKind
from warroom.engine.simulation import QuickTable
from warroom.files import survivors

pytestmark = pytest.mark.slow

CHANGES = (ActKind.REINFORCE, ActKind.EDIT)


def check(sides, start):
    for side, first in zip(sides, start, strict=True):
        accounts = [unit.account for unit in side.units if unit.account]
        for account in (side.account, *accounts):
            began, joined, *ends = figures = astuple(account)
            assert began + joined == sum(ends), account
            assert all(each >= 0 and (2 * each) % 1 == 0 for each in figures), account
        assert side.account.began == first.account.began
        assert not accounts or side.account == Account.total(accounts)


def change(battle, rng, kind):
    """Tries a reinforcement or an edit, of the battle or of one unit."""
    counters = battle.view().picture.counters
    unit = rng.choice(counters).id if counters and kind is ActKind.EDIT else None
    offers = [each for each in battle.acts(unit=unit) if each.kind is kind]
    with suppress(warroom.Refused, IndexError):
        offer = rng.choice(offers)
        battle.act("gm", offer.key, any_values(offer.form, rng, share=0.4), unit)
        return True
    return False


@examples_with("an account", "few counters")
def test_the_account_holds_after_every_step_with_reinforcements_and_edits(example):
    taken, joined = set(), 0
    for seed in range(40):
        battle, rng = begin(example, seed)
        start = battle.muster()
        for _ in range(60):
            if battle.outcome:
                break
            if rng.random() > 0.3:
                step(battle, rng)
            elif change(battle, rng, kind := rng.choice(CHANGES)):
                taken.add(kind)
            check(battle.muster(), start)
        joined += sum(side.account.joined for side in battle.muster())
        if seed and joined and taken == {*CHANGES}:
            break
    assert taken == {*CHANGES}
    assert joined


@examples_with("an account", "few counters")
def test_the_account_holds_after_every_beat_to_the_end(example):
    battle, rng = begin(example, seed=5)
    rules, state = battle.rules, state_of(battle)
    table = QuickTable(rng, opponents.pair("random" if rules.needs_people else "drill"))
    while not rules.outcome(state):
        check(rules.muster(state := rules.beat(state, table)), battle.muster())
    assert rules.muster(state) != battle.muster()


@examples_with("an account", "few counters", "bots")
def test_the_next_battle_begins_with_those_who_stood_or_fled(example):
    battle, rng = begin(example, seed=3)
    any(change(battle, rng, ActKind.REINFORCE) for _ in range(20))
    battle.play_on(opponents.every_seat())
    sequel = warroom.Battle(survivors.sequel(battle).scenario)
    left = [side.account.survivors for side in battle.muster()]
    assert any(left)
    for side, count in enumerate(left):
        assert (side in survivors.standing_sides(battle)) == bool(count)
        assert not count or sequel.muster()[side].account.began == count
