"""What a scenario may say, and the rules that an army list must keep."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import Field

from warroom.armies.battles import FieldedScenario
from warroom.armies.characters.model import Character, placed, sheet_problems
from warroom.engine import scenario
from warroom.engine.errors import Path, Problem
from warroom.engine.house_rules.declaration import Condition
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.models import UNITS_LIMIT, WHOLE, Model, Name, Word
from warroom.engine.plans.stated import CommandedSide, no_places, plan_problems
from warroom.ground.measured.lengths import Measure, Place
from warroom.ground.measured.table_map import Region
from warroom.rules.fudgewar.scenario.armoury import equipment_list
from warroom.rules.fudgewar.scenario.cards import CardMaker
from warroom.rules.fudgewar.scenario.costs import unit_cost
from warroom.rules.fudgewar.scenario.equipment import Equipment, Genre, Use
from warroom.rules.fudgewar.scenario.house_rules import DECLARED, TERRAIN, WEAPON
from warroom.rules.fudgewar.scenario.options import Options
from warroom.rules.fudgewar.scenario.terrain import Ground, Kind, Map
from warroom.rules.fudgewar.scenario.units import CARRIERS, Unit, UnitType
from warroom.text.parsing import plain, suggest
from warroom.text.wording import quoted

MINES_LIMIT = 50
Points = Annotated[int, Field(ge=1, le=10_000_000), WHOLE]

NEUTRALS = "Neutrals"


class Victory(Word):
    ROUT = "rout"
    COMMANDER = "commander"
    OBJECTIVES = "objectives"
    BASE = "base"


PRIZES = {Victory.COMMANDER: UnitType.COMMANDER, Victory.BASE: UnitType.BASE}


class Objective(Model):
    name: Name
    """What is to be held."""
    at: Place | None = None
    """Where it is. Needed when there is a table."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


class BuriedMine(Model):
    type: Name = "mine"
    """A mine from the equipment list, at its cost."""
    at: Place | None = None
    """Where it is buried. Needed when there is a table."""


class Army(CommandedSide):
    units: Annotated[tuple[Unit, ...], Field(min_length=1, max_length=UNITS_LIMIT)]
    """Its army list."""
    points: Points | None = None
    """Its own points limit, in place of the scenario's."""
    zone: Region | None = None
    """Where it deploys. By default the first side has the top edge and the second the bottom."""
    mines: Annotated[tuple[BuriedMine, ...], Field(max_length=MINES_LIMIT)] = ()
    """Laid before the battle, unknown to the enemy."""


class Scenario(FieldedScenario):
    declared = DECLARED

    options: Options = Options()
    """The genre, the turn limit and the house rules' numbers."""
    points: Points | None = None
    """The most that each army may cost."""
    victory: Victory = Victory.ROUT
    """What wins besides a rout: killing the commander, holding objectives, or taking a base."""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=12)] = ()
    """The places to hold, for a victory by objectives."""
    table: Map | None = None
    """The map. Leave it out to play with real miniatures on a real table."""
    equipment: Annotated[tuple[Equipment, ...], Field(max_length=200)] = ()
    """Pieces of your own, added to the genre's list."""
    sides: tuple[Army, ...]
    neutrals: Annotated[tuple[Unit, ...], Field(max_length=UNITS_LIMIT)] = ()
    """Creatures and cannon fodder of no side, which the rules move."""

    @property
    def measure(self) -> Measure:
        return self.table.measure if self.table else self.options.measure

    def card_maker(self) -> CardMaker:
        return CardMaker(self.options, self.measure, self.equipment)

    def lists(self) -> list[tuple[Path, Sequence[Unit]]]:
        """Each side's units, then the neutrals."""
        armies = [(("sides", side, "units"), army.units) for side, army in enumerate(self.sides)]
        return [*armies, (("neutrals",), self.neutrals)]

    def unit_words(self) -> Iterable[Sequence[str | None]]:
        for side, (_, units) in zip((*self.side_names, NEUTRALS), self.lists(), strict=True):
            yield from (
                (side, each.name, each.squad, each.type.value, *each.tags) for each in units
            )

    def why_idle(self, rule: HouseRule, needed: Sequence[Condition]) -> Iterator[str]:
        names = {each.situation.name for each in needed}
        hidden = any(unit.hidden for _, units in self.lists() for unit in units)
        if names & {"surprising", "surprised"} and not hidden:
            yield "no unit starts hidden."
        last = self.options.turns
        if any(e.situation.name == "from turn <number>" and int(e.word) > last for e in needed):
            yield f"the battle ends with turn {last}."

    def vocabulary(self) -> dict[str, Sequence[str]]:
        """Without a map, the players may have any terrain."""
        kinds = [piece.kind for piece in self.table.terrain] if self.table else [*Kind]
        maker, units = self.card_maker(), [unit for _, own in self.lists() for unit in own]
        weapons = [each.name for unit in units for each in maker.card(unit).weapons]
        weapons += [mine.type for army in self.sides for mine in army.mines]
        weapons += [each.name for each in self.equipment]
        return super().vocabulary() | {
            TERRAIN: [*map(str, dict.fromkeys(kinds))],
            WEAPON: [*dict.fromkeys(weapons)],
        }

    def stated_characters(self) -> Iterator[tuple[Path, Character]]:
        for path, units in self.lists():
            for index, unit in enumerate(units):
                yield from placed(unit.characters, *path, index)

    def limit(self, army: Army) -> int | None:
        return army.points or self.points

    def problems(self) -> list[Problem]:
        maker = self.card_maker()
        problems = [*_unknown_equipment(self, maker)] or [*_over_limits(self, maker)]
        problems += scenario.repeated_names((each.name for each in self.equipment), ("equipment",))
        problems += [*_bad_victory(self), *_bad_neutrals(self)]
        problems += sheet_problems(self.stated_characters())
        for path, units in self.lists():
            problems += scenario.repeated_names((unit.name for unit in units), path)
            problems += _bad_groupings(units, path, maker)
        if self.table:
            problems += _bad_places(self, self.table)
        problems += _bad_plans(self)
        return problems


def squad_of(unit: Unit) -> str:
    return plain(unit.squad or unit.name)


def army_cost(army: Army, maker: CardMaker) -> int:
    figures = sum(unit.count * unit_cost(maker, maker.card(unit)).points for unit in army.units)
    return figures + sum(maker.piece(mine.type).cost for mine in army.mines)


def unlisted(name: str, maker: CardMaker) -> str:
    """Why a piece cannot be carried; empty if it can."""
    if plain(name) in maker.stock:
        return ""
    genre = maker.options.genre
    which = "an equipment list" if genre is Genre.ANY else f"the {genre} equipment list"
    rule = f"A unit carries only what it has paid for, and {quoted(name)} is not on {which}."
    if plain(name) in map(plain, equipment_list(Genre.ANY)):
        return f"{rule} Set `genre: any` to mix the lists."
    hint = suggest(name, (piece.name for piece in maker.stock.values()))
    return f"{rule} {hint} Pieces of your own go under the scenario's `equipment`."


def _unknown_equipment(stated: Scenario, maker: CardMaker) -> Iterator[Problem]:
    for path, units in stated.lists():
        for index, unit in enumerate(units):
            for place, name in enumerate(unit.equipment):
                if fault := unlisted(name, maker):
                    yield Problem(fault, (*path, index, "equipment", place))
    mines = {key: piece.name for key, piece in maker.stock.items() if piece.kind is Use.MINE}
    for side, army in enumerate(stated.sides):
        for index, mine in enumerate(army.mines):
            if plain(mine.type) not in mines:
                message = f"{quoted(mine.type)} is not a mine on the equipment list. "
                path = ("sides", side, "mines", index, "type")
                yield Problem(message + suggest(mine.type, mines.values()), path)


def _over_limits(stated: Scenario, maker: CardMaker) -> Iterator[Problem]:
    for side, army in enumerate(stated.sides):
        if (limit := stated.limit(army)) and (cost := army_cost(army, maker)) > limit:
            yield Problem(
                f"An army may not cost more than its points limit, and {army.name} costs {cost:,} "
                f"of {limit:,}. Drop {cost - limit:,} points, or raise `points`.",
                ("sides", side, "units"),
            )
    everyone = [unit for _, units in stated.lists() for unit in units]
    if (figures := sum(unit.count for unit in everyone)) > UNITS_LIMIT:
        message = f"The limit is {UNITS_LIMIT:,} figures, and there are {figures:,}. Drop some."
        yield Problem(message, ("sides",))
    elif stated.table:
        width, depth = stated.table.size
        bases = [(unit.count, 2 * maker.radius(unit, maker.card(unit))) for unit in everyone]
        crowded = sum(count * across**2 for count, across in bases) > width * depth // 2
        if crowded or any(across > min(width, depth) for _, across in bases):
            yield Problem("The figures' bases do not fit on this table. Enlarge it.", ("table",))


def _bad_victory(stated: Scenario) -> Iterator[Problem]:
    types = {unit.type for army in stated.sides for unit in army.units}
    lacking = {
        Victory.COMMANDER: UnitType.COMMANDER not in types and "a commander",
        Victory.BASE: UnitType.BASE not in types and "a base",
        Victory.OBJECTIVES: not stated.objectives and "`objectives`",
    }
    if needed := lacking.get(stated.victory):
        yield Problem(f"This victory needs {needed}. Add that, or use rout.", ("victory",))
    if stated.objectives and stated.victory is not Victory.OBJECTIVES:
        message = "These count only with `victory: objectives`. Add that, or drop them."
        yield Problem(message, ("objectives",))
    yield from scenario.repeated_names((each.name for each in stated.objectives), ("objectives",))


def _bad_plans(stated: Scenario) -> Iterator[Problem]:
    def unfit(place: str) -> str:
        if stated.table is None:
            return no_places(place)
        return "".join(each.message for each in stated.table.off_table(place, ()))

    bases = [u.name for army in stated.sides for u in army.units if u.type is UnitType.BASE]
    yield from plan_problems(
        stated.sides,
        [[unit.name for unit in army.units] for army in stated.sides],
        [each.name for each in stated.objectives]
        + bases * bool(stated.table and stated.victory is Victory.BASE),
        unfit,
    )


def _bad_neutrals(stated: Scenario) -> Iterator[Problem]:
    for index, unit in enumerate(stated.neutrals):
        if unit.type not in (UnitType.CREATURE, UnitType.CANNON_FODDER):
            message = "Only creatures and cannon fodder may belong to no side. Use one of those."
            yield Problem(message, ("neutrals", index, "type"))
        if unit.hidden:
            message = "Only a side's squads lie in ambush. Bring it on as a reinforcement instead."
            yield Problem(message, ("neutrals", index, "hidden"))
        if any(each.skills for each in unit.characters):
            message = "A character with skills fights for a side. Put them in one of its units."
            yield Problem(message, ("neutrals", index, "characters"))


def _bad_groupings(units: Sequence[Unit], path: Path, maker: CardMaker) -> Iterator[Problem]:
    """A squad hides as one, and so does a vehicle with those inside it."""
    carriers = {plain(unit.name): unit for unit in units if unit.type in CARRIERS}
    hides = {squad_of(unit): unit.hidden for unit in reversed(units)}
    aboard: Counter[str] = Counter()
    for index, unit in enumerate(units):
        carrier = carriers.get(plain(unit.inside)) if unit.inside else None
        if unit.hidden != hides[squad_of(unit)] or (carrier and carrier.hidden != unit.hidden):
            message = "A squad hides as one, and a vehicle with its riders. Hide all or none."
            yield Problem(message, (*path, index, "hidden"))
        if unit.inside and not carrier:
            hint = suggest(unit.inside, (each.name for each in carriers.values()))
            message = f"{quoted(unit.inside)} is not a vehicle or base of this side. {hint}"
            yield Problem(message, (*path, index, "inside"))
        if carrier:
            aboard[carrier.name] += unit.count
            room = carrier.count * maker.card(carrier.model_copy(update={"equipment": ()})).capacity
            if aboard[carrier.name] > room:
                message = f"{carrier.name} holds {room}, not {aboard[carrier.name]}."
                yield Problem(f"{message} Raise its `capacity`.", (*path, index, "inside"))


def _bad_places(stated: Scenario, table: Map) -> Iterator[Problem]:
    marked: list[tuple[Path, Objective | BuriedMine]] = [
        (("objectives", index), each) for index, each in enumerate(stated.objectives)
    ]
    for side, army in enumerate(stated.sides):
        marked += [(("sides", side, "mines", index), each) for index, each in enumerate(army.mines)]
        if army.zone:
            yield from table.faults(army.zone, ("sides", side, "zone"))
    for path, each in marked:
        if each.at:
            yield from table.off_table(each.at, (*path, "at"))
        else:
            yield Problem("On a table this needs a place. Add `at`.", (*path, "at"))
    ground = Ground(table, stated.options)
    for path, units in stated.lists():
        placed = {squad_of(unit) for unit in units if unit.at}
        for index, unit in enumerate(units):
            here = (*path, index, "at")
            if not unit.at:
                if unit.hidden and not unit.inside and squad_of(unit) not in placed:
                    yield Problem("An ambush starts in cover. Give a place there with `at`.", here)
                continue
            point = table.measure.point(unit.at)
            yield from table.off_table(unit.at, here)
            if any(shape.holds(point) for shape in ground.impassable):
                yield Problem(f"{unit.at} is impassable ground. Move it clear.", here)
            elif unit.hidden and not ground.conceals(point):
                message = f"An ambush starts in cover, and there is none at {unit.at}. Move it."
                yield Problem(message, here)
