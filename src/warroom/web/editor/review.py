"""What the editor shows of a draft as it is typed: problems, derived values and the map."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.events.model import events_of
from warroom.files.drawing import livery_classes
from warroom.play import registry
from warroom.text.parsing import plain
from warroom.web.editor.drafts import Draft
from warroom.web.editor.map_preview import MapPreview, preview_map
from warroom.web.editor.partial_scenarios import PartialScenario, hidden_problems, without_faults

MOST_PROBLEMS = 500
UNUSED_BACKDROP = "The backdrop is ignored, as this battle has no map or table. Remove it."


class Figures(Struct, frozen=True):
    """The derived values of the side or the unit at a path."""

    path: Path
    facts: tuple[Fact, ...]


class Review(Struct, frozen=True):
    problems: tuple[Problem, ...]
    warnings: tuple[str, ...] = ()
    figures: tuple[Figures, ...] = ()
    """While there are problems, only those of the units that are sound."""
    has_odds: bool = False
    """Odds are quick enough to follow the typing, as there is no board."""
    map: MapPreview | None = None
    liveries: str = ""
    """The classes that give the page the sides' colours and emblems."""


def review(rules_id: str, draft: Draft, drawn: str = "") -> Review:
    """Checks a draft. `drawn` is the digest of the map that the page has already."""
    problems: tuple[Problem, ...] = ()
    try:
        sound: PartialScenario | None = PartialScenario(registry.read_scenario(draft))
    except BadInput as error:
        problems = (*hidden_problems(draft, error.problems), *error.problems)
        sound = without_faults(draft, error.problems)
    if sound is None:
        return Review(problems[:MOST_PROBLEMS], map=preview_map(rules_id, draft, None, drawn))
    # Units that arrive later are shown with the rest, so that they can be placed.
    events = events_of(sound.scenario)
    rules = registry.rules_for(sound.scenario.model_copy(update={"events": ()} if events else {}))
    state, board = rules.start(), rules.board()
    figures = [*_figures(rules.muster(state), sound)]
    picture = sound.shown(rules.picture(state)) if board else None
    drawing = preview_map(rules_id, draft, picture, drawn, sound.scenario.liveries)
    liveries = livery_classes(sound.scenario.liveries)
    if problems:
        of_units = (each for each in figures if "units" in each.path)
        return Review(
            problems[:MOST_PROBLEMS], figures=tuple(of_units), map=drawing, liveries=liveries
        )
    has_odds = board is None and not rules.needs_people
    warnings = [*(registry.rules_for(sound.scenario) if events else rules).all_warnings()]
    if sound.scenario.backdrop and not board:
        warnings.append(UNUSED_BACKDROP)
    return Review((), tuple(warnings), tuple(figures), has_odds, drawing, liveries)


def _figures(sides: tuple[Muster, Muster], sound: PartialScenario) -> Iterator[Figures]:
    for index, side in enumerate(sides):
        if index == sound.borrowed:
            continue
        yield Figures(("sides", index), side.facts)
        stated = getattr(sound.scenario.sides[index], "units", ())
        places = sound.places[index] if sound.places else range(len(stated))
        for place, unit in zip(places, _musters_of(stated, side.units), strict=True):
            if unit:
                yield Figures(("sides", index, "units", place), unit.facts)


def _musters_of(stated: Sequence[object], units: Sequence[Muster]) -> Sequence[Muster | None]:
    """A large body musters as several numbered units. The first of them then stands for it, so
    long as no other entry has its name."""
    if len(stated) == len(units):
        return units
    names = [plain(getattr(each, "name", None) or getattr(each, "type", "")) for each in stated]
    found = {plain(unit.name.rpartition(" ")[0]): unit for unit in reversed(units)}
    found |= {plain(unit.name): unit for unit in units if plain(unit.name) not in found}
    times = Counter(names)
    return [found.get(name) if times[name] == 1 else None for name in names]
