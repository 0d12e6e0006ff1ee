"""Asking for a form's values."""

from collections.abc import Callable, Sequence

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from warroom.cli.draw import gauges
from warroom.cli.play.draft import Draft, forced, numbered, pick, split
from warroom.cli.play.session import Interrupted, Session
from warroom.cli.terminal import say
from warroom.engine import forms
from warroom.engine.errors import Malformed
from warroom.engine.forms import Field, Flag, Form, Halves, Number, Option, Pick, Several, Values
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, quoted

MOST_OPTIONS = 40


class Filling:
    """Asks field by field for what a first line has left out."""

    def __init__(self, session: Session, form: Form, *, by_number: bool = True) -> None:
        self.session, self.draft = session, Draft(form, by_number=by_number)
        self.described: Field | None = None

    def run(self, give: Callable[[Values], None], opening: str = "") -> None:
        """Asks until `give` takes the values. After a refusal, the form starts again."""
        draft = self.draft
        if opening or not draft.form:
            draft.take(opening)
            if draft.field is None:
                return give(draft.values)
        while True:
            field = self.draft.asked or self.draft.field
            assert field
            if field is not self.described and not self.blind:
                self.described = field
                self.describe(field)
                if self.draft.values and self.session.battle.board:
                    self.session.hint("`cancel` drops a half-typed order.")
            typed = self.session.read(self._prompt(field), self._claims)
            with self.session.forgiving():
                if (values := self.take(typed)) is not None:
                    self.draft = Draft(draft.form, by_number=draft.by_number)
                    return give(values)

    @property
    def blind(self) -> bool:
        """A secret form, with no screen of its own to show its bounds and options on."""
        return self.session.keyboard.unseen and not self.session.keyboard.has_screen

    def take(self, typed: str) -> Values | None:
        """The whole answer, if this line completes it."""
        try:
            self.draft.take(typed)
        except Malformed as error:
            if typed:
                raise
            raise Malformed(f"{error} Type it, or `/help` for what else you can do.") from None
        return None if self.draft.field else self.draft.values

    def describe(self, field: Field) -> None:
        if isinstance(field, Pick | Several) and forced(field) is None:
            say(menu(field.options, self.draft.by_number))
        elif isinstance(field, forms.Text) and field.suggestions:
            say(Text(f"Such as {listed(field.suggestions[:12], 'or')}.", "dim"))
        if field.help:
            say(Text(field.help, "dim"))

    def _claims(self, word: str) -> bool:
        """Words of the user's own are not commands, except for the ways out."""
        field = self.draft.asked
        prose = isinstance(field, forms.Text) and not isinstance(field, forms.Spot)
        if prose and not word.startswith("/"):
            return word.casefold() not in ("cancel", "quit")
        return self.draft.claims(word)

    def _prompt(self, field: Field) -> str:
        if self.blind:
            return f"{field.label}: "
        default = field.default if forced(field) is None else forced(field)
        usual = "" if default is None or default == "" else f" [{forms.shown(field, default)}]"
        return f"{field.label}{_bounds(field)}{usual}: "


def _bounds(field: Field) -> str:
    if isinstance(field, Number | Halves):
        return f" ({forms.shown(field, field.low)} to {forms.shown(field, field.high)})"
    if isinstance(field, Several):
        return " (any, with commas)"
    return " (yes or no)" if isinstance(field, Flag) else ""


def menu(options: Sequence[Option], by_number: bool = True) -> RenderableType:
    """Each option under what may be typed for it: its number, or else its value."""
    counting = by_number and numbered(options)
    rows = [
        (
            Text(f"  {number if counting else each.value}", "bold cyan"),
            Text(each.label if counting else _beyond_its_value(each)),
            Text(each.help, "dim"),
        )
        for number, each in enumerate(options[:MOST_OPTIONS], 1)
    ]
    if len(options) > MOST_OPTIONS:
        rows.append((Text("  and"), Text(f"{len(options) - MOST_OPTIONS:,} more"), Text()))
    if not any(help or (label and not counting) for _, label, help in rows):
        return Columns([Text(" ").join(filter(None, row)) for row in rows], padding=(0, 0))
    grid = Table.grid(padding=(0, 1))
    for row in rows:
        grid.add_row(*row)
    return grid


def _beyond_its_value(option: Option) -> str:
    same = plain(option.label) == plain(option.value)
    return "" if same else option.label.removeprefix(f"{option.value} ")


def overview(form: Form) -> RenderableType:
    """Every field with its present value, for a form that is mostly left as it is."""
    return gauges.labelled(
        (f"  {each.name}", Text.assemble(_present(each), (_note(each), "dim"))) for each in form
    )


def _present(field: Field) -> str:
    return "" if field.default is None else forms.shown(field, field.default)


def _note(field: Field) -> str:
    differs = field.label.casefold() != field.name.replace("_", " ")
    return f"  {field.label * differs}{_bounds(field)}".rstrip()


def choose(
    session: Session, label: str, titles: Sequence[str], typed: str, *, even_one: bool = False
) -> tuple[int, str]:
    """The thing that the typed line begins with, or else one asked for; and the line's rest."""
    if len(titles) == 1 and not even_one:
        return 0, typed
    options = [Option(title, title) for title in titles]
    if not typed:
        say(menu(options))
        if not (typed := session.read(f"{label} (Enter for none): ", Draft(_one(options)).claims)):
            raise Interrupted
    words = split(typed)
    if found := pick(options, words, by_number=True):
        return titles.index(found[0]), " ".join(words[found[1] :])
    raise Malformed(f"{quoted(typed)} does not name one of them. {suggest(typed, titles)}")


def _one(options: Sequence[Option]) -> Form:
    return (Pick("which", "Which", tuple(options)),)
