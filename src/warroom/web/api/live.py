"""A WebSocket that only ever says "changed". What changed is fetched through the seat's gate."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

from warroom.app.live_battle import LiveBattle
from warroom.engine.errors import WarroomError
from warroom.web.access import BattleId, SeatName, allowance, holder, seated
from warroom.web.limits import OverLimit

router = APIRouter()

SHUT_OUT = 4403
"""The closing code that says not to try again: the link was revoked or the battle deleted."""
OVER_LIMIT = 4429
"""The closing code that says to try again later. Its reason names the limit."""


@router.websocket("/api/battles/{battle}/{seat}/live")
async def follow_changes(socket: WebSocket, battle: BattleId, seat: SeatName) -> None:
    try:
        live = (await run_in_threadpool(seated, socket, battle, seat)).live
        with allowance(socket).sockets.hold():
            await _tell_of_changes(socket, live, seat)
    except OverLimit as error:  # A browser is told the reason only if the socket opens first.
        with suppress(WebSocketDisconnect):
            await socket.accept()
            await socket.close(OVER_LIMIT, str(error))
    except (HTTPException, WarroomError):
        await socket.close()


async def _tell_of_changes(socket: WebSocket, live: LiveBattle, seat: str) -> None:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def listener() -> None:
        loop.call_soon_threadsafe(changed.set)

    live.listeners.add(listener)
    await socket.accept()
    hung_up = asyncio.create_task(_hang_up(socket))
    hung_up.add_done_callback(lambda _: changed.set())
    try:
        with suppress(WebSocketDisconnect):
            while await changed.wait() and not hung_up.done():
                changed.clear()
                if live.deleted or holder(socket, live.number, seat) is None:
                    await socket.close(SHUT_OUT)
                    return
                await socket.send_text("changed")
    finally:
        live.listeners.discard(listener)
        hung_up.cancel()


async def _hang_up(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
