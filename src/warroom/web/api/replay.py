"""The replay as JSON. It is written as it is sent, since it is many times the size of the save."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from warroom.play import views
from warroom.play.record import Record
from warroom.play.views import Moment
from warroom.web.api.analysis import Reviewing
from warroom.web.api.replies import gives

router = APIRouter(prefix="/api/battles/{battle}/{seat}", tags=["analysis"])

CHUNK_BYTES = 256 * 1024

Start = Annotated[int, Query(ge=0, description="The first moment to send.")]
Count = Annotated[int | None, Query(ge=0, lt=2**31, description="The most; by default, all.")]


@router.get("/replay", responses=gives(list[Moment]))
def show_replay(at: Reviewing, start: Start = 0, count: Count = None) -> Response:
    """Every position, with the events that led to it. For the GM, or once the battle is over."""
    with at.reading() as battle:
        entries = [*battle.record.entries]
    # Play may go on, or be undone, while a slow reader takes its time over this copy.
    moments = islice(views.moments(Record(entries), at.seat, start), count)
    return StreamingResponse(_json_list(moments), media_type="application/json")


def _json_list(moments: Iterable[Moment]) -> Iterator[bytes]:
    chunk, encoder = bytearray(b"["), msgspec.json.Encoder()
    for place, moment in enumerate(moments):
        if place:
            chunk += b","
        encoder.encode_into(moment, chunk, -1)
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk + b"]")
