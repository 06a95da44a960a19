"""Runs that the conditions spoiled, and what a comparison makes of them."""
import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from product import ROOT, WINDOWS, codes, edited

# Its trials vary by a quarter, so the losses that are put into it are large.
RESULT = ROOT / "tests/fixtures/0.2/result.jsonl"
ON_BATTERY = {"power.supplies": "Mains=0 Battery=Discharging"}


def add_runs(mitibench, side, count, slow=1, spoiled=False, machine="m", **evidence):
    evidence = {"power.supplies": "Mains=1", "bios.version": "F.1" if side == "old" else "F.2",
                **evidence}
    folder = mitibench.folder / side
    for _ in range(count):
        number = len(list(mitibench.folder.glob("*/*.jsonl")))
        path = folder / f"{side}{number}.jsonl"
        edited(RESULT, path, {"created_us": number + 1, "machine": machine}, evidence,
               {"syscall.null": slow * (1 + number / 1e4)})
        if spoiled:
            *lines, end = path.read_text().splitlines()
            warning = {"type": "warning", "code": "background_load", "message": "Busy.",
                       "remedy": "Wait."}
            path.write_text("\n".join([*lines, json.dumps(warning), end, ""]))


def verdicts(comparison):
    return {row["verdict"] for row in comparison["rows"]}


def test_a_spoiled_side_earns_no_verdict_names_no_cause_and_passes_no_gate(mitibench):
    add_runs(mitibench, "old", 3)
    add_runs(mitibench, "new", 3, slow=20, spoiled=True)
    comparison = mitibench.json("compare", "old", "new")
    assert [side["validity"]["grade"] for side in comparison["sides"]] == ["rough", "spoiled"]
    assert comparison["sides"][1]["validity"]["reasons"] == ["background_load"]
    assert verdicts(comparison) == {"inconclusive"}
    assert {family["verdict"] for family in comparison["families"]} == {"inconclusive"}
    assert comparison["summary"].startswith("There is no verdict: “new” is spoiled")
    words = comparison["summary"] + " ".join(comparison["findings"][0]["sentences"])
    assert not any(word in words for word in ("BIOS", "slower", "faster", "%"))
    for gate in (["--fail-on", "slower"], ["--tolerate", "90%"]):
        printed = mitibench("compare", "old", "new", *gate, "--junit", "gate.xml", status=4).stdout
        assert "CANNOT TELL" in printed and "is spoiled" in printed
        assert ElementTree.parse(mitibench.folder / "gate.xml").find(".//skipped") is not None
    mitibench("report", "old", "new", "-o", "page.html")
    assert "no verdict, because a side is spoiled" in (mitibench.folder / "page.html").read_text()


def test_a_side_is_judged_on_the_runs_that_are_not_spoiled(mitibench):
    add_runs(mitibench, "old", 3)
    add_runs(mitibench, "new", 3, slow=5)
    alone = mitibench.json("compare", "old", "new")
    add_runs(mitibench, "new", 2, slow=20, spoiled=True)
    comparison = mitibench.json("compare", "old", "new")
    assert "slower" in verdicts(alone) and comparison["rows"] == alone["rows"]
    assert comparison["sides"][1]["validity"]["grade"] == "rough"
    assert "spoiled_runs" in codes(comparison) and "background_load" not in codes(comparison)


def test_a_spoiled_machine_has_no_part_in_a_fleet_s_mean(mitibench):
    for machine in "abc":
        add_runs(mitibench, "old", 2, machine=machine)
        add_runs(mitibench, "new", 2, machine=machine, slow=20 if machine == "a" else 1,
                 spoiled=machine == "a")
    comparison = mitibench.json("compare", "old", "new", "--fail-on", "slower", status=4)
    assert "slower" not in verdicts(comparison) and "spoiled" in comparison["summary"]
    assert [row["machine"] for row in comparison["undecided_rows"]] == ["a"]


def test_conditions_that_differ_come_first_and_leave_the_cause_unnamed(mitibench):
    add_runs(mitibench, "old", 3)
    add_runs(mitibench, "new", 3, slow=5, **ON_BATTERY)
    comparison = mitibench.json("compare", "old", "new")
    opening = "The conditions differ between the sides: “Power source” went from mains to battery."
    assert comparison["summary"].startswith(opening) and " made " not in comparison["summary"]
    assert comparison["findings"][0]["sentences"][0].startswith(opening)
    # The baseline on battery would hide a loss.
    for gate in (["--tolerate", "90%"], ["--fail-on", "slower"]):
        assert mitibench.json("compare", "new", "old", *gate, status=4)["undecided_rows"]
    on_purpose = mitibench.json("compare", "--by", "power.source", "old", "new")
    assert "conditions" not in on_purpose["summary"]


def test_conditions_that_are_mixed_on_both_sides_leave_the_cause_unnamed(mitibench):
    for side, unplugged in {"old": 1, "new": 5}.items():
        add_runs(mitibench, side, 6 - unplugged)
        add_runs(mitibench, side, unplugged, slow=5, **ON_BATTERY)
    comparison = mitibench.json("compare", "old", "new", "--tolerate", "99%", status=4)
    assert comparison["summary"].startswith("The conditions differ")


def test_a_history_passes_over_a_spoiled_version(mitibench):
    add_runs(mitibench, "old", 3)
    add_runs(mitibench, "busy", 3, slow=20, spoiled=True)
    add_runs(mitibench, "new", 3, slow=20, **{"bios.version": "F.3"})
    printed = " ".join(mitibench("history", "old", "busy", "new").stdout.split())
    assert "A version between them lacks" in printed and "slide" not in printed


def test_a_disturbed_case_costs_only_its_own_row(mitibench):
    add_runs(mitibench, "old", 3)
    add_runs(mitibench, "new", 3, slow=5)
    warning = json.dumps({"type": "warning", "code": "disturbed", "message": "Busy.",
                          "remedy": "Wait.", "case": "syscall.null"})
    for path, verdict in zip(mitibench.results("new"), ("slower", "slower", "inconclusive")):
        *lines, end = path.read_text().splitlines()
        path.write_text("\n".join([*lines, warning, end, ""]))
        comparison = mitibench.json("compare", "old", "new")
        assert comparison["sides"][1]["validity"]["grade"] == "rough"
        assert comparison["rows"][-1]["verdict"] == verdict


def test_a_laptop_on_battery_on_both_sides_can_be_compared(mitibench):
    add_runs(mitibench, "old", 3, **ON_BATTERY)
    add_runs(mitibench, "new", 3, slow=5, **ON_BATTERY)
    comparison = mitibench.json("compare", "old", "new")
    assert "slower" in verdicts(comparison) and comparison["summary"].startswith("BIOS F.2 made")


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_run_beside_a_busy_program_is_kept_as_spoiled_without_its_name(mitibench, watched):
    program = mitibench.folder / "secret-job"
    program.symlink_to(sys.executable)
    busy = [subprocess.Popen([program, "-c", "while True: pass"]) for _ in range(2)]
    try:
        done = mitibench("run", mitibench.profile("cpu.integer", rounds=5, max_time="4s"))
    finally:
        for process in busy:
            process.kill()
            process.wait()
    assert "Waiting up to" in done.stderr and "Spoiled: " in done.stdout
    # Wine lists only its own processes.
    assert WINDOWS or "The busiest program is " in done.stderr
    (result,) = mitibench.results()
    assert "secret-job" not in result.read_text() and "busiest" not in result.read_text()
    (run,) = mitibench.json("show", result)["runs"]
    assert run["validity"]["grade"] == "spoiled" and run["cases"][0]["status"] == "ok"
    assert "background_load" in run["validity"]["reasons"]


@pytest.mark.timing
def test_the_work_of_a_run_is_not_taken_for_that_of_other_programs(mitibench, watched):
    run = mitibench.run("standard", "--rounds", "3", "--max-time", "60s")
    assert run["validity"]["grade"] != "spoiled" and run["sensors"]["other_cpus"] < 0.15
