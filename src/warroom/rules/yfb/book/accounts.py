"""What became of each unit. An army fights whole, so its losses are shared out afterwards."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import ceil, floor

from msgspec import Struct

from warroom.engine.accounts import Account
from warroom.mechanics.names import unused_name
from warroom.rules.yfb.book import muster
from warroom.rules.yfb.book.state import Army, Losses
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Arm, Unit
from warroom.rules.yfb.scenario.points import POINT, halves
from warroom.text.wording import in_points


class Share(Struct, frozen=True):
    """A part of an army's Might, in half points."""

    began: int
    joined: int
    lost: Losses

    @property
    def standing(self) -> int:
        return self.began + self.joined - sum(self.lost)

    @property
    def survivors(self) -> int:
        return self.standing + self.lost.fled


class Entry(Struct, frozen=True):
    """A unit as it came, as it stands, and with those who fled. None is nobody."""

    name: str
    share: Share
    given: Unit
    standing: Unit | None
    survivors: Unit | None


def account(share: Share, routed: bool) -> Account:
    """Ruling: all that is left of an army that got away in a rout has fled."""
    standing = 0 if routed else share.standing
    counts = share.began, share.joined, standing, share.survivors - standing
    return Account(*map(in_points, (*counts, share.lost.dead, share.lost.deserted)))


def whole(army: Army) -> Share:
    began = army.began or 0
    return Share(began, army.full_might - began, army.losses)


def entries(army: Army, side: spec.Side) -> list[Entry]:
    """The units that it began with, and then those that joined it."""
    first, *later = _by_arrival(army)
    units = side.units or _arms(side)
    stated = side.might if side.units else None
    mights = [POINT * muster.unit_might(unit) for unit in units]
    sizes = mights if stated else _rounded(ceil(sum(mights)), mights)
    began, joined = _shared(first.began, sizes), _shared(first.joined, sizes)
    losses = _suffered(first.lost, [sum(each) for each in zip(began, joined, strict=True)])
    shares = [Share(*each) for each in zip(began, joined, losses, strict=True)]
    held = [share.began + share.joined for share in shares]
    reduced = partial(_shrunk, stated=stated) if stated else _reduced
    standing = reduced(units, held, [share.standing for share in shares])
    survivors = reduced(units, held, [share.survivors for share in shares])
    columns = [*zip(shares, units, standing, survivors, strict=True)]
    for came, share in zip(army.arrivals, later, strict=True):
        unit = Unit.model_construct(
            might=came.might / POINT, magic=came.magic / POINT, arm=came.arm
        )
        columns.append(
            (share, unit, _of_might(unit, share.standing), _of_might(unit, share.survivors))
        )
    return [Entry(name, *rest) for name, rest in zip(names(army, side), columns, strict=True)]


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


def _by_arrival(army: Army) -> Iterator[Share]:
    """The army as it began, then each reinforcement, which shares only in later losses."""
    came = [each.might for each in army.arrivals]
    began = army.began or 0
    sizes = [army.full_might - sum(came), *came]
    # Those who fled may have rejoined since, and the GM may have given back the dead.
    totals = [army.losses]
    for each in reversed(army.arrivals):
        totals.insert(0, Losses(*map(min, each.lost_before, totals[0])))
    lost, before = [Losses()] * len(sizes), Losses()
    for last, total in enumerate(totals):
        left = [sizes[at] - sum(lost[at]) for at in range(last + 1)]
        since = Losses(*(now - then for now, then in zip(total, before, strict=True)))
        for at, more in enumerate(_suffered(since, left)):
            lost[at] = Losses(*map(sum, zip(lost[at], more, strict=True)))
        before = total
    yield Share(began, sizes[0] - began, lost[0])
    yield from (Share(0, size, each) for size, each in zip(came, lost[1:], strict=True))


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
