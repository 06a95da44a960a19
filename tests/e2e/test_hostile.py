"""Awkward files and awkward machines."""

import os
import pty
import random
import shutil
import signal
import subprocess
import time

import pytest
from product import (SANITIZED, WINDOWS, codes, lines_of, processes_in, test_plugin, trials_of,
                     wait_until)

linux_only = pytest.mark.skipif(WINDOWS, reason="needs Linux")
DISK = {"use": "storage.random", "with": {"file_size": "4MiB", "op": ["read", "write"]}}
PROFILE = """name: p
workloads:
  - {use: storage.random, with: &small {block_size: 4KiB, file_size: 4MiB}}
  - {use: storage.sequential, with: {block_size: 4KiB, file_size: 4MiB}}
"""


def test_a_profile_means_the_same_however_it_was_saved(mitibench):
    plain = mitibench.json("run", mitibench.write("p.yaml", PROFILE), "--dry-run")
    merged = PROFILE.replace("with: {block_size: 4KiB, file_size: 4MiB}", "with: {<<: *small}")
    for saved in (PROFILE.replace("\n", "  \r\n").encode("utf-8-sig"), PROFILE.encode("utf-16"),
                  PROFILE.replace("4KiB", "4k").replace("4MiB", "4 MiB"), merged):
        assert mitibench.json("run", mitibench.write("p.yaml", saved), "--dry-run") == plain


@pytest.mark.parametrize("command, text, said", [
    ("run", "# " + "x" * 300_000, "limit"),
    ("run", "a: " + "[" * 250_000, "p:1"),
    ("run", "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n"
                                         for i in range(25)), "limit"),
    ("run", "workloads: {use: storage.random, with: {queue_depth: %s, threads: %s}}"
     % (list(range(1, 999)), list(range(1, 999))), "limit"),
    ("run", "workloads: {use: cpu.integer, with: {threads: 1000000}}", "4096"),
    ("import", '{"benchmarks": ' + "[" * 4_000_000 + "]" * 4_000_000 + "}", "limit"),
    ("import", "name,value,unit\n" + "a,1,s\n" * 1_000_000, "limit"),
    ("import", "x" * 20_000_000, "limit")], ids=range(8))
def test_input_past_a_limit_is_refused_in_little_memory(mitibench, command, text, said):
    message = mitibench.error(command, mitibench.write("p", text),
                              under=["/usr/bin/time", "-f", "%M"])
    assert said in message
    assert SANITIZED or int(message.split()[-1]) < 200 * 1024


@linux_only
def test_output_suits_its_reader_and_ignores_the_locale(mitibench):
    def on_terminal(**variables):
        ours, theirs = pty.openpty()
        mitibench("detect", stdout=theirs, env={**os.environ, "TERM": "xterm", **variables})
        return os.read(ours, 65536)
    assert b"\x1b[1m" in on_terminal(NO_COLOR="") and b"\x1b" not in on_terminal(NO_COLOR="1")

    reader, writer = os.pipe()
    os.close(reader)
    assert mitibench("list", stdout=writer).stderr == ""
    with open("/dev/full", "w") as full:
        assert "cannot write" in mitibench("list", stdout=full, status=1).stderr

    assert len({mitibench("run", "--dry-run", env={**os.environ, "LC_ALL": name}).stdout
                for name in ("C", "C.UTF-8", "de_DE.UTF-8", "nonsense")}) == 1
    assert all(word in mitibench("--version").stdout for word in ("commit", "compiler", "boost"))


@pytest.mark.timing
@pytest.mark.coarse
@pytest.mark.skipif(WINDOWS or SANITIZED, reason="slow there, and the same code")
def test_a_run_killed_at_100_random_moments_loses_and_leaves_nothing(mitibench):
    profile = mitibench.profile(DISK, "switch.process", "syscall.storm", rounds=10_000)
    moments, kept = random.Random(2018), 0
    for _ in range(100):
        process = mitibench.start("run", profile)
        time.sleep(moments.uniform(0, 0.6))
        process.kill()
        process.communicate(timeout=30)
        wait_until(lambda: not processes_in(mitibench.folder), 10)
        assert list(mitibench.folder.glob("results/*")) == mitibench.results()
        for result in mitibench.results():
            (run,) = mitibench.json("show", result)["runs"]
            assert not run["complete"]
            assert sum(case["trials"] for case in run["cases"]) == len(trials_of(result))
            kept += len(trials_of(result))
        shutil.rmtree(mitibench.folder / "results", ignore_errors=True)
    assert kept > 0


@linux_only
def test_a_read_only_output_folder_is_a_clear_failure(mitibench, with_mounts):
    profile = mitibench.profile("cpu.clock")
    frozen = with_mounts("mkdir out; mount -t tmpfs -o ro none out")
    assert "Read-only" in mitibench.error("run", profile, "--out", "out", under=frozen)


@pytest.mark.wine
def test_a_second_run_waits_for_the_first(mitibench):
    first = mitibench.start("run", mitibench.profile("cpu.clock", rounds=10_000), "--out", "a")
    wait_until(lambda: mitibench.results("a"))
    second = mitibench.start("run", mitibench.profile("cpu.clock", name="short.yaml"))
    try:
        assert "Waiting" in second.stderr.readline() and mitibench.results() == []
    finally:
        first.send_signal(signal.SIGINT)
        first.communicate(timeout=30)
    second.communicate(timeout=60)
    assert second.returncode == 0 and lines_of(mitibench.results()[0])[-1]["type"] == "end"


@pytest.mark.timing
@pytest.mark.coarse
@linux_only
def test_a_rival_that_starts_during_a_run_is_noticed(mitibench, watched):
    on_one_cpu = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    profile = mitibench.profile("cpu.integer", controls=True, rounds=5, trial_time="200ms")
    first = mitibench.start("run", profile, "--all", under=on_one_cpu)
    wait_until(mitibench.results)
    rival = subprocess.Popen([*on_one_cpu, "sh", "-c", "while :; do :; done"])
    try:
        printed = first.communicate(timeout=120)[0]
    finally:
        rival.kill()
        rival.wait()
    assert "Something else had the measuring CPU" in printed


@linux_only
def test_a_suspended_trial_gives_no_figure(mitibench):
    profile = mitibench.profile({"use": "test.faulty", "with": {"fault": "suspend"}})
    run = mitibench.run(profile, "--plugins", test_plugin("faults"), status=1)
    assert "suspended" in run["cases"][0]["reason"] and run["cases"][0]["value"] is None


@pytest.mark.sanitize
@linux_only
def test_without_sysfs_the_state_is_unknown_and_the_run_goes_on(mitibench, with_mounts):
    run = mitibench.run(mitibench.profile("switch.thread", DISK),
                        under=with_mounts("mount -t tmpfs none /sys"))
    assert {case["status"] for case in run["cases"]} == {"ok"}
    assert run["state"]["tag"].startswith("unknown@") and "state_unknown" in codes(run)


@pytest.mark.skipif(WINDOWS or SANITIZED, reason="needs Linux's limits, and no sanitizer's memory")
def test_too_few_files_and_too_little_memory_are_named(mitibench):
    few = mitibench("detect", under=["prlimit", "--nofile=6"], status=1)
    assert "too few file descriptors" in few.stderr and few.stdout == ""
    mitibench("detect", under=["prlimit", "--nofile=6:1024"])
    mitibench.write("big.jsonl",
                    '{"format":"mitibench-result/1","a":[' + "0," * 8_000_000 + "0]}\n")
    assert "out of memory" in mitibench("show", "big.jsonl", under=["prlimit", "--as=100000000"],
                                        status=1).stderr
