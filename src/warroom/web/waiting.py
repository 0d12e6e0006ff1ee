"""A request that waits for slow work."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import HTTPException, Request

from warroom.analysis.deadlines import Deadline
from warroom.web.access import allowance
from warroom.web.limits import HEAVY

LONGEST_WAIT = 30
HUNG_UP = 499
"""The status of a reply that nobody is there to read."""


@asynccontextmanager
async def waiting(request: Request, heavy: bool = False) -> AsyncIterator[None]:
    """The block counts against the token's limit, and is cancelled if the client hangs up."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        block.reschedule(0)

    if heavy:  # It has been counted once already.
        allowance(request).count_request(HEAVY - 1)
    with allowance(request).waiting.hold():
        try:
            async with asyncio.timeout(None) as block:
                watching = asyncio.create_task(watch())
                try:
                    yield
                finally:
                    watching.cancel()
        except TimeoutError:
            if block.expired():
                raise HTTPException(HUNG_UP, "The client has hung up.") from None
            raise


async def wait_while(request: Request, busy: Callable[[], bool]) -> None:
    """For `LONGEST_WAIT` seconds at most."""
    deadline = Deadline(LONGEST_WAIT)
    async with waiting(request):
        while busy() and not deadline.passed():
            await asyncio.sleep(0.01)
