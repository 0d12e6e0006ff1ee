"""From army lists to figures, with their letters and seats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from warroom.armies.characters.model import names
from warroom.engine.board import column_name
from warroom.engine.seats import SIDES, Side
from warroom.rules.fudgewar.book.deployment import deployable, deployed
from warroom.rules.fudgewar.book.setting import Setting, unit_key
from warroom.rules.fudgewar.book.state import Figure, Mine, State
from warroom.rules.fudgewar.scenario.cards import Card
from warroom.rules.fudgewar.scenario.model import squad_of
from warroom.rules.fudgewar.scenario.units import CARRIERS, Unit, UnitType
from warroom.text.parsing import plain

LETTERS = {0: range(12), 1: range(12, 24), None: range(24, 26)}
"""The first side's squads are A to L, the second's M to X, and neutrals Y and Z; then AA."""


def squad_ids(side: Side | None) -> Iterator[str]:
    return (column_name(26 * lap + letter) for lap in count() for letter in LETTERS[side])


def free_squad_id(state: State, side: Side | None) -> str:
    return next(each for each in squad_ids(side) if each not in state.index.squads)


def buried_id(side: Side, index: int) -> str:
    """The first side's mines have odd numbers and the second's even, so neither shows the other."""
    return str(2 * index + side + 1)


def starting_state(setting: Setting) -> State:
    scenario = setting.scenario
    figures: list[Figure] = []
    for side, (_, units) in zip((0, 1, None), scenario.lists(), strict=True):
        figures += _seated(setting, [*_enlisted(setting, side, units)])
    mines = tuple(
        Mine(
            buried_id(side, index),
            side,
            setting.maker.weapon(setting.maker.piece(mine.type)),
            setting.measure.point(mine.at or "0,0"),
            hidden=True,
        )
        for side in SIDES
        for index, mine in enumerate(scenario.sides[side].mines)
    )
    state = State(tuple(figures), mines, holders=(None,) * len(scenario.objectives))
    if not setting.mapped:
        return state
    deploying = tuple(side for side in SIDES if deployable(setting, state, side))
    return replace(deployed(setting, state), movers=deploying)


def recruits(
    setting: Setting,
    unit: Unit,
    card: Card,
    side: Side | None,
    key: str,
    ids: Sequence[str],
    squad: str,
) -> Iterator[Figure]:
    """A unit's figures. Characters go with the first, and a bare name becomes its figure's."""
    radius = setting.maker.radius(unit, card)
    for place, figure in enumerate(ids):
        characters = names(unit.characters[place :: len(ids)])
        own = len(characters) == 1 and unit.type not in CARRIERS
        name = characters[0] if own and characters[0] not in setting.skilled else unit.name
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
