"""Whole processes: how long each quick command takes, and its peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 7
COMMANDS = {
    "python, doing nothing": ["-c", ""],
    "warroom examples": ["-m", "warroom", "examples"],
    "warroom check ford": ["-m", "warroom", "check", "ford"],
    "warroom fight ford": ["-m", "warroom", "fight", "ford"],
    "warroom odds ford": ["-m", "warroom", "odds", "ford"],
    "warroom odds ford --what-if": ["-m", "warroom", "odds", "ford", "--what-if"],
}


def measure(arguments: list[str], folder: str) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of processor, and megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.DEVNULL,
        env=os.environ | {"WARROOM_DATA": folder},
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{arguments} failed.")
    bytes_each = 1 if sys.platform == "darwin" else 1024
    peak = usage.ru_maxrss * bytes_each / 1e6
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    print(f"{f'Median of {RUNS} runs':30}{'clock':>9}{'processor':>11}{'memory':>9}")
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in COMMANDS.items():
            runs = [measure(arguments, folder) for _ in range(RUNS)]
            clock, processor, peak = map(statistics.median, zip(*runs, strict=True))
            print(f"{name:30}{clock:7.2f} s{processor:9.2f} s{peak:6.0f} MB")


if __name__ == "__main__":
    main()
