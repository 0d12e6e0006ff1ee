"""Each connection is an open file, and a flood of them can use all that the system allows."""

import asyncio
import errno
import logging
import sys
from typing import Any

from warroom.analysis.deadlines import Deadline

WANTED = 10_000
"""macOS starts a program with 256, which is less than the GM's token alone may use."""
WARNING_SECONDS = 60


def prepare_for_floods(loop: asyncio.AbstractEventLoop) -> None:
    """Asks for more files. If they still run out, one line says so, in place of many tracebacks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < WANTED:
            most = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    next_warning = Deadline(0)

    def report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        nonlocal next_warning
        if getattr(context.get("exception"), "errno", None) != errno.EMFILE:
            loop.default_exception_handler(context)
        elif next_warning.passed():
            next_warning = Deadline(WARNING_SECONDS)
            logging.getLogger(__name__).warning("Too many connections are open. New ones wait.")

    loop.set_exception_handler(report)
