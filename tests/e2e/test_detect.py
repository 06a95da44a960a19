"""Knowing the machine: detect and doctor."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from product import CORPUS, WINDOWS, codes

VULNERABILITIES = Path("/sys/devices/system/cpu/vulnerabilities")


def statuses(state):
    return {name: found["status"] for name, found in state["mitigations"].items()}


@pytest.mark.sanitize
@pytest.mark.skipif(WINDOWS or not VULNERABILITIES.is_dir(), reason="needs Linux's own report")
def test_the_live_state_agrees_with_grep_and_lscpu(mitibench):
    live = mitibench.json("detect")
    tags = set()
    for command in (f"grep . {VULNERABILITIES}/*", f"cd {VULNERABILITIES}; grep --color=always . *",
                    f"tail {VULNERABILITIES}/*", "lscpu", "lscpu -J",
                    "script -qc 'stty cols 80; lscpu' /dev/null"):
        mitibench.write("paste.txt", subprocess.run(command, shell=True, capture_output=True,
                                                    stdin=subprocess.DEVNULL, check=True).stdout)
        pasted = mitibench.json("detect", "--from", "paste.txt")
        assert statuses(pasted) == statuses(live), command
        tags.add(pasted["tag"])
    assert len(tags) == 1


@pytest.mark.wine
@pytest.mark.sanitize
def test_saved_evidence_decodes_the_same_and_identifies_nobody(mitibench):
    live = mitibench.json("detect", "--save", "état.json")
    assert mitibench.json("detect", "--from", "état.json") == live
    assert all(live["unknown"].values()), "every unknown fact has a reason"
    values = json.loads((mitibench.folder / "état.json").read_text())["evidence"].values()
    assert not {socket.gethostname(), Path.home().name} & {w for v in values for w in v.split()}
    assert not any(re.search(r"[0-9a-f]{8}-[0-9a-f]{4}-|" + re.escape(f"{Path.home()}/"), value)
                   for value in values)


@pytest.mark.wine
def test_saving_replaces_only_evidence(mitibench):
    mitibench.write("notes.txt", "meltdown:Vulnerable\n")
    assert "choose another" in mitibench.error("detect", "--save", "notes.txt")
    mitibench("detect", "--save", "state.json")
    mitibench("detect", "--from", "notes.txt", "--save", "state.json")
    assert statuses(mitibench.json("detect", "--from", "state.json"))["meltdown"] == "vulnerable"


def test_text_with_no_state_says_what_is_accepted(mitibench):
    message = mitibench.error("detect", "--from", mitibench.write("a.txt", "Hello\n"))
    assert all(word in message for word in ("a.txt", "grep", "lscpu", "Get-Speculation"))


@pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus")
def test_a_2018_laptop_before_and_after_its_bios_update(mitibench):
    (file,) = CORPUS.glob("windows/15-*")
    mitibench.write("before.txt", file.read_text().replace("\n", "\r\n").encode("utf-16"))
    before = mitibench.json("detect", "--from", "before.txt")
    after = mitibench.json("detect", "--from", *CORPUS.glob("windows/16-*"))
    assert (statuses(before)["spectre_v2"], statuses(before)["meltdown"]) == ("vulnerable",
                                                                              "mitigated")
    assert "no hardware support" in before["mitigations"]["spectre_v2"]["reason"]
    assert before["windows"]["KVAShadowPcidEnabled"] and "firmware" in before["actions"][0]
    assert statuses(after)["spectre_v2"] == statuses(after)["meltdown"] == "mitigated"
    assert after["tag"] != before["tag"] and after["actions"] == []


@pytest.mark.wine
@pytest.mark.sanitize
def test_doctor_and_run_give_the_same_warnings(mitibench, watched):
    busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        doctor = mitibench.json("doctor")
        assert os.listdir(mitibench.folder) == []
        printed = mitibench("run", "--all", mitibench.profile(
            {"use": "storage.random", "with": {"file_size": "4MiB"}}, max_time="2s")).stdout
    finally:
        busy.kill()
        busy.wait()
    assert doctor["noise"] > 0 and "background_load" in codes(doctor)
    assert all(warning["remedy"] for warning in doctor["warnings"])
    (run,) = mitibench.json("show", *mitibench.results())["runs"]
    assert codes(doctor) - {"noisy"} <= codes(run)
    assert "Other programs" in printed
    assert "Noise" in mitibench("doctor").stdout
