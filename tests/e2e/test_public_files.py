"""The corpus's public reports and files give their published figures."""

import csv

import pytest
from product import CORPUS, by_name, codes

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus")

FAULTS = CORPUS / "faults"
OTHERS = CORPUS / "others"
NS = {"us Per Event": 1e3, "us": 1e3, "Seconds": 1e9, "s": 1e9}


def fault(start):
    (file,) = FAULTS.glob(start + "*")
    return file


def expected():
    if not CORPUS.is_dir():
        return []
    rows = csv.DictReader((OTHERS / "expected.tsv").read_text().splitlines(), delimiter="\t")
    return [pytest.param(row, id=f"{row['file']} {row['case name']}") for row in rows]


def figures_of(case, unit):
    """Each figure that the case has in this unit."""
    metrics = case["metrics"]
    stated = [float(word) for text in case["details"].values()
              for word in text.replace(",", "").split() if word[0].isdigit()]
    if case["workload"].startswith("storage."):
        return {"IOPS": [metrics["iops"], *stated], "MB/s": [metrics["mb_per_s"]],
                "MiB/s": [metrics["mb_per_s"] / 1.048576]}[unit]
    return [case["value"] / NS.get(unit, 1), *stated]


@pytest.mark.parametrize("row", expected())
def test_each_published_figure_is_read(mitibench, row):
    file = OTHERS / row["file"]
    if row["unit"] in ("status", "revision"):
        state = mitibench.json("detect", "--from", file)
        found = (state["firmware"]["microcode"] if row["unit"] == "revision"
                 else state["mitigations"][row["case name"]]["status"])
        assert found == row["value"]
        return
    cases = [case for run in mitibench.json("import", file)["runs"] for case in run["cases"]]
    fitting = [case for case in cases
               if pytest.approx(float(row["value"]), rel=1e-4) in figures_of(case, row["unit"])]
    assert fitting
    # A disk case's own value is its time for one I/O.
    assert all(case["higher_is_better"] == (row["direction"] == "higher")
               for case in fitting if not case["workload"].startswith("storage."))


def test_published_comparisons_are_reproduced(mitibench):
    for table in (fault("13"), OTHERS / "table-wide/01-wsl2-off-on.md"):
        rows = mitibench.json("compare", table)["rows"]
        assert [round(row["change"] * 100, 1) for row in rows] == [-15.6, -15.6]
    rows = mitibench.json("compare", *sorted(OTHERS.glob("table-long/*")))["rows"]
    change = {row["case"]: row["change"] for row in rows}
    assert change["fill0, Size 1001080"] == pytest.approx(-0.15, abs=0.005)
    assert change["fill1, Size 1001080"] == pytest.approx(0, abs=0.005)


@pytest.mark.parametrize("start, tag", [
    ("01", "kpti+retpoline+verw+srbds"), ("02-same-boot-dmesg", "kpti+retpoline+verw"),
    ("02-same-boot-lscpu", "kpti+retpoline+verw"), ("03", "eibrs+verw+saferet+stibp")])
def test_a_paste_names_what_runs(mitibench, start, tag):
    assert mitibench.json("detect", "--from", fault(start))["tag"].startswith(tag + "@")


def test_two_pastes_of_one_boot_do_not_differ(mitibench):
    for side, kind in (("a", "dmesg"), ("b", "lscpu")):
        mitibench("import", fault(f"20-tiny-cost-{side}"), "--label", side, "--state",
                  fault(f"02-same-boot-{kind}"))
    assert mitibench.json("compare", "a", "b")["differences"] == []
    assert "e-04" not in mitibench("compare", "a", "b").stdout


@pytest.mark.parametrize("start, section, facts", [
    ("16-lscpu-german", "cpu", {"vendor": "AuthenticAMD", "arch": "x86_64",
                                "name": "AMD Ryzen 5 PRO 4650U with Radeon Graphics"}),
    ("16-lscpu-chinese", "cpu", {"vendor": "HygonGenuine", "arch": "x86_64",
                                 "name": "Hygon C86 7490 64-core Processor"}),
    ("17", "cpu", {"logical": 16, "cores": 12, "smt": True}),
    ("18", "cpu", {"name": "Intel(R) Core(TM)2 Quad CPU    Q9650  @ 3.00GHz"}),
    ("24", "firmware", {"microcode": "0xb000038"}),
    ("24", "cpu", {"name": "Intel(R) Xeon(R) CPU E5-2686 v4 @ 2.30GHz"})])
def test_a_paste_gives_its_facts(mitibench, start, section, facts):
    assert facts.items() <= mitibench.json("detect", "--from", fault(start))[section].items()


def test_one_file_is_read_and_other_tools_are_named(mitibench):
    state = mitibench.json("detect", "--from", fault("19"))
    assert state["mitigations"]["spec_rstack_overflow"]["status"] == "mitigated"
    assert "node_exporter" in mitibench.error("detect", "--from", fault("22"))
    assert "spectre-meltdown-checker" in mitibench.error("detect", "--from", fault("23"))


def test_disk_tools_are_read_rightly(mitibench):
    def run(start):
        return mitibench.json("import", fault(start))["runs"][0]

    assert run("04")["tool"] == "KDiskMark 3.0.0"
    assert run("04")["cases"][0]["value"] == pytest.approx(11278, abs=1)
    assert "shallow" not in codes(run("07")) and "too_fast" in codes(run("12"))
    for start, iops in (("10", 7951.02), ("11", 734.71)):
        assert run(start)["cases"][0]["metrics"]["iops"] == pytest.approx(iops, abs=0.01)


def test_tables_are_read_rightly(mitibench):
    def cases(start):
        return by_name(mitibench.json("import", fault(start))["runs"][0])

    assert round(mitibench.json("compare", fault("05"))["rows"][0]["change"], 3) == -0.229
    assert "two columns" in mitibench.error("import", fault("06"))
    mitibench("compare", FAULTS / "08-split/off", FAULTS / "08-split/auto", "--fail-on", "missing")
    outliers = mitibench.json("compare", fault("09-outliers-off"), fault("09-outliers-auto"))
    assert "absurd_samples" in str(outliers)
    assert cases("14-other")["Cinebench multi"]["value"] == 39783
    assert cases("14-unit")["build"]["value"] == 1200e6
    assert [case["higher_is_better"] for case in cases("15").values()] == [
        False, False, False, True, True, False]


@pytest.mark.parametrize("start, changes", [
    ("06", [-10.0, -20.0]), ("07", [-38.9, -42.1, -58.6, -38.9, -42.0]),
    ("11", [-96.1, -71.1, -43.6]), ("12", [-20.0, -10.0, -75.0]),
    ("14-ascii-grid.", [-40.0, -20.0]),
    ("14-ascii-grid-", [-40.0, -20.0]), ("15", [-20.0, -20.0]), ("16", [-22.9, -20.0]),
    ("17", [-13.1, -13.1, -13.7])])
def test_tables_that_an_earlier_release_misread_or_refused(mitibench, start, changes):
    (file,) = (CORPUS / "faults-0.2").glob(start + "*")
    assert [row["change"] * 100 for row in mitibench.json("compare", file)["rows"]] == (
        pytest.approx(changes, abs=0.06))


@pytest.mark.parametrize("name, values", [
    ("01-gbench-same-name.json", [52, 217000]), ("02-fio-small-blocks.json", [1250, 1000]),
    ("08-phoronix-folder/off", [150, 60e9]), ("10-pyperf.json", [2130, 8000])])
def test_files_that_an_earlier_release_misread_or_refused(mitibench, name, values):
    (run,) = mitibench.json("import", CORPUS / "faults-0.2" / name, "--machine", "lab-1")["runs"]
    assert run["machine"] == "lab-1"
    assert all(pytest.approx(value, rel=1e-3) in [case["value"] for case in run["cases"]]
               for value in values)
