"""How quickly one battle is answered while a seat of another asks for all the slow work it can.

The greedy seat has a process of its own, and asks for reports and advice on several connections,
each again as soon as it has a reply or a refusal. Its battle stands still, so that results come
from memory; and then, on a new server, changes twice a second, so that they must be made anew.
"""

import argparse
import asyncio
import json
import multiprocessing
import time
from collections import Counter
from contextlib import suppress
from itertools import product
from multiprocessing.queues import Queue
from statistics import quantiles
from typing import Any
from urllib.parse import urlsplit

from benchmarks.released import serving, versions
from benchmarks.web import Connection

Siege = tuple[str, str, str, str]
"""The battle's path, a seat, its token, and its open question."""

QUIET_BATTLE, BUSY_BATTLE = "ford", "highmere"
ROUNDS_PLAYED = 4
DEED = {"side": "side1", "who": "Wren", "what": "held the gate"}


async def start(gm: Connection, example: str, **control: object) -> str:
    new = {"example": example, "seed": 1, "control": control}
    return f"/battles/{json.loads(await gm.ask('POST', '/api/battles', new))['id']}"


async def view(gm: Connection, battle: str, seat: str = "gm") -> dict[str, Any]:
    return json.loads(await gm.ask("GET", f"/api{battle}/{seat}?wait=true"))["view"]


async def answer_times(gm: Connection, battle: str, seconds: int) -> list[float]:
    """Answers twenty times a second, and takes back the last step of a battle that has ended."""
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end or len(times) < 2:
        await asyncio.sleep(0.05)
        if not (questions := (await view(gm, battle))["questions"]):
            await gm.ask("POST", f"/api{battle}/gm/undo")
            continue
        began, answer = time.perf_counter(), {"question": questions[0]["id"], "value": {}}
        await gm.ask("POST", f"/api{battle}/gm/answers", answer)
        times.append(time.perf_counter() - began)
    return times


async def siege_under_way(gm: Connection) -> Siege:
    """The battle, and a link's token for a side that has a decision to make."""
    battle = await start(gm, BUSY_BATTLE, links=["side1", "side2"], dice=["side1", "side2", "gm"])
    while (now := await view(gm, battle))["rounds"] < ROUNDS_PLAYED:
        answer = {"question": now["questions"][0]["id"], "value": {}}
        await gm.ask("POST", f"/api{battle}/gm/answers", answer)
    seat = now["questions"][0]["seat"]
    seats = json.loads(await gm.ask("GET", f"/api{battle}/seats"))
    return battle, seat, seats["invitations"][seat]["token"], now["questions"][0]["id"]


def flood(
    port: int,
    gm_token: str,
    siege: Siege,
    connections: int,
    seconds: int,
    changing: bool,
    results: Queue,
) -> None:
    battle, seat, token, question = siege
    asked = [
        ("GET", f"{battle}/{seat}/papers/report"),
        ("POST", f"/api{battle}/{seat}/advice", {"question": question}),
    ]
    statuses = Counter()

    async def ask_and_ask(request: tuple[Any, ...]) -> None:
        line = Connection(port, token)
        while True:
            statuses[(await line.send(*request))[0]] += 1

    async def change() -> None:
        gm = Connection(port, gm_token)
        while changing:
            await asyncio.sleep(0.5)
            await gm.ask("POST", f"/api{battle}/gm/acts", {"key": "deed", "value": DEED})

    async def run() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                results.put("begun")
                await asyncio.gather(change(), *map(ask_and_ask, asked * (connections // 2)))

    asyncio.run(run())
    results.put(dict(statuses))


async def measure(
    link: str, asked: argparse.Namespace, changing: bool
) -> tuple[list[float], list[float], dict[int, int]]:
    port, token = urlsplit(link).port, link.partition("token=")[2]
    gm, spawn = Connection(port, token), multiprocessing.get_context("spawn")
    siege = await siege_under_way(gm)
    timings = []
    for connections in (0, asked.connections):  # The other battle changes in the quiet time too.
        battle, results = await start(gm, QUIET_BATTLE), spawn.Queue()
        given = port, token, siege, connections, asked.seconds, changing, results
        spawn.Process(target=flood, args=given, daemon=True).start()
        results.get(timeout=60)
        timings.append(await answer_times(gm, battle, asked.seconds))
        statuses = results.get(timeout=60)
    return *timings, statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="quiet, and again under load")
    parser.add_argument("--connections", type=int, default=8, help="of the greedy seat")
    asked = parser.parse_args()
    with versions() as environments:
        for (name, environment), changing in product(environments.items(), (False, True)):
            with serving(environment) as (link, server):
                *timings, statuses = asyncio.run(measure(link, asked, changing))
                server.kill()  # Its queue of reports could take minutes.
            print(f"{name}, with the greedy seat's battle {'changing' if changing else 'still'}")
            cuts = [quantiles(times, n=20, method="inclusive") for times in timings]
            for label, times, cut in zip(("Quiet", "Under load"), timings, cuts, strict=True):
                figures = f"median {1000 * cut[9]:7.1f} ms, 95% {1000 * cut[18]:7.1f} ms"
                print(f"  {label:11} {figures} ({len(times)} answers)")
            print(f"  The 95% mark is {cuts[1][18] / cuts[0][18]:.2f} times its quiet time.")
            print(f"  The greedy seat's replies, by status: {statuses}", flush=True)


if __name__ == "__main__":
    main()
