"""`warroom sets`"""

from pathlib import Path
from typing import Annotated

import typer

from warroom.app import kept_house_rules
from warroom.cli.arguments import AsJson, Data
from warroom.cli.draw.gauges import table
from warroom.cli.subjects import kept_set
from warroom.cli.terminal import line, print_json, say, shell_word, warn
from warroom.files import documents, house_rules
from warroom.files.text import read_bytes
from warroom.library.store import Library


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[SET]", help="Print this set, as its file would be.")
    ] = None,
    add: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep a file's rules, as SET if given.")
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Move SET to the deleted ones.")] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    with Library(data) as library:
        if add:
            stated = house_rules.as_a_set(read_bytes(add), str(add), warn, kept_house_rules.checked)
            title = kept_house_rules.keep(library, stated | ({"name": name} if name else {})).title
            line(f"Kept. To use it: --house-rules {shell_word(title)}", stderr=True)
        elif delete:
            library.house_rules.delete(kept_set(library, name or "").id)
            line("Deleted. The web editor's list of sets can restore it.", stderr=True)
        elif name:
            body = library.house_rules.read(kept_set(library, name).id)[1]
            if as_json:
                print_json(body)
            else:
                print(documents.to_yaml(body), end="")
            return
        sets = [(each.title, each.about["hint"]) for each in library.house_rules.listed()]
    if as_json:
        print_json([{"name": title, "about": about} for title, about in sets])
    elif sets:
        say(table(("Set", "Holds"), sets))
    else:
        say("The library has no sets of house rules. Keep one with --add FILE.")
