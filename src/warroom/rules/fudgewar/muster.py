"""From army lists to figures on the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from warroom.engine.board import Point, column_name
from warroom.engine.seats import SIDES, Side
from warroom.engine.words import plain
from warroom.ground.measured.crowd import Crowd
from warroom.ground.measured.geometry import bearing, between, centre
from warroom.rules.fudgewar.design import Card
from warroom.rules.fudgewar.placing import ranks, room_near
from warroom.rules.fudgewar.roster import CARRIERS, Unit, UnitType
from warroom.rules.fudgewar.scenario import squad_of
from warroom.rules.fudgewar.setting import Setting, unit_key
from warroom.rules.fudgewar.state import Battle, Figure, Mine, by_squad

LETTERS = {0: range(12), 1: range(12, 24), None: range(24, 26)}
"""The first side's squads are A to L, the second's M to X, and neutrals Y and Z; then AA."""


def squad_ids(side: Side | None) -> Iterator[str]:
    return (column_name(26 * lap + letter) for lap in count() for letter in LETTERS[side])


def buried_id(side: Side, index: int) -> str:
    """The first side's mines have odd numbers and the second's even, so neither shows the other."""
    return str(2 * index + side + 1)


def muster(setting: Setting) -> Battle:
    scenario = setting.scenario
    figures: list[Figure] = []
    for side, (_, units) in zip((0, 1, None), scenario.lists(), strict=True):
        figures += _seated(setting, [*_enlisted(setting, side, units)])
    mines = tuple(
        Mine(
            buried_id(side, index),
            side,
            setting.shop.weapon(setting.shop.piece(mine.type)),
            setting.measure.point(mine.at or "0,0"),
            hidden=True,
        )
        for side in SIDES
        for index, mine in enumerate(scenario.sides[side].mines)
    )
    battle = Battle(tuple(figures), mines, holders=(None,) * len(scenario.objectives))
    if not setting.mapped:
        return battle
    deploying = tuple(side for side in SIDES if deployable(setting, battle, side))
    return replace(_deployed(setting, battle), movers=deploying)


def recruits(
    setting: Setting,
    unit: Unit,
    card: Card,
    side: Side | None,
    key: str,
    ids: Sequence[str],
    squad: str,
) -> Iterator[Figure]:
    """A unit's figures. Characters are its first figures, and give them their names."""
    radius = setting.shop.radius(unit, card)
    for place, figure in enumerate(ids):
        characters = unit.characters[place :: len(ids)]
        own = len(characters) == 1 and unit.type not in CARRIERS
        name = characters[0] if own else unit.name
        yield Figure(
            figure, name, side, squad, key, radius, characters=characters, hidden=unit.hidden
        )


def numbered(squad: str, size: int) -> list[str]:
    return [f"{squad}{number + 1}" for number in range(size)] if size > 1 else [squad]


def _enlisted(setting: Setting, side: Side | None, units: Sequence[Unit]) -> Iterator[Figure]:
    """Hidden squads take the last of a side's letters, so that no gap gives them away."""
    sizes: Counter[str] = Counter()
    for unit in units:
        sizes[squad_of(unit)] += unit.count
    hidden = dict.fromkeys(squad_of(unit) for unit in units if unit.hidden)
    laps = -(-len(sizes) // len(LETTERS[side]))
    free = [each for each, _ in zip(squad_ids(side), range(laps * 12), strict=False)]
    letters = {squad: free.pop(-1 if squad in hidden else 0) for squad in sizes}
    ids = {squad: numbered(letters[squad], size) for squad, size in sizes.items()}
    for index, unit in enumerate(units):
        squad, key = squad_of(unit), unit_key(side, index)
        own, ids[squad] = ids[squad][: unit.count], ids[squad][unit.count :]
        yield from recruits(setting, unit, setting.cards[key], side, key, own, letters[squad])


def _seated(setting: Setting, figures: list[Figure]) -> list[Figure]:
    """Riders are shared among the vehicles that they name, and free drivers take empty seats."""
    carriers = [each for each in figures if setting.is_carrier(each)]
    aboard: Counter[str] = Counter()
    driven: set[str] = set()
    seats: dict[str, str] = {}
    for figure in sorted(figures, key=lambda each: not setting.units[each.unit].inside):
        unit = setting.units[figure.unit]
        drives = unit.type is UnitType.DRIVER
        if unit.inside:
            offered = [
                each for each in carriers if plain(setting.card(each).name) == plain(unit.inside)
            ]
        elif drives and not unit.at:
            vehicles = (each for each in carriers if setting.card(each).type is UnitType.VEHICLE)
            offered = [v for v in vehicles if v.id not in driven and v.hidden == figure.hidden]
        else:
            continue
        if offered := [each for each in offered if aboard[each.id] < setting.card(each).capacity]:
            seat = min(offered, key=lambda each: (drives and each.id in driven, aboard[each.id])).id
            seats[figure.id] = seat
            aboard[seat] += 1
            driven |= {seat} if drives else set()
    return [replace(each, inside=seats.get(each.id)) for each in figures]


def _stated_place(setting: Setting, squad: Sequence[Figure]) -> str | None:
    places = (unit.at for each in squad if (unit := setting.units.get(each.unit)))
    return next(filter(None, places), None)


def deployable(setting: Setting, battle: Battle, side: Side) -> list[Figure]:
    """The figures whose places the scenario leaves to their player."""
    squads = by_squad(each for each in battle.exposed if each.side == side).values()
    return [each for squad in squads if not _stated_place(setting, squad) for each in squad]


def toward_the_enemy(setting: Setting, side: Side | None) -> int:
    if side is None:
        return 0
    own, other = (centre(setting.zone(each).outline) for each in (side, 1 - side))
    return round(bearing(own, other) / 90) % 4 * 90


def _deployed(setting: Setting, battle: Battle) -> Battle:
    """Stated places are taken first, and hidden squads come last so as to displace nobody."""
    squads = [*by_squad(each for each in battle.figures if not each.inside).values()]
    loose = [squad for squad in squads if not _stated_place(setting, squad)]
    spread = {
        squad[0].squad: _along_the_zone(setting, side, (place + 1) / (len(own) + 1))
        for side in (0, 1, None)
        for own in [[squad for squad in loose if squad[0].side == side and not squad[0].hidden]]
        for place, squad in enumerate(_leaders_in_the_middle(setting, own))
    }
    taken = Crowd()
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
            allowed = zone or setting.ground.going(widest).on_table
            spots = ranks(middle, facing, len(group), widest, allowed)
            for figure, spot in zip(group, spots, strict=True):
                bound = None if (side, figure.radius) in full else zone
                at = room_near(setting.ground.going(figure.radius), spot, taken, bound)
                if bound and not bound(at):
                    full.add((side, figure.radius))
                placed.append(replace(figure, at=at, facing=facing))
                taken.add(at, figure.radius)
    return battle.having(placed)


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
