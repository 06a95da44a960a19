"""No command writes over measurements or the user's work, or leaves half a file."""

import gzip
import os
import re
import resource
import shutil
import signal

import pytest

from product import FIXTURES, ROOT, WINDOWS

OLD = FIXTURES / "0.1"
RESULT = OLD / "result.jsonl"
IMPORTS = sorted((OLD / "imports").iterdir())
MEASUREMENTS = [RESULT, OLD / "evidence.json", OLD / "powershell.txt",
                *(OLD / "campaign/results").glob("*.campaign.json"),
                ROOT / "tests/fuzz/seeds/state/lscpu", ROOT / "tests/fuzz/seeds/state/sysfs",
                *IMPORTS]
EXPORT = ("export", RESULT, "--format", "csv", "-o")
FORMATS = ["csv", "json", "markdown", "gbench"]


def assert_refused(mitibench, name, content, *arguments):
    mitibench.write(name, content)
    assert "would replace measurements" in mitibench.error(*arguments)
    assert (mitibench.folder / name).read_bytes() == content


@pytest.mark.parametrize("source", MEASUREMENTS, ids=lambda path: path.name)
def test_measurements_are_known_by_their_content(mitibench, source):
    content = source.read_bytes()
    assert_refused(mitibench, "base.json", content, *EXPORT, "base.json")
    assert_refused(mitibench, "base.html", content, "report", RESULT, "-o", "base.html")
    if not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        recoded = content.decode("utf-8-sig", "replace").encode("utf-16")
        assert_refused(mitibench, "base.json", recoded, *EXPORT, "base.json")


@pytest.mark.parametrize("content", [
    (OLD / "imports/fio.json").read_bytes()[:300],
    b"name,value,unit\nboot,12,furlongs\n",
    b"name,value,unit\n" + b"a,1,s\n" * 3_000_000], ids=["cut short", "mistyped", "too long"])
def test_so_are_those_that_import_would_refuse(mitibench, content):
    assert_refused(mitibench, "base.txt", content, *EXPORT, "base.txt")


@pytest.mark.wine
def test_a_result_is_safe_under_a_name_in_capitals(mitibench):
    stored = "name.jsonl" if WINDOWS else "NAME.JSONL"
    assert_refused(mitibench, stored, RESULT.read_bytes(), *EXPORT, "NAME.JSONL")


def test_a_result_is_safe_behind_a_link(mitibench):
    (mitibench.folder / "latest").symlink_to("run.jsonl")
    assert_refused(mitibench, "run.jsonl", RESULT.read_bytes(), *EXPORT, "latest")
    assert "choose another name" in mitibench.error("detect", "--save", "latest")


@pytest.mark.wine
def test_exports_and_reports_replace_one_another(mitibench):
    for source in [RESULT, *(ROOT / "results/examples").iterdir()]:
        mitibench.write("out", "my own notes")
        for name in FORMATS:
            mitibench("export", source, "--format", name, "-o", "out")
        for _ in range(2):
            mitibench("report", source, "-o", "out")
        mitibench("export", source, "--format", "csv", "-o", "out")
        assert (mitibench.folder / "out").read_text().startswith("run,started,")


@pytest.mark.parametrize("source", IMPORTS, ids=lambda path: path.name)
def test_markdown_that_resembles_another_tools_output_is_replaced(mitibench, source):
    for sides in ([source], [source, source], [source]):
        mitibench("export", *sides, "--format", "markdown", "-o", "out.md")
    assert "### Cases" in (mitibench.folder / "out.md").read_text()


def test_a_comparison_in_markdown_is_replaced_though_it_quotes_states(mitibench):
    for side in ("before", "after"):
        sample = ROOT / "docs/samples" / side
        mitibench("import", sample.with_suffix(".csv"), "--state", sample.with_suffix(".txt"),
                  "--label", side)
    for _ in range(2):
        mitibench("export", "before", "after", "--format", "markdown", "-o", "out.md")
    assert "Spectre v2" in (mitibench.folder / "out.md").read_text()


def test_a_chart_does_not_replace_measurements(mitibench):
    report = ("report", OLD / "standard.jsonl", "-o", "r.html")
    chart = mitibench.json(*report)["files"][1].replace("\\", "/")
    assert_refused(mitibench, chart, RESULT.read_bytes(), *report)


def test_publish_replaces_only_its_own_pages_and_copies(mitibench):
    publish = ("publish", RESULT, "-o", "site")
    mitibench(*publish)
    (copy,) = (mitibench.folder / "site/data").iterdir()
    mitibench("publish", "site/data", "-o", "site")
    assert copy.read_bytes() == RESULT.read_bytes()

    fio = (OLD / "imports/fio.json").read_bytes()
    assert_refused(mitibench, "site/index.html", fio, *publish)
    (mitibench.folder / "site/index.html").unlink()
    assert_refused(mitibench, copy, fio, *publish)

    (page,) = (mitibench.folder / "site/runs").iterdir()
    shutil.copyfile(RESULT, page)
    mitibench("publish", OLD / "standard.jsonl", "-o", "site")
    assert page.read_bytes() == RESULT.read_bytes() and copy.read_bytes() == fio


def test_a_result_is_safe_under_a_second_name(mitibench):
    mitibench.write("run.jsonl", b"")
    os.link(mitibench.folder / "run.jsonl", mitibench.folder / "second")
    assert_refused(mitibench, "run.jsonl", RESULT.read_bytes(), *EXPORT, "second")


def test_fios_default_output_is_safe_though_it_cannot_be_imported(mitibench):
    content = b"job: (groupid=0, jobs=1): err= 0: pid=7\n  read: IOPS=10.2k, BW=40.0MiB/s\n"
    assert_refused(mitibench, "fio.txt", content, *EXPORT, "fio.txt")


@pytest.mark.parametrize("content", [
    gzip.compress(RESULT.read_bytes(), mtime=0), RESULT.read_text().encode("utf-32")],
    ids=["gzip", "utf-32"])
def test_a_file_that_cannot_be_judged_is_not_replaced(mitibench, content):
    mitibench.write("base", content)
    for command in (EXPORT, ("report", RESULT, "-o")):
        assert "is not text" in mitibench.error(*command, "base")
    assert (mitibench.folder / "base").read_bytes() == content


LINUX = pytest.mark.skipif(WINDOWS, reason="it needs Linux's links, devices or limits")
SIDES = (ROOT / "docs/samples/before.csv", ROOT / "docs/samples/after.csv")
COMPARISONS = [("report", *SIDES), ("export", *SIDES, "--format", "markdown")]


def files_of(mitibench):
    return {path: path.read_bytes() for path in mitibench.folder.rglob("*") if path.is_file()}


@pytest.mark.wine
@pytest.mark.parametrize("command", COMPARISONS, ids=["report", "export"])
def test_an_output_is_neither_the_policy_nor_another_output(mitibench, command):
    mitibench.write("policy.yaml", "margin: 2%\n")
    before = files_of(mitibench)
    assert "which this command reads" in mitibench.error(
        *command, "--policy", "policy.yaml", "-o", "./policy.yaml", "--junit", "j.xml")
    for spelling in ["x", "./x", "new/../x", mitibench.folder / "x", *(["X"] if WINDOWS else [])]:
        assert "are one file" in mitibench.error(*command, "-o", "x", "--junit", spelling)
    assert files_of(mitibench) == before


@LINUX
def test_two_outputs_are_not_one_file_through_a_link(mitibench):
    (mitibench.folder / "link").symlink_to("x")
    (mitibench.folder / "here").symlink_to(".")
    os.link(mitibench.folder / mitibench.write("y", "mine"), mitibench.folder / "hard")
    for one, other in [("x", "link"), ("here/link", "x"), ("y", "hard")]:
        assert "are one file" in mitibench.error(*COMPARISONS[1], "-o", one, "--junit", other)
    chart = mitibench.json(*COMPARISONS[0], "-o", "r.html")["files"][1]
    assert "report's charts" in mitibench.error(*COMPARISONS[0], "-o", "r.html", "--junit", chart)


@pytest.mark.parametrize("name", ["study.yaml", "profile.yaml", "base.yaml"])
def test_junit_does_not_replace_what_a_campaign_reads(mitibench, name):
    mitibench.profile("syscall.null", name="base.yaml")
    mitibench.write("profile.yaml", "extends: base.yaml\n")
    mitibench.write("study.yaml", "{profile: profile.yaml, boots: 1, runs: 1, settle: 0s, "
                                  "stages: [{name: a}, {name: b, manual: Flash it.}]}")
    assert "which this command reads" in mitibench.error("campaign", "run", "study.yaml",
                                                         "--junit", name)


@pytest.mark.wine
@pytest.mark.parametrize("checksum", [True, False], ids=["this release", "0.2"])
def test_a_report_keeps_the_charts_that_were_edited(mitibench, checksum):
    report = ("report", OLD / "standard.jsonl", "-o", "r.html")
    mitibench(*report)
    charts = sorted(mitibench.folder.glob("r-charts/*"))
    assert len(charts) > 1
    if not checksum:
        for chart in charts:
            chart.write_bytes(re.sub(b"<!-- mitibench.*\n", b"", chart.read_bytes()))
    mine = charts[0].read_bytes().replace(b"</svg>", b"<text>Look!</text></svg>")
    charts[0].write_bytes(mine)
    for _ in range(2):
        assert charts[0].name in mitibench(*report).stdout
        assert set(mitibench.folder.glob("r-charts/*")) == {
            *charts, charts[0].with_suffix(".new.svg")}
    new = mitibench.json(*COMPARISONS[0], "-o", "r.html")["files"][1:]
    assert len(list(mitibench.folder.glob("r-charts/*"))) == len(new) + 1
    assert charts[0].read_bytes() == mine


def allow_only_small_files():
    """Writes then fail part of the way through, as on a full disk."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@LINUX
@pytest.mark.parametrize("first, second", [
    (("report", RESULT, "-o", "r.html"), ("report", OLD / "standard.jsonl", "-o", "r.html")),
    ((*EXPORT, "out"), ("export", RESULT, "-o", "out", "--format", "json")),
    (("compare", *SIDES, "--junit", "j.xml"), ("compare", *SIDES[::-1], "--junit", "j.xml")),
    (("publish", RESULT, "-o", "site"), ("publish", OLD / "standard.jsonl", "-o", "site")),
    (("detect", "--save", "state"), ("detect", "--from", RESULT, "--save", "state")),
    (("list",), ("campaign", "init", "bios-update"))], ids=lambda command: command[0])
def test_a_write_that_fails_changes_no_file(mitibench, first, second):
    mitibench(*first)
    before = files_of(mitibench)
    assert "cannot write" in mitibench.error(*second, preexec_fn=allow_only_small_files)
    assert files_of(mitibench) == before
    mitibench(*second)
    assert files_of(mitibench) != before


@LINUX
def test_links_pipes_and_permissions_outlast_an_output(mitibench):
    csv = mitibench(*EXPORT[:-1]).stdout
    target = mitibench.folder / "target"
    (mitibench.folder / "link").symlink_to("target")
    mitibench(*EXPORT, "link")
    target.chmod(0o600)
    mitibench(*EXPORT, "link")
    assert (mitibench.folder / "link").is_symlink() and target.read_text() == csv
    assert target.stat().st_mode & 0o777 == 0o600

    assert mitibench(*EXPORT, "/dev/stdout").stdout.startswith(csv)
    with target.open("w") as log:
        print("earlier", file=log, flush=True)
        mitibench(*EXPORT, "/dev/stdout", stdout=log)
    assert target.read_text().startswith("earlier\n" + csv)

    os.mkfifo(mitibench.folder / "pipe")
    process = mitibench.start("report", RESULT, "-o", "pipe")
    assert (mitibench.folder / "pipe").read_text().endswith("</html>\n")
    process.communicate(timeout=60)
    assert process.returncode == 0 and not (mitibench.folder / "pipe-charts").exists()


@pytest.mark.wine
def test_a_device_may_take_both_outputs(mitibench):
    nowhere = "NUL" if WINDOWS else "/dev/null"
    mitibench(*COMPARISONS[1], "-o", nowhere, "--junit", nowhere)
    assert not files_of(mitibench)


def test_saving_a_state_keeps_the_one_that_the_file_held(mitibench):
    mitibench("detect", "--from", OLD / "powershell.txt", "--save", "state.json")
    (before,) = files_of(mitibench).values()
    for _ in range(2):
        mitibench("detect", "--from", RESULT, "--save", "state.json")
    files = files_of(mitibench)
    assert len(files) == 2 and before in files.values()
    assert files[mitibench.folder / "state.json"] != before
