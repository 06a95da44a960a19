"""Trials in slices, precision and max_time, and what a baseline could show."""

import json
import os
import shutil
import time

import pytest
from product import (CORPUS, FIXTURES, by_name, codes, edited, lines_of, test_plugin, trials_of)

WORK = ["--plugins", test_plugin("work")]
UNEVEN = {**os.environ, "MITIBENCH_TEST_UNEVEN": "1"}


def uneven(how):
    return {"use": "test.uneven", "with": {"how": how}}


def sliced(result):
    return {trial["case"] for trial in trials_of(result) if "slices" in trial}


def with_calm_slices(result, target, slower=1, **header):
    """Copies a result as another run, in which the machine was always calm."""
    edited(result, target, header)
    lines = lines_of(target)
    for line in lines:
        if "slices" in line:
            floor = 100 * (slower if line["case"] == "syscall.null" else 1)
            line["slices"].update(relative_time=[1] * 8, witness_ns=[0.25] * 8)
            line["slices"].pop("plateau", None)
            line["elapsed_ns"] = floor * line["ops"]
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
        if slices := trial.get("slices"):
            assert slices["count"] >= 12 and trial["ops"] % slices["count"] == 0
            assert slices["relative_time"][0] <= 1 <= slices["relative_time"][-1]
            assert slices["witness_ns"] == sorted(slices["witness_ns"])
    assert all(case["undisturbed"] is None for case in run["cases"])  # two trials earn none


@pytest.mark.timing
@pytest.mark.coarse
def test_a_plugin_that_slices_would_distort_keeps_whole_trials(mitibench):
    profile = mitibench.profile(uneven(["call_cost", "slow_report"]), trial_time="20ms")
    assert {c["status"] for c in mitibench.run(profile, *WORK, env=UNEVEN)["cases"]} == {"ok"}
    assert not sliced(mitibench.results()[0])


@pytest.mark.timing
def test_a_plugin_that_sleeps_3_ms_in_every_20_is_slower(mitibench):
    profile = mitibench.profile(uneven(["sleeps", "sleeps_per_call"]), rounds=12, trial_time="40ms")
    mitibench("run", profile, *WORK, "--repeat", 3, "--label", "awake")
    mitibench("run", profile, *WORK, "--repeat", 3, "--label", "sleepy", env=UNEVEN)
    rows = mitibench.json("compare", "awake", "sleepy")["rows"]
    assert [row["verdict"] for row in rows] == ["slower", "slower"]


def test_an_undisturbed_figure_is_worked_out_on_reading_and_decides(mitibench):
    mitibench.run(mitibench.profile("syscall.null", rounds=8, trial_time="10ms"))
    (result,) = mitibench.results()
    if not sliced(result):
        pytest.skip("the machine was too busy for slices to be accepted")
    for i in range(3):
        with_calm_slices(result, mitibench.folder / f"a/a{i}.jsonl")
        with_calm_slices(result, mitibench.folder / f"b/b{i}.jsonl", 1.05)
    shown = mitibench.json("show", "a")
    assert shown["runs"][0]["cases"][0]["undisturbed"] == {
        "value": 100, "low": 100, "high": 100, "trials": 8}
    (row,) = mitibench.json("compare", "a", "b")["rows"]
    assert (row["verdict"], row["verdict_from"]) == ("slower", "undisturbed")
    assert row["undisturbed"]["change"] == pytest.approx(1 / 1.05 - 1)
    assert set(row["undisturbed"]) == {"change", "low", "high", "verdict"}
    # One boot a side leaves the allowance of 1% for each: 1.3 * hypot(1.25%, 1.96 * 1.41%).
    assert shown["baseline"]["cases"][0]["smallest_loss"] == pytest.approx(0.0388, abs=0.0005)
    assert "4%  syscall.null" in mitibench("show", "a").stdout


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
        printed = mitibench("run", profile, "--label", label).stdout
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
    ("09-outliers-off.csv 09-outliers-auto.csv", 0, ["slower"], "-84.1%"),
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
