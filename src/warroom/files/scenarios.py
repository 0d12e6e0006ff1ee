"""Scenario files."""

import os
import warnings
from pathlib import Path

from warroom.engine.ruleset import QuickSide
from warroom.engine.scenario import Scenario
from warroom.files import documents
from warroom.files.armies import unplaced
from warroom.files.attachments import attach
from warroom.files.embedded_pictures import read_scenario_file, with_backdrop
from warroom.files.examples import examples
from warroom.files.text import Warn, reject
from warroom.play.registry import quick_in_own_units, read_scenario, rule_set, rules_for
from warroom.text.parsing import plain, suggest
from warroom.text.wording import NAME_LIMIT, printable

_FROM_THE_ROSTER = ("troops", "training")
_SCENARIOS = (".yaml", ".yml", ".json")
_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def load(source: str | os.PathLike[str], report: Warn = warnings.warn) -> Scenario:
    """Reads a YAML or JSON file, or the example of that name. Raises `BadInput`.

    `report` is told of each row or column that is ignored in a roster that the file names, of
    each layer ignored in a map, of a backdrop that has no map to lie under, and of a file that is
    not Unicode.
    """
    path = Path(source)
    if not os.path.isfile(path) and len(path.parts) == 1 and not path.suffix:  # noqa: PTH113
        shipped = {each.name: each for each in examples()}
        for name, example in shipped.items():
            if plain(name) == plain(source):
                return parse(example.text, name)
        reject(str(path), f"There is no such file or example. {suggest(source, shipped)}")
    if path.suffix.casefold() in _SPREADSHEETS:
        advice = (
            f"Start one with `warroom new`, and give a side `units: {printable(path.name)}`. "
            "To `check` or `playtest` it alone, name its rule set with --rules."
        )
        reject(str(path), f"A spreadsheet is one side's roster, and not a scenario. {advice}")
    document = documents.parse(read_scenario_file(path), str(path), report)
    scenario = _attached(document, path.parent, report).read(read_scenario)
    if scenario.backdrop and not rules_for(scenario).board():
        report(f"{printable(str(path))}: Ignored the backdrop, as this battle has no map or table.")
    return scenario


def mirror(path: Path, rules: str, report: Warn = warnings.warn) -> Scenario:
    """A roster against itself: the field and leaders of a quick battle, and the default options.

    The roster's places belong to another map, and are left out.
    """
    if path.suffix.casefold() in _SCENARIOS:
        reject(str(path), "A scenario names its own rules. Leave out --rules.")
    chosen = rule_set(rules)
    middling = chosen.qualities[len(chosen.qualities) // 2] if chosen.qualities else ""
    data = quick_in_own_units(rules, *(QuickSide(name, 1, middling) for name in ("Red", "Blue")))
    sides = [
        {key: each for key, each in side.items() if key not in _FROM_THE_ROSTER}
        | {"units": path.name}
        for side in data["sides"]
    ]
    data |= {"rules": rules, "name": path.stem[:NAME_LIMIT], "options": None, "sides": sides}
    document = _attached(documents.Document(str(path), data), path.parent, report)
    army = unplaced(rules, {"units": sides[0]["units"]})
    if army["units"] != sides[0]["units"]:
        report(f"{printable(str(path))}: Ignored the units' places, which need their own map.")
        for side in sides:
            side |= army
    return document.read(read_scenario)


def parse(source: bytes | str, name: str, report: Warn = warnings.warn) -> Scenario:
    """Reads a scenario's own text, such as an upload. It opens no file, whatever the text says."""
    return _attached(documents.parse(source, name, report), None, report).read(read_scenario)


def _attached(
    document: documents.Document, folder: Path | None, report: Warn
) -> documents.Document:
    document.read(lambda data: attach(document, folder, report))
    return document


def to_yaml(scenario: Scenario) -> str:
    """The scenario without its defaults."""
    stated = scenario.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    return documents.to_yaml(with_backdrop(stated, scenario))
