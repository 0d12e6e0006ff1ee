"""`warroom examples`"""

import re

from warroom.cli.arguments import AsJson
from warroom.cli.draw.gauges import table
from warroom.cli.terminal import print_json, say
from warroom.files.examples import Example, examples


def command(as_json: AsJson = False) -> None:
    found = [{"name": each.name, "rules": each.rules, "title": _title(each)} for each in examples()]
    if as_json:
        print_json(found)
        return
    say(table(("Example", "Rules", "Battle"), ([*each.values()] for each in found)), "")
    say("Play one with `warroom play NAME`, or copy it to edit with `warroom new NAME FILE`.")


def _title(example: Example) -> str:
    """Taken from the text, since loading every example would import every rule set."""
    found = re.search(r"^name: *(.*?)(?: +#.*)?$", example.text, re.MULTILINE)
    return found[1].strip("\"'") if found else ""
