"""What a name on the command line stands for: a scenario, a save, or a battle in the library."""

import os
from contextlib import suppress
from pathlib import Path

from warroom.cli.output import write_new
from warroom.cli.terminal import shell_word, warn
from warroom.engine.errors import BadInput, WarroomError
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.files import saves, scenarios
from warroom.files.examples import every_example
from warroom.files.saves import Save
from warroom.files.text import Warn
from warroom.library.store import Library, Listing, Missing
from warroom.play.battle import Battle
from warroom.text.parsing import look_up, plain
from warroom.text.wording import quoted


def find(name: str, data: Path | None, rules: str | None = None) -> Scenario | Save | Listing:
    """A file comes first, then an example, and then the library."""
    if (battle := _battle(name, data)) is None:
        return load(name, rules)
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


def load(source: str | Path, rules: str | None = None, report: Warn = warn) -> Scenario:
    return scenarios.load(source, report, rules=rules)


def write_save(path: Path, save: Save, force: bool) -> None:
    """A save may replace an earlier save of the same battle, and nothing else unless forced."""
    with suppress(BadInput):
        if path.is_file():
            earlier = saves.read(path).entries
            force = force or saves.dump(earlier) == saves.dump(save.record.entries[: len(earlier)])
    write_new(path, save.dump(), force)


def battle_named(
    name: str, data: Path | None, fought: bool = True, rules: str | None = None
) -> tuple[Battle, str]:
    """A copy to read, and its title. Unless it must have been `fought`, a scenario will do."""
    found = find(name, data, rules)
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
