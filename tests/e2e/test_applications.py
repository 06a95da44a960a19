"""The application workloads, and the work folder that some of them use."""

import os
import subprocess

import pytest
from product import BUILD, LIBRARY, ROOT, WINDOWS, by_name, edited, trials_of, wait_until
from seccomp import slow_system_calls

IN_A_FOLDER = ["app.database", "app.files", "app.build"]
APPS = ["app.web", *IN_A_FOLDER, "app.script", "app.compress"]
on_linux = pytest.mark.skipif(WINDOWS, reason="this uses Linux's namespaces or filters")


def work_folders(mitibench):
    return list(mitibench.folder.glob("results/mitibench-scratch-*"))


def start_working(mitibench, **options):
    process = mitibench.start("run", mitibench.profile("app.database", rounds=500), **options)
    wait_until(lambda: any("history.db" in names for _, _, names in os.walk(mitibench.folder)))
    return process


@pytest.mark.wine
@pytest.mark.sanitize
def test_all_six_run_and_leave_only_their_result(mitibench):
    run = mitibench.run(mitibench.profile(*APPS))
    assert {name: case["status"] for name, case in by_name(run).items()} == (
        dict.fromkeys(APPS, "ok"))
    assert by_name(run)["app.web"]["title"] == "Web server"
    assert list((mitibench.folder / "results").iterdir()) == mitibench.results()


@pytest.mark.wine
def test_a_run_that_is_killed_leaves_no_work_folder(mitibench):
    process = start_working(mitibench)
    process.kill()
    process.wait()
    wait_until(lambda: not work_folders(mitibench))


@pytest.mark.wine
def test_a_work_folder_that_a_power_cut_left_is_removed_and_no_other(mitibench):
    for name in ("0123abcd/in-use", "0123abcd/1/history.db", "my-notes/keep.txt"):
        mitibench.write("results/mitibench-scratch-" + name, "")
    mitibench.run(mitibench.profile("app.files"))
    assert [folder.name for folder in work_folders(mitibench)] == ["mitibench-scratch-my-notes"]


@on_linux
@pytest.mark.parametrize("mount, reason", [
    ("-o ro", "Read-only"), ("-o size=4k", "full"), ("-o nr_inodes=4", "scratch folder")])
def test_a_scratch_folder_that_cannot_be_used_skips_its_cases(
        mitibench, with_mounts, mount, reason):
    (mitibench.folder / "small").mkdir()
    under = with_mounts(f"mount -t tmpfs {mount} none small")
    under += ["sh", "-c", '"$@"; status=$?; ls -A small > left; exit $status', "sh"]
    cases = by_name(mitibench.run(mitibench.profile(*APPS), "--scratch", "small", under=under))
    for name in APPS:
        assert cases[name]["status"] == ("skipped" if name in IN_A_FOLDER else "ok")
    assert all(reason in cases[name]["reason"] for name in IN_A_FOLDER)
    assert (mitibench.folder / "left").read_text() == ""


@on_linux
def test_the_web_server_is_skipped_without_loopback(mitibench):
    alone = ["unshare", "--net"] + ([] if os.geteuid() == 0 else ["--map-root-user"])
    if subprocess.run([*alone, "true"], capture_output=True).returncode != 0:
        pytest.skip("this system allows no private network namespace")
    cases = by_name(mitibench.run(mitibench.profile("app.web", "app.script"), under=alone))
    assert cases["app.web"]["status"] == "skipped" and "127.0.0.1" in cases["app.web"]["reason"]


def test_check_plugin_gives_them_their_folder(mitibench):
    plugin = BUILD / "lib/mitibench/plugins" / f"app{LIBRARY}"
    said = mitibench.start("check-plugin", plugin).communicate()[0]
    assert said.count("scale") == len(APPS) and not list(mitibench.folder.iterdir())


@pytest.mark.parametrize("profile", sorted((ROOT / "configs/profiles").glob("*.yaml")),
                         ids=lambda path: path.stem)
def test_every_bundled_profile_can_be_planned(mitibench, profile):
    plan = mitibench.json("run", profile.stem, "--dry-run")
    assert plan["max_written_bytes"] <= plan["write_budget_bytes"]


def test_a_case_that_a_release_added_to_a_profile_trips_no_gate(mitibench):
    mitibench.run(mitibench.profile("syscall.null"), "--out", "real")
    mitibench.run(mitibench.profile("syscall.null", "app.script"), "--out", "new")
    edited(mitibench.results("real")[0], mitibench.folder / "old/1.jsonl",
           {"tool": "mitibench 0.2.0"})
    comparison = mitibench.json("compare", "old", "new", "--fail-on", "missing")
    assert [gap["case"] for gap in comparison["unmatched"]] == ["app.script"]
    mitibench("compare", "real", "new", "--fail-on", "missing", status=1)


def test_the_profile_keeps_to_45_seconds_and_1_gib(mitibench):
    plan = mitibench.json("run", "apps", "--dry-run")
    assert set(APPS) <= {case["workload"] for case in plan["cases"]}
    assert plan["max_time_ns"] <= 45e9 and plan["max_written_bytes"] <= 1 << 30


@on_linux
def test_what_the_applications_write_is_within_the_budget(mitibench):
    profile = mitibench.profile(*IN_A_FOLDER, rounds=5, trial_time="200ms", write_budget="128MiB")
    counted = ["sh", "-c", '"$@" && cat /proc/$$/io > written', "sh"]
    mitibench.run(profile, under=counted)
    written = dict(line.split(": ") for line in open(mitibench.folder / "written"))
    assert 16 << 20 < int(written["wchar"]) <= 128 << 20
    assert len(trials_of(mitibench.results()[0])) == 15


@on_linux
@pytest.mark.timing
def test_dearer_system_calls_slow_only_the_applications_that_make_them(mitibench):
    profile = mitibench.profile(*APPS, rounds=40, trial_time="20ms", controls=True)
    for _ in range(3):
        mitibench.run(profile, "--out", "plain")
        mitibench.run(profile, "--out", "filtered", preexec_fn=slow_system_calls)
    comparison = mitibench.json("compare", "plain", "filtered")
    verdicts = {row["case"]: row["verdict"] for row in comparison["rows"]}
    assert [verdicts[name] for name in ("app.web", "app.database", "app.files")] == ["slower"] * 3
    assert [verdicts[name] for name in ("app.script", "app.compress")] == ["equivalent"] * 2
    assert "the web server handles" in comparison["summary"]
