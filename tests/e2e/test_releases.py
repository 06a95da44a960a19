"""What earlier releases stored, or built against, still works. Never edit a fixture."""

import json
import re
import shutil

import pytest
from product import BUILD, FIXTURES, WINDOWS, Product, by_name, lines_of, test_plugin, trials_of

FIRST = FIXTURES / "0.1"
SECOND = FIXTURES / "0.2"
THIRD = FIXTURES / "0.3"
STANDARD = FIRST / "standard.jsonl"


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_result_opens_whole_and_its_profile_still_runs(mitibench):
    (run,) = mitibench.json("show", FIRST / "result.jsonl")["runs"]
    trials = trials_of(FIRST / "result.jsonl")
    assert run["complete"]
    assert {(case["case"], case["variant"], case["tag"]) for case in run["cases"]} == {
        (trial["case"], trial["variant"], trial["tag"]) for trial in trials}
    for case in run["cases"]:
        times = [t["elapsed_ns"] / t["ops"] for t in trials
                 if (t["case"], t["variant"]) == (case["case"], case["variant"])]
        assert case["value"] == pytest.approx(sum(times) / 2) and case["trials"] == 2
    assert mitibench.json("run", FIRST / "result.jsonl", "--dry-run")["rounds"] == 2


def test_a_result_with_slices_and_prices_gives_the_figures_that_it_gave(mitibench):
    (run,) = mitibench.json("show", SECOND / "result.jsonl")["runs"]
    (then,) = json.loads((SECOND / "result-shown.json").read_text())["runs"]
    assert (run["complete"], run["meta"]) == (True, {"ticket": "FW-12"})
    for now, old in zip(run["cases"], then["cases"], strict=True):
        assert [now[key] for key in ("case", "title", "tag", "trials")] == [
            old[key] for key in ("case", "title", "tag", "trials")]
        assert now["value"] == pytest.approx(old["value"])
    assert [price["ns"] for price in run["prices"]] == pytest.approx(
        [price["ns"] for price in then["prices"]])
    assert mitibench.json("run", SECOND / "result.jsonl", "--dry-run")["cases"]


def test_a_result_with_cycles_and_a_server_gives_the_figures_that_it_gave(mitibench):
    (run,) = mitibench.json("show", THIRD / "result.jsonl")["runs"]
    (then,) = json.loads((THIRD / "result-shown.json").read_text())["runs"]
    assert (run["complete"], run["validity"]) == (True, then["validity"])
    for now, old in zip(run["cases"], then["cases"], strict=True):
        assert (now["case"], now["tag"], now["trials"]) == (old["case"], old["tag"], old["trials"])
        assert (now["cycles"] is None) == (old["cycles"] is None)
        assert now["value"] == pytest.approx(old["value"])
    assert any(case["cycles"] for case in run["cases"])
    state = mitibench.json("detect", "--from", THIRD / "evidence.json")
    assert state["tag"] == then["state"]["tag"]


@pytest.mark.parametrize("release, tag", [(FIRST, "eibrs+verw+bhi+its@69348a1f"),
                                          (SECOND, "eibrs+bhi@b3840aec")])
def test_evidence_keeps_its_tag(mitibench, release, tag):
    assert mitibench.json("detect", "--from", release / "evidence.json")["tag"] == tag


@pytest.mark.wine
@pytest.mark.skipif(not WINDOWS, reason="the registry is Windows'")
def test_a_campaign_remembers_the_owners_registry_values(mitibench):
    shutil.copytree(SECOND / "registry-campaign", mitibench.folder, dirs_exist_ok=True)
    waiting = mitibench.json("campaign", "finish", "study.yaml", "--machine", "fixture", status=3)
    assert '/v "Flags" /t REG_DWORD /d 72 /f' in waiting["message"]


@pytest.mark.wine
@pytest.mark.parametrize("release", [FIRST, SECOND, THIRD])
def test_a_campaign_carries_on(mitibench, release):
    shutil.copytree(release / "campaign", mitibench.folder, dirs_exist_ok=True)
    done = mitibench.json("campaign", "run", "study.yaml", "--machine", "fixture")
    assert [stage["runs"] for stage in done["stages"]] == [1, 1]
    assert done["comparison"]["rows"][0]["case"] == "syscall.null"
    # The two older baselines were measured beside other programs.
    assert done["comparison"]["sides"][0]["validity"]["grade"] == (
        "rough" if release == THIRD else "spoiled")


@pytest.mark.wine
@pytest.mark.sanitize
@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
def test_a_plugin_built_with_its_releases_header_runs(mitibench, release):
    run = mitibench.run(mitibench.profile("example.sum"), "--plugins", test_plugin(release))
    assert run["cases"][0]["status"] == "ok"


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    """The program, a run of `standard` made now, and its comparison with the one that 0.1 made."""
    mitibench = Product(tmp_path_factory.mktemp("standard"))
    # The trials are shortened to save time. Their length is no part of a case's identity.
    bundled = (BUILD / "share/mitibench/profiles/standard.yaml").read_text()
    profile = mitibench.write("short.yaml", re.sub(r"trial_time: \w+", "trial_time: 5ms", bundled))
    run = mitibench.run(profile, "--rounds", "2")
    return mitibench, run, mitibench.json("compare", STANDARD, "results")


@pytest.mark.parametrize("old", lines_of(STANDARD)[0]["cases"], ids=lambda case: case["case"])
def test_a_case_of_standard_compares_with_one_measured_now(standard, old):
    mitibench, run, comparison = standard
    new = by_name(run)[old["case"]]
    if old["device_bound"] and new["status"] == "skipped":
        pytest.skip(new["reason"])
    if old["params"].get("engine") == "io_uring" and new["params"]["engine"] != "io_uring":
        # Another engine is other work, which is right only where this one cannot run.
        entry = {"use": old["workload"], "with": {"engine": "io_uring"}}
        (planned,) = mitibench.json("run", mitibench.profile(entry), "--dry-run")["cases"]
        assert planned["status"] == "skipped"
        pytest.skip(planned["reason"])

    compared, unmatched = ([row["variant"] for row in comparison[key] if row["case"] == old["case"]]
                           for key in ("rows", "unmatched"))
    assert compared == ["default"]
    assert new["trials"] == 2
    # The fixture's machine had no per-process switch, so it skipped the other variants. Each is
    # listed once. One that failed to match its counterpart would be listed for each side.
    listed = [variant for variant in unmatched if variant in old["variants"]]
    assert sorted(compared + listed) == sorted(old["variants"])


def test_a_stage_that_an_earlier_release_marked_by_its_name_is_left(mitibench):
    shutil.copytree(SECOND / "campaign", mitibench.folder, dirs_exist_ok=True)
    file = mitibench.folder / "results/study.campaign.json"
    ledger = json.loads(file.read_text())
    ledger["entered"].append({**ledger["entered"][0], "name": "turbo (if it is in force)",
                              "enter": ["on"], "leave": ["off"], "asked": True, "begun": True})
    file.write_text(json.dumps(ledger))
    waiting = mitibench.json("campaign", "run", "study.yaml", "--machine", "fixture", status=3)
    assert "leave the stage 'turbo' (if it is in force), run this command: off" in (
        waiting["message"])
    (left,) = json.loads(file.read_text())["printed_leaves"]
    assert (left["name"], left["is_in_doubt"]) == ("turbo", True)
