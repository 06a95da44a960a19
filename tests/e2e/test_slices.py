"""Trials in slices, precision and max_time, and what a baseline could show."""

import csv
import json
import os
import random
import shutil
import time
from collections import defaultdict

import pytest
from lab import write_run
from product import (CORPUS, FIXTURES, by_name, codes, edited, lines_of, test_plugin, trials_of)

WORK = ["--plugins", test_plugin("work")]
UNEVEN = {**os.environ, "MITIBENCH_TEST_UNEVEN": "1"}


def uneven(how):
    return {"use": "test.uneven", "with": {"how": how}}


def sliced(result):
    return {trial["case"] for trial in trials_of(result) if "cycles" in trial}


def with_cycles(target, cycles, cycle_ns=0.25, guest=False):
    """Writes a run of syscall.null and cpu.clock whose core was never shared."""
    times = {"cpu.clock": cycle_ns, "syscall.null": cycles * cycle_ns}
    write_run(target, {}, {}, times, random.Random(), noise=0)
    lines = lines_of(target)
    if not guest:
        lines[1]["evidence"] = {"hypervisor.present": "0"}
    for line in lines[2:-1]:
        line["cycles"] = {"slices": 100, "level": 2, "cycle_ns": cycle_ns, "relative_time": 1,
                          "stall_factor": 1}
    target.write_text("".join(json.dumps(line) + "\n" for line in lines))


@pytest.mark.timing
@pytest.mark.coarse
@pytest.mark.wine
@pytest.mark.sanitize
def test_only_work_on_one_cpu_is_sliced_and_its_counters_stay_right(mitibench):
    profile = mitibench.profile(
        "test.work", "cpu.clock", {"use": "cpu.float", "with": {"threads": 2}},
        {"use": "storage.random", "with": {"file_size": "4MiB"}}, trial_time="20ms")
    run = mitibench.run(profile, *WORK)
    (result,) = mitibench.results()
    assert sliced(result) and sliced(result) <= {"test.work", "cpu.clock"}
    assert by_name(run)["test.work"]["metrics"]["units_per_op"] == 20
    for trial in trials_of(result):
        if cycles := trial.get("cycles"):
            assert cycles["slices"] >= 16 and trial["ops"] % cycles["slices"] == 0
    assert all(case["undisturbed"] is None for case in run["cases"])  # two trials earn none


@pytest.mark.timing
@pytest.mark.coarse
def test_a_plugin_that_slices_would_distort_keeps_whole_trials(mitibench):
    profile = mitibench.profile(uneven(["call_cost", "slow_report"]), trial_time="20ms")
    assert {c["status"] for c in mitibench.run(profile, *WORK, env=UNEVEN)["cases"]} == {"ok"}
    assert not sliced(mitibench.results()[0])


@pytest.mark.timing
def test_a_plugin_that_sleeps_3_ms_in_every_20_is_proved_to_lose(mitibench):
    profile = mitibench.profile(uneven(["sleeps", "sleeps_per_call"]), rounds=12, trial_time="40ms")
    mitibench("run", profile, *WORK, "--repeat", 3, "--label", "awake")
    mitibench("run", profile, *WORK, "--repeat", 3, "--label", "sleepy", env=UNEVEN)
    comparison = mitibench.json("compare", "awake", "sleepy", "--tolerate", "5%", status=1)
    assert "equivalent" not in {row["verdict"] for row in comparison["rows"]}
    assert [row["reason"] for row in comparison["tripped_rows"]] == ["slower", "slower"]


@pytest.mark.parametrize("guest", [False, True])
def test_cycles_are_worked_out_on_reading_and_decide(mitibench, guest):
    for i in range(3):
        with_cycles(mitibench.folder / f"a/a{i}.jsonl", 400, guest=guest)
        with_cycles(mitibench.folder / f"b/b{i}.jsonl", 420, 0.275, guest)
    case = by_name(mitibench.json("show", "a")["runs"][0])["syscall.null"]
    assert case["cycles"] == pytest.approx({"value": 400, "low": 400, "high": 400, "trials": 10})
    assert case["undisturbed"]["value"] == pytest.approx(100)
    comparison = mitibench.json("compare", "a", "b")
    clock, row = comparison["rows"]
    assert clock["lead"]["change"] == pytest.approx(1 / 1.1 - 1, abs=1e-6)
    assert (row["verdict"], row["verdict_from"]) == ("slower", "undisturbed")
    assert row["per_cycle"]["change"] == pytest.approx(1 / 1.05 - 1, abs=1e-6)
    assert 1 + row["undisturbed"]["change"] == pytest.approx(1 / (1.05 if guest else 1.155))
    assert set(row["per_cycle"]) == set(row["undisturbed"]) == {"change", "low", "high", "verdict"}
    (family,) = comparison["families"]
    assert family["verdict"] == "slower" and family["low"] < family["lead_change"] < family["high"]


def test_a_result_of_0_2_shows_its_floor_and_compares_on_whole_trials(mitibench):
    with_cycles(mitibench.folder / "new/new.jsonl", 400)
    old = lines_of(mitibench.folder / "new/new.jsonl")
    old[0]["id"] = "old"
    for line in old[2:-1]:
        del line["cycles"]
        line["slices"] = {"count": 50, "relative_time": [0.8, 0.85, 0.9, 1, 1, 1, 1, 2],
                          "witness_ns": [0.25] * 8}
    mitibench.write("old/old.jsonl", "".join(json.dumps(line) + "\n" for line in old))
    case = by_name(mitibench.json("show", "old")["runs"][0])["syscall.null"]
    assert case["cycles"] is None and case["undisturbed"]["value"] == pytest.approx(90)
    row = mitibench.json("compare", "old", "new")["rows"][1]
    assert (row["verdict_from"], row["per_cycle"], row["change"]) == ("observed", None, 0)


@pytest.mark.parametrize("header, boots", [("Boot", 3), ("Run", None)])
def test_typed_repeats_are_runs_and_a_column_of_boots_gives_boots(mitibench, header, boots):
    rows = [f"bt,{side},{i + 1},{time + i / 100}" for side, time in (("old", 7), ("new", 7.2))
            for i in range(3)]
    table = mitibench.write("t.csv", "\n".join([f"Test,BIOS,{header},Time (s)", *rows]))
    mitibench("import", table)
    for sides in ([table], ["old", "new"]):
        comparison = mitibench.json("compare", *sides)
        assert [(side["runs"], side["boots"]) for side in comparison["sides"]] == [(3, boots)] * 2
        (row,) = comparison["rows"]
        assert (row["verdict"], row["basis"]) == ("slower", "boots" if boots else "runs")


def test_a_column_of_boot_times_holds_figures(mitibench):
    table = mitibench.write("t.csv", "BIOS,Boot (s),Render (s)\nold,1,40\nnew,2,44\n")
    assert len(mitibench.json("compare", table)["rows"]) == 2


@pytest.mark.skipif(not CORPUS.is_dir(), reason="there is no corpus")
def test_real_boots_typed_as_a_table_show_a_5_percent_loss_and_few_false_alarms(mitibench):
    boots = defaultdict(list)
    for row in csv.DictReader((CORPUS / "boots.csv").read_text().splitlines()):
        if row["machine"] in "ab":
            boots[row["machine"], (int(row["boot"]) - 1) // 3].append(row)

    def verdicts(machine, first, loss):
        lines = ["Test,BIOS,Value,Unit"]
        for side, speed in enumerate((1, 1 - loss)):
            for row in boots[machine, first + side]:
                value = float(row["value"]) * (1 / speed if row["unit"] == "s" else speed)
                lines.append(f"{row['test']},{['old', 'new'][side]},{value},{row['unit']}")
        table = mitibench.write("t.csv", "\n".join(lines))
        return [row["verdict"] for row in mitibench.json("compare", table)["rows"]]

    windows = [(machine, first) for machine in "ab" for first in range(0, 66, 2)]
    alarms = [{"slower", "faster"} & set(verdicts(*window, 0)) for window in windows]
    found = [verdict == "slower" for window in windows for verdict in verdicts(*window, 0.05)]
    print(f"{sum(map(bool, alarms))} of {len(alarms)} alarms, {sum(found)} of {len(found)} found")
    assert len(found) == 66 * 13 and sum(found) >= 0.9 * len(found)
    assert sum(map(bool, alarms)) <= 0.05 * len(alarms)


@pytest.mark.sanitize
@pytest.mark.parametrize("times", [[2] * 8, [0.001] * 8, [2, 1, 1, 1, 1, 1, 1, 0.5], [1, 1]])
def test_slices_that_cannot_be_the_trials_own_are_damage(mitibench, times):
    lines = lines_of(FIXTURES / "0.1/result.jsonl")
    trial = next(line for line in lines if "elapsed_ns" in line)
    trial["slices"] = {"count": 50, "relative_time": times, "witness_ns": [0.25] * 8}
    mitibench.write("r.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    assert f"r.jsonl:{lines.index(trial) + 1}: " in mitibench.error("show", "r.jsonl")


def test_a_baseline_counts_the_earlier_runs_with_its_label(mitibench):
    profile = mitibench.profile("syscall.null", rounds=3)
    for label in ("before", "other", "before"):
        printed = mitibench("run", profile, "--label", label, "--all").stdout
    assert "The baseline before" in printed and "It has 2 runs from 1 boot" in printed


@pytest.mark.timing
@pytest.mark.coarse
def test_a_precision_that_cannot_be_reached_ends_on_time_and_says_so(mitibench):
    profile = mitibench.profile({"use": "syscall.storm", "with": {"threads": 2}},
                                precision="0.001%", max_time="1h")
    started = time.monotonic()
    run = mitibench.run(profile, "--max-time", "2s")
    assert time.monotonic() - started < 60
    assert run["stopped_on"] == "time" and "imprecise" in codes(run)
    assert run["rounds"] == run["cases"][0]["trials"] > 2
    header = lines_of(mitibench.results()[0])[0]
    assert header["stopping"]["precisions"] == [pytest.approx(1e-5)]
    again = mitibench.json("run", mitibench.results()[0], "--dry-run")
    assert (again["rounds"], again["max_time_ns"]) == (2, 2e9)


def test_rounds_still_means_exactly_that_many(mitibench):
    run = mitibench.run("standard", "--only", "syscall.null", "--rounds", 1)
    assert {case["trials"] for case in by_name(run).values()} == {1}
    assert run["stopped_on"] is None and "stopping" not in lines_of(mitibench.results()[0])[0]


@pytest.mark.parametrize("arguments, said", [
    (["--precision", "1"], "such as 1%"), (["--precision", "0%"], "--precision"),
    (["--max-time", "2"], "such as 30s"), (["bad.yaml"], "bad.yaml:2: precision cannot be '0.01'")])
def test_a_bad_precision_or_time_is_explained(mitibench, arguments, said):
    mitibench.write("bad.yaml", "workloads: cpu.clock\nprecision: 0.01\n")
    assert said in mitibench.error("run", *arguments)


def test_a_campaign_under_way_keeps_the_bundled_profile_that_it_began_with(mitibench):
    shutil.copytree(FIXTURES / "0.1/campaign", mitibench.folder, dirs_exist_ok=True)
    study = mitibench.folder / "study.yaml"
    study.write_text(study.read_text().replace("profile.yaml", "standard"))
    file = mitibench.folder / "results/study.campaign.json"
    ledger = json.loads(file.read_text())
    began_with = {**json.loads(ledger["profile"]), "name": "standard"}
    file.write_text(json.dumps({**ledger, "profile": json.dumps(began_with)}))
    command = ["campaign", "run", "study.yaml", "--machine", ledger["machine"]]
    study.write_text(study.read_text().replace("standard", "quick"))
    assert "profile has changed" in mitibench.error(*command)
    study.write_text(study.read_text().replace("quick", "standard"))
    (row,) = mitibench.json(*command)["comparison"]["rows"]
    assert row["case"] == "syscall.null"


@pytest.mark.parametrize("started", ["2019-01-01T00:00:00Z", "2999-01-01T00:00:00Z"])
def test_a_wrong_date_puts_the_order_of_the_sides_in_doubt(mitibench, started):
    edited(FIXTURES / "0.1/result.jsonl", mitibench.folder / "r/a.jsonl", {"label": "before"})
    edited(FIXTURES / "0.1/result.jsonl", mitibench.folder / "r/b.jsonl",
           {"label": "after", "started": started})
    assert "wrong_date" in codes(mitibench.json("compare", "--by", "label", "r"))


@pytest.mark.skipif(not CORPUS.is_dir(), reason="there is no corpus")
@pytest.mark.parametrize("command, status, verdicts, said", [
    ("09-outliers-off.csv 09-outliers-auto.csv", 0, ["slower"], "about 84% slower"),
    ("30-control-alone/a 30-control-alone/b --fail-on slower", 0, 2 * ["equivalent"], "control"),
    ("31-stall/a 31-stall/b", 0, ["inconclusive"], "more stalls"),
    ("32-tail/x 32-tail/y", 0, ["inconclusive"], "from 40.2 µs to 412 µs"),
    ("33-trials-gone/a 33-trials-gone/bmid --fail-on missing", 1, ["inconclusive", "equivalent"],
     "only 1 of its 10 trials"),
    ("--by label 34-quota", 0, 2 * ["inconclusive"], "about half a CPU"),
    ("--by label 35-clock-reset", 0, 2 * ["inconclusive"], "before this release existed")])
def test_the_corpus_of_misjudged_results(mitibench, command, status, verdicts, said):
    comparison = mitibench.json("compare", *command.split(), cwd=CORPUS / "faults", status=status)
    assert [row["verdict"] for row in comparison["rows"] if not row["control"]] == verdicts
    assert said in json.dumps(comparison, ensure_ascii=False)
