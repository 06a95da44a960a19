"""compare and import."""

import csv
import os
import shutil

import pytest
from product import CORPUS, ROOT, WINDOWS, Product, codes, edited

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus")
SAMPLES = ROOT / "docs/samples"


@pytest.fixture(scope="module")
def real_result(tmp_path_factory):
    """Measured once, because a run takes seconds under Wine."""
    mitibench = Product(tmp_path_factory.mktemp("real"))
    mitibench.run(mitibench.profile("syscall.null", controls=True, rounds=10))
    return mitibench.results()[0]


@pytest.fixture
def firmware(mitibench, real_result):
    """Three BIOS versions made from one real run; the second makes system calls far dearer."""
    for day, (bios, cost) in enumerate([("1.9", 1), ("1.10", 1000), ("1.11", 1)], 1):
        for run in range(2):
            edited(real_result, mitibench.folder / f"results/{9 - day}-{run}.jsonl",
                   {"label": f"v{bios}", "started": f"2026-01-0{day}T00:00:0{run}Z"},
                   {"bios.version": bios}, {"syscall.null": cost})
    return mitibench


@pytest.mark.wine
@pytest.mark.sanitize
def test_sides_by_key_are_ordered_by_time_and_copies_count_once(firmware):
    shutil.copytree(firmware.folder / "results", firmware.folder / "copy")
    comparison = firmware.json("compare", "--by", "bios", "results", "copy")
    assert [(side["name"], side["runs"]) for side in comparison["sides"]] == [
        ("1.9", 2), ("1.10", 2), ("1.11", 2)]
    assert [(d["side"], d["key"], d["before"]) for d in comparison["differences"]] == [
        ("1.10", "firmware.bios_version", "1.9"), ("1.11", "firmware.bios_version", "1.9")]
    slower = [row for row in comparison["rows"] if row["verdict"] == "slower"]
    assert [(row["case"], row["side"]) for row in slower] == [("syscall.null", "1.10")]
    assert slower[0]["net"]["change"] == pytest.approx(-0.999)
    rebased = firmware.json("compare", "--by", "bios", "results", "--baseline", "1.10")
    assert [side["name"] for side in rebased["sides"]] == ["1.10", "1.9", "1.11"]


@pytest.mark.sanitize
def test_the_gate_and_the_terminal(firmware):
    printed = firmware("compare", "v1.9", "v1.10", "--fail-on", "slower,missing", "--all",
                       status=1).stdout
    order = [printed.rindex(part) for part in ("What differs", "Control", "Case ",
                                               "Geometric mean", "FAILED on slower")]
    assert order == sorted(order) and max(map(len, printed.splitlines())) <= 100
    firmware("compare", "v1.9", "v1.11", "--fail-on", "slower,missing")


@pytest.mark.sanitize
def test_a_damaged_file_in_a_folder_is_named_and_skipped(firmware):
    result = firmware.results()[0]
    result.write_text(result.read_text().replace('"ops"', "oops", 1))
    done = firmware("compare", "--by", "label", "results", "--json")
    assert result.name in done.stderr and '"runs": 1' in done.stdout
    firmware("compare", "--by", "label", "results", "--fail-on", "missing", status=1)


@pytest.mark.parametrize("arguments, said", [
    (["v1.9"], "two sides"), (["v1.9", "v1.100"], "'v1.10'"), (["--by", "boot", "results"], "bios"),
    (["--by", "kernel", "results"], "two different"), (["v1.9", "v1.10", "--margin", "2"], "2%"),
    (["v1.9", "v1.10", "--fail-on", "slow"], "'slower'"),
    (["v1.9", "v1.10", "--baseline", "x"], "not a side"),
    (["v1.9", SAMPLES / "after.csv"], "no case in common")])
def test_bad_usage(firmware, arguments, said):
    assert said in firmware.error("compare", *arguments)


@pytest.mark.sanitize
@pytest.mark.parametrize("source", ["samples", pytest.param("corpus", marks=needs_corpus)])
def test_the_story_of_2018(mitibench, source):
    files = [[SAMPLES / f"{side}.{kind}" for kind in ("csv", "txt")]
             for side in ("before", "after")]
    if source == "corpus":
        files = [[*CORPUS.glob(f"scores/{a}*"), *CORPUS.glob(f"windows/{b}*")]
                 for a, b in (("01", "15"), ("02", "16"))]
    mitibench("import", files[0][0], "--label", "old")  # gains its state below
    for (scores, state), label in zip(files + files, ["old", "new"] * 2):
        mitibench("import", scores, "--state", state, "--label", label)
    assert len(mitibench.results()) == 2
    comparison = mitibench.json("compare", "--by", "label", "results")
    assert [round(row["change"] * 100, 1) for row in comparison["rows"]] == [-15.1, -2.8]
    assert {(r["verdict"], r["basis"], r["low"]) for r in comparison["rows"]} == {
        ("inconclusive", "none", None)}
    assert [d["key"] for d in comparison["differences"]] == ["mitigations.spectre_v2"]
    printed = " ".join(mitibench("compare", "old", "new").stdout.split())
    assert "What differed: Spectre v2." in printed and "only one figure a side" in printed


def test_one_file_under_two_labels_is_one_measurement(mitibench):
    for side in ("before", "after"):
        for label in ("", "again"):
            mitibench("import", SAMPLES / f"{side}.csv", "--label", side + label, "--out", side)
    comparison = mitibench.json("compare", "before", "after")
    assert [side["runs"] for side in comparison["sides"]] == [1, 1]
    assert {row["basis"] for row in comparison["rows"]} == {"none"}
    itself = mitibench("compare", *mitibench.results("before"), "--fail-on", "missing", status=1)
    assert "The same run is on both sides" in itself.stdout


def test_a_folder_that_hides_a_label_is_pointed_out(mitibench):
    for side in ("before", "after"):
        mitibench.write(side + "/scores.csv", (SAMPLES / f"{side}.csv").read_text())
    mitibench("import", "before/scores.csv", "--label", "old")
    assert "label_shadowed" not in codes(mitibench.json("compare", "before", "after"))
    mitibench("import", "after/scores.csv", "--label", "after")
    assert "label_shadowed" in codes(mitibench.json("compare", "before", "after"))


def test_the_finding_names_the_losses_and_a_changed_boot_argument(mitibench):
    real = mitibench.profile("syscall.null", "cpu.float", controls=True, rounds=10)
    mitibench.run(real, "--out", "real")
    for name, arguments, pace in (("a", "", 1), ("b", "tsx=off", 1000)):
        edited(mitibench.results("real")[0], mitibench.folder / f"{name}.jsonl", {},
               {"boot.arguments": arguments}, {"syscall.null": pace ** 2, "cpu.float": pace})
    printed = " ".join(mitibench("compare", "a.jsonl", "b.jsonl").stdout.split())
    assert "system calls and CPU work about 99.9% slower" in printed
    assert WINDOWS or "What differed: Boot arguments" in printed


@pytest.mark.sanitize
def test_a_trend_keeps_its_order_around_the_baseline(firmware):
    firmware("report", "--by", "bios", "results", "--baseline", "1.10", "-o", "r.html")
    chart = next(firmware.folder.glob("r-charts/*speed-from-one-bios*")).read_text()
    places = [chart.index(f">{bios}<") for bios in ("1.9", "1.10", "1.11")]
    assert places == sorted(places)


def test_a_log_in_a_folder_is_read_only_if_it_holds_figures(mitibench):
    for side in ("before", "after"):
        mitibench.write(side + "/scores.log", (SAMPLES / f"{side}.csv").read_text())
        mitibench.write(side + "/nohup.out", "started")
    assert len(mitibench.json("compare", "before", "after", "--fail-on", "missing")["rows"]) == 2


def test_show_takes_a_label_or_a_folder(firmware):
    assert [run["label"] for run in firmware.json("show", "v1.10")["runs"]] == ["v1.10"] * 2
    assert len(firmware.json("show", "results")["runs"]) == 6


def test_a_site_inside_a_folder_is_not_read_back(firmware):
    firmware("publish", "results", "-o", "results/site")
    firmware.results()[0].unlink()
    assert len(firmware.json("show", "results")["runs"]) == 5


@pytest.mark.skipif(WINDOWS, reason="the home folder is Wine's")
def test_the_home_folder_is_not_imported(mitibench):
    file = mitibench.write("b.log", """{"benchmarks": [{"name": "read//home/zoe/a",
        "error_occurred": true, "error_message": "cannot open /home/zoe/a"}]}""")
    mitibench("import", file, env={**os.environ, "HOME": "/home/zoe"})
    assert "zoe" not in mitibench.results()[0].read_text()
    assert "cannot open ~/a" in mitibench("publish", "results", "-o", "site").stdout


def test_one_bad_file_imports_nothing(mitibench):
    assert "bad.txt" in mitibench.error("import", SAMPLES / "before.csv",
                                        mitibench.write("bad.txt", "hello"))
    assert mitibench.results() == []


@pytest.mark.sanitize
@needs_corpus
def test_every_disk_result_in_the_corpus(mitibench):
    with open(CORPUS / "expected-storage.tsv") as table:
        expected = list(csv.DictReader(table, delimiter="\t"))
    names = sorted({row["file"] for row in expected})
    runs = dict(zip(names, mitibench.json("import", *(CORPUS / name for name in names))["runs"]))
    for row in expected:
        rates = [case["metrics"]["mb_per_s"] for case in runs[row["file"]]["cases"]
                 if case["workload"] == row["workload"]
                 and all(str(case["params"][key]) == row[key]
                         for key in ("op", "queue_depth", "threads"))]
        assert pytest.approx(float(row["mb_per_s"]), abs=0.001) in rates, row
    assert sum(len(run["cases"]) for run in runs.values()) == len(expected)


@pytest.mark.sanitize
@needs_corpus
def test_the_corpus_compares_directly_and_across_tools(mitibench):
    assert len(mitibench.json("import", *CORPUS.glob("gbench/*"))["runs"]) == 6
    row = mitibench.json("compare", *sorted(CORPUS.glob("gbench/0[45]*")))["rows"][0]
    assert (row["before"], row["after"]) == (355.706, 46.7384)
    presets = mitibench.json("compare", *sorted(CORPUS.glob("crystaldiskmark/1[01]*")))
    assert (len(presets["rows"]), len(presets["unmatched"])) == (4, 8)
    mixed = mitibench.json("compare", *CORPUS.glob("crystaldiskmark/10*"), *CORPUS.glob("fio/02*"))
    assert len(mixed["rows"]) == 1 and {"different_tools", "state_unknown"} <= codes(mixed)
