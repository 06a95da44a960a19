"""Workloads do the work that they claim."""

import os
import resource
import shutil
import subprocess

import pytest
from product import BUILD, SANITIZED, WINDOWS, codes
from seccomp import forbid_io_uring

linux_only = pytest.mark.skipif(WINDOWS, reason="needs Linux")


def disk(use="storage.random", **params):
    return {"use": use, "with": {"file_size": "8MiB", **params}}


def counted_per_op(folder, workload, *params):
    """What valgrind counts for each further operation."""
    totals = []
    for n in (1, 1_000_001):
        subprocess.run(["valgrind", "-q", "--tool=cachegrind", "--branch-sim=yes",
                        "--cache-sim=yes", f"--cachegrind-out-file={folder}/counts",
                        BUILD / "tests/plugins/drive_case", BUILD / "lib/mitibench/plugins/cpu.so",
                        workload, str(n), *params],
                       check=True, capture_output=True, cwd=folder)
        lines = dict(line.split(":", 1) for line in (folder / "counts").read_text().splitlines()
                     if line.startswith(("events:", "summary:")))
        totals.append(dict(zip(lines["events"].split(), map(int, lines["summary"].split()))))
    return {event: (totals[1][event] - count) / 1e6 for event, count in totals[0].items()}


@pytest.mark.skipif(WINDOWS or SANITIZED or not shutil.which("valgrind"), reason="needs valgrind")
@pytest.mark.parametrize("case, expected", [
    (["cpu.clock"], {"Ir": 1, "Dr": 0, "Dw": 0}),
    (["cpu.integer"], {"Ir": 10.06, "Dr": 0, "Dw": 0}),
    (["cpu.float"], {"Ir": 13.06, "Dr": 0, "Dw": 0}),
    (["cpu.branch", "pattern", "random"], {"Bc": 1.03, "Bcm": 0.5}),
    (["cpu.branch", "pattern", "predictable"], {"Bc": 1.03, "Bcm": 0}),
    (["cpu.indirect", "targets", "1"], {"Bi": 1, "Bim": 0}),
    (["cpu.indirect", "targets", "8"], {"Bi": 1, "Bim": 1}),  # valgrind predicts the last target
    (["cpu.store_load"], {"Dr": 1, "Dw": 1})])
def test_the_compiler_kept_the_work(tmp_path, case, expected):
    counts = counted_per_op(tmp_path, *case)
    assert {event: counts[event] for event in expected} == pytest.approx(expected, abs=0.03)


@pytest.mark.timing
@pytest.mark.coarse
@linux_only
def test_threads_stay_within_the_allowed_cpus(mitibench):
    profile = mitibench.profile({"use": "cpu.float", "with": {"threads": ["all", 3]}},
                                "switch.process", disk(queue_depth=4, threads="all"))
    one = {min(os.sched_getaffinity(0))}
    run = mitibench.run(profile, preexec_fn=lambda: os.sched_setaffinity(0, one))
    assert [(case["status"], case["threads"]) for case in run["cases"]] == [
        ("ok", 1), ("ok", 3), ("ok", 1), ("ok", 1)]
    assert run["cases"][0]["params"]["threads"] == "all"
    assert run["cases"][1]["metrics"]["cpu_ns_per_op"] <= run["cases"][1]["value"] * 1.05
    assert run["cases"][2]["metrics"]["switches_per_op"] >= 0.99
    assert "cpu_ns_per_op" not in run["cases"][2]["metrics"]  # it would lack the partner's


@pytest.mark.wine
@pytest.mark.sanitize
@pytest.mark.parametrize("engine", ["iocp"] if WINDOWS else ["io_uring", "aio"])
def test_each_engine_reads_and_writes_with_consistent_figures(mitibench, engine):
    shared = {"op": ["read", "write"], "engine": engine, "queue_depth": 8}
    run = mitibench.run(mitibench.profile(
        disk(**shared, submit=["each", "batch"]), disk(op=["read", "write"]),
        disk("storage.sequential", **shared, block_size="64k", threads=2)))
    if "not available" in (run["cases"][0]["reason"] or ""):
        pytest.skip(run["cases"][0]["reason"])
    unprovable = WINDOWS or run["cases"][0]["drive"]["filesystem"] == "overlay"
    for case in run["cases"]:
        params, metrics = case["params"], case["metrics"]
        assert case["status"] == "ok" and ("unverified" in case["marks"]) == unprovable
        assert params["engine"] == (engine if params["queue_depth"] > 1 else "blocking")
        assert metrics["mb_per_s"] == pytest.approx(metrics["iops"] * params["block_size"] / 1e6)
        assert metrics["best_mb_per_s"] >= metrics["mb_per_s"]
        assert 0 < metrics["latency_p50_ns"] <= metrics["latency_p99_ns"]
        assert 0 < metrics["achieved_depth"] <= params["queue_depth"] * case["threads"]
        assert params["submit"] == "batch" or metrics["syscalls_per_op"] >= 1
    assert os.listdir(mitibench.folder / "results") == [mitibench.results()[0].name]


@linux_only
def test_where_io_uring_is_forbidden_auto_says_what_ran(mitibench):
    run = mitibench.run(mitibench.profile(disk(queue_depth=4, engine=["auto", "io_uring"])),
                        preexec_fn=forbid_io_uring)
    assert [(case["params"]["engine"], case["status"]) for case in run["cases"]] == [
        ("aio", "ok"), ("io_uring", "skipped")]
    assert "other_engine" in codes(run)


def test_one_run_covers_several_drives(mitibench):
    for name in "ab":
        (mitibench.folder / name).mkdir()
    run = mitibench.run(mitibench.profile(disk()), "--scratch", "x=a", "--scratch", "y=b")
    assert [(case["params"]["target"], case["status"]) for case in run["cases"]] == [
        ("x", "ok"), ("y", "ok")]
    assert WINDOWS or run["cases"][0]["drive"]["filesystem"]
    assert os.listdir(mitibench.folder / "a") == []
    plan = mitibench.json("run", "quick", "--dry-run", "--scratch", "x=a", "--scratch", "y=b")
    assert plan["max_written_bytes"] == 2 * mitibench.json("run", "quick", "--dry-run")[
        "max_written_bytes"]


@linux_only
def test_a_folder_in_memory_gives_no_figure(mitibench, with_mounts):
    run = mitibench.run(mitibench.profile(disk(op=["read", "write"])), "--scratch", "ram",
                        under=with_mounts("mkdir ram; mount -t tmpfs none ram"))
    assert all(case["value"] is None and "tmpfs" in case["reason"] for case in run["cases"])


@linux_only
def test_a_filesystem_that_hides_its_drive_is_unverified(mitibench, with_mounts):
    overlay = with_mounts(
        "mkdir -p a b c d; mount -t overlay -o lowerdir=a,upperdir=b,workdir=c x d")
    if subprocess.run([*overlay, "true"], cwd=mitibench.folder, capture_output=True).returncode:
        pytest.skip("no overlay can be mounted here")
    (case,) = mitibench.run(mitibench.profile(disk()), "--scratch", "d", under=overlay)["cases"]
    assert case["status"] == "ok" and "unverified" in case["marks"]


@linux_only
def test_many_threads_do_not_run_out_of_files(mitibench):
    profile = mitibench.profile({"use": "syscall.storm", "with": {"threads": 32}})
    run = mitibench.run(profile, under=["prlimit", "--nofile=64:1024"])
    assert run["cases"][0]["status"] == "ok"


@linux_only
@pytest.mark.parametrize("file, speeds, hybrid", [
    ("cpu_capacity", (1024, 400), True), ("cpu_capacity", (1024, 990), False),
    ("cpufreq/cpuinfo_max_freq", (5100000, 3300000), True),
    ("cpufreq/cpuinfo_max_freq", (5700000, 5200000), False)])
def test_slower_cores_are_another_kind(mitibench, with_mounts, file, speeds, hybrid):
    mitibench.write("cpus/online", "0-1")
    for number, speed in enumerate(speeds):
        mitibench.write(f"cpus/cpu{number}/{file}", str(speed))
    fake = with_mounts("mount -t tmpfs none /sys/devices; mkdir /sys/devices/system; "
                       "cp -r cpus /sys/devices/system/cpu")
    assert (mitibench.json("detect", under=fake)["cpu"]["core_kinds"] != "uniform") == hybrid


@pytest.mark.timing
@pytest.mark.coarse
@linux_only
def test_writes_keep_within_the_budget_that_was_shown(mitibench):
    profile = mitibench.profile(disk("storage.sequential", op="write", block_size="64k", threads=2),
                                trial_time="2s", write_budget="40MiB")
    assert mitibench.json("run", profile, "--dry-run")["max_written_bytes"] == 40 << 20
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_oublock
    run = mitibench.run(profile)
    written = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_oublock - before) * 512
    assert 20 << 20 < written <= 41 << 20  # the result and the filesystem's records are extra
    assert run["cases"][0]["marks"] == ["shortened"]
    assert "raise write_budget" in mitibench.error("run", mitibench.profile(disk(),
                                                                            write_budget="4MiB"))


@pytest.mark.wine
def test_too_little_space_is_found_first(mitibench):
    profile = mitibench.profile(disk(file_size="16TiB"), write_budget="17TiB")
    assert "not enough space" in mitibench.error("run", profile)
    assert mitibench.results() == []


@pytest.mark.skipif(WINDOWS or SANITIZED, reason="measures the memory of an ordinary Linux build")
def test_memory_does_not_grow_with_trial_length_or_file_size(mitibench):
    def peak_kib(file_size, trial_time):
        profile = mitibench.profile(disk(queue_depth=32, file_size=file_size),
                                    trial_time=trial_time)
        process = mitibench.start("run", profile, stdout=subprocess.DEVNULL,
                                  under=["/usr/bin/time", "-f", "%M"])
        return int(process.communicate()[1].split()[-1])
    assert peak_kib("256MiB", "1s") < peak_kib("8MiB", "10ms") + 2048
