"""The interface of each release is all still there. Later releases may only add to it.

The recordings were made by running interface.py with that release. Never edit one.
"""

import json
import shutil

import interface
import pytest
from interface import FIRST
from product import FIXTURES, WINDOWS, Product

RELEASES = sorted(folder.parent.name for folder in FIXTURES.glob("*/interface"))


def released(name):
    """What each release recorded under this name."""
    return {release: json.loads((FIXTURES / release / f"interface/{name}.json").read_text())
            for release in RELEASES}


def lost(name, now):
    return losses(released(name), dict.fromkeys(RELEASES, now))


def losses(old, new, where=""):
    """Says what `old` has that `new` has lost or changed. Keys and list items may be added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key in old for loss in (
            losses(old[key], new[key], f"{where}/{key}") if key in new
            else [f"{where}/{key} is gone"])]
    if isinstance(old, list) and isinstance(new, list):
        return [f"{where} has lost {item!r}" for item in old if item not in new]
    return [] if old == new else [f"{where} was {old!r} and is {new!r}"]


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    return interface.outputs(Product(tmp_path_factory.mktemp("outputs")))


def test_commands_and_flags(mitibench):
    assert lost("flags", interface.flags(mitibench)) == []


def test_each_command_keeps_its_exit_status_and_format(outputs):
    commands, _ = outputs
    assert lost("commands", commands) == []


@pytest.mark.parametrize("release, name", [
    (release, name) for release, names in released("formats").items() for name in names])
def test_json_keeps_its_keys_and_their_types(outputs, release, name):
    _, formats = outputs
    old, new = released("formats")[release][name], formats[name]
    # The doctor describes this machine, which may give no warning and hide its drive's details.
    varies = name == "mitibench-doctor/1"
    if varies and "warnings[]" not in new:
        old = {path: types for path, types in old.items() if not path.startswith("warnings[]")}
    assert [path for path in old if path not in new] == []
    for path, types in old.items():
        # Null means unknown and is not a type of its own.
        before, now = set(types) - {"null"}, set(new[path]) - {"null"}
        # A baseline that is measured here may be too noisy to have a smallest loss.
        if before and (now or not (varies or path.endswith(".smallest_loss"))):
            assert now == before, path


def test_csv_keeps_its_columns_first_and_in_order(mitibench):
    for old in released("csv_columns").values():
        assert interface.csv_columns(mitibench)[:len(old)] == old


@pytest.mark.wine
def test_workloads_keep_their_revisions_parameters_and_defaults(mitibench):
    assert lost("workloads", interface.workloads(mitibench)) == []


def test_bundled_profiles_keep_their_cases(mitibench):
    assert lost("profiles", interface.profiles(mitibench)) == []


def test_bundled_campaigns_keep_their_stages_and_cases(mitibench):
    """A campaign may move to a larger profile, if that has every case of the old one."""
    def with_cases(campaigns, profiles):
        return {name: {**campaign, "profile": profiles[campaign["profile"]]}
                for name, campaign in campaigns.items()}

    now = with_cases(interface.campaigns(mitibench), interface.profiles(mitibench))
    for release, campaigns in released("campaigns").items():
        assert losses(with_cases(campaigns, released("profiles")[release]), now) == []


def test_every_profile_key_is_read(mitibench):
    plan = mitibench.json("run", FIRST / "every-key/profile.yaml", "--dry-run")
    assert (plan["profile"], plan["rounds"]) == ("every-key", 3)
    assert plan["write_budget_bytes"] == 64 << 20
    assert [(case["params"].get("engine"), case["variants"], case["trial_time_ns"])
            for case in plan["cases"]] == [
        (None, ["default", "both"], 5e6), ("aio", ["default"], 1e7), ("iocp", ["default"], 1e7)]


@pytest.mark.skipif(WINDOWS, reason="kernel_args is for Linux")
def test_every_campaign_key_is_read(mitibench):
    status = mitibench.json("campaign", "status", FIRST / "every-key/campaign.yaml")
    assert status["name"] == "every-key"
    assert [(stage["name"], stage["runs_needed"]) for stage in status["stages"]] == [
        ("before", 8), ("switched", 8), ("no-pti", 8), ("after", 8)]


@pytest.mark.wine
@pytest.mark.parametrize("file", ["fio-cached-concurrent.json", "gbench-aggregates.json"])
def test_a_file_that_an_earlier_release_imported_counts_once(mitibench, file):
    """Those releases' ids also covered the wording of a file's warnings."""
    shutil.copytree(FIXTURES / "0.2/imported", mitibench.folder / "results")
    stored = mitibench.results()
    recorded = json.loads((FIXTURES / "0.2/interface/import_ids.json").read_text())
    assert recorded[file]["id"] in {result.stem for result in stored}
    source = FIRST / "imports" / file
    assert "counts once" in mitibench("import", source, "--label", "before").stderr
    assert mitibench.results() == stored
    mitibench("import", source, "--label", "before", "--out", "results/elsewhere")
    assert len(mitibench.json("export", "results")["runs"]) == len(stored)
