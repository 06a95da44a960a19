"""What an owner does on Windows. Under Wine, restarts and a new BIOS are imitated."""

import itertools
import json
import os
import re
import shutil
import subprocess

import pytest
from console import Console
from product import BUILD, FIXTURES, WINDOWS, codes, native, wait_until

pytestmark = [pytest.mark.wine, pytest.mark.skipif(not WINDOWS, reason="this is for Windows")]

BIOS = r"HKLM\HARDWARE\DESCRIPTION\System\BIOS"
POLICY = r"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management"
PENDING = r"HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\Component Based Servicing\RebootPending"
RESTARTS = itertools.count()
OVERRIDES = ("FeatureSettingsOverride", "FeatureSettingsOverrideMask")


def reg(*words):
    return subprocess.run(["wine", "reg", *words], capture_output=True, text=True).stdout


@pytest.fixture(autouse=True)
def clean_registry():
    yield
    reg("delete", BIOS, "/v", "BIOSVersion", "/f")
    reg("delete", PENDING, "/f")
    for name in OVERRIDES:
        reg("delete", POLICY, "/v", name, "/f")


def set_bios(version):
    reg("add", BIOS, "/v", "BIOSVersion", "/d", version, "/f")


def restart(folder):
    """Makes all that is stored in the folder belong to an earlier boot."""
    boots = [json.loads(file.read_text().split("\n")[0])["boot"]
             for file in sorted(folder.glob("*.jsonl"))]
    this_boot = next(boot[-12:] for boot in boots)
    earlier = f"{next(RESTARTS)}-{this_boot}"
    for file in [*folder.glob("*.jsonl"), *folder.glob("*.campaign.json")]:
        file.write_text(file.read_text().replace(f'"{this_boot}"', f'"{earlier}"'))


def shorten(campaign, mitibench, boots):
    profile = campaign.parent.relative_to(mitibench.folder) / "short.yaml"
    mitibench.profile("syscall.null", controls=True, name=str(profile))
    text = campaign.read_text()
    for key, value in {"profile": "short.yaml", "boots": boots, "runs": 1, "settle": "0s"}.items():
        text = re.sub(f"^{key}: .*", f"{key}: {value}", text, flags=re.MULTILINE)
    campaign.write_text(text)


@pytest.fixture
def double_click(mitibench):
    """The browser is a script that notes what it was given."""
    browser = mitibench.folder / mitibench.write("bin/xdg-open", '#!/bin/sh\necho "$1" >"$0.log"\n')
    browser.chmod(0o755)
    reg("add", r"HKCR\.html", "/ve", "/d", "htmlfile", "/f")
    # Wine sets USERPROFILE itself, so the usual folder is made a link into the test's own.
    home = subprocess.run(["wine", "cmd", "/c", "echo %USERPROFILE%"], capture_output=True,
                          text=True).stdout.strip()
    link = os.path.join(os.environ["WINEPREFIX"], "drive_c", *home.split("\\")[1:],
                        "mitibench-results")
    (mitibench.folder / "kept").mkdir()
    os.symlink(mitibench.folder / "kept", link)
    yield lambda: Console(mitibench, env={**os.environ,
                                          "PATH": f"{browser.parent}:{os.environ['PATH']}"})
    os.unlink(link)
    reg("delete", r"HKCR\.html", "/f")


def test_a_guided_study_goes_from_a_double_click_to_a_report(mitibench, double_click):
    def carry_on(question, ending, status):
        double_click().expect(question).close()
        console = double_click().answer(question, "").expect(ending)
        assert console.answer("Press a key", "").wait() == status
        return console

    set_bios("1.10")
    reg("add", PENDING, "/f")
    double_click().expect("Type 1, 2 or 3").close()
    first = double_click().answer("Type 1, 2 or 3", "3").expect("Press Enter to start")
    first.close()
    for words in ("recovery key", "Pause Windows Update", "waiting for a restart", "bios-study-1",
                  "5 restarts", "78"):
        assert words in first.text
    reg("delete", PENDING, "/f")
    study = mitibench.folder / "kept/bios-study-1"
    shorten(study / "bios-update.yaml", mitibench, boots=2)

    assert "double-click" in carry_on("Press Enter to start", "choose Restart", 3).text
    restart(study)
    double_click().answer("carry on", "stop").answer("Type yes", "q").answer("Press a", "").wait()
    campaign = study / "bios-update.yaml"
    campaign.unlink()
    double_click().expect("under way").close()
    shorten(campaign, mitibench, boots=2)
    assert "recovery key" in carry_on("carry on", "install the new BIOS", 3).text
    restart(study)
    carry_on("carry on", "expected a change from 1.10", 3)
    assert len(mitibench.results(study)) == 2
    set_bios("1.20")
    carry_on("carry on", "choose Restart", 3)
    restart(study)
    carry_on("carry on", "opening in your browser", 0)

    page = (study / "report.html").read_text()
    assert "1.10" in page and "1.20" in page and len(mitibench.results(study)) == 4
    opened = mitibench.folder / "bin/xdg-open.log"
    assert "report.html" in wait_until(lambda: opened.exists() and opened.read_text())
    assert double_click().answer("Type 1, 2 or 3", "q").answer("Press a key", "").wait() == 0


def test_a_check_offers_a_new_baseline_and_the_full_study_and_then_reports(mitibench, double_click):
    def begin(console, study, file):
        console.expect("Press Enter to start")
        shorten(mitibench.folder / "kept" / study / file, mitibench, boots=1 + ("study" in study))
        return console.answer("drop the study", "")

    set_bios("1.10")
    console = double_click().answer("Type 1, 2 or 3", "2")
    begin(console, "bios-check-1", "bios-check.yaml").answer("type again or full", "again")
    for words in ("1 restart", "Smallest loss", "Rough, but it counts", "Then install the new"):
        assert words in console.text
    begin(console, "bios-check-2", "bios-check.yaml").answer("type again or full", "full")
    begin(console, "bios-study-1", "bios-update.yaml").expect("choose Restart").close()
    check, study = (mitibench.folder / "kept" / name for name in ("bios-check-2", "bios-study-1"))

    restart(study)
    double_click().expect("full study is under way").answer("carry on", "").expect(
        "Then install the new BIOS").close()
    restart(study)
    restart(check)
    set_bios("1.20")
    double_click().expect("BIOS check is under way").answer("carry on", "").expect(
        "opening in your browser").expect("full study is under way").close()
    page = (check / "report.html").read_text()
    assert "1.10" in page and "1.20" in page and len(mitibench.results(check)) == 2


@pytest.mark.parametrize("own", [None, "72"])
@pytest.mark.parametrize("state_is_lost", [False, True])
def test_a_policy_campaign_ends_with_the_registry_as_it_began(mitibench, own, state_is_lost):
    if own:
        for name, value in zip(OVERRIDES, (own, "3")):
            reg("add", POLICY, "/v", name, "/t", "REG_DWORD", "/d", value, "/f")
    began = reg("query", POLICY)
    mitibench("campaign", "init", "windows-policy")
    file = mitibench.folder / "windows-policy.yaml"
    shorten(file, mitibench, boots=1)
    # Wine has no mitigations that could change.
    file.write_text(re.sub(r" +spectre_v2: .*\n", "",
                           file.read_text().rpartition("    expect:")[0]))
    results = mitibench.folder / "results"

    def follow():
        said = mitibench("campaign", "run", file.name, status=3).stdout
        commands = [line.strip() for line in said.splitlines() if line.strip().startswith("reg ")]
        assert commands
        mitibench.write("typed.bat", "\r\n".join(commands))
        subprocess.run(["wine", "cmd", "/c", "typed.bat"], cwd=mitibench.folder, check=True,
                       capture_output=True)
        assert mitibench.json("campaign", "run", file.name, status=3)["next"] == "reboot"
        restart(results)

    follow()
    weakened = reg("query", POLICY)
    assert re.search(f"Override +REG_DWORD +{'0xa00004f' if own else '0xa000007'}\\b", weakened)
    reg("export", POLICY, native(mitibench.folder / "weak.reg"))
    reg("import", native(results / "windows-policy.restore.reg"))
    assert reg("query", POLICY) == began
    reg("import", native(mitibench.folder / "weak.reg"))
    if state_is_lost:
        (results / "windows-policy.campaign.json").unlink()
        assert mitibench.json("campaign", "run", file.name, status=3)["next"] == "reboot"
        restart(results)
    follow()
    assert mitibench.json("campaign", "run", file.name)["next"] == "done"
    assert reg("query", POLICY) == began and len(mitibench.results()) == 2
    assert not list(results.glob("*.reg"))


def test_doctor_warns_of_a_pending_restart_and_of_onedrive(mitibench):
    assert not {"restart_pending", "synced_folder"} & codes(mitibench.json("doctor"))
    reg("add", PENDING, "/f")
    synced = {**os.environ, "OneDrive": native(mitibench.folder)}
    assert {"restart_pending", "synced_folder"} <= codes(mitibench.json("doctor", env=synced))


def test_wildcards_in_file_names_are_expanded(mitibench):
    for name in ("in/A 1.csv", "in/a2.CSV", "in/b.csv"):
        mitibench.write(name, f"name,value,unit\n{name},1,ms\n")
    runs = mitibench.json("import", "i?\\a*.csv")["runs"]
    assert [run["cases"][0]["case"] for run in runs] == ["in/A 1.csv", "in/a2.CSV"]
    assert "z*.csv" in mitibench.error("import", "z*.csv")


def test_hints_name_the_program_as_powershell_needs_it(mitibench):
    assert "'.\\mitibench --help'" in mitibench.error(cwd=BUILD / "bin")
    hint = mitibench("show", FIXTURES / "0.3/result.jsonl").stdout
    assert native(BUILD / "bin/mitibench") + " guide" in hint


def test_a_program_without_its_folders_says_to_extract_the_zip(mitibench):
    shutil.copy(BUILD / "bin/mitibench.exe", mitibench.folder)
    for command in ("guide", "run", "list"):
        done = subprocess.run(["wine", "mitibench.exe", command], cwd=mitibench.folder, text=True,
                              capture_output=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 2 and "Extract the whole zip" in done.stderr


def test_a_scratch_file_that_a_power_cut_left_is_removed(mitibench):
    for name in ("mitibench-scratch-0123abcd.tmp", "mine.tmp"):
        mitibench.write("results/" + name, "left")
    mitibench.run(mitibench.profile("syscall.null"))
    assert [file.name for file in mitibench.folder.glob("results/*.tmp")] == ["mine.tmp"]


def test_the_program_has_a_manifest_a_version_and_an_icon(mitibench):
    program = (BUILD / "bin/mitibench.exe").read_bytes()
    version = mitibench("--version").stdout.split()[1]
    assert b'level="asInvoker"' in program and b">UTF-8</activeCodePage>" in program
    assert f"ProductVersion\0{version}".encode("utf-16-le") in program and b"\x89PNG" in program
