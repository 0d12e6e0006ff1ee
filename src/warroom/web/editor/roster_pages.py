"""A side's units from a spreadsheet, shown before they are taken, and back to one."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Struct
from pydantic import StringConstraints

from warroom.engine.errors import BadInput, WarroomError
from warroom.engine.models import Model, validate
from warroom.files.rosters import reading, writing
from warroom.files.rosters.columns import columns, unit_model
from warroom.library.store import ANY_RULES
from warroom.web.api.replies import FileName, reply
from warroom.web.editor.drafts import Draft, draft_of
from warroom.web.editor.request_bodies import Sent, SentDraft

router = APIRouter(prefix="/editor/rosters")

Correction = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,3}:")]
"""A column's number from 0 and its key, as "2:troops". With no key, the column is ignored."""


class Preview(Struct, frozen=True):
    sheets: list[str]
    headings: list[str]
    keys: list[str | None]
    choices: list[str]
    """What a column can be."""
    units: list[Draft]
    notes: list[str]
    problems: list[str]


def _named(rules: str) -> str | None:
    """Under `ANY_RULES`, a row is a regiment."""
    return None if rules == ANY_RULES else rules


@router.post("/{rules}")
def preview(
    file: Sent,
    rules: str,
    name: FileName = "Pasted cells",
    side: str = "",
    sheet: str = "",
    column: Annotated[list[Correction] | None, Query()] = None,
) -> Response:
    model = unit_model(_named(rules))
    pairs = (each.split(":", 1) for each in column or ())
    corrected = {int(at): key or None for at, key in pairs}
    roster = reading.read(file, name, _named(rules), sheet or None, corrected, side)
    return reply(
        Preview(
            sheets=roster.sheets,
            headings=roster.headings,
            keys=roster.keys,
            choices=[*columns(model)],
            units=[_tidied(model, unit) for unit in roster.units],
            notes=roster.notes,
            problems=[str(problem) for problem in roster.problems],
        )
    )


def _tidied(model: type[Model], unit: Draft) -> Draft:
    """A unit in the form's spelling. A faulty one stays as its cells had it, to be mended."""
    with suppress(BadInput):
        return draft_of(validate(model, unit))
    return unit


@router.post("/{rules}/{kind}")
def as_spreadsheet(side: SentDraft, rules: str, kind: str) -> Response:
    """The file, in base64."""
    model, units = unit_model(_named(rules)), side.get("units")
    if not isinstance(units, list) or not units:
        raise WarroomError("This side has no units to write. Add some first.")
    try:
        sound = [draft_of(validate(model, unit)) for unit in units]
    except BadInput:
        raise WarroomError("A unit of this side is at fault. Mend it first.") from None
    return reply(writing.dump(sound, _named(rules), kind))
