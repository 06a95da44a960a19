"""A program's own figure is read from its output, and judged in its own unit and direction."""

import csv
import io
import json

import pytest
from product import WINDOWS, lines_of, native, test_plugin, trials_of


def printing(mitibench, text, **params):
    mitibench.write("output.txt", text)
    argv = ["cmd", "/c", "type output.txt"] if WINDOWS else ["cat", "output.txt"]
    return mitibench.profile({"use": "command", "with": {"argv": argv, **params}}, rounds=5)


@pytest.mark.sanitize
@pytest.mark.parametrize("text, params, value, unit", [
    ("read: IOPS=19.3k, BW=1\n", {"match": "IOPS=([0-9.]+k?)", "unit": "iops"}, 19300, "IOPS"),
    ("a\r\n4,975.5 ops\r\nb\r\n", {"match": "^(\\S+) ops$", "unit": "op/sec"}, 4975.5, "op/s"),
    ("took 1.5e1 ms", {"match": "took (\\S+)", "unit": "ms"}, 15e6, "ns"),
    ('note: x\n[w] y\n{"jobs": [\n{"iops": 502.5}]}\nbye', {"json": "/jobs/0/iops", "unit": "IOPS"},
     502.5, "IOPS"),
    ('{"a": 1}\n{"score": "12"}\n', {"json": "/score", "unit": "points"}, 12, "points"),
])
def test_the_figure_is_the_value_and_wall_time_is_a_metric(mitibench, text, params, value, unit):
    (case,) = mitibench.run(printing(mitibench, text, **params), "--rounds", "1")["cases"]
    assert (case["value"], case["unit"]) == (pytest.approx(value), unit)
    assert case["higher_is_better"] == (unit != "ns")
    assert case["metrics"]["wall_ns_per_op"] > 1e4
    assert mitibench.json("show", mitibench.results()[0])["runs"][0]["cases"] == [case]


@pytest.mark.parametrize("text, params, said", [
    ("all is hush", {"match": "IOPS=(\\d+)"}, "nothing that match fits"),
    ("IOPS=19.3k hush", {"match": "IOPS=([0-9.]+)"}, "only part of a number"),
    ("IOPS=4,975 hush", {"match": "IOPS=(\\d+)"}, "only part of a number"),
    ("104,975.2 ops hush", {"match": "([0-9.]+) ops"}, "only part of a number"),
    ("1.2e+06 ops hush", {"match": "([0-9.]+) ops"}, "only part of a number"),
    ("4975.23 ops hush", {"match": "([0-9]+) ops"}, "only part of a number"),
    ("got -3 ops hush", {"match": "([0-9]+) ops"}, "only part of a number"),
    ("ops=1.2e+06 hush", {"match": "ops=([0-9.]+)"}, "only part of a number"),
    ("IOPS=19.3k, BW hush", {"match": "IOPS=([0-9.]+).*BW"}, "only part of a number"),
    ("1'234 ops hush", {"match": "([0-9]+) ops"}, "only part of a number"),
    ("1\u202f234 ops hush", {"match": "([0-9]+) ops"}, "only part of a number"),
    ("IOPS=1\u00a0234 hush", {"match": "IOPS=([0-9]+)"}, "only part of a number"),
    ("IOPS=1,234 hush", {"match": "IOPS=(\\S+)"}, "add 'decimal_mark: point'"),
    ("IOPS=123,456k hush", {"match": "IOPS=(\\S+)"}, "add 'decimal_mark: point'"),
    ('{"iops": "1,234", "hush": 1}', {"json": "/iops"}, "add 'decimal_mark: point'"),
    ("IOPS=1.234,5 hush", {"match": "IOPS=(\\S+)"}, "set 'decimal_mark: comma'"),
    ("IOPS=12.5 hush", {"match": "IOPS=(\\S+)", "decimal_mark": "comma"}, "not a number"),
    ("hush: 5 ops, then 900 ops", {"match": "(\\d+) ops"}, "add 'pick: first' or 'pick: last'"),
    ("hush: 5 ops 5 ops 6 ops 5 ops", {"match": "(\\d+) ops"}, "printed 4 figures"),
    ("hush: 5 ops 5.5 ops", {"match": "(\\d+) ops", "pick": "last"}, "only part of a number"),
    ("hush: 11111111111 s", {"match": "(*LIMIT_MATCH=9)((?:1|11)+)s"}, "use a simpler pattern"),
    ("IOPS=0,502 hush", {"match": "IOPS=(\\S+)"}, "not a number"),
    ("IOPS=hush", {"match": "IOPS=(\\S+)"}, "not a number"),
    ("IOPS=0 hush", {"match": "IOPS=(\\S+)"}, "not above 0"),
    ('{"hush": 1}', {"json": "/iops"}, "no JSON that holds /iops"),
    ('{"iops": 1, "hush', {"json": "/iops"}, "no JSON that holds /iops"),
    ('{"iops": {"hush": 1}}', {"json": "/iops"}, "not a number"),
])
def test_output_without_the_figure_fails_and_is_shown_but_not_stored(mitibench, text, params, said):
    done = mitibench("run", printing(mitibench, text, unit="IOPS", **params), status=1)
    assert said in done.stderr and text in done.stderr
    assert "hush" not in mitibench.results()[0].read_text()


@pytest.mark.parametrize("params, said", [
    ({"match": "(1)"}, "give the figure's unit"),
    ({"unit": "ms"}, "unit needs match or json"),
    ({"match": "(1)", "unit": "widgets"}, "unknown unit 'widgets'"),
    ({"match": "(1", "unit": "ms"}, "not a regular expression"),
    ({"match": "(1)", "unit": "ms", "pick": "best"}, "pick must be first or last"),
    ({"match": "(1)", "unit": "ms", "decimal_mark": ","}, "decimal_mark must be point or comma"),
    ({"pick": "last"}, "pick needs match or json"),
    ({"match": "1", "unit": "ms"}, "needs brackets"),
    ({"json": "jobs.0", "unit": "ms"}, "JSON Pointer"),
    ({"json": "/a", "match": "(1)", "unit": "ms"}, "not both"),
])
def test_a_mistake_is_refused_before_anything_runs(mitibench, params, said):
    message = mitibench.error("run", printing(mitibench, "1", **params))
    assert said in message and "profile.yaml:1" in message


@pytest.mark.wine
def test_the_figure_may_be_on_stderr_after_much_output(mitibench):
    mitibench.write("much.txt", "filler\n" * 300_000)
    argv = (["cmd", "/c", "type much.txt & echo 7 fps 8 fps 1>&2"] if WINDOWS
            else ["sh", "-c", "cat much.txt; echo 7 fps 8 fps >&2"])
    params = {"argv": argv, "match": "(\\d+) fps", "unit": "fps", "pick": "last"}
    run = mitibench.run(mitibench.profile({"use": "command", "with": params}, rounds=1))
    assert run["cases"][0]["value"] == 8


def figure_in(mitibench, text, **params):
    profile = printing(mitibench, text, unit="points", **params)
    (case,) = mitibench.run(profile, "--rounds", "1")["cases"]
    assert case["marks"] == []
    return case["value"]


@pytest.mark.sanitize
@pytest.mark.parametrize("line, where", [("score %d\n", {"match": "score (\\d+)"}),
                                         ('[log]\n{"a": %d}\n', {"json": "/a"})])
def test_pick_says_which_of_several_figures_counts(mitibench, line, where):
    text = "".join(line % figure for figure in range(5, 3001))
    assert figure_in(mitibench, text, pick="first", **where) == 5
    assert figure_in(mitibench, text, pick="last", **where) == 3000
    (case,) = mitibench.run(printing(mitibench, text, unit="points", **where), status=1)["cases"]
    assert case["value"] is None and "add 'pick: first' or 'pick: last'" in case["reason"]


def test_a_figure_that_is_only_repeated_needs_no_pick(mitibench):
    assert figure_in(mitibench, "score 1500\nscore 1.5k\n", match="score (.*)") == 1500


@pytest.mark.skipif(WINDOWS, reason="needs sh")
def test_another_figure_on_stderr_needs_pick_too(mitibench):
    params = {"argv": ["sh", "-c", "echo 7 fps; echo 8 fps >&2"], "match": "(\\d+) fps",
              "unit": "fps", "pick": ["", "first", "last"]}
    cases = mitibench.run(mitibench.profile({"use": "command", "with": params}), status=1)["cases"]
    assert [case["value"] for case in cases] == [None, 7, 7]
    assert "stdout and stderr" in cases[0]["reason"]


@pytest.mark.parametrize("text, mark, value", [
    ("1,234", "point", 1234), ("1,234", "comma", 1.234), ("1.234", "comma", 1234),
    ("1.234,5", "comma", 1234.5), ("19,3k", "comma", 19300), ("1,234,567", None, 1234567),
    ("1.234", None, 1.234)])
def test_the_decimal_mark(mitibench, text, mark, value):
    given = {"decimal_mark": mark} if mark else {}
    assert figure_in(mitibench, text, match="(.+)", **given) == pytest.approx(value)


@pytest.mark.wine
@pytest.mark.sanitize
@pytest.mark.parametrize("length", [50_000, 5_000_000])
@pytest.mark.parametrize("pattern", [r".*score (\d+)", r"[\s\S]*score (\d+)"])
def test_a_pattern_may_run_across_a_long_line(mitibench, pattern, length):
    assert figure_in(mitibench, "x" * length + " score 42\n", match=pattern) == 42


@pytest.mark.parametrize("pattern", [
    r"(\d+)(?= ops)", r"^(?!warm)\w+ (\d+)", r"warm[^]*? (\d+) ops", r"\u0072eal\x20(\d+)",
    r"real ([[:digit:]]+)", r"(\d+) ops (.)\2$", r"real (\d+)(x)?\2 ops", r"(\d+) ops.*\r\n"])
def test_what_ecmascript_allows_in_a_pattern(mitibench, pattern):
    assert figure_in(mitibench, "warm 7 up\r\nreal 42 ops !!\r\n", match=pattern) == 42


def as_release_0_2_stored_it(result):
    """Takes the parameters that came later out of a result."""
    header, *rest = lines_of(result)
    for case in header["cases"]:
        for name in ("pick", "decimal_mark"):
            del case["params"][name], case["older"][name]
    result.write_text("".join(json.dumps(line) + "\n" for line in [header, *rest]))


@pytest.mark.parametrize("added, same", [
    ({}, True), ({"pick": "first"}, True), ({"decimal_mark": "point"}, True),
    ({"pick": "last"}, False), ({"decimal_mark": "comma"}, False)])
def test_an_old_baseline_matches_only_a_case_that_reads_the_same_figure(mitibench, added, same):
    where = {"match": "took (.*)", "unit": "ms"}
    mitibench.run(printing(mitibench, "took 1.234", **where), "--out", "old")
    as_release_0_2_stored_it(*mitibench.results("old"))
    mitibench.run(printing(mitibench, "took 1.234", **where, **added), "--out", "new")
    rows = mitibench.json("compare", "old", "new", status=0 if same else 2).get("rows", [])
    assert [row["change"] for row in rows] == ([0] if same else [])
    exported = json.loads(mitibench("export", "old", "new", "--format", "gbench").stdout)
    assert sum(entry["run_type"] == "iteration" for entry in exported["benchmarks"]) == 10


@pytest.mark.parametrize("unit, before, after", [("IOPS", 4975, 497.5), ("ms", 2, 20)])
def test_a_worse_figure_trips_the_gate_and_is_drawn(mitibench, unit, before, after):
    for label, figure in {"before": before, "after": after}.items():
        profile = printing(mitibench, f"got {figure}", match="got (.*)", unit=unit)
        mitibench("run", profile, "--label", label, "--repeat", "2")
    (row,) = mitibench.json("compare", "before", "after", "--fail-on", "slower", status=1)["rows"]
    assert (row["verdict"], row["change"]) == ("slower", pytest.approx(-0.9))
    mitibench("report", "before", "after", "-o", "report.html")
    charts = [file.read_text() for file in (mitibench.folder / "report-charts").glob("*.svg")]
    assert any("90% slower" in chart for chart in charts) and any(unit in chart for chart in charts)
    exported = mitibench("export", "after", "--format", "csv").stdout
    trial = next(csv.DictReader(io.StringIO(exported)))
    assert float(trial["value"]) == after * (1e6 if unit == "ms" else 1)
    assert float(trial["wall_ns_per_op"]) > 1e4


def test_any_plugin_can_report_a_figure(mitibench):
    plugins = native(test_plugin("counting"))
    (case,) = mitibench.run(mitibench.profile("test.scoring"), "--plugins", plugins)["cases"]
    assert (case["value"], case["unit"], case["undisturbed"]) == (42, "points", None)
    times = [trial["elapsed_ns"] / trial["ops"] for trial in trials_of(*mitibench.results())]
    assert min(times) <= case["metrics"]["wall_ns_per_op"] <= max(times)
