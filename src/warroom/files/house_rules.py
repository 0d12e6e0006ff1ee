"""A group's own file of house rules."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from warroom.engine.house_rules.model import MOST_RULES, StatedRules
from warroom.engine.models import Model, Name, one_or_more, validate
from warroom.files import documents
from warroom.files.documents import DOCUMENT_SUFFIXES, Document
from warroom.files.embedded_pictures import key_in
from warroom.files.text import Warn, reject
from warroom.play.registry import is_shipped_set
from warroom.text.wording import NAME_LIMIT

KEY = "house_rules"


KeptSets = Callable[[str], list[dict[str, Any]] | None]
"""Gives the rules of the library's set of that name, if it has one."""


class RuleFile(Model):
    name: Name | None = None
    """What the set is called in the library."""
    rules: Name | None = None
    """The rule set whose situations and values it uses. Left out, any."""
    house_rules: StatedRules = ()


def _parsed(source: bytes | str, name: str, report: Warn) -> Document:
    """The file is a list of rules, or has one under `house_rules`. It may name shipped sets."""
    document = documents.parse(source, name, report)
    if isinstance(document.data, list):
        lines = {(KEY, *path): line for path, line in document.lines.items()}
        return Document(name, {KEY: document.data}, lines)
    if not key_in(document.data, KEY) or key_in(document.data, "sides"):
        reject(name, "This is not a file of house rules. Start one with `house_rules:`.")
    return document


def read(source: bytes | str, name: str, report: Warn) -> list[tuple[dict[str, Any], str]]:
    """Each rule as plain data that names its source, with its place in the file."""
    document = _parsed(source, name, report)
    rules = document.read(lambda data: validate(RuleFile, data)).house_rules
    origin = {"source": Path(name).name[:NAME_LIMIT]}
    return [
        (rule.model_dump(mode="json", exclude_defaults=True) | origin, document.place((KEY, index)))
        for index, rule in enumerate(rules)
    ]


def as_a_set(
    source: bytes | str, name: str, report: Warn, check: Callable[[object], RuleFile]
) -> dict[str, Any]:
    """The whole file as plain data. One that gives no name is called after the file."""
    found = _parsed(source, name, report).read(check)
    title = Path(name).stem[:NAME_LIMIT]
    return {"name": title} | found.model_dump(mode="json", exclude_defaults=True)


def name_of(rule: object) -> object:
    """The name of an entry of `house_rules`, which has not been checked yet."""
    return rule.get("name") if isinstance(rule, dict) else rule


def as_own(rule: object) -> object:
    return {k: v for k, v in rule.items() if k != "source"} if isinstance(rule, dict) else rule


class Sets(NamedTuple):
    """House rules from outside a scenario's file."""

    more: Sequence[object] = ()
    """Entries to add to its `house_rules`."""
    kept: KeptSets | None = None

    def put_into(self, data: object) -> None:
        """A kept set's first rule takes the place of its name, so that no other entry moves."""
        if not isinstance(data, dict):
            return
        key = key_in(data, KEY) or KEY
        stated = one_or_more(data.get(key) or [])
        given = [*(stated if isinstance(stated, list) else [stated]), *self.more]
        entries: list[object] = []
        later: list[object] = []
        for entry in given[: MOST_RULES + 1]:
            found = self._rules_of(entry, data.get(key_in(data, "rules")))
            entries += [entry] if found is None else found[:1]
            later += (found or [])[1:]
        if self.more or entries != given:
            data[key] = entries + later

    def _rules_of(self, entry: object, rules: object) -> list[dict[str, Any]] | None:
        if not (self.kept and isinstance(entry, str)) or names_a_file(entry):
            return None
        return None if is_shipped_set(entry, rules) else self.kept(entry)


NO_SETS = Sets()


def names_a_file(entry: object) -> bool:
    return isinstance(entry, str) and entry.strip().casefold().endswith(DOCUMENT_SUFFIXES)
