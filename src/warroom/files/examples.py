"""The scenarios that come with each rule set, and the example campaigns."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from warroom.engine.errors import WarroomError
from warroom.engine.scenario import CAMPAIGN
from warroom.play.registry import examples_folder, rule_set_ids
from warroom.text.parsing import look_up


@dataclass(frozen=True)
class Example:
    name: str
    rules: str
    file: Traversable

    @property
    def text(self) -> str:
        return self.file.read_text(encoding="utf-8")


def examples() -> list[Example]:
    """Every rule set's examples, found without importing any rule code."""
    return [example for rules in rule_set_ids() for example in _examples(rules)]


def campaigns() -> list[Example]:
    """The example wars. Their `rules` is "campaign"."""
    return [*_examples(CAMPAIGN)]


def every_example() -> list[Example]:
    return [*examples(), *campaigns()]


def _examples(rules: str) -> Iterator[Example]:
    with suppress(ImportError, FileNotFoundError):
        for file in sorted(examples_folder(rules).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".yaml"):
                yield Example(file.name.removesuffix(".yaml"), rules, file)


def example(name: str) -> Example:
    try:
        return look_up(name, {each.name: each for each in every_example()}, "an example")
    except ValueError as error:
        raise WarroomError(str(error)) from None
