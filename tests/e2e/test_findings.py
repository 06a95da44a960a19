"""The finding that every output opens with, and people's words and units."""

import csv
import html
import re

import pytest
from lab import make_lab
from product import FIXTURES, ROOT, edited

BOARD = {"board.name": "Z790-A"}


def study(mitibench, speed, noise=0.001, **more):
    make_lab(mitibench.folder / "results", lambda _, release, case, boot: speed(case, boot)
             if release else 1, noise=noise, boards={"0123456789ab": ["F.40", "F.42"]})
    for result in mitibench.results():
        edited(result, result, evidence={**BOARD, **(more if "-1-" in result.name[12:15] else {})})
    return mitibench.json("compare", "--by", "bios")["summary"]


def kernel_loss(case, boot):
    return 0.8 if case.startswith(("syscall", "switch")) else 1


@pytest.mark.wine
@pytest.mark.sanitize
def test_every_output_opens_with_the_same_finding(mitibench):
    finding = study(mitibench, kernel_loss)
    assert re.match("BIOS F.42 made (system calls and context switches|context switches and system "
                    "calls) about 20% slower on Z790-A. (CPU work|Memory access) and .* are "
                    "unchanged, within 2%.$", finding)
    mitibench("report", "--by", "bios", "-o", "r.html")
    page = html.unescape((mitibench.folder / "r.html").read_text())
    assert "<h1>BIOS F.42 on Z790-A is slower in " in page and f'"lead">{finding}<' in page
    assert "firmware.bios" not in page and "BIOS version" in page
    for output in (mitibench("compare", "--by", "bios"),
                   mitibench("export", "results", "--by", "bios", "--format", "markdown")):
        assert " ".join(output.stdout.split()).startswith(finding)
    assert (mitibench.folder / "r-charts/z790-a-bios-f-40-to-bios-f-42-card.svg").exists()


def test_an_unproved_loss_is_neither_claimed_nor_lumped_with_what_did_not_move(mitibench):
    finding = study(mitibench, lambda case, boot: [0.6, 0.8, 1.05][boot]
                    if case == "switch.process" else 1)
    assert finding.startswith("No change in speed is proved for BIOS F.42 against F.40 on Z790-A. "
                              "The figures show context switches about 20% slower, but that is not")


def test_a_family_is_named_only_if_all_of_it_moved(mitibench):
    finding = study(mitibench, lambda case, boot: 0.9 if case == "syscall.null" else 1)
    assert finding.startswith("BIOS F.42 made “Empty system call” about 10% slower")
    assert "system calls" not in finding


def test_the_bios_is_not_blamed_if_the_kernel_changed_too(mitibench):
    finding = study(mitibench, kernel_loss, **{"os.kernel": "9.9"})
    assert " made " not in finding and finding.endswith("What else differed: the OS.")


def test_the_bios_is_not_credited_with_what_boot_arguments_did(mitibench):
    finding = study(mitibench, kernel_loss, **{"boot.arguments": "mitigations=off"})
    assert " made " not in finding and finding.endswith("What else differed: the boot arguments.")


def test_a_control_that_moved_is_not_called_unchanged(mitibench):
    finding = study(mitibench, lambda case, boot: 0.8 if case == "cpu.integer" else 1)
    assert "“Integer arithmetic” about 20% slower" in finding and "CPU work and" not in finding


def test_a_family_with_a_case_that_was_not_compared_is_not_named_whole(mitibench):
    study(mitibench, kernel_loss)
    for result in mitibench.folder.glob("results/0123456789ab-1-*"):
        lines = result.read_text().splitlines(keepends=True)
        result.write_text("".join(line for line in lines
                                  if '"trial"' not in line or "syscall.storm" not in line))
    finding = mitibench.json("compare", "--by", "bios")["summary"]
    assert "“Empty system call”" in finding and "system calls" not in finding


@pytest.mark.parametrize("speeds, flags, said", [
    ([1, 0.8, 0.79], [], "Speed differs from BIOS F1 in 2 of 2 BIOS updates on a. The largest "
                         "loss: BIOS F3 ran system calls about 21% slower than F1"),
    ([1, 0.8], ["--baseline", "F2"], "BIOS F1 ran system calls about 25% faster than F2")])
def test_only_the_next_version_is_said_to_have_made_a_change(mitibench, speeds, flags, said):
    make_lab(mitibench.folder / "results",
             lambda _, release, case, boot: speeds[release] if case.startswith("syscall") else 1,
             noise=0.001, boards={"a": ["F1", "F2", "F3"][:len(speeds)]})
    assert mitibench.json("compare", "--by", "bios", *flags)["summary"].startswith(said)


def test_a_mean_is_not_given_for_machines_that_lost_unlike_amounts(mitibench):
    make_lab(mitibench.folder / "results",
             lambda board, release, case, boot: {"a": 0.5, "b": 0.95}[board]
             if release and case.startswith("syscall") else 1,
             noise=0.001, boards={"a": ["F1", "F2"], "b": ["F1", "F2"]})
    assert ("The largest loss: BIOS F2 made system calls about 50% slower on a."
            in mitibench.json("compare", "--by", "bios")["summary"])


def test_a_history_gives_a_large_loss_that_is_not_proved(mitibench):
    make_lab(mitibench.folder / "results",
             lambda _, release, case, boot: [0.5, 0.8, 1.1][boot]
             if release == 2 and case.startswith("syscall") else 1,
             noise=0.001, boards={"a": ["F1", "F2", "F3"]})
    assert ("For BIOS F3 against F2 on a, the figures show system calls about 24% slower, but"
            in mitibench.json("history")["summary"])


def test_disk_tests_have_the_names_and_units_that_people_know(mitibench):
    (run,) = mitibench.json("import", FIXTURES / "0.1/imports/crystaldiskmark8.txt")["runs"]
    case = next(case for case in run["cases"] if case["title"] == "RND4K Q32T2 read")
    mitibench("report", "results", "-o", "r.html")
    shown = re.search(r'RND4K Q32T2 read \(shallow\)</td><td class="n">([\d.]+) MB/s',
                      (mitibench.folder / "r.html").read_text())
    assert float(shown[1]) == pytest.approx(case["metrics"]["mb_per_s"], rel=0.005)


def test_a_title_is_shown_and_repeated_but_is_no_part_of_a_case(mitibench):
    entry = {"use": "cpu.branch", "with": {"pattern": ["random", "predictable"]}}
    mitibench.run(mitibench.profile(entry), "--label", "plain")
    titles = {"Mine, {pattern}": ["Mine, random", "Mine, predictable"],
              "Mine": ["Mine (pattern random)", "Mine (pattern predictable)"]}
    for title, expected in titles.items():
        run = mitibench.run(mitibench.profile({**entry, "title": title}), "--label", title)
        assert [case["title"] for case in run["cases"]] == expected
        rows = mitibench.json("compare", "plain", title)["rows"]
        assert [row["title"] for row in rows] == expected
        assert [case["title"] for case in mitibench.run(run["file"])["cases"]] == expected


def test_a_picture_is_refused_with_the_way_to_get_one(mitibench):
    said = mitibench.error("report", FIXTURES / "0.1/result.jsonl", "-o", "r.PNG")
    assert "-o r.html" in said and list(mitibench.folder.iterdir()) == []


def test_a_new_report_removes_only_its_own_old_charts(mitibench):
    study(mitibench, kernel_loss)
    mitibench("report", "--by", "bios", "-o", "r.html")
    chart = next(mitibench.folder.glob("r-charts/*before-and-after*"))
    mitibench.write("r-charts/mine.svg", chart.read_text())
    mitibench("report", mitibench.results()[0], "-o", "r.html")
    assert not chart.exists() and (mitibench.folder / "r-charts/mine.svg").exists()


def test_the_site_shows_findings_keeps_its_addresses_and_has_every_figure(mitibench):
    make_lab(mitibench.folder / "results")
    mitibench("publish", "results", FIXTURES / "0.1/result.jsonl", "-o", "site")
    site = mitibench.folder / "site"
    index = (site / "index.html").read_text()
    assert "Its latest firmware is BIOS F5" in index and "BIOS F5 is slower in “Context" in index
    # Release 0.1 published that result under these names.
    for path in ("data/2026-12-25-96455ca7aab4.jsonl", "machines/117a7daae1b6.html",
                 "runs/2026-12-25-96455ca7aab4.html"):
        assert (site / path).is_file()
    titles = [re.search("<title>(.*?)<", page.read_text())[1] for page in site.rglob("*.html")]
    assert len(set(titles)) == len(titles)
    figures = {(row["run"], row["case"], row["variant"]): float(row["value"]) for row in
               csv.DictReader((site / "figures.csv").open()) if row["status"] == "ok"}
    runs = mitibench.json("show", "results", FIXTURES / "0.1/result.jsonl")["runs"]
    assert figures == {(run["id"], case["case"], case["variant"]): case["value"]
                       for run in runs for case in run["cases"] if case["status"] == "ok"}


def test_a_visitor_can_repeat_a_published_run(mitibench):
    first = mitibench.run(mitibench.profile("cpu.clock", "syscall.null"))
    mitibench("publish", "results", "-o", "site")
    (page,) = mitibench.folder.glob("site/runs/*.html")
    link = re.search(r'href="([^"]*)" download>Download', page.read_text())[1]
    command = re.search(r"<pre>mitibench (run .*?)<", page.read_text())[1].split()
    mitibench.write(command[1], (page.parent / link).read_bytes())
    (again,) = mitibench.json(*command)["runs"]
    assert [case["case"] for case in again["cases"]] == [case["case"] for case in first["cases"]]


def test_the_readmes_card_is_the_one_that_its_example_runs_give(mitibench):
    mitibench("report", "--by", "label", ROOT / "docs/samples/seccomp", "-o", "r.html")
    card = next(mitibench.folder.glob("r-charts/*-card.svg")).read_text()
    assert 'width="1200" height="630"' in card and card == (ROOT / "docs/card.svg").read_text()


def test_the_changes_are_exported_with_their_verdicts(mitibench):
    study(mitibench, kernel_loss)
    exported = mitibench("export", "results", "--by", "bios", "--format", "changes").stdout
    lines = list(csv.DictReader(exported.splitlines()))
    rows = mitibench.json("compare", "--by", "bios")["rows"]
    assert [(line["case"], line["verdict"], float(line["change"]), float(line["low"]))
            for line in lines] == [
        (row["case"], row["verdict"], row["lead"]["change"], row["lead"]["low"]) for row in rows]
    assert {(line["side"], line["against"], line["board"]) for line in lines} == {
        ("F.42", "F.40", "Z790-A")}
    assert "two sides" in mitibench.error("export", mitibench.results()[0], "--format", "changes")


def test_a_site_keeps_labels_apart(mitibench):
    make_lab(mitibench.folder / "lab", noise=0.001, boards={"a": ["F1", "F2"]},
             speed=lambda _, release, case, boot: 0.8 if release and "syscall" in case else 1)
    for result in mitibench.results("lab"):
        edited(result, mitibench.folder / "results" / result.name,
               {"label": "eco" if result.name.startswith("a-1") else "stock"},
               {"bios.version": "F1"})
    mitibench("publish", "results", "-o", "site")
    assert "F1, eco is slower" in (mitibench.folder / "site/index.html").read_text()


def test_a_version_that_changed_nothing_says_so_with_its_bound(mitibench):
    make_lab(mitibench.folder / "results", lambda *_: 1, boards={"a": ["F1", "F2", "F3"]})
    printed = " ".join(mitibench("history").stdout.split())
    assert re.search(r"BIOS F2 and F3 each changed no test by more than \d%", printed)


def test_a_report_of_single_figures_claims_nothing_that_they_lack(mitibench):
    mitibench("report", *(ROOT / f"docs/samples/{name}.csv" for name in ("before", "after")),
              "-o", "r.html")
    page = (mitibench.folder / "r.html").read_text().partition("<body>")[2]
    assert not [word for word in ("interval", "control", "the same") if word in page]
