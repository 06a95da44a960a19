"""A campaign through two BIOS versions, mitigations=off and a power cut."""

import os
import signal
from pathlib import Path

FILES = """
cat > profile.yaml <<END
{rounds: 6, trial_time: 20ms, workloads: [syscall.null]}
END
cat > study.yaml <<END
profile: profile.yaml
boots: 1
runs: 3
settle: 0s
stages:
  - {name: before, expect: {bios_version: F.40}}
  - {name: after, manual: Flash F.42., expect: {bios_version: F.42}}
  - {name: unprotected, kernel_args: mitigations=off, expect: {meltdown: vulnerable}}
END
sync
"""
STEP = "mitibench campaign run study.yaml --json > step.json"


def step(machine, status, **settings):
    machine.boot(STEP, status=status, **settings)
    standing = machine.json("step.json")
    return standing, [stage["runs"] for stage in standing["stages"]]


def cut_power_in_the_second_run(machine):
    timer = machine.power_on(FILES + STEP)
    second = False
    for line in timer.stdout:
        second = second or "Starting run 2" in line
        if second and "round 1 of" in line:
            break
    (qemu,) = Path(f"/proc/{timer.pid}/task/{timer.pid}/children").read_text().split()
    os.kill(int(qemu), signal.SIGKILL)
    timer.communicate()


def test_two_bios_versions_and_mitigations_off(machine):
    cut_power_in_the_second_run(machine)
    standing, runs = step(machine, 3)
    assert (standing["next"], standing["message"], runs) == ("manual", "Flash F.42.", [3, 0, 0])
    assert standing["stages"][0]["boots"] == 2

    standing, runs = step(machine, 3, bios="F.41")
    assert "expected F.42, found F.41" in standing["message"] and runs == [3, 0, 0]

    standing, runs = step(machine, 3, bios="F.42")
    assert standing["next"] == "reboot" and "mitigations=off" in standing["message"]

    standing, runs = step(machine, 3, bios="F.42", arguments="mitigations=off")
    assert runs == [3, 3, 3] and "your own settings" in standing["message"]

    machine.boot(STEP + """ || exit
        grep -l '"type":"end"' results/*.jsonl | wc -l > finished
        mitibench compare --by stage results --baseline unprotected --json > costs.json
        """, bios="F.42")
    assert machine.text("finished").strip() == "9"
    differences = machine.json("step.json")["comparison"]["differences"]
    assert [(d["key"], d["after"]) for d in differences if d["side"] == "after"] == [
        ("firmware.bios_version", "F.42")]
    assert "mitigations.meltdown" in {d["key"] for d in differences if d["side"] == "unprotected"}
    assert [row["verdict"] for row in machine.json("costs.json")["rows"]
            if row["case"] == "syscall.null"] == ["slower", "slower"]


def test_the_guided_check_goes_from_its_start_to_a_report(machine):
    """The bundled profile's cases, with fewer rounds and less memory, since this is emulated."""
    before = machine.boot("""
        sed -i 's/^rounds: .*/rounds: 2/; /^precision/d; s/, precision: [0-9]*%//; /^ *precision/d
                s/256MiB/16MiB/; s/10s/1s/' /opt/share/mitibench/profiles/bios-check.yaml
        sed -i 's/^settle: .*/settle: 0s/; s/^runs: .*/runs: 1/' \\
            /opt/share/mitibench/campaigns/bios-check.yaml
        printf '2\\n\\n\\n' | mitibench guide --out kept""", status=3)
    assert before.index("Smallest loss") < before.index("Then install the new BIOS")
    assert "needs 1 restart" in before and "Rough, but it counts" in before
    after = machine.boot("echo | mitibench guide --out kept", bios="F.42")
    assert "The BIOS check is over" in after
    page = machine.text("kept/bios-check-1/report.html")
    assert "F.40" in page and "F.42" in page
