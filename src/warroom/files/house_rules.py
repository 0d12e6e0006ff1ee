"""A group's own file of house rules."""

from pathlib import Path
from typing import Any

from warroom.engine.house_rules.model import StatedRules
from warroom.engine.models import Model, validate
from warroom.files import documents
from warroom.files.documents import Document
from warroom.files.embedded_pictures import key_in
from warroom.files.text import Warn, reject
from warroom.text.wording import NAME_LIMIT

KEY = "house_rules"


class _File(Model):
    house_rules: StatedRules


def read(source: bytes | str, name: str, report: Warn) -> list[tuple[dict[str, Any], str]]:
    """Each rule as plain data that names its source, with its place in the file.

    The file is a list of rules, or has one under `house_rules`. It may name shipped sets.
    """
    document = documents.parse(source, name, report)
    if isinstance(document.data, list):
        lines = {(KEY, *path): line for path, line in document.lines.items()}
        document = Document(name, {KEY: document.data}, lines)
    elif not key_in(document.data, KEY) or key_in(document.data, "sides"):
        reject(name, "This is not a file of house rules. Start one with `house_rules:`.")
    rules = document.read(lambda data: validate(_File, data)).house_rules
    origin = {"source": Path(name).name[:NAME_LIMIT]}
    return [
        (rule.model_dump(mode="json", exclude_defaults=True) | origin, document.place((KEY, index)))
        for index, rule in enumerate(rules)
    ]
