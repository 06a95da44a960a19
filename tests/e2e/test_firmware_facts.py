"""What a firmware update changes, read from supplied trees and named in a comparison."""

import itertools
import json
import random
import re
import shutil

import pytest
from lab import write_run
from product import FIXTURES, WINDOWS, edited

pytestmark = pytest.mark.skipif(WINDOWS, reason="supplies Linux's own files")

ZONE = "class/powercap/intel-rapl:0"
SETTING = "class/firmware-attributes/thinklmi/attributes/Thermal<b>Mode"


def supplied(mitibench, with_mounts, files):
    """A command prefix under which /sys/class and /run hold these files and nothing else."""
    shutil.rmtree(mitibench.folder / "tree", ignore_errors=True)
    for name, text in {"class/empty": "", "run/empty": "", **files}.items():
        mitibench.write(f"tree/{name}", f"{text}\n")
    return with_mounts("mount --bind tree/class /sys/class; mount --bind tree/run /run")


def firmware(watts, speed, mode):
    return {f"{ZONE}/name": "package-0", f"{ZONE}/constraint_0_name": "long_term",
            f"{ZONE}/constraint_0_power_limit_uw": watts * 10**6,
            f"{SETTING}/type": "enumeration", f"{SETTING}/current_value": mode,
            "run/udev/data/+dmi:id": "E:MEMORY_DEVICE_0_SIZE=17179869184\n"
                                     f"E:MEMORY_DEVICE_0_CONFIGURED_SPEED_MTS={speed}"}


def every_format(mitibench, *sides):
    """The comparison as text, Markdown and HTML, each on one line."""
    mitibench("report", *sides, "-o", "report.html")
    pages = [mitibench("compare", *sides, "--all").stdout,
             mitibench("export", *sides, "--format", "markdown").stdout,
             (mitibench.folder / "report.html").read_text()]
    return [" ".join(page.split()) for page in pages]


@pytest.mark.sanitize
def test_a_loss_is_followed_by_the_settings_that_changed(mitibench, with_mounts):
    profile = mitibench.profile("syscall.null", controls=True, rounds=10)
    for side, files, pace in (("old", firmware(253, 6000, "Fast"), 1),
                              ("new", firmware(125, 4800, "\x1b[2JQuiet"), 1000)):
        mitibench.run(profile, "--out", f"real-{side}",
                      under=supplied(mitibench, with_mounts, files))
        edited(mitibench.results(f"real-{side}")[0], mitibench.folder / f"{side}/{side}.jsonl",
               {"label": side}, slow={"syscall.null": pace})
    said = ["The power limit fell from 253 W to 125 W.",
            "The memory speed fell from 6000 MT/s to 4800 MT/s."]

    comparison = mitibench.json("compare", "old", "new")
    sentences = comparison["findings"][0]["sentences"]
    assert "slower" in sentences[0] and set(said) <= set(sentences[1:])
    assert {d["key"]: d["sentence"] for d in comparison["differences"]} == {
        "power.limit_mw": said[0], "hardware.memory_speed_mts": said[1],
        "bios_settings.Thermal<b>Mode":
            "The BIOS setting Thermal<b>Mode changed from Fast to \x1b[2JQuiet."}
    assert comparison["not_recorded"] == []
    text, markdown, html = every_format(mitibench, "old", "new")
    assert all(sentence in page for sentence in said for page in (text, markdown, html))
    assert "\x1b" not in text and "Thermal<b>" not in markdown + html


def test_a_run_of_the_first_release_has_the_new_facts_as_not_recorded(mitibench):
    for side, evidence in (("old", {}), ("new", {"cpu.max_khz": "5800000"})):
        edited(FIXTURES / "0.1/standard.jsonl", mitibench.folder / f"{side}/{side}.jsonl",
               {"label": side}, evidence)
    comparison = mitibench.json("compare", "old", "new", "--fail-on", "slower")
    assert comparison["differences"] == []
    assert [(fact["key"], fact["before"], fact["after"])
            for fact in comparison["not_recorded"]] == [("cpu.max_mhz", None, "5800 MHz")]
    for page in every_format(mitibench, "old", "new"):
        assert "not recorded" in page and "5800 MHz" in page and "What differs" not in page


def test_an_unexercised_stage_says_so_in_every_format(mitibench):
    stages = ["baseline", "no-srbds"]
    for stage, line in zip(stages, ("Mitigation: Microcode", "Vulnerable")):
        place = {"name": "study", "id": "1", "stage": stage, "stages": stages,
                 "runs_per_stage": 1, "attribute": True}
        edited(FIXTURES / "0.1/standard.jsonl", mitibench.folder / f"{stage}/{stage}.jsonl",
               {"label": stage, "campaign": place}, {"vuln.srbds": line})
    cases = mitibench.json("compare", *stages)["attribution"]
    assert {cost["verdict"] for case in cases for cost in case["costs"]} == {"not_exercised"}
    text, markdown, html = every_format(mitibench, *stages)
    assert all("cpu.rdrand" in page for page in (text, markdown, html))
    assert html.count(">not exercised<") == 2 * len(cases), "in each chart and in the table"


def test_an_attribution_ends_with_each_cost_beside_what_it_prevents(mitibench):
    stages = {"baseline": (1, "Mitigation: PTI"), "no-meltdown": (0.8, "Vulnerable"),
              "all-off": (0.75, "Vulnerable")}
    rng = random.Random(1)
    for (stage, (time, line)), boot in itertools.product(stages.items(), "123"):
        place = {"name": "study", "id": "1", "stage": stage, "stages": list(stages),
                 "runs_per_stage": 3, "attribute": True}
        write_run(mitibench.folder / f"{stage}/{stage}{boot}.jsonl",
                  {"label": stage, "campaign": place, "boot": stage + boot},
                  {"vuln.meltdown": line},
                  {"cpu.integer": 1, "app.web": 1e4 * time, "app.compress": 1e5}, rng)
    first, _ = mitibench.json("compare", *stages)["decision"]
    assert (first["protects_against"], first["opens"]) == (["Meltdown"], ["user_kernel"])
    markdown = mitibench("export", *stages, "--baseline", "baseline", "--format", "markdown").stdout
    for page in (markdown, every_format(mitibench, *stages)[2]):
        assert re.search(r"Web server is (19|20)\.\d% slower\. No other loss is proved", page)
        assert "a program can read the kernel" in page
    assert "Turning it off would" in "".join(mitibench("compare", *stages).stdout.split("\n")[-25:])


def test_a_memory_case_is_compared_across_a_change_of_huge_pages(mitibench):
    for side, chosen, size, time in (("old", "always [madvise] never", "2MiB", 80),
                                     ("new", "always madvise [never]", "4KiB", 120)):
        for run in "123":
            file = mitibench.folder / f"{side}/{side}{run}.jsonl"
            write_run(file, {}, {"huge_pages.enabled": chosen}, {"memory.latency": time},
                      random.Random(run))
            file.write_text(file.read_text().replace('{"size"', f'{{"page_size": "{size}", "size"'))
    comparison = mitibench.json("compare", "old", "new")
    assert [row["verdict"] for row in comparison["rows"]] == ["slower"]
    assert {(one["key"], one["before"], one["after"]) for one in comparison["differences"]} == {
        ("system.transparent_huge_pages", "madvise", "never"), ("memory.page_size", "2MiB", "4KiB")}
    assert "huge pages changed from madvise to never" in " ".join(
        mitibench("compare", "old", "new").stdout.split())


def test_a_campaign_counts_the_cpus_again_after_a_stage_changes_them(mitibench, with_mounts):
    """Only a supplied list of the CPUs that are online changes. No real CPU is switched."""
    mitibench.write("online", "0-7\n")
    mitibench.write("study.yaml", json.dumps({
        "profile": mitibench.profile("cpu.clock"), "boots": 1, "runs": 1, "settle": "0s",
        "stages": [{"name": "all"}, {"name": "half", "enter": ["sh", "-c", "echo 0-3 > online"]}]}))
    done = mitibench.json("campaign", "run", "study.yaml", "--unattended",
                          under=with_mounts("mount --bind online /sys/devices/system/cpu/online"))
    assert ("cpu.logical", "8", "4") in [
        (d["key"], d["before"], d["after"]) for d in done["comparison"]["differences"]]
