"""Compares an unchanged machine with itself under load, for validity.sh. It prints Markdown.

A side is three runs of the profile that sensitivity.py uses. Each load runs beside two sides, all
the time or in bursts, and an idle side comes between them.
"""

import contextlib
import itertools
import os
import signal
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sensitivity import ask, median_interval, print_table, share, take_turn, write_profile

LOADS = {
    "compiler": "echo '#include <regex>' | g++ -xc++ -O2 -c -o /dev/null -",
    "memory hog": f"{sys.executable} -c 'for _ in range(8): bytes(bytearray(1 << 28))'",
    "disk writer": "dd if=/dev/zero of=written bs=1M count=64 oflag=direct status=none",
}
PAIRS = 9


@contextlib.contextmanager
def running(command: str, pause_s: int, folder: Path) -> Iterator[None]:
    loop = subprocess.Popen(["sh", "-c", f"while :; do {command}; sleep {pause_s}; done"],
                            cwd=folder, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(loop.pid, signal.SIGKILL)
        loop.wait()


def grades(program: Path, side: Path) -> list[str]:
    return [run["validity"]["grade"] for run in ask(program, "show", side)["runs"]]


def has_verdict(comparison: Any) -> bool:
    return any(row["verdict"] in ("slower", "faster") for row in comparison["rows"])


def compare_under_load(program: Path, plugins: Path, out: Path) -> None:
    # The test plugin does its usual work on every third side.
    numbers = itertools.count(0, 3)

    def measure_side() -> Path:
        side = next(numbers)
        for _ in range(3):
            take_turn({"new": program}, plugins, out, side)
        return out / "new" / str(side)

    idle = []
    loaded: dict[str, list[Path]] = {}
    for name, command in LOADS.items():
        idle.append(measure_side())
        for title, pause_s in ((name, 0), (f"{name}, in bursts", 3)):
            with running(command, pause_s, out):
                loaded[title] = [measure_side(), measure_side()]
    rows = []
    for title, sides in loaded.items():
        pairs = [sides, *itertools.product(idle, sides)]
        counts = Counter(grade for side in sides for grade in grades(program, side))
        rows.append([title, counts["spoiled"], counts["rough"] + counts["good"],
                     share(has_verdict(ask(program, "compare", *pair)) for pair in pairs)])
    print_table(["Load", "Runs spoiled", "Runs that count", "Comparisons with a verdict"], rows)


def time_watching(program: Path, out: Path) -> None:
    """A run's wall time varies by far more than 1%, so this takes the runner's own CPU time."""
    def share_of_run(watched: bool) -> float:
        environment = {**os.environ, **({} if watched else {"MITIBENCH_NO_WATCH": "1"})}
        started = time.monotonic()
        with subprocess.Popen([program, "run", out / "new.yaml", "--out", out / "timed",
                               "--plugins", program.parents[1] / "test-plugins/work",
                               "--max-time", "2s"], env=environment, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as run:
            os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
            cpu_ns = int(Path(f"/proc/{run.pid}/schedstat").read_text().split()[0])
        return cpu_ns / 1e9 / (time.monotonic() - started)

    extras = []
    for pair in range(PAIRS):
        shares = {watched: share_of_run(watched) for watched in (pair % 2 == 0, pair % 2 == 1)}
        extras.append(shares[True] - shares[False])
    low, high = median_interval(extras)
    print(f"Watching takes {statistics.median(extras):.2%} of a run's time "
          f"({low:.2%} to {high:.2%}, from {PAIRS} pairs).\n")


def main() -> None:
    build, out = map(Path, sys.argv[1:])
    program = build / "bin/mitibench"
    out.mkdir(parents=True)
    write_profile(program, out / "new.yaml")
    time_watching(program, out)
    compare_under_load(program, build / "test-plugins/work", out)


if __name__ == "__main__":
    main()
