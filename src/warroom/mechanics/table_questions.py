"""Asks the players, beside real miniatures, for what a house rule needs and no map can tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from warroom.engine.decisions import Decision, ListedForm
from warroom.engine.forms import Option
from warroom.engine.table import Table

NO_OR_YES = (Option("no", "No"), Option("yes", "Yes"))


@dataclass
class TableQuestion(Decision[int]):
    """The answer is the place of one of the options."""

    side: None
    about: str
    words: str
    options: Sequence[Option]

    @property
    def key(self) -> str:
        return self.about

    def legal(self) -> Sequence[int]:
        return range(len(self.options))


class _TableQuestionForm(ListedForm[TableQuestion, int]):
    field = "answer"

    def prompt(self) -> str:
        return self.decision.words

    def answers(self) -> Mapping[int, Option]:
        return dict(enumerate(self.decision.options))


TableQuestion.assemble(_TableQuestionForm)


class Asker:
    """Asks each thing once. With no table, as in an outlook, the first option is taken."""

    __slots__ = ("answers", "purpose", "table")

    def __init__(self, table: Table | None, purpose: str = "") -> None:
        """A `purpose` keeps its keys apart from those of another asker in the same beat."""
        self.table, self.purpose = table, purpose
        self.answers: dict[str, int] = {}

    def ask(self, key: str, words: str, options: Sequence[Option] = NO_OR_YES) -> int:
        if key not in self.answers and self.table:
            question = TableQuestion(None, key + self.purpose, words, options)
            self.answers[key] = self.table.observe(question, None)
        return self.answers.get(key, 0)
