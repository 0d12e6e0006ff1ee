"""What a name on the command line stands for: a scenario, a save, or a battle in the library."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from warroom.app import kept_house_rules
from warroom.cli.output import write_new
from warroom.cli.terminal import shell_word, warn
from warroom.engine.errors import BadInput, WarroomError
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.files import house_rules, saves, scenarios
from warroom.files.examples import every_example
from warroom.files.saves import Save
from warroom.files.text import Warn, read_bytes
from warroom.library.database import FILE_NAME, data_folder
from warroom.library.documents import Document
from warroom.library.store import Library, Listing, Missing
from warroom.play.battle import Battle
from warroom.play.registry import declarations, is_shipped_set
from warroom.text.parsing import look_up, plain, suggest
from warroom.text.wording import quoted


def find(
    name: str, data: Path | None, rules: str | None = None, sets: Sequence[str] | None = None
) -> Scenario | Save | Listing:
    """A file comes first, then an example, and then the library."""
    if (battle := _battle(name, data)) is None:
        return load(name, rules, sets=sets, data=data)
    if sets:
        raise WarroomError("A battle keeps the house rules that it began with. Name a scenario.")
    if rules:
        advice = f"To go on under others: warroom survivors {shell_word(name)} next.yaml --rules"
        raise WarroomError(
            f"A battle keeps the rules that it began with. {advice} {shell_word(rules)}"
        )
    return battle


def _battle(name: str, data: Path | None) -> Save | Listing | None:
    if os.path.isfile(name):  # noqa: PTH113  Unlike Path.is_file, it takes a name of any length.
        path = Path(name)
        with path.open("rb") as file:
            saved = path.suffix == saves.SUFFIX or saves.is_save(file.read(200))
        return Save.read(path) if saved else None
    if all(plain(each.name) != plain(name) for each in every_example()):
        with Library(data) as library:
            if name.isdecimal():
                return library.find(name)
            with suppress(Missing):
                return library.find(name)
    return None


def load(
    source: str | Path,
    rules: str | None = None,
    report: Warn = warn,
    sets: Sequence[str] | None = None,
    data: Path | None = None,
) -> Scenario:
    """`sets` are house rules to add. They, and the file, may name sets of the library in `data`."""
    more: list[object] = []
    for each in sets or ():
        if house_rules.names_a_file(each):
            more += [rule for rule, _ in house_rules.read(read_bytes(Path(each)), each, report)]
        elif is_shipped_set(each, rules):
            more.append(each)
        else:
            with Library(data) as library:
                more += kept_house_rules.rules_of(library, kept_set(library, each, shipped=True).id)
    return scenarios.load(
        source, report, rules=rules, sets=house_rules.Sets(more, partial(kept_rules, data))
    )


def kept_rules(data: Path | None, name: str) -> list[dict[str, Any]] | None:
    """Those of the library's set of that name. Where there is no library, it makes none."""
    if not (data_folder(data) / FILE_NAME).is_file():
        return None
    with Library(data) as library:
        return kept_house_rules.rules_named(library, name)


def kept_set(library: Library, name: str, shipped: bool = False) -> Document:
    """With `shipped`, a shipped set may be suggested too."""
    if found := kept_house_rules.named(library, name):
        return found
    known = [each.title for each in library.house_rules.listed()]
    known += (each.name for declared in declarations() if shipped for each in declared.sets)
    hint = suggest(name, known) if known else "The library has none."
    raise WarroomError(f"{quoted(name)} is not a set of house rules. {hint}")


def write_save(path: Path, save: Save, force: bool) -> None:
    """A save may replace an earlier save of the same battle, and nothing else unless forced."""
    with suppress(BadInput):
        if path.is_file():
            earlier = saves.read(path).entries
            force = force or saves.dump(earlier) == saves.dump(save.record.entries[: len(earlier)])
    write_new(path, save.dump(), force)


def battle_named(
    name: str,
    data: Path | None,
    fought: bool = True,
    rules: str | None = None,
    sets: Sequence[str] | None = None,
) -> tuple[Battle, str]:
    """A copy to read, and its title. Unless it must have been `fought`, a scenario will do."""
    found = find(name, data, rules, sets)
    if isinstance(found, Listing):
        with Library(data) as library:
            return Battle.resume(library.record(found.id).entries), found.name
    if isinstance(found, Save):
        return Battle.resume(found.record.entries), found.title
    if fought:
        advice = f"Fight it first: warroom fight {shell_word(name)} --save battle.jsonl"
        raise WarroomError(f"{quoted(name)} is a scenario, not a battle. {advice}")
    return Battle(found, seed=0), found.name


def refuse_a_war(battle: Battle, command: str) -> None:
    if battle.is_war:
        advice = "Name one of its battles: `warroom battles` lists those that were played."
        raise WarroomError(f"`{command}` takes one battle, and this is a campaign. {advice}")


def side_named(battle: Battle, name: str) -> Side:
    """By its name, or else by its number from 1."""
    sides = {each: side for side, each in enumerate(battle.record.header.sides)}
    numbers = {str(side + 1): side for side in sides.values()}
    if plain(name) in numbers and plain(name) not in map(plain, sides):
        return numbers[plain(name)]
    try:
        return look_up(name, sides, "a faction" if battle.is_war else "a side")
    except ValueError as error:
        raise WarroomError(f"--side: {error}") from None
