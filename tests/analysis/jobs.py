"""Tasks for a worker, which a test can hold up and release."""

import os
import time

from warroom.analysis.deadlines import told_to_stop


def until(condition):
    """Waits for something that must happen. The limit only keeps a failure from hanging."""
    end = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def held(gate):
    """Marks `gate.begun`, and returns when `gate` exists or it is told to stop."""
    gate.with_suffix(".begun").touch()
    until(lambda: gate.exists() or told_to_stop.is_set())
    return "released" if gate.exists() else "stopped"


def begun(gate):
    return until(gate.with_suffix(".begun").exists)


def spin(gate):
    """Never asks whether it should stop."""
    gate.with_suffix(".begun").touch()
    while True:
        pass


def pid():
    return os.getpid()
