"""The guide in a terminal. The whole BIOS study is in test_windows.py."""

import os

import pytest
from console import Console
from product import WINDOWS


def test_it_asks_again_and_changes_nothing_until_it_is_answered(mitibench):
    mitibench.write("typed", "4\n\nQ\n")
    with open(mitibench.folder / "typed") as typed:
        said = mitibench("guide", "--out", "kept", stdin=typed).stdout
    assert said.count("Type 1, 2 or 3") == 3
    assert mitibench("guide", "--out", "kept").stdout.count("Type 1, 2 or 3") == 1
    assert not (mitibench.folder / "kept").exists()
    assert "talks to a person" in mitibench.error("guide", "--json")


@pytest.mark.skipif(WINDOWS, reason="Wine would open a browser")
def test_a_quick_look_ends_in_a_report_in_the_home_folder(mitibench):
    plain = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    console = Console(mitibench, "guide", env={**plain, "HOME": str(mitibench.folder)})
    console.answer("Type 1, 2 or 3", "1").expect("Open the report")
    assert console.wait() == 0
    assert "<svg" in (mitibench.folder / "mitibench-results/quick-look-1/report.html").read_text()


@pytest.mark.wine
def test_the_progress_bar_stays_on_one_line(mitibench):
    console = Console(mitibench, "run", mitibench.profile("syscall.null", rounds=12))
    assert console.wait() == 0
    bars = [line for line in console.raw.split(b"\n") if b"left" in line]
    assert len(bars) == 1 and bars[0].count(b"%") > 2
