"""The errors that a user is meant to read. Anything else that is raised is a bug."""

from collections.abc import Iterable

from msgspec import Struct

Path = tuple[str | int, ...]


class WarroomError(Exception):
    """Something that the user can put right; the message says how."""


class Problem(Struct, frozen=True):
    """One fault in a file or a form.

    `path` leads to the value within the data; `place` is its file and line, where it has one.
    """

    message: str
    path: Path = ()
    place: str = ""

    def __str__(self) -> str:
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.path)
        parts = (self.place, "".join(steps).lstrip("."), self.message)
        return ": ".join(part for part in parts if part)


class BadInput(WarroomError):
    """A scenario, save or other input that cannot be used, with all of its problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Refused(WarroomError):
    """An answer or an act that was not taken. The battle is as it was.

    `field` names the part of the form at fault, where one is.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Malformed(Refused):
    """The answer could not be read."""


class Illegal(Refused):
    """The answer was understood, and the rules forbid it."""


class NotOpen(Refused):
    """The question or act is not on offer to this seat now."""
