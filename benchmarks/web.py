"""How soon an answer reaches the other seats, with many battles live on one server.

Each seat does what its page does: on "changed" it fetches the table's parts, and then its odds.
Half of the battles are `fudge` and half `yfb`; in some, a searching bot plays the second side.
"""

import argparse
import asyncio
import json
import time
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from statistics import quantiles
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

from benchmarks.released import serving

SEATS = ("gm", "side1", "side2", "audience")
EXAMPLES = ("ford", "tern-ford", "gullstone", "two-banners")


class Connection:
    """Just enough HTTP, as a full client would take the cores from the server."""

    def __init__(self, port, token):
        self.port, self.token, self.streams = port, token, None

    async def ask(self, method, path, body=None):
        status, reply = await self.send(method, path, body)
        assert status < 300, reply
        return reply

    async def send(self, method, path, body=None):
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        data = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n"
        )
        writer.write(head.encode() + data)
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
        except (asyncio.IncompleteReadError, ConnectionError):  # It was closed for being idle.
            self.streams = None
            return await self.send(method, path, body)
        reply = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        return int(head.split()[1]), reply


@dataclass
class Timings:
    delivered: list[float] = field(default_factory=list)
    pages: list[float] = field(default_factory=list)
    odds: list[float] = field(default_factory=list)


class Seat:
    def __init__(self, port, token, battle, name, timings):
        self.port, self.token, self.timings = port, token, timings
        self.name, self.path = name, f"/battles/{battle}/{name}"
        self.line = Connection(port, token)
        self.fetched, self.stale_odds = asyncio.Queue(), asyncio.Event()

    async def watch(self, connected):
        address = f"ws://127.0.0.1:{self.port}/api{self.path}/live?token={self.token}"
        async with connect(address, proxy=None) as socket:
            await self.line.ask("GET", self.path)
            connected.release()
            async for _ in socket:
                began = time.perf_counter()
                await self.line.ask("GET", f"{self.path}/parts")
                self.fetched.put_nowait((began, time.perf_counter()))
                self.timings.pages.append(time.perf_counter() - began)
                self.stale_odds.set()

    async def follow_odds(self):
        line = Connection(self.port, self.token)
        while await self.stale_odds.wait():
            self.stale_odds.clear()
            began = time.perf_counter()
            await line.ask("GET", f"{self.path}/odds")
            self.timings.odds.append(time.perf_counter() - began)

    async def has_seen(self, sent):
        while (fetch := await self.fetched.get())[0] < sent:
            pass
        return fetch[1]


async def play(gm, battle, seats, pause, timings):
    """Answers at random intervals, and takes back the last step of a battle that has ended."""
    rng, api = Random(battle), f"/api/battles/{battle}"
    while True:
        await asyncio.sleep(rng.uniform(0, 2 * pause))
        view = json.loads(await gm.ask("GET", f"{api}/gm?wait=true"))["view"]
        if view["outcome"]:
            await gm.ask("POST", f"{api}/gm/undo")
            continue
        question = view["questions"][0]
        sent, answer = time.perf_counter(), {"question": question["id"], "value": {}}
        await gm.ask("POST", f"{api}/{question['seat']}/answers", answer)
        others = [seat for seat in seats if seat.name != question["seat"]]
        timings.delivered.append(max([await seat.has_seen(sent) for seat in others]) - sent)


async def measure(link, server, asked):
    port, token, timings = urlsplit(link).port, link.partition("token=")[2], Timings()
    tasks, games, connected = [], [], asyncio.Semaphore(0)
    for index, example in zip(range(asked.battles), cycle(EXAMPLES), strict=False):
        control = {"bots": {"side2": "general"}} if index < asked.bots else None
        gm, new = Connection(port, token), {"example": example, "seed": index, "control": control}
        battle = json.loads(await gm.ask("POST", "/api/battles", new))["id"]
        seats = [Seat(port, token, battle, name, timings) for name in SEATS]
        for seat in seats:
            tasks += map(asyncio.create_task, (seat.watch(connected), seat.follow_odds()))
            await connected.acquire()
        games.append((gm, battle, seats))
    tasks += [asyncio.create_task(play(*game, asked.pause, timings)) for game in games]
    before, peak = sum(server.cpu_times()[:2]), (0, 0)
    for _ in range(asked.seconds):
        for failed in (await asyncio.wait(tasks, timeout=1))[0]:
            failed.result()
        workers = sum(child.memory_info().rss for child in server.children())
        peak = max(peak, (server.memory_info().rss, workers), key=sum)
    load = (sum(server.cpu_times()[:2]) - before) / asked.seconds
    for task in tasks:
        task.cancel()
    return timings, peak, load


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=50)
    parser.add_argument("--bots", type=int, default=4, help="battles with a searching bot")
    parser.add_argument("--pause", type=float, default=4, help="mean seconds between answers")
    parser.add_argument("--seconds", type=int, default=30)
    asked = parser.parse_args()
    with serving() as (link, server):
        timings, peak, load = asyncio.run(measure(link, server, asked))
    print(f"{asked.battles} battles, {len(SEATS) * asked.battles} seats, {asked.seconds} s")
    for label, times in (
        ("An answer reaches the last other seat", timings.delivered),
        ("A seat fetches its page's parts", timings.pages),
        ("A seat's odds follow", timings.odds),
    ):
        cuts = [1000 * cut for cut in quantiles(times, n=100)]
        print(f"{label:40} median {cuts[49]:6.0f} ms, 95% {cuts[94]:6.0f} ms ({len(times)} times)")
    print(f"Memory: server {peak[0] / 1e6:.0f} MB, its workers {peak[1] / 1e6:.0f} MB")
    print(f"The server used {load:.0%} of one core")


if __name__ == "__main__":
    main()
