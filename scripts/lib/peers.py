"""Runs each workload and its peer in turn, and prints the median of their ratios as Markdown."""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

FILE_SIZE = 256 << 20
TEN_MS_PROGRAM = ["sleep", "0.009"]  # Starting it takes the rest.
FIO_ENGINES = {"blocking": "psync", "io_uring": "io_uring", "aio": "libaio"}
LIKWID_KERNELS = {"read": "load", "write": "store", "copy": "copy"}
LANES = {"sse2": 2, "neon": 2, "avx2": 4, "avx512": 8}


@dataclass
class Row:
    work: str
    goal: str
    ours: Callable[[], float]
    theirs: Callable[[], float]


class Bench:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder
        self.cpu = str(max(os.sched_getaffinity(0)))
        self.depths: list[float] = []

    def output(self, *command: str | Path, all_cpus: bool = False) -> str:
        """Runs a command on the one CPU that both sides use, or else on all."""
        pin = [] if all_cpus else ["taskset", "-c", self.cpu]
        return subprocess.run([*pin, *command], cwd=self.folder, check=True, capture_output=True,
                              text=True).stdout

    def run(self, profile: dict[str, object], all_cpus: bool = False) -> Any:
        (self.folder / "profile.yaml").write_text(json.dumps(profile))
        cases = json.loads(self.output(self.program, "run", "profile.yaml", "--json",
                                       all_cpus=all_cpus))
        for case in cases["runs"][0]["cases"]:
            if case["status"] != "ok":
                raise SystemExit(f"{case['case']} was {case['status']}: {case['reason']}")
        return cases["runs"][0]["cases"]

    def trial(self, workload: object, seconds: int = 1, all_cpus: bool = False) -> Any:
        return self.run({"rounds": 1, "trial_time": f"{seconds}s", "controls": False,
                         "workloads": [workload]}, all_cpus)[0]

    def time_ns(self, workload: str) -> float:
        return float(self.trial(workload)["value"])

    def perf_ns(self, *benchmark: str, operations: int = 1) -> float:
        found = re.search(r"([\d.]+) usecs/op", self.output("perf", "bench", *benchmark))
        assert found, "perf printed no time"
        return float(found[1]) * 1000 / operations

    def storage(self, metric: str, engine: str, depth: int, submit: str, seconds: int) -> float:
        metrics = self.trial({"use": "storage.random", "with": {
            "engine": engine, "queue_depth": depth, "submit": submit, "file_size": FILE_SIZE,
        }}, seconds)["metrics"]
        if depth == 32 and submit == "each":
            self.depths.append(metrics["achieved_depth"])
        return float(metrics[metric])

    def fio(self, metric: str, engine: str, depth: int, submit: str, seconds: int) -> float:
        batch = 1 if submit == "each" else depth // 4
        # Its file is as freshly written as ours.
        job = json.loads(self.output(
            "fio", "--name=peer", "--filename=fio.data", "--unlink=1", f"--size={FILE_SIZE}",
            "--rw=randread", "--bs=4k", "--direct=1", "--norandommap", "--randrepeat=0",
            "--time_based", f"--runtime={seconds}", f"--ioengine={FIO_ENGINES[engine]}",
            f"--iodepth={depth}", f"--iodepth_batch_submit={batch}",
            "--iodepth_batch_complete_min=1", f"--iodepth_batch_complete_max={batch}",
            *(["--fixedbufs"] if engine == "io_uring" else []), "--output-format=json"))["jobs"][0]
        if metric == "iops":
            return float(job["read"]["iops"])
        return float(job["usr_cpu"] / 100 * job["job_runtime"] * 1e6 / job["read"]["total_ios"])

    def command_ms(self, argv: list[str]) -> float:
        return float(self.trial({"use": "command", "with": {"argv": argv}})["value"]) / 1e6

    def hyperfine_ms(self, argv: list[str]) -> float:
        """The mean of a second's executions, as one trial of ours is."""
        self.output("hyperfine", "-N", "--warmup=5", "--runs=100", "--export-json=peer.json",
                    shlex.join(argv))
        seconds = json.loads((self.folder / "peer.json").read_text())["results"][0]["mean"]
        return float(seconds) * 1e3

    def bandwidth(self, op: str, all_cpus: bool) -> float:
        case = self.trial({"use": "memory.bandwidth", "with": {
            "op": op, "size": "1GiB", "threads": "all", "unroll": 4}}, all_cpus=all_cpus)
        return float(case["metrics"]["mb_per_s"]) / 1e3

    def gigaflops(self) -> float:
        case = self.trial("cpu.vector")
        return 2 * LANES[case["params"]["instructions"]] / float(case["value"])

    def likwid(self, kernel: str, size: str, unit: str, all_cpus: bool) -> float:
        """In thousands of the unit; 0 if this CPU cannot run the kernel."""
        threads = len(os.sched_getaffinity(0)) if all_cpus else 1
        try:
            # The setting gives it huge pages wherever mitibench gets them.
            printed = self.output("env", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1", "likwid-bench",
                                  "-t", kernel, "-W", f"N:{size}:{threads}", all_cpus=all_cpus)
        except subprocess.CalledProcessError:
            return 0
        found = re.search(unit + r"/s:\s+([\d.]+)", printed)
        return float(found[1]) / 1e3 if found else 0

    def best_likwid(self, kernels: list[str], size: str, unit: str,
                    all_cpus: bool) -> Callable[[], float]:
        """Measures with whichever of the kernels is fastest in a first try."""
        speed = partial(self.likwid, size=size, unit=unit, all_cpus=all_cpus)
        best = cache(lambda: max(kernels, key=speed))
        return lambda: speed(best())

    def stall_us(self) -> float:
        return float(self.trial("platform.stall")["metrics"]["gap_longest_ns"]) / 1e3

    def wake_us(self) -> float:
        return float(self.trial("switch.wake", all_cpus=True)["value"]) / 1e3

    def rt_test_us(self, figure: str, *command: str) -> float:
        self.output(*command, "--quiet", "--duration=1", "--json=peer.json", all_cpus=True)
        return float(json.loads((self.folder / "peer.json").read_text())["thread"]["0"][figure])

    def wall_s(self) -> float:
        """Three cases, the controls among them, for ten rounds of 200 ms."""
        start = time.monotonic()
        self.run({"rounds": 10, "trial_time": "200ms", "workloads": ["switch.process"]})
        return time.monotonic() - start


def rows(bench: Bench) -> list[Row]:
    def beside_fio(work: str, goal: str, metric: str, engine: str, depth: int, submit: str,
                   seconds: int) -> Row:
        return Row(work, goal, partial(bench.storage, metric, engine, depth, submit, seconds),
                   partial(bench.fio, metric, engine, depth, submit, seconds))

    def beside_likwid(op: str, all_cpus: bool) -> Row:
        kernels = [LIKWID_KERNELS[op] + ending for ending in ("", "_sse", "_avx", "_avx512")]
        return Row(f"bandwidth, `{op}`, {'all threads' if all_cpus else 'one thread'}, GB/s",
                   "at least 0.97", partial(bench.bandwidth, op, all_cpus),
                   bench.best_likwid(kernels, "1GB", "MByte", all_cpus))

    peakflops = ["peakflops" + ending for ending in ("_sse", "_avx_fma", "_avx512_fma")]
    return [
        Row("`syscall.null`, ns", "0.90 to 1.03", partial(bench.time_ns, "syscall.null"),
            partial(bench.perf_ns, "syscall", "basic", "-l", "5000000")),
        Row("`switch.process`, ns", "0.90 to 1.03", partial(bench.time_ns, "switch.process"),
            partial(bench.perf_ns, "sched", "pipe", "-l", "200000", operations=2)),
        *(beside_fio(f"IOPS, `{engine}`, depth {depth}", "at least 0.95", "iops", engine, depth,
                     "each", 1)
          for engine, depth in [("blocking", 1), ("io_uring", 1), ("aio", 1), ("io_uring", 32),
                                ("aio", 32)]),
        *(beside_fio(f"user CPU per I/O, `{submit}`, ns", f"at most {goal}", "user_ns_per_op",
                     "io_uring", 32, submit, 10)
          for submit, goal in [("each", 0.7), ("batch", 0.4)]),
        Row("`command`, a 10 ms program, ms", "0.97 to 1.03",
            partial(bench.command_ms, TEN_MS_PROGRAM), partial(bench.hyperfine_ms, TEN_MS_PROGRAM)),
        *(beside_likwid(op, all_cpus) for op in LIKWID_KERNELS for all_cpus in (False, True)),
        Row("`cpu.vector`, GFLOP/s", "at least 0.95", bench.gigaflops,
            bench.best_likwid(peakflops, "16kB", "MFlops", False)),
        Row("`platform.stall`, longest gap, µs", "none", bench.stall_us,
            partial(bench.rt_test_us, "max", "oslat", f"--cpu-list={bench.cpu}")),
        Row("`switch.wake`, µs", "none", bench.wake_us,
            partial(bench.rt_test_us, "avg", "cyclictest", "--default-system", "--interval=1000")),
        Row("a run's wall time, s", "at most 1.3", bench.wall_s, lambda: 3 * 10 * 0.2),
    ]


def measure(row: Row, pairs: int) -> str:
    ours, theirs = [], []
    for pair in range(pairs):
        if pair % 2:  # each side goes first in turn
            theirs.append(row.theirs())
        ours.append(row.ours())
        if not pair % 2:
            theirs.append(row.theirs())
    ratios = [a / b for a, b in zip(ours, theirs)]
    return (f"| {row.work} | {statistics.median(ours):,.1f} | {statistics.median(theirs):,.1f} "
            f"| {statistics.median(ratios):.2f} | {min(ratios):.2f} to {max(ratios):.2f} "
            f"| {row.goal} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/peers.sh", description=__doc__)
    parser.add_argument("program", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--pairs", type=int, default=9)
    parser.add_argument("--only", default="", help="only the rows that mention this")
    parser.add_argument("--scratch", default=".", help="a folder on the drive to measure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.scratch) as folder:
        bench = Bench(options.program.resolve(), Path(folder).resolve())
        print("| Work | mitibench | Peer | Ratio | Range | Goal |\n|---|--:|--:|--:|---|---|")
        for row in rows(bench):
            if options.only in row.work:
                print(measure(row, options.pairs), flush=True)
        if bench.depths:
            print(f"\nThe lowest achieved depth at 32 was {min(bench.depths):.1f}.")


if __name__ == "__main__":
    main()
