"""report, publish, export, the schemas, and repeating a result."""

import csv
import io
import json
import os
import socket
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml
from product import FIXTURES, ROOT, WINDOWS, edited, lines_of, trials_of
from study import HOSTILE, make_study


class Html(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def validator(name):
    schema = json.loads((ROOT / f"configs/schemas/{name}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


@pytest.mark.sanitize
def test_every_output_gives_the_same_figures(mitibench):
    make_study(mitibench, ["old", "new"])
    mitibench("report", "old", "new", "-o", "out/r.html")
    outputs = [mitibench("compare", "old", "new", "--all").stdout,
               mitibench("export", "old", "new", "--format", "markdown").stdout,
               Html(mitibench.folder / "out/r.html").text]
    (row,) = [row for row in mitibench.json("compare", "old", "new")["rows"]
              if (row["case"], row["variant"]) == ("syscall.null", "default")]
    lead = row["lead"]
    interval = f"{lead['low'] * 100:+.1f}..{lead['high'] * 100:+.1f}"
    says_nothing = lead["low"] <= 0 <= lead["high"] and 1 + lead["high"] > 10 * (1 + lead["low"])
    for output in outputs:
        assert f"{row['change'] * 100:+.1f}%" in output or f"{-lead['change']:.0%} slower" in output
        assert f"{row['net']['change'] * 100:+.1f}%" in output
        assert ("too noisy" if says_nothing else interval) in output.replace("% to ", "..")
        assert ("emulated" in output) == WINDOWS


@pytest.mark.wine
@pytest.mark.sanitize
def test_users_text_stays_text_and_nothing_names_the_user(mitibench):
    make_study(mitibench, HOSTILE)
    results = mitibench.folder / "results"
    before = set(mitibench.folder.parent.rglob("*"))
    mitibench("report", "--by", "bios", results, "-o", "out/r.html")
    disclosed = mitibench("publish", results, "-o", "out/site").stdout
    for kind in ("csv", "gbench"):
        mitibench("export", results, "--format", kind, "-o", f"out/{kind}")
    mitibench("export", "--by", "label", results, "--format", "markdown", "-o", "out/markdown")
    out = mitibench.folder / "out"
    assert all(out in (path, *path.parents)
               for path in set(mitibench.folder.parent.rglob("*")) - before)

    for page in out.rglob("*.html"):
        assert page.read_text().count("<script") == 1, "only the page's own"
    for name in HOSTILE:
        (machine,) = out.glob("site/machines/*.html")
        assert name in Html(out / "r.html").text and name in Html(machine).text
        assert name in disclosed
    titles = [ElementTree.parse(chart).getroot()[0].text for chart in out.glob("r-charts/*.svg")]
    assert {"Change in speed with each BIOS version", "Trials: Empty system call"} <= set(titles)
    assert any(title.startswith("Latency") for title in titles)
    labels = {row["label"] for row in csv.DictReader(io.StringIO((out / "csv").read_text()))}
    assert labels == {"'=1+1" if name == "=1+1" else name for name in HOSTILE}
    markdown = (out / "markdown").read_text()
    assert "<script" not in markdown and "| a\\|b |" in markdown and "[a](b)" not in markdown
    for name, data in contents(out).items():
        text = data.decode()
        assert str(mitibench.folder) not in text and f"{Path.home()}/" not in text, name
        assert f'"{socket.gethostname()}"' not in text, name


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_site_is_reproducible_and_keeps_to_its_own_files(mitibench):
    make_study(mitibench, ["old", "new"])
    mitibench("publish", "results", "-o", "a")
    mitibench("publish", "results/1", mitibench.folder / "results/0", "-o", "b")
    site = contents(mitibench.folder / "a")
    assert site == contents(mitibench.folder / "b")
    assert {data for name, data in site.items() if name.startswith("data")} == set(
        contents(mitibench.folder / "results").values())

    mitibench.write("a/CNAME", "mine")
    mitibench("publish", "results/0", "-o", "a")
    assert contents(mitibench.folder / "a") == {**site, "CNAME": b"mine"}
    assert "did not make" in mitibench.error("publish", "results", "-o", "real")
    assert "import" in mitibench.error("publish", ROOT / "docs/samples/after.csv", "-o", "c")
    assert "replace" in mitibench.error("export", "old", "--format", "csv", "-o",
                                        "results/0/0.jsonl")


PUBLISH = ("publish", "results", "-o", "site")


@pytest.fixture
def published(mitibench):
    """The contents of a site of the runs results/a.jsonl and results/b.jsonl."""
    for name in "ab":
        edited(FIXTURES / "0.1/result.jsonl", mitibench.folder / f"results/{name}.jsonl",
               header={"label": f"label-{name}"})
    mitibench(*PUBLISH)
    return contents(mitibench.folder / "site")


def archived(mitibench):
    return [file.read_bytes() for file in mitibench.results("results/unpublished")]


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_run_stays_on_the_site_when_its_result_goes(mitibench, published):
    (mitibench.folder / "results/a.jsonl").unlink()
    assert "--remove" in mitibench(*PUBLISH).stdout
    assert contents(mitibench.folder / "site") == published


@pytest.mark.parametrize("damage", [
    lambda text: text[:len(text) * 9 // 10],
    lambda text: text[:text.rindex('{"type": "end"')],
    lambda text: text.replace('"type": "trial"', '"type": "trial', 1),
    lambda text: text.replace('"elapsed_ns": ', '"elapsed_ns": 9', 1),
    lambda text: text.replace('"type": "evidence"', '"type": "evidenze"'),
    lambda text: ""], ids=["cut short", "no end", "bad line", "figure", "no evidence", "empty"])
def test_a_damaged_result_does_not_replace_the_sites_copy(mitibench, published, damage):
    source = mitibench.folder / "results/a.jsonl"
    source.write_text(damage(source.read_text()))
    assert "a.jsonl" in mitibench(*PUBLISH).stderr
    assert contents(mitibench.folder / "site") == published


def test_a_fuller_or_relabelled_result_replaces_the_sites_copy(mitibench, published):
    source = mitibench.folder / "results/a.jsonl"
    whole = source.read_bytes()
    (copy,) = [mitibench.folder / "site" / name for name in published if published[name] == whole]
    copy.write_bytes(whole[:-100])
    mitibench(*PUBLISH)
    assert contents(mitibench.folder / "site") == published and not archived(mitibench)

    damaged = whole.replace(b'"trial"', b'"trial', 1)
    copy.write_bytes(damaged)
    mitibench(*PUBLISH)
    assert contents(mitibench.folder / "site") == published
    assert archived(mitibench) == [damaged]

    source.write_bytes(whole.replace(b"label-a", b"renamed"))
    mitibench(*PUBLISH)
    assert b"label-a" not in b"".join(contents(mitibench.folder / "site").values())
    assert whole in archived(mitibench)


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_run_is_taken_off_on_request_and_its_only_copy_is_kept(mitibench, published):
    source = mitibench.folder / "results/a.jsonl"
    whole = source.read_bytes()
    source.unlink()
    assert "no run of this site" in mitibench.error(*PUBLISH, "--remove", "typo")
    assert "inside the site" in mitibench.error("publish", "-o", "site", "--remove", "a",
                                                "--results", "site")
    assert contents(mitibench.folder / "site") == published

    assert "unpublished" in mitibench("publish", "-o", "site", "--remove", "label-a").stdout
    assert archived(mitibench) == [whole]
    assert len(mitibench.json("show", "results")["runs"]) == 1
    mitibench("publish", "results", "-o", "only-b")
    site, only_b = contents(mitibench.folder / "site"), contents(mitibench.folder / "only-b")
    assert {**site, ".mitibench-site": b""} == {**only_b, ".mitibench-site": b""}

    mitibench("publish", *mitibench.results("results/unpublished"), "-o", "site")
    assert contents(mitibench.folder / "site") == published


def test_a_run_that_was_taken_off_stays_off(mitibench, published):
    pages = [name for name in published if name.startswith("runs")]
    mitibench(*PUBLISH, "--remove", pages[0], "--remove", pages[1])
    assert "Left off 2 runs" in mitibench(*PUBLISH).stdout
    assert not mitibench.results("site/data") and not list(mitibench.folder.glob("site/runs/*"))
    assert len(mitibench.results()) == 2 and not archived(mitibench)


@pytest.mark.skipif(WINDOWS, reason="the command is a Linux program")
@pytest.mark.parametrize("source", ["kept", "deleted", "hidden"])
def test_hiding_a_sites_commands_loses_no_last_full_copy(mitibench, published, source):
    mitibench.run(mitibench.profile({"use": "command", "with": {"argv": ["true", "private-word"]}}))
    (result,) = [file for file in mitibench.results() if file.stem not in "ab"]
    whole = result.read_bytes()
    mitibench("publish", result, "-o", "hidden")
    mitibench(*PUBLISH, "--show-commands")
    assert whole in contents(mitibench.folder / "site").values()
    if source == "deleted":
        result.unlink()
    if source == "hidden":
        result.write_bytes(mitibench.results("hidden/data")[0].read_bytes())
    mitibench(*PUBLISH)
    for site in ("site", "hidden"):
        assert b"private-word" not in b"".join(contents(mitibench.folder / site).values())
    assert len(mitibench.results("site/data")) == 3
    assert archived(mitibench) == ([] if source == "kept" else [whole])


def test_csv_has_a_row_a_trial_and_a_lone_run_has_a_report(mitibench):
    make_study(mitibench, ["only"], runs=1)
    rows = list(csv.DictReader(io.StringIO(mitibench("export", "only", "--format", "csv").stdout)))
    trials = trials_of(mitibench.folder / "results/0/0.jsonl")
    assert sorted((row["case"], row["status"], row["value"] == "") for row in rows) == sorted(
        (trial["case"], trial["status"], trial["status"] != "ok") for trial in trials)
    assert all(row["tag"] and row["bios_version"] == "only" and None not in row for row in rows)
    mitibench("report", "only", "-o", "r.html")
    measured = any(row["variant"] != "default" and row["status"] == "ok" for row in rows)
    heading = "What each switch costs" if measured else "that a program can switch on"
    assert heading in Html(mitibench.folder / "r.html").text


def test_real_output_and_every_bundled_file_fit_the_schemas(mitibench):
    make_study(mitibench, ["a"], runs=1)
    mitibench("import", ROOT / "docs/samples/before.csv", "--out", "real")
    examples = list((ROOT / "results").rglob("examples/*.jsonl"))
    assert examples
    for result in mitibench.results("real") + examples:
        for line in lines_of(result):
            validator("result").validate(line)
        validator("runs").validate(mitibench.json("export", result))
    validator("profile").validate(lines_of(mitibench.results("real")[0])[0]["profile"])
    for kind in ("profile", "campaign"):
        for file in (ROOT / f"configs/{kind}s").iterdir():
            validator(kind).validate(yaml.safe_load(file.read_text()))
        assert not validator(kind).is_valid({"workloads": "cpu.clock", "stages": [{"name": "a"}]})
    named = validator("profile").schema["definitions"]["workload"]["anyOf"][0]["enum"]
    assert sorted(named) == [workload["name"] for workload in mitibench.json("list")["workloads"]]


def test_a_result_repeats_its_profile(mitibench):
    first = mitibench.run(mitibench.profile({"use": "cpu.float", "with": {"threads": [1, "all"]}},
                                            controls=True), "--rounds", 3)
    again = mitibench.run(mitibench.results()[0])
    assert [(c["case"], c["params"], c["trials"]) for c in again["cases"]] == [
        (c["case"], c["params"], 3) for c in first["cases"]]


@pytest.mark.skipif(WINDOWS, reason="the home folder is Wine's")
def test_a_results_commands_are_shown_and_need_leave(mitibench):
    homes = {name: {**os.environ, "HOME": str(mitibench.folder / name)} for name in "ab"}
    argv = ["mkdir", "-p", homes["a"]["HOME"] + "/made"]
    mitibench.run(mitibench.profile({"use": "command", "with": {"argv": argv}}), env=homes["a"])
    (result,) = mitibench.results()
    message = mitibench.error("run", result, env=homes["b"])
    assert "mkdir -p" in message and "--allow-commands" in message
    assert not (mitibench.folder / "b").exists()
    mitibench("run", result, "--allow-commands", env=homes["b"])
    assert (mitibench.folder / "b/made").is_dir()
