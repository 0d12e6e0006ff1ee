"""Turns the armies of a scenario into the state in which a battle begins."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from pydantic import ConfigDict

from warroom.armies.characters import model as sheets
from warroom.engine.errors import BadInput, Problem
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.mechanics.names import distinct_names, unused_name
from warroom.rules.orders.book.house import deployment, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, State, Unit
from warroom.rules.orders.scenario import units as stated
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.stock import Rank, character_cost

_LETTERS = "AB"


class DeployableScenario(Scenario):
    # Whether the armies fit on the table is found by setting them up, which takes the rules.
    model_config = ConfigDict(title="Scenario")

    def problems(self) -> Sequence[Problem]:
        if problems := super().problems():
            return problems
        try:
            first_state(self.sides, Setting(self, None))
        except BadInput as error:
            return error.problems
        return ()


def first_state(sides: Sequence[stated.Army], setting: Setting) -> State:
    """Raises `BadInput` if the armies cannot stand where they are put."""
    units: list[Unit] = []
    characters: list[Character] = []
    for side, army in enumerate(sides):
        characters += _characters(army, side, len(characters), len(units), setting)
        names = distinct_names([entry.title for entry in army.units])
        for number, (entry, name) in enumerate(zip(army.units, names, strict=True), 1):
            units.append(replace(recruit(entry, side, len(units), number, setting), name=name))
    state = State(tuple(units), tuple(characters))
    if setting.ground is None:
        return state
    entries = [entry for army in sides for entry in army.units]
    placed = [unit for unit in units if entries[unit.index].at]
    places = [each.at for army in sides for each in army.characters]
    posted = [each for each in characters if places[each.index] and each.joined is None]
    if problems := [*_misplaced(placed, posted, setting)]:
        raise BadInput(problems)
    loose = [unit for unit in units if not entries[unit.index].at]
    state = deployment.draw_up(state, loose, setting.ground)
    idle = [each for each in characters if not places[each.index]]
    state = deployment.post(state, idle, setting.ground)
    for unit in state.units:
        state = placing.put(state, state.units[unit.index], unit.block)
    return replace(state, deploying=tuple(sorted({unit.side for unit in loose})))


def recruit(entry: stated.Unit, side: Side, index: int, number: int, setting: Setting) -> Unit:
    stats, stands, length = entry.stats(setting.measure), entry.full, setting.measure.length
    x, y = setting.measure.point(entry.at) if entry.at else (0, 0)
    facing = deployment.FACINGS[side] if entry.facing is None else entry.facing % 360
    stand = length(entry.stand_width or setting.options.stand_width)
    depth = length(entry.stand_depth or setting.options.stand_depth)
    return Unit(
        index=index,
        id=f"{_LETTERS[side]}{number}",
        name=entry.title,
        side=side,
        symbol=entry.symbol(setting.measure),
        base=stats,
        cost=entry.points(setting.measure),
        full=stands,
        stands=stands,
        stand=stand,
        block=Block(x, y, facing, stands * stand, depth),
        characters=sheets.names(entry.characters),
        words=(entry.title, *entry.words(setting.measure)) if setting.house else (),
    )


def enlist(state: State, unit: Unit, side: Side) -> tuple[State, Unit]:
    """Adds a unit to a side in mid-battle, under the next id and a name of its own."""
    taken = [each.name for each in state.units if each.side == side]
    key, name = f"{_LETTERS[side]}{len(taken) + 1}", unused_name(unit.name, taken)
    unit = replace(unit, index=len(state.units), id=key, name=name, side=side)
    return replace(state, units=(*state.units, unit)), unit


def _characters(
    army: stated.Army, side: Side, first: int, first_unit: int, setting: Setting
) -> Iterator[Character]:
    """House: the general is the character so marked, or else the first lord.

    One who is down, captured or dead takes no part, and is worth no points.
    """
    able = [(n, each) for n, each in enumerate(army.characters) if each.health.fights]
    marked = [n for n, each in able if each.general]
    lords = [n for n, each in able if each.type is Rank.LORD]
    general = next(iter(marked or lords), None)
    for n, entry in enumerate(army.characters):
        own_id, (reach, allowance) = f"{_LETTERS[side]}C{n + 1}", setting.ranks[entry.type]
        cost = character_cost(entry.type, entry.intelligence, entry.attacks)
        joined = army.unit_named(entry.joins) if entry.joins else None
        character = Character(
            index=first + n,
            id=own_id,
            name=entry.name or f"{entry.type.capitalize()} {own_id}",
            side=side,
            rank=entry.type,
            intelligence=entry.intelligence,
            attacks=entry.attacks,
            cost=cost if entry.cost is None else entry.cost,
            range=reach,
            allowance=allowance,
            at=setting.measure.point(entry.at) if entry.at else (0, 0),
            general=n == general,
            orders=allowance,
            joined=None if joined is None else first_unit + joined,
            spared=entry.sheet is not None,
        )
        yield character if entry.health.fights else replace(character.killed(), cost=0)


def _misplaced(units: list[Unit], posted: list[Character], setting: Setting) -> Iterator[Problem]:
    assert setting.ground
    for count, unit in enumerate(units):
        if why := placing.no_room(unit.block, units[:count], setting.ground):
            width = setting.told(unit.block.width)
            message = f"{unit} {why}. It is {width} wide and `at` is its centre. Move it."
            yield Problem(message, (*deployment.entry_of(unit), "at"))
    for each in posted:
        if setting.ground.impassable_between(each.at, each.at):
            path = "sides", each.side, "characters", int(each.id[2:]) - 1, "at"
            yield Problem(f"{each} would stand on impassable ground. Move it.", path)
