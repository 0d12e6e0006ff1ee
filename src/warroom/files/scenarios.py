"""Scenario files."""

import os
import re
import warnings
from copy import deepcopy
from functools import cache
from pathlib import Path

from warroom.armies.battles import ArmyBattle
from warroom.armies.fielding import armies_of
from warroom.armies.hooks import FieldsArmies
from warroom.armies.model import SOLDIER_HP, Army
from warroom.engine.models import Model
from warroom.engine.ruleset import QuickSide
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.files import documents
from warroom.files.armies import Stated, unplaced
from warroom.files.attachments import attach, attach_army
from warroom.files.documents import DOCUMENT_SUFFIXES
from warroom.files.embedded_pictures import key_in, read_scenario_file, with_backdrop
from warroom.files.examples import every_example
from warroom.files.house_rules import NO_SETS, Sets
from warroom.files.text import Warn, read_bytes, reject
from warroom.play.registry import (
    field_armies,
    quick_in_own_units,
    read_as_stated,
    read_scenario,
    rule_set,
    rule_set_id,
    rules_for,
)
from warroom.text.parsing import plain, suggest
from warroom.text.wording import NAME_LIMIT, printable

_FROM_THE_ROSTER = ("troops", "training", "units")
_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_MIRRORED = ("Red", "Blue")


_parsed_example = cache(documents.parse)


def load(
    source: str | os.PathLike[str],
    report: Warn = warnings.warn,
    *,
    rules: str | None = None,
    sets: Sets = NO_SETS,
) -> Scenario:
    """Reads a YAML or JSON file, or the example of that name. Raises `BadInput`.

    `rules` fields its armies, or fights a campaign's battles, under another rule set. With it, the
    file may also be one army or a roster, which then faces itself. `sets` adds house rules.

    `report` is told of each row or column that is ignored in a roster that the file names, of
    each layer ignored in a map, of a backdrop that has no map to lie under, and of a file that is
    not Unicode.
    """
    path = Path(source)
    if not os.path.isfile(path) and len(path.parts) == 1 and not path.suffix:  # noqa: PTH113
        shipped = {each.name: each for each in every_example()}
        for name, example in shipped.items():
            if plain(name) == plain(source):
                return _read(
                    deepcopy(_parsed_example(example.text, name)), None, report, rules, sets
                )
        reject(str(path), f"There is no such file or example. {suggest(source, shipped)}")
    if rules and path.suffix.casefold() not in DOCUMENT_SUFFIXES:
        return _with_sets(mirror(path, rules, report), sets, report)
    if path.suffix.casefold() in _SPREADSHEETS:
        advice = (
            f"Start one with `warroom new`, and give a side `units: {printable(path.name)}`. "
            "To `check` or `playtest` it alone, name its rule set with --rules."
        )
        reject(str(path), f"A spreadsheet is one side's roster, and not a scenario. {advice}")
    document = documents.parse(read_scenario_file(path), str(path), report)
    if key_in(document.data, "regiments") and not key_in(document.data, "sides"):
        if rules:
            return _with_sets(_mirror_army(path, rules, report), sets, report)
        advice = f"Give a side `army: {printable(path.name)}`, or try it alone with --rules."
        reject(str(path), f"This is one army, and not a scenario. {advice}")
    scenario = _read(document, path.parent, report, rules, sets)
    if scenario.backdrop and not rules_for(scenario).board():
        report(f"{printable(str(path))}: Ignored the backdrop, as this battle has no map or table.")
    return scenario


def parse(
    source: bytes | str, name: str, report: Warn = warnings.warn, *, rules: str | None = None
) -> Scenario:
    """Reads a scenario's own text, such as an upload. It opens no file, whatever the text says."""
    return _read(documents.parse(source, name, report), None, report, rules)


def read_army(source: bytes | str, name: str, report: Warn = warnings.warn) -> Army:
    """An army's own text or a roster, such as an upload or a paste. It opens no file."""
    from warroom.files.rosters import reading

    if name.casefold().endswith(DOCUMENT_SUFFIXES) or _opens_an_army(source):
        return attach_army(documents.parse(source, name, report), None, report)
    roster = reading.read(source, name, None)
    document = documents.Document(name, roster.accepted(report))
    document.elsewhere = {("regiments", at): place for at, place in enumerate(roster.places)}
    return attach_army(document, None, report)


def _opens_an_army(source: bytes | str) -> bool:
    text = source if isinstance(source, str) else source.decode(errors="ignore")
    return bool(re.search(r'^[ {"]*regiments"? *:|^ *- +\{?name *:', text, re.I | re.M))


def _with_sets(scenario: Scenario, sets: Sets, report: Warn) -> Scenario:
    if not sets.more:
        return scenario
    stated = armies_of(scenario) or scenario
    document = documents.Document(scenario.name, without_defaults(stated))
    return _read(document, None, report, None, sets)


def _read(
    document: documents.Document,
    folder: Path | None,
    report: Warn,
    rules: str | None,
    sets: Sets = NO_SETS,
) -> Scenario:
    sets.put_into(document.data)
    chosen = rules and rule_set_id(rules)
    if chosen and isinstance(data := document.data, dict):
        key = key_in(data, "rules")
        if not key or key_in(data, CAMPAIGN):
            data[key or "rules"] = chosen
    stated = _attached(document, folder, report).read(read_as_stated)
    if isinstance(stated, ArmyBattle):
        return document.read(lambda _: field_armies(stated, chosen or stated.rules))
    if chosen in (None, stated.rules):
        return stated
    if (armies := armies_of(stated)) is None:
        advice = "Leave out --rules, or give each side an `army` of regiments."
        reject(document.name, f"Its sides are stated for {stated.rules} alone. {advice}")
    report(
        f"{printable(document.name)}: Fielded its armies afresh, without any edits to its units."
    )
    return document.read(lambda _: field_armies(armies, str(chosen)))


def mirror(path: Path, rules: str, report: Warn = warnings.warn) -> Scenario:
    """A roster against itself: the field and leaders of a quick battle, and the default options.

    The roster's places belong to another map, and are left out.
    """
    if _holds_regiments(path, rules):
        return _mirror_army(path, rules, report)
    data = against_itself(rules, {"units": path.name})
    data["name"] = path.stem[:NAME_LIMIT]
    document = _attached(documents.Document(str(path), data), path.parent, report)
    units = data["sides"][0]["units"]
    if (army := unplaced(rules, {"units": units}))["units"] != units:
        report(f"{printable(str(path))}: Ignored the units' places, which need their own map.")
        for side in data["sides"]:
            side |= army
    _rename_doubles(data)
    return document.read(read_scenario)


def against_itself(rules: str, side: Stated) -> Stated:
    """A quick battle in which both sides have these keys, which are the rule set's own."""
    chosen = rule_set(rules)
    middling = chosen.qualities[len(chosen.qualities) // 2] if chosen.qualities else ""
    data: Stated = quick_in_own_units(rules, *(QuickSide(name, 1, middling) for name in _MIRRORED))
    sides = [
        {key: each for key, each in made.items() if key not in _FROM_THE_ROSTER}
        | side
        | {"name": made["name"]}
        for made in data["sides"]
    ]
    return _rename_doubles(data | {"rules": rules, "options": None, "sides": sides})


def _rename_doubles(data: Stated) -> Stated:
    """A character with skills may be in a battle once, so the second side's are "Brannoc II"."""

    def renamed(value: object, within: bool) -> object:
        if isinstance(value, list | tuple):
            return [renamed(each, within) for each in value]
        if not isinstance(value, dict):
            return value
        if within and key_in(value, "skills") and (key := key_in(value, "name")):
            return value | {key: f"{str(value[key])[: NAME_LIMIT - 3]} II"}
        return {key: renamed(each, plain(key) == "characters") for key, each in value.items()}

    data["sides"][1] = renamed(data["sides"][1], False)
    return data


def _holds_regiments(path: Path, rules: str) -> bool:
    """Whether a roster reads better as regiments than as the rule set's own units."""
    from warroom.files.rosters import reading

    def fit(rules: str | None) -> tuple[bool, int]:
        roster = reading.read(read_bytes(path), str(path), rules)
        return not roster.problems, sum(map(bool, roster.keys))

    return issubclass(rule_set(rules), FieldsArmies) and fit(None) > fit(rules)


def _mirror_army(path: Path, rules: str, report: Warn) -> Scenario:
    sides = [{"name": name, "army": path.name} for name in _MIRRORED]
    data = {"name": path.stem[:NAME_LIMIT], "sides": sides}
    document = _attached(documents.Document(str(path), data), path.parent, report)
    _rename_doubles(data)
    return _read(document, None, report, rules)


def _attached(
    document: documents.Document, folder: Path | None, report: Warn
) -> documents.Document:
    document.read(lambda data: attach(document, folder, report))
    return document


def without_defaults(model: Model) -> Stated:
    return model.model_dump(mode="json", exclude_none=True, exclude_defaults=True)


def regiment_rows(army: Army) -> list[Stated]:
    """For a roster. It has no `soldier_hp`, so worths are written out if that is not the usual."""
    usual = army.model_copy(update={"soldier_hp": SOLDIER_HP})
    return list(without_defaults(usual)["regiments"])


def to_yaml(scenario: Scenario) -> str:
    """The scenario without its defaults."""
    return documents.to_yaml(with_backdrop(without_defaults(scenario), scenario))
