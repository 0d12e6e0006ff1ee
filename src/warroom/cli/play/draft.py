"""A form being filled in from typed lines: one value at a time, or many in the fields' order."""

import re
from collections.abc import Sequence
from contextlib import suppress

from warroom.engine import forms
from warroom.engine.errors import Malformed, Refused
from warroom.engine.forms import (
    Field,
    Form,
    Halves,
    Number,
    Option,
    Pick,
    Several,
    Spot,
    Text,
    Value,
)
from warroom.text.parsing import plain
from warroom.text.wording import listed, quoted

KEEP, KEEP_THE_REST = "-", "."
_WORD = re.compile(r'(?:"[^"]*"(?=\s|$)|\S)+')
_NUMERIC = re.compile(r"[+-]?[\d.,]*\d[+½]?")
_LONGEST_NAME = 8


def split(text: str) -> list[str]:
    """Words, with whatever stands in double quotes as one. An apostrophe is only an apostrophe."""
    return _WORD.findall(text.replace("\u201c", '"').replace("\u201d", '"'))


def _joined(words: Sequence[str]) -> str:
    text = " ".join(words)
    return text[1:-1] if len(words) == 1 and re.fullmatch('".*"', text) else text


def numbered(options: Sequence[Option]) -> bool:
    """Options can be picked by number unless one of them is itself a number."""
    return not any(
        _NUMERIC.fullmatch(word) for each in options for word in (each.value, each.label)
    )


def pick(
    options: Sequence[Option], words: Sequence[str], by_number: bool
) -> tuple[str, int] | None:
    """The option that the words begin with, and how many of them name it.

    A name may be cut short, or one word of it given, where only one option fits.
    """
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        typed = _joined(words[:count])
        wanted = plain(typed)
        exact = (
            [each for each in options if each.value == typed]
            or [each for each in options if plain(each.value) == wanted]
            or [each for each in options if plain(each.label) == wanted]
        )
        if len(exact) == 1:
            return exact[0].value, count
    if by_number and numbered(options) and words[0].isdecimal():
        index = int(words[0][:6]) - 1
        return (options[index].value, 1) if 0 <= index < len(options) else None
    wanted = plain(_joined(words[:1]))
    # On a board, a letter or two is more likely to be a unit's id than the start of a name.
    if len(wanted) >= (1 if by_number else 3) and not any(map(str.isdigit, wanted)):
        starts = [each for each in options if plain(each.label).startswith(wanted)]
        near = starts or [each for each in options if f"_{wanted}" in f"_{plain(each.label)}"]
        if len(near) == 1:
            return near[0].value, 1
    return None


def _names(word: str, field: Pick | Several) -> bool:
    return any(plain(word) in (plain(each.value), plain(each.label)) for each in field.options)


def _is_a_pair(words: Sequence[str]) -> bool:
    """Whether the first two words are one place, as `12 30` and `12, 30` are and `4 I10` is not."""
    across = words[0].removesuffix(",")
    if len(words) < 2 or "," in across:
        return False
    return bool(_NUMERIC.fullmatch(across) and _NUMERIC.match(words[1]))


def field_names(form: Form) -> dict[str, str]:
    """A field may be called by its name or by its label."""
    return {plain(name): each.name for each in form for name in (each.label, each.name)}


def forced(field: Field) -> Value | None:
    """The value of a field that has nothing to pick between, which is then not asked.

    A number is asked whatever its bounds, so that a line of numbers always has the same order.
    """
    if isinstance(field, Pick) and len(field.options) == 1:
        return field.options[0].value
    return () if isinstance(field, Several) and not field.options else None


class Draft:
    """One value answers the next field. Several answer in order, and the rest take defaults."""

    def __init__(self, form: Form, *, by_number: bool = True) -> None:
        self.form, self.by_number = form, by_number
        self.values: dict[str, Value] = {}
        self._early: dict[str, str] = {}
        """Given by name before their field was reached."""
        self._defaults = False

    @property
    def field(self) -> Field | None:
        """The next to be asked."""
        for field in self.form:
            if field.name not in self.values and forms.applies(field, self.values):
                return field
        return None

    @property
    def asked(self) -> Field | None:
        """The next field that leaves a choice."""
        ahead = self._copy()
        ahead._fill([])
        return ahead.field

    def claims(self, word: str) -> bool:
        """Whether the word answers the next field, and so is not a command."""
        fields = (each for each in (self.field, self.asked) if isinstance(each, Pick | Several))
        return any(_names(word, field) for field in fields)

    def take(self, text: str) -> None:
        """Raises `Refused`, and changes nothing, unless all of the line can be used."""
        draft = self._copy()
        words = draft._set_aside_named(split(text))
        if words[-1:] == [KEEP_THE_REST]:
            words, draft._defaults = words[:-1], True
        if not text:
            draft._fill([])
            words = [KEEP] * (draft.field is not None)
        field = None if draft._early else draft.asked
        alone = isinstance(field, Text) and not isinstance(field, Spot) and field is draft.field
        if alone and words and not draft._defaults and not re.match(r'["\d]', words[0]):
            words = [" ".join(words)]
        draft._fill(words)
        self.values, self._early, self._defaults = draft.values, draft._early, draft._defaults

    def _copy(self) -> "Draft":
        draft = Draft(self.form, by_number=self.by_number)
        draft.values, draft._early = dict(self.values), dict(self._early)
        draft._defaults = self._defaults
        return draft

    def _set_aside_named(self, words: list[str]) -> list[str]:
        """Takes out each `name=value`; or, on the first line, one `name value`."""
        names = field_names(self.form)
        rest, found = [], len(self._early)
        for word in words:
            name, equals, value = word.partition("=")
            if equals and plain(name) in names:
                self.values.pop(names[plain(name)], None)
                self._early[names[plain(name)]] = value
            else:
                rest.append(word)
        if rest and not self.values and len(self.form) > 1 and not self.claims(rest[0]):
            for count in range(min(len(rest) - 1, 4), 0, -1):
                if named := names.get(plain(" ".join(rest[:count]))):
                    self._early[named], rest = " ".join(rest[count:]), []
                    break
        self._defaults |= len(self._early) > found
        return rest

    def _fill(self, words: list[str]) -> None:
        given = 0
        while field := self.field:
            only = forced(field)
            if field.name in self._early:
                value = self._whole(field, split(self._early.pop(field.name)))
            elif words and not (only is not None and self._passes_over(field, words)):
                value, used = self._read(field, words)
                words, given = words[used:], given + 1
                self._defaults |= given > 1
            elif only is not None:
                value = only
            elif self._defaults and field.default is not None:
                value = field.default
            else:
                return
            self.values[field.name] = value
        if words or self._early:
            extra = quoted(" ".join(words) or next(iter(self._early)))
            asked = listed(each.label for each in self.form if each.name in self.values)
            raise Malformed(f"{extra} is more than is asked." + f" Give {asked}." * bool(asked))

    def _passes_over(self, field: Field, words: list[str]) -> bool:
        """A field that leaves no choice need not be typed."""
        return not (isinstance(field, Pick) and _names(words[0], field))

    def _whole(self, field: Field, words: list[str]) -> Value:
        if isinstance(field, Pick | Several) and words:
            value, used = self._read(field, words)
            if used == len(words):
                return value
        return forms.read_field(field, _joined(words))

    def _read(self, field: Field, words: list[str]) -> tuple[Value, int]:
        """A field's value from the first of the words, and how many it took."""
        if words[0] == KEEP:
            return forms.read_field(field, None), 1
        used = 1
        if isinstance(field, Pick) and (found := pick(field.options, words, self.by_number)):
            return found
        if isinstance(field, Several) and (several := self._several(field, words)):
            return several
        if isinstance(field, Spot):
            used += _is_a_pair(words)
        elif isinstance(field, Text):
            used = self._text_length(field, words)
        return forms.read_field(field, _joined(words[:used])), used

    def _several(self, field: Several, words: list[str]) -> tuple[Value, int] | None:
        if plain(words[0]) == "all" and not self.claims("all"):
            return tuple(each.value for each in field.options), 1
        chosen: list[str] = []
        used = 0
        while used < len(words):
            if chosen and not words[used - 1].endswith(",") and self._owed(field, words[used:]):
                break
            parts = [part for part in words[used].split(",") if part]
            picks = [pick(field.options, [part], self.by_number) for part in parts]
            ahead = [word.rstrip(",") for word in words[used:]]
            if len(parts) == 1:
                picks = [pick(field.options, ahead, self.by_number and not chosen)]
            if None in picks:
                break
            chosen += [each[0] for each in picks if each]
            used += max((each[1] for each in picks if each), default=1)
        return (tuple(dict.fromkeys(chosen)), used) if used else None

    def _owed(self, field: Field, words: list[str]) -> bool:
        """Whether the words are the next field's: the B3 of `tend E B3`, or a second list."""
        following = self._after(field)
        if isinstance(following, Several):
            return _names(words[0].partition(",")[0], following)
        if not isinstance(following, Pick) or following.default is not None:
            return False
        return len(words) == 1 and _names(words[0], following)

    def _after(self, field: Field) -> Field | None:
        later = self.form[self.form.index(field) + 1 :]
        return next((each for each in later if forms.applies(each, self.values)), None)

    def _text_length(self, field: Text, words: list[str]) -> int:
        """Unquoted text is one of the suggestions, or runs up to the next field's value."""
        if words[0].startswith('"'):
            return 1
        known = {plain(each) for each in field.suggestions}
        for count in range(min(len(words), _LONGEST_NAME), 0, -1):
            if plain(" ".join(words[:count])) in known:
                return count
        if (following := self._after(field)) is None:
            return len(words)
        for count in range(1, len(words)):
            if isinstance(following, Number | Halves) and _NUMERIC.fullmatch(words[count]):
                return count
            with suppress(Refused):
                forms.read_field(following, words[count])
                return count
        return len(words)
