"""A plugin's own counters and histograms reach every kind of output."""

import csv
import io
import json
import re

import pytest
from product import FIXTURES, lines_of, test_plugin

FIGURES = {"misses_per_op": "3.00", "stall_ns_per_op": "2.00 µs", "value_per_op": "7.00",
           "syscalls_per_op": "2.00", "switches_per_op": "5.00", "latency_p50_ns": "50.0 ns",
           "wait_p50_ns": "40.0 ns", "wait_p99_ns": "80.0 ns", "wait_p999_ns": "120 ns"}


@pytest.fixture
def counted(mitibench):
    """What a run of the counting plugin printed. Its result is labelled "before"."""
    return mitibench("run", "--all", mitibench.profile("test.counting"), "--label", "before",
                     "--plugins", test_plugin("counting")).stdout


def copy_as_after(mitibench, change):
    """Saves the run again under the label "after", with `change` applied to each trial."""
    lines = lines_of(mitibench.results()[0])
    lines[0].update(id="after", label="after")
    for line in lines:
        if "counters" in line:
            change(line)
    mitibench.write("results/after.jsonl", "".join(json.dumps(line) + "\n" for line in lines))


def words(page):
    """The text of a page of any kind, with one space between its cells."""
    return " ".join(re.sub(r"<[^>]*>|\|", " ", page).replace("\\", "").split())


def pages(mitibench, *sides):
    """The Markdown and the HTML."""
    mitibench("report", *sides, "-o", "report.html")
    return [mitibench("export", *sides, "--format", "markdown").stdout,
            (mitibench.folder / "report.html").read_text(encoding="utf-8")]


def exported(mitibench, *sides):
    return list(csv.reader(io.StringIO(mitibench("export", *sides, "--format", "csv").stdout)))


def test_a_run_shows_them_and_is_not_taken_for_storage(mitibench, counted):
    markdown, html = pages(mitibench, "before")
    for page in map(words, (counted, markdown, html)):
        for name, figure in FIGURES.items():
            assert f"{name} {figure}" in page
        assert page.index("wait_p50_ns") < page.index("wait_p99_ns") < page.index("wait_p999_ns")
        assert "mb_per_s" in page and "Storage" not in page
    assert "Histogram wait: test.counting" in html


def test_a_comparison_shows_both_sides_and_what_one_lacks(mitibench, counted):
    def change(trial):
        trial["counters"]["misses"] *= 2
        trial["counters"]["retries"] = trial["counters"].pop("value")

    copy_as_after(mitibench, change)
    markdown, html = pages(mitibench, "before", "after")
    for page in map(words, (mitibench("compare", "before", "after", "--all").stdout, markdown,
                            html)):
        for row in ("misses_per_op 3.00 6.00", "value_per_op 7.00 -", "retries_per_op - 7.00",
                    "wait_p99_ns 80.0 ns 80.0 ns"):
            assert row in page
        assert "Storage" not in page
    assert "Histogram wait: test.counting" in html


def test_csv_adds_them_after_the_released_columns(mitibench, counted):
    released = json.loads((FIXTURES / "0.1/interface/csv_columns.json").read_text())
    header, *rows = exported(mitibench, "before", FIXTURES / "0.1/result.jsonl")
    assert header[:header.index("board")] == released + [
        "misses_per_op", "stall_ns_per_op", "switches_per_op", "value_per_op", "wait_p50_ns",
        "wait_p999_ns", "wait_p99_ns"]
    assert {len(row) for row in rows} == {len(header)}
    trials = [dict(zip(header, row)) for row in rows]
    assert {(trial["case"] == "test.counting", trial["misses_per_op"], trial["wait_p99_ns"])
            for trial in trials} == {(True, "3", "80"), (False, "", "")}


def test_no_metric_takes_the_name_of_a_released_column(mitibench, counted):
    copy_as_after(mitibench, lambda trial: trial.update(
        value=5, metrics={"value": 1, "metric.value": 2, "=A1,": 3}))
    header, row, _ = exported(mitibench, "after")
    assert len(set(header)) == len(header) == len(row)
    trial = dict(zip(header, row))
    names = ("value", "metric.value", "metric.metric.value", "'=A1,")
    assert [trial[name] for name in names] == ["5", "1", "2", "3"]
