"""Enemies that fit what a side has seen. Bots and a seat's odds are run against these."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.mechanics.sums import total
from warroom.rules.yfb.book.combat import blow
from warroom.rules.yfb.book.secrets import band
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege.food import BORN_FORAGERS
from warroom.rules.yfb.book.state import Army, Phase, State, Traces
from warroom.rules.yfb.scenario.points import POINT

_USUAL = Army(0, "", 0, 0, full_strategy=8, morale=7 * POINT)
"""What the audience, with no army of its own to go by, takes an army to be like."""
TRIES = 60
"""Guesses at an army that would have dealt its last blow. The GM may have left none that fits."""
EQUAL_GUESSES = 12
"""Of so many that fit, the nearest to one's own Might is taken for an equal."""
HEALS_ALL = 0.7
"""How often an army is taken to have healed all that it could."""
ARCHERS = 0, 0, 0, 10, 20, 30
"""The percentages of an army that may be missile troops."""


def imagine(seen: State, side: Side | None, setting: Setting, rng: Random) -> State:
    """A battle that fits what is known. In all else the enemy is taken to be much like oneself."""
    state = seen
    for army in seen.armies:
        if army.side != side:
            army = _army(army, side, seen, setting, rng) if setting.hidden else army
            state = state.with_army(_camp(army, seen, rng) if seen.siege else army)
    if setting.hidden and seen.phase is Phase.ADDED_DAMAGE and seen.winner != side:
        assert seen.winner is not None
        winner, loser = state.armies[seen.winner], state.armies[1 - seen.winner]
        wound = blow(winner.might, winner.stance, loser.might, won=True)
        if setting.house:
            wound = max(0, wound + total(setting.house.blow(state, seen.winner, wound)))
        state = state.with_army(replace(loser, wound=wound))
    if seen.siege:
        camp = state.armies[1 - seen.siege.garrison].encamped
        unsure = 0 if camp.surveyed else rng.randint(0 if camp.barren else POINT, 5 * POINT)
        state = state.with_siege(forage=camp.barren + unsure + BORN_FORAGERS * camp.born_foragers)
    return state


def imagine_an_equal(seen: State, side: Side, setting: Setting, rng: Random) -> State:
    """A hidden enemy in the field, as near to one's own army at its best as the evidence allows."""
    like, enemy, fought = seen.armies[side], seen.armies[1 - side], seen.rounds
    usual = _army(enemy, side, seen, setting, rng)
    pools = band(enemy.full_magic, setting.options.magic_band)
    pool = min(max(like.full_magic + rng.randint(-1, 1), pools[0]), pools[-1])
    fitting = _fitting(replace(enemy, full_magic=pool), fought, side, seen, setting, rng)
    guesses = islice(fitting, EQUAL_GUESSES)
    might, magic = min(guesses, key=lambda guess: abs(guess[0] - like.full_might))
    spent = round(fought * might / POINT * min(1, rng.uniform(0, 2)))
    equal = replace(usual, might=might, magic=magic, full_magic=pool, arms=like.arms)
    plans = like.full_strategy
    return seen.with_army(replace(equal, full_strategy=plans, strategy=max(0, plans - spent)))


def _army(army: Army, side: Side | None, seen: State, setting: Setting, rng: Random) -> Army:
    """Armies that meet tend to be well matched, so of two guesses the nearer one's own is kept."""
    like = _USUAL if side is None else seen.armies[side]
    guesses = 1 if side is None else 2
    fought = seen.rounds_of_this_fight if seen.fighting else 0
    pools = rng.choices(band(army.full_magic, setting.options.magic_band), k=guesses)
    army = replace(army, full_magic=min(pools, key=lambda pool: abs(pool - like.full_magic)))
    fitting = islice(_fitting(army, fought, side, seen, setting, rng), guesses)
    might, magic = min(fitting, key=lambda guess: abs(guess[0] - like.total))
    full_strategy = round(like.full_strategy * rng.uniform(0.5, 1.5))
    # It was stronger in the rounds gone by, and so could bid more Strategy than it could now.
    spent = fought * (might + army.traces.taken * fought / 2) / POINT * rng.uniform(0.7, 1.3)
    learning = 1 if side is None else len(like.spells) / max(1, len(setting.spells))
    spells = [name for name in setting.spells if name in army.shown or rng.random() < learning]
    return replace(
        army,
        might=might,
        magic=magic,
        full_strategy=full_strategy,
        strategy=max(0, full_strategy - round(spent)),
        morale=max(POINT, like.morale + rng.randint(-2 * POINT, 2 * POINT)),
        arms=(100, rng.choice(ARCHERS), 0),
        spells=tuple(spells),
    )


def _fitting(
    army: Army, fought: int, side: Side | None, seen: State, setting: Setting, rng: Random
) -> Iterator[tuple[int, int]]:
    """Guesses at its Might and Magic that explain the last round or, if none does, any guess."""
    mights = band(army.might, setting.options.might_band)
    mights = range(max(1, mights.start), mights.stop) if army.might else range(1)
    # Walls and foragers stand between a besieger's Might and the damage that it deals.
    evidence = fought and (seen.siege is None or army.side == seen.siege.garrison)
    if setting.house and not setting.house.values.isdisjoint(("damage", "casualties")):
        evidence = False  # The book's table no longer says what Might would deal such a blow.
    pool, found = army.full_magic - army.traces.magic * seen.fighting, False
    for _ in range(TRIES):
        might, magic = rng.choice(mights), _unspent(pool, fought, rng)
        left = _magic_left(army, might, magic, seen, side, rng) if evidence else magic
        if left is not None:
            found = True
            yield might, left
    if not found:
        yield might, magic


def _unspent(pool: int, fought: int, rng: Random) -> int:
    """What the last bid, and the rounds before it, may have left of a pool of Magic."""
    share = rng.uniform(0.3, 1) * rng.uniform(0, 0.55) ** (fought - 1) if fought else 1
    return round(max(0, pool) * share)


def _magic_left(
    army: Army, might: int, magic: int, seen: State, side: Side | None, rng: Random
) -> int | None:
    """Of `magic`, after adding damage and healing; None if this Might cannot explain the round."""
    won = None if seen.winner is None else seen.winner == army.side
    foe = seen.armies[1 - army.side]
    clashing = seen.phase in (Phase.ADDED_DAMAGE, Phase.HEALING)
    traces = Traces(foe.wound, army.wound) if clashing else army.traces
    due = 0 if clashing else traces.taken
    healed = min(due, magic) if rng.random() < HEALS_ALL else rng.randint(0, min(due, magic))
    then = might - traces.might + due - healed
    exact = side is not None and seen.siege is None
    if won and exact and blow(foe.might, foe.stance, then, won=False) > traces.taken:
        return None
    if won and seen.phase is Phase.ADDED_DAMAGE:
        return magic
    # A loser that dealt nothing may only have been outmatched two to one.
    most = foe.might + foe.fled if exact else 2 * then
    dealt = blow(then, army.stance, 0 if traces.dealt else most, won)
    added = traces.dealt - dealt
    fits = 0 <= added <= (min(dealt, magic - healed) if won else 0)
    return magic - healed - added if fits else None


def _camp(army: Army, seen: State, rng: Random) -> Army:
    siege = seen.besieged
    days = rng.uniform(0.2, 1.1) * (siege.relief - siege.day)
    stores = round(army.might * (days if army.side == siege.garrison else rng.uniform(2, 15)))
    return army.with_camp(stores=stores, full_stores=stores, dawn_magic=army.magic)
