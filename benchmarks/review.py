"""The time and memory of a finished battle's review and replay, beside the released commit.

The great battle is `great-plain`, and the usual one is the same with a tenth of its troops. Each
server is new, and takes in the same save. "The pages" are what a browser fetches to open the review
and step through 50 moments spread over the battle; "the route" is the whole of `GET /replay`.
"""

import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

import warroom
from benchmarks.released import serving, versions

Figures = dict[str, float]

STEPS = 50
MB = 1e6


def fought(share: float, folder: Path, environment: dict[str, str]) -> bytes:
    """The released commit fights it, so that both versions can read the save."""
    stated = warroom.load("great-plain").model_dump(mode="json", exclude_defaults=True)
    for side in stated["sides"]:
        for unit in side["units"]:
            unit["strength"] = round(unit["strength"] * share)
    scenario, save = folder / f"{share}.json", folder / f"{share}.jsonl"
    scenario.write_text(json.dumps(stated))
    command = [sys.executable, "-m", "warroom", "fight", scenario, "--seed", "1", "--save", save]
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return save.read_bytes()


@contextmanager
def watching(server: psutil.Process) -> Iterator[Figures]:
    """Gives a dict, which afterwards holds the seconds taken and the server's peak memory."""
    found, done = {"peak": 0}, threading.Event()

    def sample() -> None:
        while not done.wait(0.005):
            found["peak"] = max(found["peak"], server.memory_info().rss)

    sampler, began = threading.Thread(target=sample), time.perf_counter()
    sampler.start()
    try:
        yield found
    finally:
        found["seconds"] = time.perf_counter() - began
        done.set()
        sampler.join()


def fetched(client: httpx.Client, paths: Iterable[str]) -> int:
    size = 0
    for path in paths:
        with client.stream("GET", path) as reply:
            size += sum(map(len, reply.raise_for_status().iter_raw()))
    return size


def measure(environment: dict[str, str], save: bytes) -> tuple[dict[str, Figures], int]:
    moments = save.count(b'"entry":"checkpoint"')
    with serving(environment) as (link, server):
        origin, _, token = link.partition("/?token=")
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=origin, headers=headers, timeout=300, trust_env=False) as gm:
            idle = server.memory_info().rss
            number = gm.post("/api/uploads", content=save).raise_for_status().json()["id"]
            url = f"/battles/{number}/gm"
            pages = [f"{url}/review", f"{url}/review/findings", f"/api{url}/board/terrain"]
            for moment in (1 + step * (moments - 1) // STEPS for step in range(STEPS)):
                counters = f"/api{url}/board/counters?since={moment - 1}&moment={moment}"
                pages += [f"{url}/review/{moment}", counters]
            uses = {"the pages": pages, "the route": [f"/api{url}/replay"]}
            found = {}
            for use, paths in uses.items():
                with watching(server) as found[use]:
                    found[use]["sent"] = fetched(gm, paths)
                found[use]["growth"] = found[use]["peak"] - idle
            return found, fetched(gm, pages[:1])


def main() -> None:
    with versions() as environments, tempfile.TemporaryDirectory() as folder:
        usual, great = (fought(share, Path(folder), environments["released"]) for share in (0.1, 1))
        sizes = f"{len(usual) / MB:.2f} and {len(great) / MB:.2f} MB"
        print(f"The saves: {sizes}, {len(great) / len(usual):.1f} times the size")
        for version, environment in environments.items():
            (small, _), (large, page) = (measure(environment, save) for save in (usual, great))
            print(f"{version}: the great battle's review page is {page / MB:.2f} MB")
            for use, was in small.items():
                now = large[use]
                print(
                    f"  {use}: {was['seconds']:.2f} and {now['seconds']:.2f} s"
                    f" ({now['seconds'] / was['seconds']:.1f} times);"
                    f" {was['sent'] / MB:.1f} and {now['sent'] / MB:.1f} MB sent;"
                    f" the server grows by {was['growth'] / MB:.0f} and {now['growth'] / MB:.0f} MB"
                    f" ({now['growth'] / was['growth']:.1f} times), to {now['peak'] / MB:.0f} MB"
                )


if __name__ == "__main__":
    main()
