"""The base of every input model: forgiving about how things are typed, strict about what."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import (
    CoreSchema,
    ErrorDetails,
    InitErrorDetails,
    PydanticCustomError,
    core_schema,
)

from warroom.engine.errors import BadInput, Problem
from warroom.text import parsing, wording

M = TypeVar("M", bound="Model")

UNITS_LIMIT = 2000
TROOPS_LIMIT = 1_000_000_000


class Model(BaseModel):
    """Keys are read in any letter case, with spaces, hyphens or underscores.

    A key with nothing after it counts as left out. A field's docstring is its help in the editor.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True
    )

    @model_validator(mode="wrap")
    @classmethod
    def _read_keys(cls, data: object, handler: ModelWrapValidatorHandler[Self]) -> Self:
        data = cls.expand(data)
        if not isinstance(data, Mapping):
            return handler(data)
        known: dict[str, object] = {}
        problems, keys = [], _keys(cls)
        for typed, value in data.items():
            key = parsing.plain(typed)
            if key not in keys:
                message = f"{wording.quoted(typed)} is not a key here. "
                shown = wording.printable(str(typed))[:60]
                problems.append(Problem(message + parsing.suggest(typed, keys), (shown,)))
            elif key in known:
                problems.append(Problem("This key is given twice. Keep one.", (key,)))
            elif value is not None:
                known[key] = value
        try:
            model = handler(known)
        except ValidationError as error:
            refuse([*problems, *_problems(error)])
        if problems:
            refuse(problems)
        return model

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if problems := [*self._prior_problems()] or [*self.problems()]:
            refuse(problems)
        return self

    def problems(self) -> Iterable[Problem]:
        """What is wrong between its values, each of which is sound by itself."""
        return ()

    def _prior_problems(self) -> Iterable[Problem]:
        """Faults that must be mended before `problems` can be asked."""
        return ()

    @classmethod
    def expand(cls, data: object) -> object:
        """Turns a short way of writing this model, such as a bare name, into its keys."""
        return data


@cache
def _keys(model: type[Model]) -> Mapping[str, object]:
    """A field has an alias only where its key is a word of Python's own, such as `for`."""
    return {field.alias or name: field for name, field in model.model_fields.items()}


def refuse(problems: Iterable[Problem]) -> NoReturn:
    """From within a validator, rejects the input; each path starts at the value being validated."""
    raise ValidationError.from_exception_data(
        "input",
        [
            InitErrorDetails(
                type=PydanticCustomError("worded", "{words}", {"words": problem.message}),
                loc=problem.path,
                input=None,
            )
            for problem in problems
        ],
    )


def validate(model: type[M], data: object) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput(_problems(error)) from None


def _problems(error: ValidationError) -> list[Problem]:
    """Its problems, less the "too short" that pydantic adds to a list of refused entries."""
    errors = error.errors()
    within = {each["loc"][:depth] for each in errors for depth in range(len(each["loc"]))}
    return [
        Problem(_worded(each), tuple(step for step in each["loc"] if step != "[key]"))
        for each in errors
        if not (each["type"] == "too_short" and each["loc"] in within)
    ]


_WORDING = {
    "missing": "This is needed. Add it.",
    "value_error": "{error}",
    "greater_than_equal": "{given} is too low. Use {ge:,} or more.",
    "greater_than": "{given} is too low. Use more than {gt:,}.",
    "less_than_equal": "{given} is too high. The limit is {le:,}.",
    "too_short": "There are too few here. Give at least {min_length:,}.",
    "too_long": "There are too many here. The limit is {max_length:,}.",
    "model_type": "Expected keys with values, such as `name: ...`, but found {given}.",
    "dict_type": "Expected names with values, such as `a name: +1`, but found {given}.",
    "tuple_type": "Expected a list, each entry on a line that starts with `- `, but found {given}.",
}


def _worded(error: ErrorDetails) -> str:
    if error["type"] not in _WORDING:
        return error["msg"]
    context = error.get("ctx", {})
    return _WORDING[error["type"]].format(given=wording.quoted(error["input"]), **context)


def _text(limit: int, lines: bool) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str | int | float):
            raise ValueError(f"Expected text, but found {wording.quoted(value)}. Put it in quotes.")
        text = str(value).strip() if lines else " ".join(str(value).split())
        if len(text) > limit:
            raise ValueError(f"The limit is {limit:,} characters. Shorten it.")
        if not text and not lines:
            raise ValueError("A name cannot be empty. Give one.")
        return wording.printable(text.replace("\r\n", "\n"))

    return read


def one_or_more(value: object) -> object:
    """For a list of words: reads "a, b" as well as [a, b]."""
    if isinstance(value, str):
        return [part for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, int | float) else value


Name = Annotated[str, BeforeValidator(_text(wording.NAME_LIMIT, lines=False))]
Names = Annotated[tuple[Name, ...], BeforeValidator(one_or_more)]
Note = Annotated[
    str,
    BeforeValidator(_text(wording.NOTE_LIMIT, lines=True)),
    Field(json_schema_extra={"format": "note"}),
]
YesNo = Annotated[bool, BeforeValidator(parsing.yes_or_no)]

WHOLE = BeforeValidator(parsing.whole_number)
"""Put it after the bounds, so that they reach the JSON Schema: `Annotated[int, Field(), WHOLE]`."""

PERCENT = BeforeValidator(parsing.percentage)
"""In place of `WHOLE`, for a whole percentage."""

Troops = Annotated[int, Field(ge=1, le=TROOPS_LIMIT), WHOLE]


class Word(StrEnum):
    """A keyword from a fixed list, read however it is typed."""

    @classmethod
    def synonyms(cls) -> Mapping[str, Self]:
        """Other words that are read as its own."""
        return {}

    @classmethod
    def _typed(cls, value: object) -> "Word":
        known = {word.value: word for word in cls}
        return parsing.look_up(value, {**known, **cls.synonyms()}, "a choice here")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(cls._typed, handler(source))
