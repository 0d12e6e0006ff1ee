"""From the armies of a scenario to the state in which a battle begins."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import count, zip_longest

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.ground.cells.land import Land
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book.state import General, State, Unit
from warroom.rules.grid.book.stats import Stats, stats_of
from warroom.rules.grid.scenario.model import Scenario
from warroom.rules.grid.scenario.units import Unit as Entry
from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT


def muster(
    scenario: Scenario, land: Land, forward: Sequence[Facing]
) -> tuple[State, list[Stats], list[Entry]]:
    """The first state, and for each of its units the figures and the scenario's entry.

    Units that would share a name are told apart by their counters' numbers.
    """
    sides, posts = scenario.sides, scenario.posts(land)
    given = [(side, *each) for side in SIDES for each in enumerate(sides[side].units)]
    times = Counter(plain(entry.title) for *_, entry in given for _ in entry.shares)
    taken = {title for title in times if times[title] == 1}
    units: list[Unit] = []
    figures, entries = [], []
    for side, index, entry in given:
        stats = replace(stats_of(entry), group=entry.title)
        facing = land.lattice.compass.index(entry.facing) if entry.facing else forward[side]
        for strength, at in zip_longest(entry.shares, posts.get((side, index), ())):
            units.append(Unit(len(units), side, strength, strength, at, facing))
            name = entry.title
            if times[plain(name)] > 1:
                name = numbered_name(name, len(units), taken)
                taken.add(plain(name))
            figures.append(replace(stats, name=name))
            entries.append(entry)
            stats = replace(stats, characters=(), leader="")
    generals = _general(scenario, 0, entries), _general(scenario, 1, entries)
    holders = tuple(scenario.side_called(each.held_by) for each in scenario.objectives)
    return State(tuple(units), generals, holders), figures, entries


def numbered_name(title: str, number: int, taken: Container[str]) -> str:
    """Such as "Spears 2" or, if `plain` gives that for a name that is taken, "Spears 2.1"."""
    endings = (f" {number}.{tries}" if tries else f" {number}" for tries in count())
    names = (title[: NAME_LIMIT - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if plain(name) not in taken)


def _general(scenario: Scenario, side: Side, entries: Sequence[Entry]) -> General | None:
    given = scenario.sides[side]
    if not given.general:
        return None
    named = plain(given.general.rides_with or given.units[0].title)
    entry = next(each for each in given.units if plain(each.title) == named)
    host = next(index for index, each in enumerate(entries) if each is entry)
    return General(given.general.name, given.general.command, host)
