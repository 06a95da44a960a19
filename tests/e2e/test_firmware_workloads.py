"""The workloads for what firmware changes run in the real worker, and their figures make sense."""

import os
import platform

import pytest
from product import WINDOWS

two_cpus = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")


def use(workload, **params):
    return {"use": workload, "with": params}


@pytest.mark.wine
@pytest.mark.sanitize
def test_each_workload_runs_or_says_what_the_machine_lacks(mitibench):
    run = mitibench.run(mitibench.profile(
        use("cpu.vector", threads="all"), "cpu.gather", "cpu.rdrand", "platform.stall",
        use("memory.latency", size="64KiB"), use("memory.core_to_core", pair=["near", "far"]),
        use("memory.bandwidth", op="copy", size="1MiB", threads="all"),
        use("switch.wake", idle="200us"), use("syscall.storm", working_set="64KiB"), rounds=1))
    for case in run["cases"]:
        if case["status"] != "ok":
            assert case["status"] == "skipped" and case["value"] is None, case["reason"]
            assert any(word in case["reason"] for word in ("CPU", "core")), case["reason"]
    cases = {case["workload"]: case for case in run["cases"]}
    assert cases["cpu.vector"]["params"]["instructions"] in ("sse2", "avx2", "avx512", "neon")
    assert cases["memory.latency"]["params"]["page_size"].endswith("iB")
    assert {"gaps_per_s", "gap_share", "gap_longest_ns"} <= set(cases["platform.stall"]["metrics"])
    copy = cases["memory.bandwidth"]
    assert copy["metrics"]["mb_per_s"] == pytest.approx(128e3 / copy["value"])


@pytest.mark.timing
def test_latency_rises_from_the_first_cache_to_main_memory(mitibench):
    clock, *latencies = mitibench.run(mitibench.profile(
        "cpu.clock", use("memory.latency", size=["8KiB", "192KiB", "512MiB"]),
        rounds=3, trial_time="30ms"))["cases"]
    first, second, memory = (case["value"] / clock["value"] for case in latencies)
    assert 2.5 < first < 6.5  # Every CPU of the last fifteen years takes three to five cycles.
    assert second > 1.5 * first and memory > 3 * second
    assert latencies[0]["details"]["fits_in"] == "L1"


@pytest.mark.timing
@pytest.mark.coarse
@two_cpus
def test_a_wake_up_leaves_out_the_idle_time_before_it(mitibench):
    (case,) = mitibench.run(mitibench.profile(use("switch.wake", idle="5ms"),
                                              trial_time="100ms"))["cases"]
    assert 0 < case["metrics"]["wake_p50_ns"] < 2.5e6 and case["value"] < 5e6


@pytest.mark.skipif(WINDOWS, reason="needs Linux")
def test_work_for_two_cpus_is_skipped_on_one(mitibench):
    one = {min(os.sched_getaffinity(0))}
    run = mitibench.run(mitibench.profile("cpu.clock", "switch.wake", "memory.core_to_core"),
                        preexec_fn=lambda: os.sched_setaffinity(0, one))
    assert [case["status"] for case in run["cases"]] == ["ok", "skipped", "skipped"]
    assert all("two CPUs" in case["reason"] for case in run["cases"][1:])


def test_a_case_that_the_machine_lacks_on_both_sides_does_not_trip_the_gate(mitibench):
    profile = mitibench.profile("cpu.clock", use("cpu.vector", instructions=["sse2", "neon"]))
    for label in ("before", "after"):
        mitibench.run(profile, "--label", label)
    assert mitibench.json("compare", "before", "after", "--fail-on", "missing")["tripped"] == []


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it is for x86-64")
def test_both_loops_move_the_right_lines_at_sizes_that_are_no_whole_block(mitibench):
    entry = {"use": "memory.bandwidth", "with": {
        "op": ["read", "write", "copy"], "unroll": [8, 4], "instructions": ["sse2", "no_avx512"],
        "size": [4096 + 6 * 64, "1MiB"]}}
    cases = mitibench.run(mitibench.profile(entry, rounds=1))["cases"]
    assert len(cases) >= 12 and {case["status"] for case in cases} == {"ok"}
