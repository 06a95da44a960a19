"""history, and the sides that --by and --against choose."""

import csv
import io
import random

import pytest
from lab import BOARDS, TIMES_NS, make_lab, unchanged, write_run
from product import codes


def moved(comparison):
    return {(row["machine"], row["against"], row["side"], row["case"], row["verdict"])
            for row in comparison["rows"] if row["verdict"] in ("slower", "faster")}


def trends(history):
    return [(trend["kind"], trend["machine"], trend["against"], trend["side"], trend["case"])
            for trend in history["trends"]]


@pytest.mark.wine
@pytest.mark.sanitize
def test_each_planted_step_is_found_and_no_other_on_one_screen(mitibench):
    make_lab(mitibench.folder / "results")
    history = mitibench.json("history", "results")
    assert moved(history) == {("board-a", "1.8.0", "1.9.0", "syscall.null", "faster"),
                              ("board-a", "1.10.0", "1.11.0", "syscall.null", "slower"),
                              ("board-b", "F4", "F5", "switch.process", "slower")}
    assert trends(history) == [("slide", "board-c", "0801", "1201", "memory.latency")]
    assert history["trends"][0]["lead"]["change"] == pytest.approx(0.985 ** 4 - 1, abs=0.015)
    steps = mitibench.json("compare", "--by", "bios", "results", "--against", "previous")
    assert history["rows"] == steps["rows"] and len(steps["rows"]) == 12 * len(TIMES_NS)
    lines = mitibench("history").stdout.splitlines()
    assert len(lines) <= 32 and max(map(len, lines)) <= 100


def test_a_shift_is_named_with_its_cause_and_is_not_blamed_on_a_version(mitibench):
    rng = random.Random(1)
    for boot in range(16):
        slow = 1.1 if boot >= 8 else 1
        times = {case: time * rng.gauss(1, 0.005) * (slow if case == "cpu.branch" else 1)
                 for case, time in TIMES_NS.items()}
        write_run(mitibench.folder / f"results/{boot}.jsonl",
                  {"boot": str(boot), "started": f"2026-01-{boot + 1:02}T00:00:00Z"},
                  {"bios.version": "A" if boot < 4 else "B" if boot < 12 else "C",
                   "os.kernel": "6.2" if boot >= 8 else "6.1"}, times, rng)
    history = mitibench.json("history", "--fail-on", "slower", status=1)
    (shift,) = history["trends"]
    assert (shift["kind"], shift["side"], shift["first_run"]) == ("shift", "B", "8")
    assert "Also changed: the OS (from 6.1 to 6.2)" in shift["sentence"]
    assert max(abs(row["change"]) for row in history["rows"]) < 0.02
    alone = mitibench.json("history", *(f"results/{boot}.jsonl" for boot in range(4, 12)))
    assert (alone["rows"], len(alone["trends"])) == ([], 1)


def test_a_version_with_another_profile_spoils_only_its_own_steps(mitibench):
    make_lab(mitibench.folder / "results", boards={"board-c": BOARDS["board-c"]})
    for result in (mitibench.folder / "results").glob("board-c-2-*"):
        result.write_text(result.read_text().replace("memory.latency", "memory.bandwidth"))
    history = mitibench.json("history")
    assert [row["side"] for row in history["rows"] if row["case"] == "memory.latency"] == [
        "0905", "1201"]
    assert {gap["side"] for gap in history["unmatched"]} == {"1002", "1104"}
    assert trends(history) == [("gap", "board-c", "0801", "1201", "memory.latency")]


def test_versions_of_one_time_are_in_the_order_of_their_numbers(mitibench):
    for name, version in enumerate(["1.10", "1.9", "1.8"]):
        write_run(mitibench.folder / f"results/{name}.jsonl", {}, {"bios.version": version},
                  TIMES_NS, random.Random(name))
    assert {(row["against"], row["side"]) for row in mitibench.json("history")["rows"]} == {
        ("1.8", "1.9"), ("1.9", "1.10")}


def test_one_boards_version_is_never_compared_with_anothers(mitibench):
    make_lab(mitibench.folder / "results", unchanged, boots=1,
             boards={"a": ["1", "2"], "b": ["F1", "F2"], "c": ["X"]})
    comparison = mitibench.json("compare", "--by", "bios", "results")
    assert {(row["machine"], row["against"], row["side"]) for row in comparison["rows"]} == {
        ("a", "1", "2"), ("b", "F1", "F2")}
    assert [gap["machine"] for gap in comparison["unmatched"]] == ["c"]
    machines = mitibench.json("compare", "--by", "machine", "results")
    assert {(row["against"], row["side"]) for row in machines["rows"]} == {("a", "b"), ("a", "c")}


def test_a_long_comparison_shows_what_moved_unless_all_is_given(mitibench):
    make_lab(mitibench.folder / "results")
    arguments = ["compare", "--by", "bios", "results", "--against", "previous"]
    short, whole = mitibench(*arguments).stdout, mitibench(*arguments, "--all").stdout
    assert "Overview" in short and "switch.process" in short and "cpu.branch" not in short
    assert whole.count("  cpu.branch ") == 12


@pytest.mark.sanitize
def test_meta_reaches_json_csv_and_the_sides(mitibench):
    profile = mitibench.profile("cpu.clock", meta={"ticket": "FW-12", "fan": "low"})
    for fan in ("high", "=1+1"):
        run = mitibench.run(profile, "--meta", f"fan={fan}", "--out", "else where")
        assert run["meta"] == {"ticket": "FW-12", "fan": fan}
    for key, names in {"meta.fan": ["high", "=1+1"], "fan": ["high", "=1+1"],
                       "ticket,fan": ["FW-12, high", "FW-12, =1+1"]}.items():
        sides = mitibench.json("compare", "--by", key, "else where")["sides"]
        assert [side["name"] for side in sides] == names
    assert "did you mean 'meta.fan'" in mitibench.error("compare", "--by", "meta.fen", "else where")
    rows = list(csv.DictReader(io.StringIO(
        mitibench("export", "else where", "--format", "csv").stdout)))
    assert {row["meta.fan"] for row in rows} == {"high", "'=1+1"}
    assert {"board", "smt", "mitigations.spectre_v2"} <= set(rows[0])
    assert mitibench.run(mitibench.results("else where")[0])["meta"] == {}
    assert "KEY=VALUE" in mitibench.error("run", profile, "--meta", "fan")


def test_any_fact_is_a_key(mitibench):
    for name, release in enumerate(["6.1", "6.2"]):
        write_run(mitibench.folder / f"results/{name}.jsonl", {}, {"os.kernel": release},
                  TIMES_NS, random.Random(name))
    sides = mitibench.json("compare", "--by", "system.kernel", "--by", "cpu.arch",
                           "results")["sides"]
    assert [side["name"] for side in sides] == ["6.1, x86_64", "6.2, x86_64"]


def test_two_campaigns_with_the_same_stages_are_not_pooled_in_silence(mitibench):
    for index, (name, stage) in enumerate((name, stage) for name in "ab" for stage in "xy"):
        place = {"name": name, "id": name, "stage": stage, "stages": ["x", "y"],
                 "runs_per_stage": 1, "attribute": False}
        write_run(mitibench.folder / f"results/{index}.jsonl", {"campaign": place, "label": stage},
                  {}, TIMES_NS, random.Random(index))
    assert "several_campaigns" in codes(mitibench.json("compare", "x", "y"))
    assert "several_campaigns" not in codes(mitibench.json("compare", "--by", "campaign,stage"))


def test_hints_carry_the_results_folder(mitibench):
    printed = mitibench("run", mitibench.profile("cpu.clock"), "--out", "lab",
                        "--label", "a").stdout
    assert "compare a OTHER --results lab" in printed
    assert "--out lab" in mitibench("show", "a", "--results", "lab", "--all").stdout
    assert "--results lab" in mitibench("show", "a", "--results", "lab").stdout
