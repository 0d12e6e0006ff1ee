"""What a side knows of its enemy, and the guesses that stand in for the rest."""

from random import Random

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.engine.words import with_plus
from warroom.rules.yfb.combat import damage_to_loser
from warroom.rules.yfb.hunger import BORN_FORAGERS
from warroom.rules.yfb.points import POINT
from warroom.rules.yfb.state import Army, Battle, Camp, Phase
from warroom.rules.yfb.terms import Terms

_NO_CAMP = Camp()
_USUAL = Army(0, "", 0, 0, full_strategy=8, morale=7 * POINT)
"""What the audience, with no army of its own to go by, takes an army to be like."""


def band(value: int, width: int) -> range:
    """The half points that cannot be told from this value, in bands of so many points."""
    low = value - value % (POINT * width)
    return range(low, low + POINT * width)


def band_name(value: int, width: int) -> str:
    values = band(value, width)
    return f"{with_plus(values[0])} to {with_plus(values[-1])}" if values[0] else f"under {width}"


def may_spend(army: Army, magic: int, terms: Terms) -> bool:
    """Whether, for all that the enemy knows, it has this much Magic. If so it must be asked."""
    if terms.hidden:
        return band(army.full_magic, terms.options.magic_band)[-1] >= magic
    return army.magic >= magic


def known(battle: Battle, side: Side | None, terms: Terms) -> Battle:
    """The battle as a side, or the audience, knows it. A band is given as its middle."""
    siege = battle.siege
    if not (terms.hidden or siege):
        return battle
    first, second = battle.armies
    first = _own(first) if side == 0 else _outside(first, terms)
    second = _own(second) if side == 1 else _outside(second, terms)
    if terms.hidden and battle.phase is Phase.ADDED_DAMAGE and side != battle.winner:
        # Only the total is announced, or it would show how much Magic was added.
        if battle.winner:
            first = replace(first, wound=0)
        else:
            second = replace(second, wound=0)
    quiet, siege = 0 if terms.hidden else battle.quiet, siege and replace(siege, forage=0)
    return Battle(
        (first, second), battle.phase, battle.rounds, battle.winner, quiet, siege, battle.outcome
    )


def _own(army: Army) -> Army:
    return army.with_camp(mood=()) if army.camp and army.camp.mood else army


def _outside(army: Army, terms: Terms) -> Army:
    """Built from what is shown, so that a new field is secret unless it is named here."""
    if not terms.hidden:
        camp = army.encamped
        return replace(army, camp=Camp(shortfall=camp.shortfall, fed_days=camp.fed_days))
    options, modifiers, total = terms.options, army.modifiers, army.total
    mights, magics = options.might_band, options.magic_band
    return Army(
        army.side,
        army.name,
        total and total - total % (POINT * mights) + mights,
        army.full_magic - army.full_magic % (POINT * magics) + magics,
        army.stance,
        army.engaged,
        army.casting,
        army.wound,
        army.bloodied,
        modifiers and tuple([each for each in modifiers if each.public]),
        army.characters,
        camp=army.camp and _NO_CAMP,
    )


def imagine(seen: Battle, side: Side | None, terms: Terms, rng: Random) -> Battle:
    """A battle that fits what is known. The enemy is taken to be much like oneself."""
    like = _USUAL if side is None else seen.armies[side]
    battle = seen
    for army in seen.armies:
        if army.side != side:
            army = _imagined_army(army, like, seen, terms, rng) if terms.hidden else army
            battle = battle.having(_imagined_camp(army, seen, rng) if seen.siege else army)
    winner = seen.winner
    if terms.hidden and seen.phase is Phase.ADDED_DAMAGE and winner not in (None, side):
        wound = damage_to_loser(battle.armies[winner or 0].might)
        battle = battle.having(replace(battle.armies[1 - (winner or 0)], wound=wound))
    if seen.siege:
        camp = battle.armies[1 - seen.siege.garrison].encamped
        unsure = 0 if camp.surveyed else rng.randint(0 if camp.barren else POINT, 5 * POINT)
        battle = battle.with_siege(forage=camp.barren + unsure + BORN_FORAGERS * camp.born_foragers)
    return battle


def _imagined_army(army: Army, like: Army, seen: Battle, terms: Terms, rng: Random) -> Army:
    options = terms.options
    might = army.might and max(1, rng.choice(band(army.might, options.might_band)))
    full_magic = rng.choice(band(army.full_magic, options.magic_band))
    full_strategy = round(like.full_strategy * rng.uniform(0.5, 1.5))
    fought = seen.rounds - (seen.siege.began if seen.siege else 0) if seen.fighting else 0
    return replace(
        army,
        might=might,
        full_magic=full_magic,
        magic=round(full_magic * rng.uniform(0.1, 0.8) ** fought),
        full_strategy=full_strategy,
        strategy=max(0, full_strategy - round(fought * might / POINT * rng.uniform(0.5, 1.3))),
        morale=max(POINT, like.morale + rng.randint(-2 * POINT, 2 * POINT)),
        spells=tuple(terms.spells),
    )


def _imagined_camp(army: Army, seen: Battle, rng: Random) -> Army:
    siege = seen.besieged
    days = rng.uniform(0.2, 1.1) * (siege.relief - siege.day)
    stores = round(army.might * (days if army.side == siege.garrison else rng.uniform(2, 15)))
    return army.with_camp(stores=stores, full_stores=stores, dawn_magic=army.magic)
