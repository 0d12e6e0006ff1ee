"""Where figures stand before the first turn."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.ground.measured.base_index import BaseIndex
from warroom.ground.measured.geometry import bearing, between, centre
from warroom.rules.fudgewar.book.movement.placing import bases, ranks, room_near
from warroom.rules.fudgewar.book.orders import Order
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State, by_squad


def _stated_place(setting: Setting, squad: Sequence[Figure]) -> str | None:
    places = (unit.at for each in squad if (unit := setting.units.get(each.unit)))
    return next(filter(None, places), None)


def deployable(setting: Setting, state: State, side: Side) -> list[Figure]:
    """House: a player deploys the figures to which the scenario gives no place."""
    squads = by_squad(each for each in state.exposed if each.side == side).values()
    return [each for squad in squads if not _stated_place(setting, squad) for each in squad]


def toward_the_enemy(setting: Setting, side: Side | None) -> int:
    if side is None:
        return 0
    own, other = (centre(setting.zone(each).outline) for each in (side, 1 - side))
    return round(bearing(own, other) / 90) % 4 * 90


def deployed(setting: Setting, state: State) -> State:
    """Stated places are taken first, and hidden squads come last so as to displace nobody."""
    squads = [*by_squad(each for each in state.figures if not each.inside).values()]
    loose = [squad for squad in squads if not _stated_place(setting, squad)]
    spread: dict[str, Point] = {}
    for side in (0, 1, None):
        own = [squad for squad in loose if squad[0].side == side and not squad[0].hidden]
        for number, squad in enumerate(_leaders_in_the_middle(setting, own), 1):
            spread[squad[0].squad] = _along_the_zone(setting, side, number / (len(own) + 1))
    taken = BaseIndex()
    placed: list[Figure] = []
    full: set[tuple[Side | None, int]] = set()  # A side's zone, for bases of a radius.
    for squad in sorted(squads, key=lambda each: (each[0].hidden, each[0].squad in spread)):
        side, shared = squad[0].side, _stated_place(setting, squad)
        zone = setting.zone(side).holds if not shared and side is not None else None
        groups: dict[str | None, list[Figure]] = {}
        for figure in squad:
            groups.setdefault(setting.units[figure.unit].at or shared, []).append(figure)
        for place, group in groups.items():
            usual = spread.get(group[0].squad) or _along_the_zone(setting, side, 0.5)
            middle = setting.measure.point(place) if place else usual
            stated = setting.units[group[0].unit].facing
            facing = toward_the_enemy(setting, side) if stated is None else stated
            widest = max(each.radius for each in group)
            allowed = zone or setting.ground.pathfinder(widest).on_table
            spots = ranks(middle, facing, len(group), widest, allowed)
            for figure, spot in zip(group, spots, strict=True):
                bound = None if (side, figure.radius) in full else zone
                at = room_near(setting.ground.pathfinder(figure.radius), spot, taken, bound)
                if bound and not bound(at):
                    full.add((side, figure.radius))
                placed.append(replace(figure, at=at, facing=facing))
                taken.add(at, figure.radius)
    return state.with_figures(placed)


def _leaders_in_the_middle(setting: Setting, squads: list[list[Figure]]) -> list[list[Figure]]:
    ranked = sorted(squads, key=lambda squad: -setting.card(squad[0]).command)
    return ranked[1::2][::-1] + ranked[::2]


def _along_the_zone(setting: Setting, side: Side | None, share: float) -> Point:
    """A place on the long middle line of a side's zone or, for neutrals, of the table."""
    left, top, (right, bottom) = 0, 0, setting.ground.size
    if side is not None:
        zone = setting.zone(side)
        left, top, right, bottom = zone.left, zone.top, zone.right, zone.bottom
    x, y = (left + right) // 2, (top + bottom) // 2
    wide = right - left >= bottom - top
    return between((left, y), (right, y), share) if wide else between((x, top), (x, bottom), share)


def redeployed(setting: Setting, known: State, order: Order) -> list[Figure]:
    """House: the first figure goes to the place, and the others keep theirs beside it."""
    figures = [known[each] for each in order.units]
    assert order.to and figures[0].side is not None
    zone = setting.zone(figures[0].side).holds
    taken = bases(known, set(order.units))
    across, down = (to - at for to, at in zip(order.to, figures[0].at, strict=True))
    spots = [(each.at[0] + across, each.at[1] + down) for each in figures]
    return _placed(setting, figures, spots, taken, zone)


def arriving(setting: Setting, state: State, figures: list[Figure], middle: Point) -> list[Figure]:
    """House: reinforcements come on in ranks at a place, facing the enemy."""
    facing, radius = toward_the_enemy(setting, figures[0].side), figures[0].radius
    allowed = setting.ground.pathfinder(radius).on_table
    spots = ranks(middle, facing, len(figures), radius, allowed)
    return _placed(setting, [replace(f, facing=facing) for f in figures], spots, bases(state))


def _placed(
    setting: Setting,
    figures: Sequence[Figure],
    spots: Iterable[Point],
    taken: BaseIndex,
    allowed: Callable[[Point], bool] | None = None,
) -> list[Figure]:
    """Each figure as near to its own spot as there is room."""
    placed = []
    for figure, spot in zip(figures, spots, strict=True):
        at = room_near(setting.ground.pathfinder(figure.radius), spot, taken, allowed)
        placed.append(replace(figure, at=at))
        taken.add(at, figure.radius)
    return placed
