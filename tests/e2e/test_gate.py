"""The gate: a candidate, a tolerance, a policy, and what it writes."""

import json
import random
import shutil
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml
from lab import TIMES_NS, make_lab, unchanged, write_run
from product import ROOT, codes, lines_of

GATE = ("compare", "--by", "bios", "results", "--candidate", "latest")
VERSIONS = ["1.8.0", "1.9.0", "1.10.0"]


def losses(board, release, case, boot):
    """The first release is slow everywhere, and the last loses 3.5% on a and 10% on b."""
    if case != "syscall.null":
        return 1
    return {0: 0.8, 1: 1, 2: {"a": 0.965, "b": 0.9}.get(board, 1)}[release]


@pytest.fixture
def lab(mitibench):
    make_lab(mitibench.folder / "results", losses, noise=0.001,
             boards={board: VERSIONS for board in "abc"})
    return mitibench


def tripped(comparison):
    return [(row["machine"], row["case"], row["reason"]) for row in comparison["tripped_rows"]]


def outcomes(path, kind):
    tests = list(ElementTree.parse(path).iter("testcase"))
    # Jenkins knows a test by its class and name, and splits the class at its last dot.
    assert len({(test.get("classname"), test.get("name")) for test in tests}) == len(tests)
    assert {test.get("classname").rpartition(".")[0] for test in tests} == {"mitibench"}
    return [(test.get("classname").rpartition(".")[2], test.get("name")) for test in tests
            if test.find(kind) is not None]


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_tolerance_passes_a_small_loss_and_fails_a_large_one(lab):
    gate = (*GATE, "--fail-on", "slower,inconclusive,missing", "--junit", "out/gate.xml")
    assert tripped(lab.json(*gate, status=1)) == [("a", "syscall.null", "slower"),
                                                  ("b", "syscall.null", "slower")]
    comparison = lab.json(*gate, "--tolerate", "5%", status=1)
    assert tripped(comparison) == [("b", "syscall.null", "slower")]
    assert {(row["against"], row["side"]) for row in comparison["rows"]} == {("1.9.0", "1.10.0")}
    assert outcomes(lab.folder / "out/gate.xml", "failure") == [("b", "syscall.null")]
    last = lab(*gate, "--tolerate", "5%", status=1).stdout.split("FAILED on slower.")[-1]
    assert "on b: syscall.null is slower: -10." in last and len(last.splitlines()) <= 3
    assert tripped(lab.json(*gate, "--tolerate", "3.5%", "--only", "syscall.null", status=1)) == [
        ("a", "syscall.null", "inconclusive"), ("b", "syscall.null", "slower")]
    lab(*gate, "--tolerate", "15%")
    lab(*gate, "--only", "switch.*")
    lab(*gate, "--baseline", "1.8.0")


@pytest.mark.parametrize("as_policy", [False, True])
@pytest.mark.parametrize("tolerance, status, outcome", [
    ("15%", 0, "passed"), ("5%", 1, "failed"), ("10%", 4, "cannot_tell")])
def test_a_tolerance_is_a_gate_with_three_outcomes(lab, as_policy, tolerance, status, outcome):
    flags = ("--tolerate", tolerance)
    if as_policy:
        flags = ("--policy", lab.write("gate.yaml", f"tolerate: {tolerance}"))
    comparison = lab.json(*GATE, *flags, status=status)
    assert comparison["gate"] == outcome
    assert [row["machine"] for row in comparison["undecided_rows"]] == ["b"] * (status == 4)
    ending = " ".join(lab(*GATE, *flags, status=status).stdout.split("Gate")[-1].split())
    assert ("Measure more of syscall.null" in ending) == (status == 4)
    lab("report", *GATE[1:], *flags, "-o", "report.html", status=status)
    lab("export", *GATE[1:], *flags, "--format", "markdown", status=status)


def test_a_policy_without_a_tolerance_holds_cases_to_their_margin(lab):
    assert lab.json(*GATE)["gate"] is None
    comparison = lab.json(*GATE, "--policy", lab.write("gate.yaml", "margin: 6%"), status=1)
    assert tripped(comparison) == [("b", "syscall.null", "slower")]


def test_a_pass_says_how_large_a_loss_is_still_possible(mitibench):
    for side in (0, 1):
        for run, time in enumerate((100, 200, 150)):
            write_run(mitibench.folder / f"{side}/{side}{run}.jsonl", {}, {},
                      {"syscall.null": time}, random.Random(run))
    comparison = mitibench.json("compare", "0", "1", "--fail-on", "slower")
    loss = float(comparison["gate_message"].split("A loss of up to ")[1].split("%")[0])
    assert loss == pytest.approx(-100 * comparison["rows"][0]["lead"]["low"], abs=0.1)
    assert f"up to {loss}%" in " ".join(mitibench("compare", "0", "1", "--fail-on",
                                                  "slower").stdout.split())
    mitibench("compare", "0", "1", "--tolerate", "5%", status=4)


def spoil(lab, results, case, status, rounds=range(10)):
    """Turns those trials of a case into ones that failed or were skipped."""
    for result in (lab.folder / "results").glob(results):
        lines = lines_of(result)
        for line in lines:
            if line.get("case") == case and line["round"] in rounds:
                line.update(status=status, reason="it took too long")
        result.write_text("".join(json.dumps(line) + "\n" for line in lines))


@pytest.mark.parametrize("results, rounds", [("c-2-*", range(10)), ("c-2-0-0*", [3])])
def test_a_case_that_the_update_breaks_fails_the_gate(lab, results, rounds):
    spoil(lab, results, "switch.process", "failed", rounds)
    only = (*GATE, "--only", "switch.*")
    assert tripped(lab.json(*only, "--fail-on", "slower", status=1)) == [
        ("c", "switch.process", "slower")]
    assert tripped(lab.json(*only, "--tolerate", "50%", status=1)) == [
        ("c", "switch.process", "missing")]


@pytest.mark.parametrize("results, status, exit_status", [
    ("c-2-*", "skipped", 1), ("c-1-*", "skipped", 0), ("c-*", "skipped", 0),
    ("c-1-*", "failed", 4)])
def test_what_a_tolerance_makes_of_missing_evidence(lab, results, status, exit_status):
    spoil(lab, results, "switch.process", status)
    message = lab.json(*GATE, "--tolerate", "50%", status=exit_status)["gate_message"]
    assert ("1 case that had a variant or a side without figures" in message) == (exit_status == 0)


@pytest.mark.parametrize("policy", ["fail_on: []", "tolerate: 50%"])
def test_a_glob_that_matches_no_case_does_not_pass(lab, policy):
    lab.write("gate.yaml", policy + "\ncases: {syscal.null: {tolerate: 1%, fail_on: slower}}")
    printed = " ".join(lab(*GATE, "--policy", "gate.yaml", status=4).stdout.split())
    assert "'syscal.null' matches no case" in printed and "syscall.null" in printed


def test_what_does_not_trip_the_gate_and_did_not_pass_is_a_skipped_test(lab):
    junitparser = pytest.importorskip("junitparser")
    lab(*GATE, "--tolerate", "5%", "--fail-on", "missing", "--junit", "gate.xml")
    assert outcomes(lab.folder / "gate.xml", "skipped") == [("b", "syscall.null")]
    suites = list(junitparser.JUnitXml.fromfile(str(lab.folder / "gate.xml")))
    assert [(suite.tests, suite.failures, suite.skipped) for suite in suites] == [
        (7, 0, 0), (7, 0, 1), (7, 0, 0)]


@pytest.mark.parametrize("candidate", ["latest", "1.10.0"])
def test_a_board_that_lacks_the_candidate_is_missing(lab, candidate):
    for result in (lab.folder / "results").glob("c-2-*"):
        result.unlink()
    comparison = lab.json(*GATE[:-1], candidate, "--fail-on", "missing", status=1)
    assert tripped(comparison) == [("c", "*", "missing")]
    assert comparison["tripped_rows"][0]["message"] == "missing: c has no runs of 1.10.0"


def test_a_fault_in_an_old_version_does_not_trip_the_candidates_gate(lab):
    old = lab.folder / "results/a-0-0-0.jsonl"
    old.write_text("".join(old.read_text().splitlines(keepends=True)[:-5]))
    lab(*GATE, "--fail-on", "missing")
    assert "stopped early" in lab(*GATE, "--baseline", "1.8.0", "--fail-on", "missing",
                                  status=1).stdout.split("FAILED")[-1]


@pytest.mark.sanitize
def test_a_policy_sets_limits_case_by_case_and_flags_override_its_overall_ones(lab):
    policy = ("fail_on: slower\ntolerate: 1%\ncases:\n  'sys*': {tolerate: 20%}\n"
              "  syscall.null: {tolerate: 5%}\n  cpu.branch: {margin: 9%}\n"
              "  nothing: {fail_on: []}\n")
    schema = yaml.safe_load((ROOT / "configs/schemas/policy.schema.json").read_text())
    jsonschema.validate(yaml.safe_load(policy), schema)
    assert not jsonschema.Draft7Validator(schema).is_valid({"cases": {"a": {"tolerate": 5}}})
    lab.write("gate.yaml", policy.replace("\n", "\r\n").encode("utf-16"))
    comparison = lab.json(*GATE, "--policy", "gate.yaml", status=1)
    assert tripped(comparison) == [("b", "syscall.null", "slower")]
    assert {row["case"] for row in comparison["rows"] if row["margin"] == 0.09} == {"cpu.branch"}
    assert "unused_rule" in codes(comparison)
    lab.write("gate.yaml", policy.replace("nothing", "switch.*"))
    lab(*GATE, "--policy", "gate.yaml", "--fail-on", "missing")


@pytest.mark.parametrize("policy, said", [
    ("fail_on: slower\ntolerate: 5\n", "gate.yaml:2: tolerate cannot be '5'"),
    ("cases:\n  a:\n    tolerance: 5%\n", "gate.yaml:3: unknown key 'tolerance'; did you mean"),
    ("fail_on: [slow]\n", "gate.yaml:1: fail_on cannot be 'slow'"),
    ("cases: [a]\n", "give each glob its limits"), ("", "not a policy"),
    ("```yaml\nfail_on: slower\n```\n", "gate.yaml:1: this is a Markdown code fence"),
    ("fail_on:\u00a0slower\ntolerate: 5%\n", "no-break space"),
    ("fail_on: slower\u00a0\n", "no-break space")])
def test_a_bad_policy_is_refused_with_its_line(mitibench, policy, said):
    assert said in mitibench.error(*GATE, "--policy", mitibench.write("gate.yaml", policy))


@pytest.mark.parametrize("flags, said", [
    (["--candidate", "1.10.1"], "did you mean '1.10.0'"), (["--only", "sys"], "'sys*'"),
    (["--against", "last"], "first or previous"),
    (["--against", "previous", "--baseline", "1.9.0"], "give one"),
    (["--junit", "results/a-0-0-0.jsonl"], "--junit results")])
def test_bad_flags(lab, flags, said):
    assert said in lab.error("compare", "--by", "bios", "results", *flags)


def test_names_stay_text_in_junit_and_markdown_fits_a_pull_request(mitibench):
    hostile = "<a b=\"c\">&\x1b"
    make_lab(mitibench.folder / "made", unchanged, boots=1, boards={"a": ["1", hostile]})
    shutil.move(mitibench.folder / "made", mitibench.folder / "results")
    for _ in range(2):  # Both files may be replaced by the next job.
        mitibench("export", *GATE[1:], "--fail-on", "slower", "--junit", "gate.xml",
                  "--format", "markdown", "-o", "summary.md")
    (suite,) = ElementTree.parse(mitibench.folder / "gate.xml").getroot()
    assert suite.get("name") == "a: <a b=\"c\">&\\x1b against 1"
    summary = (mitibench.folder / "summary.md").read_text()
    assert "passed" in summary.splitlines()[2] and "<a" not in summary and len(summary) < 3000


def test_a_loss_that_the_gate_lets_through_is_named(lab):
    printed = lab(*GATE, "--fail-on", "slower", "--tolerate", "10%").stdout
    assert "passed, but 1 row may be too slow" in printed.split("Gate")[-1]
    assert "on b: syscall.null is inconclusive: -10." in printed


def test_a_wide_margin_does_not_override_a_tolerance(lab):
    comparison = lab.json(*GATE, "--fail-on", "slower", "--margin", "20%", "--tolerate", "5%",
                          status=1)
    assert tripped(comparison) == [("b", "syscall.null", "slower")]


def write_timeline(mitibench, *steps):
    """Three boots for each step in turn, which is a version, a setting and a slowdown."""
    rng = random.Random(1)
    for index, (version, turbo, slow) in enumerate(step for step in steps for _ in range(3)):
        write_run(mitibench.folder / f"results/{index}.jsonl",
                  {"boot": str(index), "created_us": index, "meta": {"turbo": turbo}},
                  {"bios.version": version}, {**TIMES_NS, "syscall.null": 200 * slow}, rng)


def test_with_two_keys_a_version_is_judged_under_each_setting(mitibench):
    write_timeline(mitibench, ("1", "on", 1), ("1", "off", 1.5),
                   ("2", "on", 1.2), ("2", "off", 1.8))
    comparison = mitibench.json("compare", "--by", "bios,turbo", "--candidate", "latest",
                                "--fail-on", "slower", status=1)
    assert [(row["against"], row["side"]) for row in comparison["tripped_rows"]] == [
        ("1, on", "2, on"), ("1, off", "2, off")]
    printed = " ".join(mitibench("history", "--by", "bios,turbo").stdout.split())
    assert "BIOS 2 with turbo on is slower" in printed and "turbo (from on to off)" in printed


def test_latest_is_not_guessed_for_a_board_that_went_back(mitibench):
    write_timeline(mitibench, ("1", "on", 1), ("3", "on", 1.2), ("2", "on", 1), ("3", "on", 1.2))
    assert "name the candidate" in mitibench.error(*GATE)
    assert mitibench.json(*GATE, "--fail-on", "missing", status=1)["rows"] == []


def test_a_candidate_that_no_board_has_is_missing_in_junit_too(lab):
    lab(*GATE[:-1], "2.0", "--fail-on", "missing", "--junit", "gate.xml", status=1)
    assert outcomes(lab.folder / "gate.xml", "failure") == [(b, "every case") for b in "abc"]
