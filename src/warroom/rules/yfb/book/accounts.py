"""What became of each unit. An army fights whole, so its losses are shared out afterwards."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import ceil, floor
from operator import add, sub

from msgspec import Struct
from msgspec.structs import replace

from warroom.armies.characters.model import sheets_of
from warroom.engine.accounts import Account
from warroom.mechanics.names import unused_name
from warroom.rules.yfb.book import muster
from warroom.rules.yfb.book.state import Army, Arrival, Losses, Share
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Arm, Unit
from warroom.rules.yfb.scenario.points import POINT, halves
from warroom.text.wording import in_points


class Entry(Struct, frozen=True):
    """A unit as it came, as it stands, and with those who fled. None is nobody."""

    name: str
    share: Share
    given: Unit
    standing: Unit | None
    survivors: Unit | None
    came_from: int | None = None


def account(share: Share, routed: bool) -> Account:
    """Ruling: all that is left of an army that got away in a rout has fled."""
    standing = 0 if routed else share.standing
    counts = share.began, share.joined, standing, share.survivors - standing
    account = Account(*map(in_points, (*counts, share.lost.dead, share.lost.deserted)))
    return replace(account, left=in_points(share.left))


def whole(army: Army) -> Share:
    began, left = army.began or 0, sum(each.left for each in army.settled)
    return Share(began, army.full_might + left - began, army.losses, left)


def numbers_only(army: Army) -> Army:
    """The army with no more than its accounts are drawn from. Many battles end with the same."""
    kept = "away", "dead", "fled", "deserted", "began", "arrivals", "settled"
    return Army(army.side, "", army.might, 0, **{name: getattr(army, name) for name in kept})


def itemised(army: Army, side: spec.Side) -> bool:
    """An army that is given by its totals shows no units, until one joins it or leaves."""
    return army.began is not None and bool(side.units or army.arrivals or army.settled)


def entries(army: Army, side: spec.Side) -> list[Entry]:
    """The units that it began with, and then those that joined it. A hidden army has none."""
    if army.began is None:
        return []
    units, parts, called = side.units or _arms(side), shares(army, side), names(army, side)
    own, stated = parts[: len(units)], side.might if side.units else None
    held = [share.held for share in own]
    reduced = partial(_shrunk, stated=stated) if stated else _reduced
    standing = reduced(units, held, [share.standing for share in own])
    survivors = reduced(units, held, [share.survivors for share in own])
    found = [*map(Entry, called, own, units, standing, survivors)]
    for at, came in enumerate(army.arrivals, len(units)):
        points = {key: getattr(came, key) / POINT for key in ("might", "magic", "fear")}
        brought = sheets_of(came.characters, ())
        unit = Unit.model_construct(
            None, **points, arm=came.arm, characters=brought, tags=came.tags
        )
        left = _of_might(unit, parts[at].standing), _of_might(unit, parts[at].survivors)
        found.append(Entry(called[at], parts[at], unit, *left, came.came_from))
    return found


def shares(army: Army, side: spec.Side) -> list[Share]:
    """House: the first units share by their Might, and one that joins only in later losses."""
    units, came = side.units or _arms(side), [Share(0, each.might) for each in army.arrivals]
    added = whole(army).joined - sum(each.joined for each in came)
    if army.settled:
        return _since_a_departure(army, len(units), added)
    first, *later = _with_losses([Share(army.began or 0, added), *came], army.arrivals, army.losses)
    mights = [POINT * muster.unit_might(unit) for unit in units]
    sizes = mights if side.units and side.might else _rounded(ceil(sum(mights)), mights)
    began, joined = _shared(first.began, sizes), _shared(first.joined, sizes)
    losses = _suffered(first.lost, [sum(each) for each in zip(began, joined, strict=True)])
    return [*map(Share, began, joined, losses), *later]


def _since_a_departure(army: Army, units: int, added: int) -> list[Share]:
    """The shares that were settled then stand, and only what has happened since is shared out."""
    first, came = army.settled[:units], army.settled[units:]
    weights = [each.survivors for each in first]
    more = _shared(
        added - sum(each.joined for each in first), weights if any(weights) else [1] * units
    )
    parts = [replace(each, joined=each.joined + by) for each, by in zip(first, more, strict=True)]
    for at, each in enumerate(army.arrivals):
        parts.append(
            replace(came[at], joined=each.might) if at < len(came) else Share(0, each.might)
        )
    return _with_losses(parts, army.arrivals[len(came) :], army.losses)


def names(army: Army, side: spec.Side) -> list[str]:
    """Each unit's own name, in the order of `entries`."""
    first = muster.unit_names(side) or [str(unit.name) for unit in _arms(side)]
    for came in army.arrivals:
        first.append(unused_name(came.name, first))
    return first


def _arms(side: spec.Side) -> tuple[Unit, ...]:
    """An army that is given by its totals has a unit for each arm."""
    mights = {Arm.MISSILE: side.missile or 0, Arm.AERIAL: side.aerial or 0}
    mights = {Arm.MELEE: (side.might or 0) - mights[Arm.MISSILE] - mights[Arm.AERIAL], **mights}
    return tuple(
        Unit(name=f"{arm.capitalize()} troops", might=might, arm=arm)
        for arm, might in mights.items()
        if might
    )


def _with_losses(parts: list[Share], later: Sequence[Arrival], now: Losses) -> list[Share]:
    """Brings the parts' losses up to `now`. The last of them came `later`, one by one."""
    # Those who fled may have rejoined since, and the GM may have given back the dead.
    totals = [now]
    for each in reversed(later):
        totals.insert(0, Losses(*map(min, each.lost_before, totals[0])))
    by_kind = zip(totals[0], zip(*(each.lost for each in parts), strict=True), strict=True)
    kept = [_shared(min(total, sum(column)), column) for total, column in by_kind]
    parts = [replace(each, lost=lost) for each, lost in zip(parts, map(Losses, *kept), strict=True)]
    before = Losses(*map(sum, kept))
    for present, total in enumerate(totals, len(parts) - len(later)):
        since = Losses(*map(sub, total, before))
        for at, more in enumerate(_suffered(since, [each.standing for each in parts[:present]])):
            parts[at] = replace(parts[at], lost=Losses(*map(add, parts[at].lost, more)))
        before = total
    return parts


def _suffered(losses: Losses, sizes: Sequence[int]) -> list[Losses]:
    """House: losses fall on each part in proportion to its size."""
    living = _left(losses.dead, sizes)
    loyal = _left(losses.deserted, living)
    standing = _left(losses.fled, loyal)
    return [
        Losses(dead=size - alive, fled=stayed - stands, deserted=alive - stayed)
        for size, alive, stayed, stands in zip(sizes, living, loyal, standing, strict=True)
    ]


def _left(lost: int, sizes: Sequence[int]) -> list[int]:
    """House: no part loses its last half point while another has more than one."""
    if not lost:
        return [*sizes]
    left = _shared(sum(sizes) - lost, sizes)
    for at, size in enumerate(sizes):
        if size and not left[at] and (most := max(left)) > 1:
            left[left.index(most)] -= 1
            left[at] = 1
    return left


def _shared(total: int, weights: Sequence[Fraction | int]) -> list[int]:
    if not total:
        return [0] * len(weights)
    scale = Fraction(total) / (sum(weights) or 1)
    return _rounded(total, [scale * weight for weight in weights])


def _rounded(
    total: Fraction | int, quotas: Sequence[Fraction], worth: Sequence[Fraction] | None = None
) -> list[int]:
    """Each quota rounded down, and then up while `total` allows, each one counting for its `worth`.

    Those that would have nothing are rounded up first, and then those with the largest remainders.
    """
    counts = [*map(floor, quotas)]
    costs = worth or [Fraction(1)] * len(quotas)
    spare = total - sum(count * cost for count, cost in zip(counts, costs, strict=True))
    for at in sorted(range(len(quotas)), key=lambda at: (counts[at] > 0, counts[at] - quotas[at])):
        if counts[at] < quotas[at] and costs[at] <= spare:
            counts[at] += 1
            spare -= costs[at]
    return counts


def _reduced(units: Sequence[Unit], held: Sequence[int], left: Sequence[int]) -> list[Unit | None]:
    """The units with so few troops that together they muster the Might that is left of them.

    A unit too small to have `held` a half point lasts as long as the other troops do.
    """
    after = [_of_might(unit, left[at]) if unit.might else None for at, unit in enumerate(units)]
    counted = [at for at, unit in enumerate(units) if not unit.might and (left[at] or not held[at])]
    if not counted:
        return after
    troops = [units[at].troops or 0 for at in counted]
    mights = [POINT * muster.unit_might(units[at]) for at in counted]
    full, total = sum(mights, Fraction(0)), sum(left[at] for at in counted)
    part = Fraction(1) if total == ceil(full) else total / full
    worth = [might / count for might, count in zip(mights, troops, strict=True)]
    counts = _rounded(part * full, [part * count for count in troops], worth)
    for at, count in zip(counted, counts, strict=True):
        after[at] = units[at].model_copy(update={"troops": count}) if count else None
    return after


def _shrunk(
    units: Sequence[Unit], held: Sequence[int], left: Sequence[int], stated: float
) -> list[Unit | None]:
    """Units that do not make up the army's Might, because it is stated, shrink as it does."""
    part = Fraction(sum(left), halves(stated))

    def shrunk(unit: Unit) -> Unit | None:
        if unit.might:
            return _of_might(unit, ceil(part * halves(unit.might)))
        return unit.model_copy(update={"troops": ceil(part * (unit.troops or 0))})

    lasts = (now or (part and not was) for was, now in zip(held, left, strict=True))
    return [shrunk(unit) if alive else None for unit, alive in zip(units, lasts, strict=True)]


def _of_might(unit: Unit, might: int) -> Unit | None:
    """A unit that has a Might of its own, with any troops in the same proportion."""
    if not might:
        return None
    troops = unit.troops and ceil(Fraction(unit.troops * might, halves(unit.might or 0)))
    return unit.model_copy(update={"might": might / POINT, "troops": troops})
