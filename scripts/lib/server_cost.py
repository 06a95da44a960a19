"""Puts a real cost into Redis, and counts how often three runs a side find it."""

import itertools
import json
import math
import os
import shlex
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

RISE = 0.05
SIDES = 6

# Redis writes once for each reply. Each step of the loop is a multiplication of three cycles that
# waits for the one before.
EXTRA_WORK = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <unistd.h>
ssize_t write(int file, const void* data, size_t size) {
  static ssize_t (*real)(int, const void*, size_t);
  if (!real) real = dlsym(RTLD_NEXT, "write");
  size_t value = size;
  for (int i = 0; i < STEPS; ++i) {
    value *= value;
    __asm__ volatile("" : "+r"(value));
  }
  return real(file, data, size);
}
"""


def ask(program: str, *words: object, path: str = os.environ["PATH"]) -> Any:
    return json.loads(subprocess.run([program, *map(str, words), "--json"], check=True, text=True,
                                     stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                     env={**os.environ, "PATH": path}).stdout)


def path_with_redis(folder: Path, steps: int) -> str:
    """A search path on which redis-server does that many extra steps for each reply."""
    folder.mkdir(parents=True)
    library = folder / "extra.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-DSTEPS={steps}", "-o", library, "-xc", "-"],
                   input=EXTRA_WORK, text=True, check=True)
    wrapper = folder / "redis-server"
    wrapper.write_text(f"#!/bin/sh\nLD_PRELOAD={shlex.quote(str(library))} "
                       f'exec {shutil.which("redis-server")} "$@"\n')
    wrapper.chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"


def redis_row(program: str, before: Path, after: Path) -> Any:
    return next(row for row in ask(program, "compare", before, after)["rows"]
                if row["case"].startswith("command"))


def main(program: str, folder: Path) -> None:
    (first,) = ask(program, "run", "redis", "--rounds", 15, "--out", folder / "first")["runs"]
    times = {case["workload"]: case["value"] for case in first["cases"]}
    steps = round(RISE * times["command"] / times["cpu.clock"] / 3)
    paths = [path_with_redis(folder / "plain", 0), path_with_redis(folder / "costly", steps)]
    sides = [folder / f"side-{index}" for index in range(SIDES)]
    cycles: list[list[float]] = [[], []]
    for index, side in enumerate(sides):
        for run in ask(program, "run", "redis", "--repeat", 3, "--out", side,
                       path=paths[index % 2])["runs"]:
            times = {case["workload"]: case["value"] for case in run["cases"]}
            cycles[index % 2].append(math.log(times["command"] / times["cpu.clock"]))
    rise = math.expm1(statistics.mean(cycles[1]) - statistics.mean(cycles[0]))
    print(f"{first['state']['cpu']['name']}: the cost in cycles rose by {rise:.1%}")
    changed = [redis_row(program, *pair) for pair in itertools.product(sides[::2], sides[1::2])]
    same = [redis_row(program, *pair) for half in (sides[::2], sides[1::2])
            for pair in itertools.combinations(half, 2)]
    print(f"Found: {sum(row['verdict'] == 'slower' for row in changed)} of {len(changed)}")
    print(f"False alarms: {sum(row['verdict'] in ('slower', 'faster') for row in same)} "
          f"of {len(same)}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
