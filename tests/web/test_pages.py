"""Pages in a real browser, and an export in the tool that it is for.

With MITIBENCH_SCREENSHOTS set to a folder, the top of each report is saved there.
"""

import base64
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from browser import Browser
from lab import make_lab
from product import Product, wait_until
from study import HOSTILE, make_study

COMPARE = Path("/usr/share/benchmark/compare.py")
CLIPPED_TEXT = """[...document.querySelectorAll('svg text')].filter(text => {
  const box = text.getBBox();
  return box.x < 0 || box.x + box.width > text.ownerSVGElement.viewBox.baseVal.width;
}).map(text => text.textContent)"""

HIDDEN_ANSWERS = """[...document.querySelectorAll('table')].flatMap(table => {
  const heads = [...table.rows[0].cells];
  return heads[0].textContent != 'Test' ? [] : heads.filter(head =>
    ['Change', 'Verdict', 'Result'].includes(head.textContent)
    && head.getBoundingClientRect().right > innerWidth);
}).map(head => head.textContent)"""
OPEN_CHARTS = "[...document.querySelectorAll('svg')].filter(svg => !svg.closest('details')).length"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    opened = Browser("chromium", tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.fixture
def mitibench(tmp_path):
    return Product(tmp_path)


def check(browser, page):
    """Returns the files that the page links to."""
    browser.open(page)
    browser.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert browser.evaluate("document.documentElement.scrollWidth") <= 390, page
    assert browser.evaluate(HIDDEN_ANSWERS) == [], page
    assert browser.evaluate(CLIPPED_TEXT) == []
    assert browser.seen("Log.entryAdded") + browser.seen("Runtime.exceptionThrown") == []
    requests = {event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")}
    assert requests - {"data:,"} == {page.as_uri()}
    links = [urlparse(link) for link in browser.evaluate("[...document.links].map(a => a.href)")]
    assert all(link.scheme == "file" and Path(unquote(link.path)).is_file() for link in links)
    return {Path(unquote(link.path)) for link in links}


def check_report(browser, mitibench, name, *sides):
    mitibench("report", *sides, "-o", "report.html")
    check(browser, mitibench.folder / "report.html")
    assert browser.evaluate("document.querySelectorAll('svg').length") > 0
    if folder := os.environ.get("MITIBENCH_SCREENSHOTS"):
        for width, scheme in ((390, "dark"), (1280, "light")):
            browser.open(mitibench.folder / "report.html", width, scheme)
            browser.screenshot(Path(folder, f"{name}-{width}.png"))


def test_reports_of_one_two_and_six_sides_and_their_site(browser, mitibench):
    make_study(mitibench, HOSTILE, ["syscall.null", "cpu.store_load", "switch.process"])
    check_report(browser, mitibench, "one", "real")
    check_report(browser, mitibench, "two", "results/2", "results/4")
    check_report(browser, mitibench, "six", "--by", "bios", "results")

    mitibench("publish", "results", "-o", "site")
    site = mitibench.folder / "site"
    linked = set().union(*(check(browser, page) for page in site.rglob("*.html")))
    assert linked == {*site.rglob("*.html"), *site.rglob("*.jsonl"), site / "figures.csv"}
    browser.open(next(site.glob("machines/*.html")))
    assert browser.evaluate("""[...document.querySelectorAll('td a')]
        .filter(link => link.getBoundingClientRect().right <= innerWidth).length""") == 12


@pytest.fixture
def two_sides(mitibench):
    make_lab(mitibench.folder / "results", boards={"board-b": ["1", "2", "3", "F4", "F5"]})
    mitibench("report", "--by", "bios", "--candidate", "F5", "-o", "report.html")
    return mitibench.folder / "report.html"


def test_the_first_screen_gives_the_finding_with_scripts_off(browser, two_sides):
    browser.open(two_sides, scripts=False)
    assert browser.evaluate("document.querySelectorAll('button').length") == 0
    assert browser.evaluate("document.querySelector('svg').getBoundingClientRect().top") < 500
    text = browser.evaluate("document.body.innerText")
    assert "BIOS F5 made context switches about 10% slower" in text
    assert re.search(r"switch.process\s+(9|10)(\.\d)?% slower", text)
    assert 0 < browser.evaluate(OPEN_CHARTS) <= 8


def test_the_names_stay_in_place_when_a_table_is_swiped(browser, two_sides):
    browser.open(two_sides)
    assert browser.evaluate("""(() => {
      const box = [...document.querySelectorAll('.scroll')]
        .find(b => b.scrollWidth > b.clientWidth);
      box.scrollLeft = 1000;
      return [box.scrollLeft > 0, box.querySelector('td').getBoundingClientRect().left];
    })()""") == [True, 16]


def test_a_chart_is_saved_as_png_and_svg_in_its_own_colours(browser, two_sides):
    folder = two_sides.parent / "downloads"
    browser.open(two_sides, 1280, "dark")
    browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    saved = {}
    # The first two buttons are the card's.
    for index, kind in enumerate(("svg", "png"), 2):
        browser.call("Runtime.evaluate", userGesture=True,
                     expression=f"document.querySelectorAll('button')[{index}].click()")
        (saved[kind],) = wait_until(lambda: list(folder.glob(f"*-change-in-speed.{kind}")))
    width = int(browser.evaluate("document.querySelectorAll('svg')[1].getAttribute('width')"))
    assert saved["png"].read_bytes()[16:20] == (2 * width).to_bytes(4, "big")

    picture = base64.b64encode(saved["png"].read_bytes()).decode()
    host = two_sides.with_name("host.html")
    host.write_text("<style>body{color:lime}text,circle,.slower{fill:lime}</style>"
                    f'{saved["svg"].read_text()}<img src="data:image/png;base64,{picture}">')
    browser.open(host, 1280, "dark")
    assert browser.evaluate("getComputedStyle(document.querySelector('circle')).fill") == (
        "rgb(179, 38, 30)")
    assert browser.evaluate("""(() => {
      const image = document.querySelector('img'), canvas = document.createElement('canvas');
      Object.assign(canvas, {width: image.naturalWidth, height: image.naturalHeight});
      canvas.getContext('2d').drawImage(image, 0, 0);
      const pixels = new Uint32Array(
          canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      return [pixels[0] == 0xffffffff, pixels.includes(0xff1e26b3)];
    })()""") == [True, True]


def test_the_card_is_saved_as_a_png_of_1200_by_630(browser, two_sides):
    folder = two_sides.parent / "downloads"
    browser.open(two_sides, 1280, "dark")
    browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    browser.call("Runtime.evaluate", userGesture=True,
                 expression="document.querySelectorAll('button')[1].click()")
    (card,) = wait_until(lambda: list(folder.glob("*-card.png")))
    assert card.read_bytes()[16:24] == (1200).to_bytes(4, "big") + (630).to_bytes(4, "big")


def test_hostile_titles_and_meta_stay_text(browser, mitibench):
    hostile = '</title></svg><img src=x onerror="document.title=1"><script>alert(1)</script>'
    profile = mitibench.profile({"use": "syscall.null", "title": hostile})
    for side in "ab":
        mitibench("run", profile, "--label", side, "--meta", f"note={side}{hostile}")
    mitibench("report", "a", "b", "--title", hostile, "-o", "report.html")
    mitibench("publish", "results", "-o", "site")
    for page in [mitibench.folder / "report.html", *mitibench.folder.glob("site/runs/*.html")]:
        check(browser, page)
        assert browser.evaluate("[document.images.length, document.scripts.length]") == [0, 1]
        text = browser.evaluate("document.body.textContent")
        assert text.count(hostile) >= 2 and re.search(f"note: [ab]{re.escape(hostile)}", text)
    browser.open(mitibench.folder / "report.html")
    assert browser.evaluate("document.title") == hostile


def test_the_history_of_a_lab(browser, mitibench):
    make_lab(mitibench.folder / "results")
    check_report(browser, mitibench, "lab", "--history")


def test_a_report_of_sixty_cases_with_long_names(browser, mitibench):
    for side, shift in (("before", 0), ("after", 1)):
        mitibench.write(side + ".csv", "name,value,unit\n" + "".join(
            f"database.transactions/isolation=serializable/{'with_a_long_word' * (case % 6)}{case},"
            f"{100 + trial + shift * (case - 20)},us\n"
            for case in range(60) for trial in (0, 0.5, 1, 2)))
    check_report(browser, mitibench, "sixty", "before.csv", "after.csv")
    assert browser.evaluate(OPEN_CHARTS) <= 8


@pytest.mark.skipif(not COMPARE.exists(), reason="needs Google Benchmark's tools")
def test_google_benchmarks_compare_reads_the_export(mitibench):
    make_study(mitibench, ["old", "new"])
    for side in ("old", "new"):
        mitibench("export", side, "--format", "gbench", "-o", side + ".json")
    printed = subprocess.run([sys.executable, COMPARE, "--no-color", "benchmarks", "old.json",
                              "new.json"], cwd=mitibench.folder, check=True, capture_output=True,
                             text=True).stdout
    changes = [float(line.split()[1]) for line in printed.splitlines()
               if line.startswith("syscall.null ")]
    assert changes == pytest.approx(10 * [1], abs=0.03) and "U Test" in printed
