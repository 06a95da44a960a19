"""Measures how well this checkout and release 0.2 tell a real loss from no change.

A side is three runs of 6 s of the CPU, system call and switch cases of `quick`, with the test
plugin's cases added. Those do 0%, 2% and 5% more work in turn. The programs take turns run by run.
It prints Markdown.
"""

import argparse
import itertools
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import yaml

NAMES = {"new": "this checkout", "old": "0.2"}
EXTRA_PERCENTS = (0, 2, 5)
NORMAL_UNITS = 20
WANDER = 0.12
# With fewer values than this, even their whole range is not a 95% interval for the median.
FEWEST_PAIRS = 6

Programs = dict[str, Path]


def ask(program: Path, *arguments: str | Path, extra_percent: int = 0) -> Any:
    """Runs a mitibench command, and returns its JSON."""
    command = [str(word) for word in (program, *arguments, "--json")]
    done = subprocess.run(command, capture_output=True, text=True, env={
        **os.environ, "MITIBENCH_TEST_EXTRA_WORK": str(extra_percent),
        "MITIBENCH_TEST_UNEVEN": str(int(extra_percent > 0))})
    if done.returncode != 0:
        sys.exit(f"{done.stderr}error: {' '.join(command)} exited with {done.returncode}")
    return json.loads(done.stdout)


def uses_drive(row: Any) -> bool:
    return bool(row["workload"].startswith("storage."))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
    print()


# Recording


def extra_percent_of(side: int) -> int:
    return EXTRA_PERCENTS[side % len(EXTRA_PERCENTS)]


def write_profile(program: Path, path: Path) -> None:
    """Each release keeps the rounds, trial time and precision of its own `quick`."""
    bundled = program.parent.parent / "share/mitibench/profiles/quick.yaml"
    profile = yaml.safe_load(bundled.read_text())
    cases = [case for case in profile["workloads"] if "storage." not in str(case)]
    cases += [{"use": "test.work", "with": {"kind": ["compute", "syscall"]},
               "trial_time": (cases[0] if isinstance(cases[0], dict) else profile)["trial_time"]},
              {"use": "test.uneven", "trial_time": "30ms", "precision": "5%"}]
    profile.update(workloads=cases, variants={"default": {}}, prices=False, max_time="5500ms")
    path.write_text(yaml.safe_dump(profile, sort_keys=False))


def take_turn(programs: Programs, plugins: Path, out: Path, side: int) -> None:
    """Makes one run with each program, and checks that the test plugin did the extra work."""
    extra = extra_percent_of(side)
    for key, program in programs.items():
        (run,) = ask(program, "run", out / f"{key}.yaml", "--plugins", plugins,
                     "--out", out / key / str(side), extra_percent=extra)["runs"]
        for case in run["cases"]:
            units = case["metrics"].get("units_per_op", 0) / NORMAL_UNITS
            if case["workload"] == "test.work" and abs(units - 1 - extra / 100) > 0.001:
                sys.exit(f"error: in {run['file']}, {case['case']} did not do {extra}% more work")


def record(programs: Programs, options: argparse.Namespace, out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        sys.exit(f"error: {out} is not empty; choose another --out, or read it with --judge")
    out.mkdir(parents=True, exist_ok=True)
    for key, program in programs.items():
        write_profile(program, out / f"{key}.yaml")
    print(f"Recording in {out}", file=sys.stderr)
    if options.scratch:
        # The scratch method's recorder leads, and calls this script after each of its own runs.
        subprocess.run(["gcc", "-O2", "-I/usr/include/lua5.4", options.scratch / "trial.c", "-o",
                        out / "trial", "-lsqlite3", "-llua5.4", "-lzstd"], check=True)
        turn = [sys.executable, __file__, "--turn", "--out", out, "--plugins", options.plugins,
                "--new", programs["new"], "--old", programs["old"]]
        subprocess.run([sys.executable, options.scratch / "record.py", "scratch.pkl",
                        str(options.minutes * 60), *turn], cwd=out, check=True)
        return
    end = time.monotonic() + options.minutes * 60
    for side in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
        for _ in range(3):
            take_turn(programs, options.plugins, out, side)


# Judging


def replay(folder: Path, copy: Path, wander: float, physical: bool) -> None:
    """Copies a program's runs, as if the clock had wandered in that range while they were made."""
    rng = random.Random(2018)
    place = 0.5
    for result in sorted(folder.glob("*/*.jsonl"), key=lambda path: path.name):
        lines = [json.loads(line) for line in result.read_text().splitlines()]
        if physical:
            lines[1]["evidence"] = {"hypervisor.present": "0", **{
                key: value for key, value in lines[1]["evidence"].items()
                if not key.startswith("hypervisor.")}}
        for line in lines:
            if "elapsed_ns" not in line:
                continue
            # A random walk, which crosses the range in about a second.
            place = abs(1 - abs(1 - place - rng.gauss(0, line["elapsed_ns"] ** 0.5 / 3e4))) % 1
            factor = 1 + wander * place
            line["elapsed_ns"] *= factor
            line["counters"] = {name: amount * (factor if name.endswith("_ns") else 1)
                                for name, amount in line["counters"].items()}
            slices = line.get("slices", {})
            if slices:
                slices["witness_ns"] = [each * factor for each in slices["witness_ns"]]
            for counted in (line.get("cycles"), slices.get("plateau")):
                if counted:
                    counted["cycle_ns"] *= factor
        target = copy / result.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text("".join(json.dumps(line) + "\n" for line in lines))


def share(outcomes: Iterable[bool]) -> str:
    counts = Counter(outcomes)
    total = counts.total()
    return f"{counts[True] / total:.0%} ({counts[True]} of {total})" if total else "-"


def rates(program: Path, folder: Path, only: str = "") -> dict[str, str]:
    """Judges every pair of whole sides. `only` keeps the rows of one case."""
    sides = sorted(int(side.name) for side in folder.iterdir() if len(list(side.iterdir())) == 3)
    rows: dict[int, list[list[Any]]] = defaultdict(list)
    for before, after in itertools.permutations(sides, 2):
        loss = extra_percent_of(after) - extra_percent_of(before)
        if (loss == 0 and before < after) or (loss > 0 and extra_percent_of(before) == 0):
            found = ask(program, "compare", folder / str(before), folder / str(after),
                        "--margin", "1%" if loss == 2 else "2%")["rows"]
            rows[loss].append([row for row in found if only in ("", row["case"])])

    def verdicts(loss: int, workloads: tuple[str, ...]) -> list[str]:
        return [row["verdict"] for each in rows[loss] for row in each
                if row["workload"].startswith(workloads) and row["workload"] != "cpu.clock"]

    return {
        "Unchanged pairs with an alarm": share(
            any(row["verdict"] in ("slower", "faster") for row in each) for each in rows[0]),
        "2% losses found": share(each == "slower" for each in verdicts(2, ("test.work",))),
        "5% losses found": share(each == "slower" for each in verdicts(5, ("test.work",))),
        "Unchanged rows `equivalent`": share(
            each == "equivalent" for each in verdicts(0, ("cpu.", "syscall.", "switch."))),
        "Stalls called `equivalent`": share(
            each == "equivalent" for each in verdicts(5, ("test.uneven",)))}


def report(programs: Programs, options: argparse.Namespace, folder: Path) -> None:
    if not (folder / "new").is_dir():
        sys.exit(f"error: {folder} holds no runs; give the --out folder of a recording")
    table = {}
    for title, wander, physical in (("as recorded", 0, False), ("wandering", WANDER, False),
                                    ("as bare metal", 0, True),
                                    ("wandering, as bare metal", WANDER, True)):
        for key, name in NAMES.items():
            with tempfile.TemporaryDirectory() as copy:
                replay(folder / key, Path(copy), wander, physical)
                table[f"{name}, {title}"] = rates(programs[key], Path(copy))
    if options.by_case:
        for case in ask(programs["new"], "show", folder / "new/0")["runs"][0]["cases"]:
            table[f"`{case['case']}`"] = rates(programs["new"], folder / "new", case["case"])
    print_table(["Program", *next(iter(table.values()))],
                ([name, *row.values()] for name, row in table.items()))
    if options.scratch:
        print("The scratch method, in the same minutes:\n", flush=True)
        subprocess.run([sys.executable, options.scratch / "method.py", folder / "scratch.pkl"],
                       check=True)


# Checking `value` in short pairs of runs


def median_interval(values: list[float]) -> tuple[float, float]:
    """The narrowest symmetric pair of order statistics that covers the median 95% of the time."""
    count = len(values)
    tails = itertools.accumulate(math.comb(count, below) / 2**count for below in range(count))
    rank = sum(tail <= 0.025 for tail in tails)
    ordered = sorted(values)
    return ordered[rank - 1], ordered[-rank]


def short_profiles(programs: Programs) -> dict[str, object]:
    """A profile for each CPU-bound case that is in both programs' `quick`."""
    plans = {key: {case["case"]: case for case in ask(program, "run", "quick", "--dry-run")["cases"]
                   if case["status"] == "ok" and not uses_drive(case)}
             for key, program in programs.items()}
    return {name: {"rounds": 20, "controls": False, "trial_time": "10ms",
                   "workloads": [{"use": case["workload"], "with": case["params"]}]}
            for name, case in plans["old"].items() if name in plans["new"]}


def fastest_trial(program: Path, profile: object) -> float:
    """Disturbance only adds time, so the fastest whole trial of a run has the least of it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "profile.yaml"
        path.write_text(json.dumps(profile))
        (run,) = ask(program, "run", path, "--out", folder)["runs"]
        lines = map(json.loads, Path(run["file"]).read_text().splitlines())
        times = [line["elapsed_ns"] / line["ops"] for line in lines if "elapsed_ns" in line]
    (case,) = run["cases"]
    if case["status"] != "ok":
        sys.exit(f"error: in {program}, {case['case']} was {case['status']}: {case['reason']}")
    return float(min(times))


def ratio_row(name: str, ratios: list[float]) -> list[str]:
    low, high = median_interval(ratios)
    if 0.99 <= low and high <= 1.01:
        within = "yes"
    elif high < 0.99 or low > 1.01:
        within = "no"
    else:
        within = "inconclusive"
    return [f"`{name}`", f"{statistics.median(ratios):.4f}", f"{low:.4f} to {high:.4f}", within]


def check_values(programs: Programs, pairs: int) -> None:
    profiles = short_profiles(programs)
    ratios = defaultdict(list)
    # The cases take turns, so that a busy spell spoils a few pairs of each and not all of one.
    for pair in range(pairs):
        print(f"Pair {pair + 1} of {pairs}", file=sys.stderr)
        order = ("old", "new") if pair % 2 else ("new", "old")
        for name, profile in profiles.items():
            values = {key: fastest_trial(programs[key], profile) for key in order}
            ratios[name].append(values["new"] / values["old"])
    print_table(["Case", f"Time over 0.2's, median of {pairs} pairs", "95% interval",
                 "Within 1%"], itertools.starmap(ratio_row, ratios.items()))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/sensitivity.sh", description=__doc__,
                                     allow_abbrev=False)
    parser.add_argument("--new", type=Path, metavar="PROGRAM",
                        help="use this program, and do not build the checkout's")
    parser.add_argument("--old", type=Path, metavar="PROGRAM",
                        help="use this program, and do not build 0.2")
    parser.add_argument("--plugins", type=Path, metavar="FOLDER",
                        help="use the test plugin in this folder, and do not build it")
    parser.add_argument("--out", type=Path, metavar="FOLDER",
                        help="where the results stay (default: a new folder in build/sensitivity)")
    parser.add_argument("--scratch", type=Path, metavar="FOLDER",
                        help="also take turns with the scratch method whose files are here")
    parser.add_argument("--minutes", type=float, default=20,
                        help="measure for at least this long (default: %(default)s)")
    parser.add_argument("--by-case", action="store_true", help="also print each case's rates")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--judge", type=Path, metavar="FOLDER",
                      help="measure nothing, and judge an earlier recording again")
    mode.add_argument("--turn", action="store_true", help=argparse.SUPPRESS)
    mode.add_argument("--values", action="store_true",
                      help="only check that `value` is within 1%% of 0.2's, in pairs of short runs")
    parser.add_argument("--pairs", type=int, default=25,
                        help="pairs of runs for each case, with --values (default: %(default)s)")
    options = parser.parse_args()
    if not 0 <= options.minutes < math.inf:
        parser.error("--minutes must be a number, 0 or more")
    if options.pairs < FEWEST_PAIRS:
        parser.error(f"--pairs must be at least {FEWEST_PAIRS} to give a 95% interval")
    return options


def main() -> None:
    options = parse_options()
    programs = {"new": options.new.resolve(), "old": options.old.resolve()}
    options.plugins = options.plugins.resolve()
    options.scratch = options.scratch and options.scratch.resolve()
    folder = (options.judge or options.out).resolve()
    try:
        if options.values:
            check_values(programs, options.pairs)
        elif options.turn:
            take_turn(programs, options.plugins, folder, int(os.environ["SIDE"].lstrip("s")))
        else:
            if not options.judge:
                record(programs, options, folder)
            report(programs, options, folder)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
