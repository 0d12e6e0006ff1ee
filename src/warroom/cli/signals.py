"""Left alone, SIGTERM and a hang-up end the process at once, with the library still open."""

import os
import signal
import sys
import threading
import time

TERMINATED = 143
_PATIENCE_SECONDS = 0.25


def close_tidily_on_signals() -> None:
    """Makes both raise SystemExit. Under nohup a hang-up stays ignored."""
    signal.signal(signal.SIGTERM, _terminate)
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return
    signal.signal(signal.SIGHUP, _hang_up)
    if os.isatty(0):
        signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup)
        threading.Thread(target=_interrupt_line_editor, args=(signals,), daemon=True).start()


def _terminate(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # A second must not cut the closing short.
    sys.exit(TERMINATED)


def _hang_up(*_: object) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # Both the terminal and the shell send one.
    signal.raise_signal(signal.SIGTERM)  # The server has its own way to close on that.


def _interrupt_line_editor(signals: int) -> None:
    """libedit, the readline of macOS and others, reads a closed terminal for ever, and no handler
    runs meanwhile. Given an empty pipe to read instead, it waits, and can be interrupted."""
    while os.read(signals, 1)[0] != signal.SIGHUP:
        pass
    empty, _ = os.pipe()
    time.sleep(_PATIENCE_SECONDS)
    while signal.getsignal(signal.SIGHUP) is _hang_up:
        os.dup2(empty, 0)
        os.kill(os.getpid(), signal.SIGHUP)
        time.sleep(_PATIENCE_SECONDS)
