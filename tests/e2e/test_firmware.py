"""What firmware changes is found and named: a power limit, stalls and memory."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from product import BUILD, ROOT, WINDOWS, by_name, lines_of, wait_until

pytestmark = pytest.mark.skipif(WINDOWS, reason="these tests plant their faults with Linux's tools")

TAKES_20_MS_A_SECOND = """
import os, time
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
print("ready", flush=True)
while True:
    time.sleep(0.98)
    end = time.monotonic() + 0.02
    while time.monotonic() < end:
        pass
"""


def sustained(duration):
    return {"use": "cpu.sustained", "with": {"duration": duration}}


@pytest.fixture
def alone(tmp_path):
    """An environment with a temporary folder of its own, so that no other test waits to cool."""
    return {**os.environ, "TMPDIR": str(tmp_path)}


@pytest.fixture
def cgroup():
    """Makes a cgroup for a controller, and gives it with a command prefix that enters it."""
    made = []

    def make(controller, limits):
        root = Path("/sys/fs/cgroup")
        group = (root / controller if (root / controller).is_dir() else root) / f"t{os.getpid()}"
        try:
            group.mkdir()
        except OSError:
            pytest.skip("this user cannot make a cgroup")
        made.append(group)
        files = [group / name for name in limits if (group / name).exists()]
        if not files:
            pytest.skip(f"a new cgroup has no {controller} controller here")
        return files[0], ["sh", "-ec", f'echo $$ > {group}/cgroup.procs; exec "$@"', "sh"]

    yield make
    for group in made:
        wait_until(lambda: not (group / "cgroup.procs").read_text())
        group.rmdir()


def test_a_sustained_case_runs_last_and_the_next_run_waits(mitibench, alone):
    profile = mitibench.profile(sustained("2s"), "cpu.clock")
    case = by_name(mitibench.run(profile, env=alone))["cpu.sustained/duration=2s"]
    assert len(case["sustained"]["values"]) == 90
    assert case["sustained"]["plateau"] == case["value"]
    order = [line["case"] for line in lines_of(mitibench.results()[0]) if line["type"] == "trial"]
    assert order == ["cpu.clock"] * 2 + [case["case"]] * 5
    brief = mitibench.profile("cpu.clock")
    (mitibench.folder.parent / "mitibench-cooling.json").write_text(json.dumps({
        **json.loads((mitibench.folder.parent / "mitibench-cooling.json").read_text()),
        "ended_s": time.time()}))
    assert "for the machine to cool" in mitibench("run", brief, env=alone).stderr
    assert "for the machine to cool" not in mitibench("run", brief, env=alone).stderr


@pytest.mark.timing
def test_a_quota_that_starts_during_a_sustained_case_is_found(mitibench, alone, cgroup):
    quota, enter = cgroup("cpu", ["cpu.max", "cpu.cfs_quota_us"])
    profile = mitibench.profile(sustained("9s"))
    process = mitibench.start("run", profile, "--json", under=enter, env=alone)
    while "Running cpu.sustained" not in process.stderr.readline():
        assert process.poll() is None
    time.sleep(3)
    quota.write_text(str(25_000 * len(os.sched_getaffinity(0))))
    (case,) = json.loads(process.communicate()[0])["runs"][0]["cases"]
    assert case["sustained"]["drop_after_ns"] == pytest.approx(3e9, abs=0.5e9)
    assert case["sustained"]["burst"] / case["value"] == pytest.approx(0.25, abs=0.1)
    assert "its speed dropped by" in " ".join(mitibench("show", "results", "--all").stdout.split())


@pytest.mark.timing
@pytest.mark.coarse
def test_a_process_that_takes_the_cpu_for_20_ms_every_second_is_found(mitibench):
    profile = mitibench.profile("platform.stall", trial_time="1500ms")
    with subprocess.Popen([sys.executable, "-c", TAKES_20_MS_A_SECOND],
                          stdout=subprocess.PIPE) as thief:
        try:
            if not thief.stdout.readline():
                pytest.skip("this user cannot run a real-time process")
            (case,) = mitibench.run(profile)["cases"]
        finally:
            thief.kill()
    assert case["metrics"]["gap_longest_ns"] >= 20e6
    assert case["metrics"]["gap_share"] > 0.01


@pytest.mark.parametrize("long_gaps", [
    {("after", 1): 66e6},
    {("after", 0): 66e6, ("after", 1): 66e6, ("after", 2): 66e6, ("before", 0): 23e6,
     ("same", 1): 23e6}], ids=["once", "beside a stray gap in the baseline"])
def test_a_rare_long_gap_is_named_and_never_equivalent(mitibench, long_gaps):
    mitibench.run(mitibench.profile("platform.stall", rounds=10))
    lines = lines_of(mitibench.results()[0])
    trials = [line for line in lines if line["type"] == "trial"]
    for label in ("before", "same", "after"):
        for run in range(3):
            lines[0].update(id=f"{label}{run}", label=label)
            for trial in trials:
                gap_ns = long_gaps.get((label, run), 30e3) if trial["round"] == 4 else 30e3
                trial["histograms"] = {"gap": [int(gap_ns), 1]}
                trial.update(ops=100_000_000, elapsed_ns=2e9, counters={
                    "stall.gaps": 1, "stall.gap_ns": gap_ns, "stall.longest_ns": gap_ns})
            mitibench.write(f"results/{label}{run}.jsonl",
                            "".join(json.dumps(line) + "\n" for line in lines))
    assert mitibench.json("compare", "before", "same")["rows"][0]["verdict"] == "equivalent"
    comparison = mitibench.json("compare", "before", "after")
    (row,) = comparison["rows"]
    assert (row["verdict"], row["remarks"]) == ("inconclusive", ["stalls"])
    assert "66.0 ms at most" in " ".join(comparison["findings"][0]["sentences"])


def test_memory_is_planned_and_refused_beyond_what_is_free(mitibench, cgroup):
    profile = mitibench.profile({"use": "memory.latency", "with": {"size": "512MiB"}})
    assert 2**29 <= mitibench.json("run", profile, "--dry-run")["memory_bytes"] < 2**30
    assert "MiB of memory" in " ".join(mitibench("run", profile, "--dry-run").stdout.split())
    limit, enter = cgroup("memory", ["memory.max", "memory.limit_in_bytes"])
    limit.write_text(str(2**28))
    assert "memory.latency/size=512MiB needs" in mitibench.error("run", profile, under=enter)
    assert mitibench.results() == []


@pytest.mark.parametrize("name", ["firmware", "attribution"])
def test_a_profile_holds_the_cases_of_standard_unchanged(mitibench, name):
    def cases(profile):
        return mitibench.json("run", profile, "--dry-run")["cases"]

    larger = cases(name)
    assert all(case in larger for case in cases("standard"))
    assert {"cpu.gather", "cpu.rdrand"} <= {case["workload"] for case in larger}


def test_a_new_bios_campaign_uses_the_firmware_profile():
    assert "profile: firmware" in (BUILD / "share/mitibench/campaigns/bios-update.yaml").read_text()


def test_a_duration_needs_its_unit(mitibench):
    assert "a time in us, ms, s or min" in mitibench.error("run", mitibench.profile(sustained(90)))


def test_the_bios_check_keeps_to_four_minutes_and_two_gib_for_each_side(mitibench):
    campaign = yaml.safe_load((ROOT / "configs/campaigns/bios-check.yaml").read_text())
    plan = mitibench.json("run", campaign["profile"], "--dry-run")
    assert campaign["boots"] == 1 and campaign["settle"] == "1min"
    # After a sustained load, the next run waits for as long.
    assert 60 + campaign["runs"] * (plan["max_time_ns"] / 1e9 + 10) <= 240
    assert campaign["runs"] * plan["max_written_bytes"] <= 2 << 30
    assert {"cpu.integer", "cpu.sustained", "syscall.null", "switch.process", "memory.latency",
            "storage.random"} <= {case["workload"] for case in plan["cases"]}
