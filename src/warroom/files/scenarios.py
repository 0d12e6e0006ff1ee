"""Scenario files."""

import os
import warnings
from pathlib import Path

from warroom.engine.registry import read_scenario, rules_for
from warroom.engine.scenario import Scenario
from warroom.engine.words import cure, plain, printable
from warroom.files import documents
from warroom.files.attachments import Report, attach
from warroom.files.embedding import read_scenario_file, with_backdrop
from warroom.files.examples import examples
from warroom.files.text import reject

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def load(source: str | os.PathLike[str], report: Report = warnings.warn) -> Scenario:
    """Reads a YAML or JSON file, or the example of that name. Raises `BadInput`.

    `report` is told of each row or column that is ignored in a roster that the file names, of
    each layer ignored in a map, and of a backdrop that has no map to lie under.
    """
    path = Path(source)
    if not os.path.isfile(path) and len(path.parts) == 1 and not path.suffix:  # noqa: PTH113
        shipped = {each.name: each for each in examples()}
        for name, example in shipped.items():
            if plain(name) == plain(source):
                return parse(example.text, name)
        reject(str(path), f"There is no such file or example. {cure(source, shipped)}")
    if path.suffix.casefold() in _SPREADSHEETS:
        advice = f"Start one with `warroom new`, and give a side `units: {printable(path.name)}`."
        reject(str(path), f"A spreadsheet is one side's roster, and not a scenario. {advice}")
    scenario = _read(documents.parse(read_scenario_file(path), str(path)), path.parent, report)
    if scenario.backdrop and not rules_for(scenario).board():
        report(f"{printable(str(path))}: Ignored the backdrop, as this battle has no map or table.")
    return scenario


def parse(source: bytes | str, name: str) -> Scenario:
    """Reads a scenario's own text, such as an upload. It opens no file, whatever the text says."""
    return _read(documents.parse(source, name), None, warnings.warn)


def _read(document: documents.Document, folder: Path | None, report: Report) -> Scenario:
    document.read(lambda data: attach(document, folder, report))
    return document.read(read_scenario)


def to_yaml(scenario: Scenario) -> str:
    """The scenario without its defaults."""
    stated = scenario.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    return documents.to_yaml(with_backdrop(stated, scenario))
