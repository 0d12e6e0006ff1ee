"""A playtest's games on a Dask cluster."""

import asyncio
import hashlib
import logging
import pickle
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from warroom.analysis.deadlines import Deadline
from warroom.analysis.process import WorkerDied
from warroom.engine.errors import WarroomError

T = TypeVar("T")
J = TypeVar("J")

TIMEOUT = 10
"""Seconds to wait for the scheduler's answer."""
WITHOUT_WORKERS = 20
"""Seconds to wait for a worker, when the last one has left."""
_INSTALL = "Install the same warroom, with its `cluster` extra, here and on every worker."
_OTHER_VERSION = f"A worker of the cluster has another version of warroom. {_INSTALL}"


class Cluster:
    """Dask itself gives a dead worker's games to another."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise WarroomError(f"Dask is not installed. {_INSTALL}") from None
        self._address, self._dask = address, distributed
        self._next_check, self._give_up = Deadline(0), Deadline(WITHOUT_WORKERS)
        with ExitStack() as opened:
            # Dask logs a traceback for each mishap that is explained here.
            for log in map(logging.getLogger, ("distributed", "distributed.client")):
                opened.callback(log.setLevel, log.level)
                log.setLevel(logging.CRITICAL + 1)
            self._client = self._connect()
            opened.callback(self._disconnect)
            self.size = self._threads()
            if not self.size:
                raise WarroomError(f"The cluster has no workers. Start `dask worker {address}`.")
            self._compare_dask_versions()
            self.close = opened.pop_all().close

    def submit(self, task: Callable[[J], T], job: J) -> Future[T]:
        try:
            sent = self._client.submit(pickle.loads, pickle.dumps(_Call(task, job)), pure=False)
        except Exception:  # Dask raises a bare Exception once it has lost its scheduler.
            self._threads()
            raise
        explained: Future[T] = Future()
        # Dask's own executor fails on a result whose worker leaves just as it arrives.
        fetched = asyncio.run_coroutine_threadsafe(_result_of(sent), self._client.loop.asyncio_loop)
        fetched.add_done_callback(partial(self._copy_result, explained))
        return explained

    def check(self) -> None:
        if not self._next_check.passed():
            return
        self._next_check = Deadline(1)
        if self._threads():
            self._give_up = Deadline(WITHOUT_WORKERS)
        elif self._give_up.passed():
            advice = f"Start `dask worker {self._address}`."
            raise WarroomError(f"Every worker has left the cluster. {advice}")

    def _connect(self) -> Any:
        connect: Callable[..., Any] = self._dask.Client
        try:
            return connect(self._address, timeout=TIMEOUT, set_as_default=False)
        except (OSError, ValueError) as error:
            fault = f"No cluster answers at {self._address} ({error})."
            advice = "Start `dask scheduler`, and give the address that it prints."
            raise WarroomError(f"{fault} {advice}") from None

    def _disconnect(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=2)

    def _ask(self, question: str) -> Any:
        if self._client.status == "running" and (scheduler := self._client.scheduler):
            with suppress(OSError, CancelledError):
                return self._client.sync(getattr(scheduler, question), callback_timeout=TIMEOUT)
        raise self._lost()

    def _threads(self) -> int:
        return sum(self._ask("ncores").values())

    def _compare_dask_versions(self) -> None:
        found = self._client.get_versions()
        ours = found["client"]["packages"]["distributed"]
        for name, versions in {"The scheduler": found["scheduler"], **found["workers"]}.items():
            if (theirs := versions["packages"]["distributed"]) != ours:
                advice = "Install the same version everywhere."
                raise WarroomError(f"{name} has Dask {theirs}, and this computer {ours}. {advice}")

    def _lost(self) -> WarroomError:
        advice = "Start it again, or play without --cluster."
        return WarroomError(f"The scheduler at {self._address} has stopped answering. {advice}")

    def _copy_result(self, explained: Future[T], sent: Future[T]) -> None:
        try:
            explained.set_result(sent.result())
        except Exception as error:
            explained.set_exception(self._explain(error))

    def _explain(self, error: Exception) -> Exception:
        match error:
            case ModuleNotFoundError(name="warroom"):
                return WarroomError(f"A worker of the cluster lacks warroom. {_INSTALL}")
            case ImportError() | AttributeError():
                return WarroomError(f"{_OTHER_VERSION} It says: {error}")
            case self._dask.KilledWorker():
                return WorkerDied()
            case CancelledError() | OSError():
                return self._lost()
        return error


async def _result_of(sent: Awaitable[T]) -> T:
    return await sent


class _Call:
    """Unpickling it makes the call. So Dask carries plain bytes, and a worker that cannot import
    warroom fails a task, where it would otherwise drop its connection and leave it waiting."""

    def __init__(self, task: Callable[[J], object], job: J) -> None:
        self._call = pickle.dumps(partial(task, job))

    def __reduce__(self) -> tuple[object, ...]:
        return _call_if_same_source, (source_digest(), self._call)


def _call_if_same_source(digest: str, call: bytes) -> object:
    if digest != source_digest():
        raise WarroomError(_OTHER_VERSION)
    return pickle.loads(call)()


@cache
def source_digest() -> str:
    """Tells apart two copies of warroom that could play differently, whatever their numbers."""
    sources = Path(__file__).parents[2].rglob("*.py")
    texts = sorted(each.read_text(encoding="utf-8") for each in sources)
    return hashlib.sha256("".join(texts).encode()).hexdigest()
