"""`campaign run --dry-run` says what will happen, and changes nothing."""

import json
import shutil
import subprocess

import pytest
from product import BUILD, ROOT, WINDOWS

pytestmark = pytest.mark.skipif(WINDOWS, reason="Windows has no kernel arguments")


def campaign(mitibench, *stages, profile=None):
    return mitibench.write("study.yaml", json.dumps({
        "name": "study", "profile": profile or mitibench.profile("syscall.null"), "boots": 2,
        "runs": 1, "settle": "0s", "stages": [{"name": "own"}, *stages]}))


def test_it_names_every_argument_command_and_vector(mitibench):
    file = campaign(mitibench, {"name": "open", "kernel_args": ["nospectre_v2", "frob=1"]},
                    {"name": "hook", "enter": ["touch", "a b"], "leave": ["rm", "a b"]})
    before = set(mitibench.folder.iterdir())
    plan = mitibench.json("campaign", "run", file, "--dry-run", "--unattended")
    text = mitibench("campaign", "run", file, "--dry-run").stdout
    assert set(mitibench.folder.iterdir()) == before
    own, opened, hook = plan["stages"]
    assert own["opens"] == [] and not own["may_open_more"]
    assert opened["kernel_args"] == ["nospectre_v2", "frob=1"]
    assert len(opened["opens"]) == 5 and opened["not_understood"] == ["frob=1"]
    assert hook["enter"] == ["touch", "a b"] and hook["may_open_more"]
    assert plan["restarts"] >= 4 and plan["estimated_ns"] > 0 and plan["max_written_bytes"] == 0
    assert text.splitlines() == plan["text"]
    for words in ("'frob=1' is not understood", "touch 'a b'", "kexec", "guest_host: a virtual"):
        assert words in text


def test_it_names_the_profiles_commands_and_takes_its_time_from_the_limit(mitibench):
    entry = {"use": "command", "with": {"argv": ["true", "load"], "setup": ["true", "set up"]}}
    file = campaign(mitibench, {"name": "checked", "check": ["true"]},
                    profile=mitibench.profile(entry, max_time="1min"))
    plan = mitibench.json("campaign", "run", file, "--dry-run")
    assert plan["profile_commands"] == [["true", "load"], ["true", "set up"]]
    assert plan["estimated_ns"] == 4 * 60e9 and plan["stages"][1]["may_open_more"]


def test_it_says_when_a_stage_removes_the_users_own_hardening(mitibench, with_mounts):
    mitibench.write("cmdline", "ro spec_store_bypass_disable=on\n")
    file = campaign(mitibench, {"name": "less", "kernel_args": "spec_store_bypass_disable=prctl"})
    text = mitibench("campaign", "run", file, "--dry-run",
                     under=with_mounts("mount --bind cmdline /proc/cmdline")).stdout
    assert text.endswith("protection your own 'spec_store_bypass_disable=on' adds.\n")


def test_the_consent_text_is_the_dry_runs(mitibench):
    file = campaign(mitibench, {"name": "hook", "enter": ["true"], "leave": ["true"]})
    path = mitibench.folder / file
    path.write_text(path.read_text().replace('"boots": 2', '"boots": 1'))
    text = mitibench("campaign", "run", file, "--dry-run").stdout
    assert text in mitibench("campaign", "run", file, "--unattended").stderr


@pytest.mark.skipif(not shutil.which("ansible-playbook"), reason="Ansible is not installed")
def test_the_playbook_previews_a_campaign_whose_profile_has_bases(mitibench):
    mitibench.profile("syscall.null", name="profiles/root.yaml")
    mitibench.write("profiles/middle.yaml", "extends: root.yaml\n")
    file = campaign(mitibench, {"name": "open", "kernel_args": ["pti=off"]},
                    profile=mitibench.write("profiles/top.yaml", "extends: middle.yaml\n"))
    temporary = mitibench.folder / "tmp"
    temporary.mkdir()
    done = subprocess.run(
        ["env", f"TMPDIR={temporary}", "LC_ALL=C.UTF-8", "ansible-playbook", "-i", "here,", "-c",
         "local", ROOT / "scripts/fleet/campaign.yml", "-e", f"campaign={file}", "-e",
         "dry_run=true", "-e", f"build={BUILD}"],
        cwd=mitibench.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Adds the kernel arguments: pti=off" in done.stdout
    assert not list(temporary.glob("mitibench-*"))
