"""`warroom examples`"""

import re
from collections.abc import Iterable
from typing import Annotated

import typer

from warroom.cli.arguments import AsJson
from warroom.cli.draw.gauges import table
from warroom.cli.terminal import print_json, say
from warroom.files.examples import Example, campaigns, every_example, examples


def command(
    wars: Annotated[
        bool, typer.Option("--campaigns", help="Only campaigns. Without it, JSON has only battles.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    if as_json:
        print_json(_listed(campaigns() if wars else examples()))
        return
    found = _listed(campaigns() if wars else every_example())
    say(table(("Example", "Rules", "Title"), ([*each.values()] for each in found)), "")
    say("Play one with `warroom play NAME`, or copy it to edit with `warroom new NAME FILE`.")


def _listed(found: Iterable[Example]) -> list[dict[str, str]]:
    return [{"name": each.name, "rules": each.rules, "title": _title(each)} for each in found]


def _title(example: Example) -> str:
    """Taken from the text, since loading every example would import every rule set."""
    found = re.search(r"^(?:name|campaign): *(.*?)(?: +#.*)?$", example.text, re.MULTILINE)
    return found[1].strip("\"'") if found else ""
