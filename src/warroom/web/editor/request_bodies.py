"""What the editor's pages send, read within the limits of a scenario file."""

from typing import Annotated

import msgspec
from fastapi import Depends, Query, Request

from warroom.engine.errors import WarroomError
from warroom.files.documents import NESTING_LIMIT
from warroom.files.text import within_limit
from warroom.web.access import GM
from warroom.web.editor.backdrops import from_page
from warroom.web.editor.common_fields import entries_of
from warroom.web.editor.drafts import Draft


async def _body(request: Request, _: GM) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        within_limit(len(body), "The scenario")
    return bytes(body)


Sent = Annotated[bytes, Depends(_body)]


def _as_sent(body: Sent) -> Draft:
    try:
        draft = msgspec.json.decode(body, type=Draft)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WarroomError(f"This is not JSON with keys and values ({error}).") from None
    if _is_deeper(draft, NESTING_LIMIT):
        raise WarroomError(f"This is nested past the limit of {NESTING_LIMIT}. Flatten it.")
    return draft


def _is_deeper(value: object, levels: int) -> bool:
    return any(levels == 0 or _is_deeper(each, levels - 1) for each in entries_of(value))


DraftAsSent = Annotated[Draft, Depends(_as_sent)]
"""With an address in place of its picture."""


def _draft(draft: DraftAsSent, services: GM) -> Draft:
    return from_page(services, draft)


SentDraft = Annotated[Draft, Depends(_draft)]

SameSides = Annotated[list[int], Query(default_factory=list)]
"""In a next battle, the renamed sides that keep their links and bots."""
