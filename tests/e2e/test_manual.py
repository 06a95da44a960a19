"""The manual's commands and examples work as written."""

import re
import shlex
import shutil
import socket
import subprocess
import sys

import pytest
import yaml
from lab import make_lab
from product import ROOT, SANITIZED, WINDOWS, processes_in

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pytestmark = pytest.mark.skipif(WINDOWS or SANITIZED, reason="the manual is the same there")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def commands(page):
    lines = [shlex.split(line, comments=True)
             for block in blocks(page, "sh") for line in block.splitlines()]
    return [words[1:] for words in lines if words[:1] == ["mitibench"]]


def test_the_commands_in_the_order_that_a_reader_meets_them(mitibench):
    shutil.copytree(ROOT / "docs/samples", mitibench.folder / "docs/samples")
    for page in ("bios-update", "publishing", "importing"):
        assert commands(f"docs/{page}.md")
        for words in commands(f"docs/{page}.md"):
            briefly = ["--rounds", "1", "--only", "cpu.clock"] if words[0] == "run" else []
            printed = mitibench(*words, *briefly).stdout
    assert blocks("docs/importing.md", "text")[0] in printed


def test_the_campaign_commands(mitibench):
    init, *steps = commands("docs/campaigns.md")
    mitibench(*init)
    file = mitibench.folder / "bios-update.yaml"
    file.write_text(file.read_text().replace("firmware", mitibench.profile("cpu.clock"))
                    .replace("2min", "0s")
                    .replace("bios_version: changed", "tag: changed"))  # A guest may have no BIOS.
    for words in steps:
        mitibench(*words, status=3 if words[1] == "run" else 0)
    assert len(mitibench.results()) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_are_valid_and_links_lead_somewhere(mitibench, page):
    # Those pages' examples need programs of their own, and are run in full below.
    for example in blocks(page, "yaml") if page.stem not in ("own-program", "servers") else []:
        file = mitibench.write("example.yaml", example)
        if "workloads:" in example:
            mitibench("run", file, "--dry-run")
        elif "stages:" in example:
            mitibench("campaign", "status", file)
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text())  # A C++ lambda looks like a link.
    for target in re.findall(r"\]\(([^)#]+)[^)]*\)", prose):
        assert (page.parent / target).exists()


def test_the_readme_shows_what_its_example_run_prints(mitibench):
    printed = mitibench("show", max((ROOT / "results/examples").glob("*.jsonl"))).stdout
    assert blocks("README.md", "text")[0] in printed


def test_the_labs_page_from_a_profile_to_a_gate(mitibench):
    pytest.importorskip("pandas")
    profile, policy, job = blocks("docs/lab.md", "yaml")
    mitibench.write("lab.yaml", profile)
    mitibench.write("gate.yaml", policy)
    measure, history, gate, export = commands("docs/lab.md")
    mitibench(*measure, "--rounds", "1", "--only", "cpu.clock", "--out", "real")
    make_lab(mitibench.folder / "results")
    shown_history, shown_gate = blocks("docs/lab.md", "text")
    assert mitibench(*history).stdout == shown_history
    assert mitibench(*gate, status=1).stdout.endswith(shown_gate)
    (script,) = yaml.safe_load(job)["firmware-gate"]["script"]
    mitibench(*shlex.split(script)[1:], status=1)
    assert "FAILED on slower" in (mitibench.folder / "summary.md").read_text()
    mitibench(*export)
    printed = subprocess.run([sys.executable, "-c", *blocks("docs/lab.md", "python")], text=True,
                             cwd=mitibench.folder, check=True, capture_output=True).stdout
    assert float(re.search(r"1\.10\.0 +(\S+)", printed)[1]) == pytest.approx(200 / 1.15, rel=0.02)


def own_program_example(program, page="docs/own-program.md"):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    (example,) = [text for text in blocks(page, "yaml") if program in text]
    return example


def test_the_example_of_a_build(mitibench):
    mitibench.write("project/Makefile", "all:\n\tmkdir out\nclean:\n\trm -rf out\n")
    profile = mitibench.write("build.yaml", own_program_example("make"))
    cases = mitibench.run(profile, "--rounds", "2")["cases"]
    assert [case["trials"] for case in cases if case["workload"] == "command"][0] == 2


@pytest.mark.timing
@pytest.mark.coarse
def test_the_example_of_fio_trips_the_gate_at_a_tenth_of_the_rate(mitibench):
    example = own_program_example("fio")
    for label, iops in {"before": 1000, "after": 100}.items():
        # The rate comes from outside the case, as a slower drive's would.
        mitibench.write("job.fio", f"[read]\nrw=randread\nsize=4m\nrate_iops={iops}\n"
                                   "time_based\nruntime=500ms\n")
        mitibench("run", mitibench.write("fio.yaml", example), "--rounds", "3", "--label", label)
    rows = mitibench.json("compare", "before", "after", "--fail-on", "slower", status=1)["rows"]
    (row,) = [row for row in rows if row["workload"] == "command"]
    assert (row["verdict"], row["unit"]) == ("slower", "IOPS")
    assert row["lead"]["change"] == pytest.approx(-0.9, abs=0.02)


def test_the_example_of_a_server(mitibench):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    example = own_program_example("redis-server", "docs/servers.md").replace("7777", port)
    run = mitibench.run(mitibench.write("redis.yaml", example), "--rounds", "2")
    case = next(case for case in run["cases"] if case["workload"] == "command")
    assert (case["status"], case["unit"], case["marks"]) == ("ok", "ns", [])
    assert 100 < case["value"] < 1e7
    assert processes_in(mitibench.folder) == {}
