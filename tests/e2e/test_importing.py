"""Files as people bring them, from the command line to the comparison."""

import pytest
from product import ROOT, codes

SEEDS = ROOT / "tests/fuzz/seeds"
WIDE = "Test | Old | New BIOS | Diff\n--|--|--|--\nRender (points) | 1000 | 800 | -20%\n"


def changes(comparison):
    return [round(row["change"] * 100, 1) for row in comparison["rows"]]


@pytest.mark.wine
@pytest.mark.sanitize
def test_one_table_is_a_whole_comparison(mitibench):
    file = mitibench.write("t.md", WIDE)
    comparison = mitibench.json("compare", file)
    assert [side["name"] for side in comparison["sides"]] == ["Old", "New BIOS"]
    assert changes(comparison) == [-20] and "derived_columns" in codes(comparison)
    assert changes(mitibench.json("compare", file, "--baseline", "New BIOS")) == [25]
    assert "New BIOS" in mitibench("import", file).stdout.split("compare Old")[1]
    assert changes(mitibench.json("compare", "Old", "New BIOS")) == [-20]
    assert changes(mitibench.json("compare", "--by", "label", "results")) == [-20]
    mitibench("report", file, "-o", "r.html")
    assert "New BIOS" in (mitibench.folder / "r.html").read_text()


@pytest.mark.parametrize("layout", [
    "Test,{later},{earlier}\nRender (points),800,1000\n",
    "Test,Side,Score\nRender,{later},800\nRender,{earlier},1000\n",
    "BIOS,Render (points)\n{later},800\n{earlier},1000\n"], ids=["wide", "long", "rows"])
@pytest.mark.parametrize("earlier, later", [
    ("Before", "After"), ("Old BIOS", "New BIOS"), ("pre-patch", "post-patch"),
    ("Baseline", "Patched"), ("Unpatched", "Patched"), ("Without patch", "With patch"),
    ("Before (new PC)", "After (new PC)"), ("Stock", "KPTI"), ("Vorher", "Nachher")])
def test_the_earlier_side_is_the_baseline_wherever_it_stands(mitibench, layout, earlier, later):
    file = mitibench.write("t.csv", layout.format(earlier=earlier, later=later))
    mitibench("import", file)
    for arguments in (["compare", file], ["compare", "--by", "label", file],
                      ["compare", "--by", "label"], ["history", "--by", "label"],
                      ["history", "--by", "label", file]):
        comparison = mitibench.json(*arguments)
        assert [side["name"] for side in comparison["sides"]] == [earlier, later]
        assert changes(comparison) == [-20]
    assert changes(mitibench.json("compare", file, "--baseline", later)) == [25]
    assert changes(mitibench.json("compare", later, earlier)) == [25]


def test_the_order_of_importing_does_not_make_after_the_baseline(mitibench):
    for label, score in [("after", 800), ("before", 1000)]:
        file = mitibench.write("t.csv", f"name,value,unit\nRender,{score},points\n")
        mitibench("import", file, "--label", label)
    assert changes(mitibench.json("compare", "--by", "label")) == [-20]


@pytest.mark.parametrize("sides", ["On,Off", "Off,On", "F42,F40", "F1,F2 patched,F3"])
def test_sides_whose_names_give_no_order_keep_the_tables(mitibench, sides):
    names = sides.split(",")
    file = mitibench.write("t.csv", f"Test,{sides}\nRender (points){',10' * len(names)}\n")
    assert [side["name"] for side in mitibench.json("compare", file)["sides"]] == names


def test_a_file_with_sides_is_never_pooled_into_one(mitibench):
    one = mitibench.write("t/1.md", WIDE)
    other = mitibench.write("t/2.md", WIDE.replace("1000", "1001").replace("800", "801"))
    assert "holds the sides Old and New BIOS" in mitibench.error("compare", one, other)
    assert [side["runs"] for side in mitibench.json("compare", "t")["sides"]] == [2, 2]
    assert "several sides" in mitibench.error("import", one, "--state", SEEDS / "state/sysfs")
    assert "two sides" in mitibench.error("compare", ROOT / "docs/samples/before.csv")
    assert "would replace" in mitibench.error("export", other, "--format", "markdown", "-o", one)


def test_figures_with_opposite_directions_are_not_compared(mitibench):
    for way in ("higher", "lower"):
        mitibench.write(f"{way}.csv", f"name,value,unit\nx,1,W ({way} is better)\n")
    assert "no case in common" in mitibench.error("compare", "higher.csv", "lower.csv")


def test_column_flags_read_any_layout(mitibench):
    file = mitibench.write("t.csv", "a,b,c,d\nx,1,p,10\nx,1,q,20\n")
    mitibench("import", file, "--name-column", "a,b", "--side-column", "c", "--value-column", "d",
              "--unit", "ms")
    (row,) = mitibench.json("compare", "p", "q")["rows"]
    assert (row["case"], row["change"]) == ("x, b 1", pytest.approx(-0.5))


@pytest.mark.wine
def test_a_phoronix_file_is_compared_with_what_changed(mitibench):
    comparison = mitibench.json("compare", SEEDS / "phoronix/two")
    assert changes(comparison) == [-75, -10]
    assert {d["key"] for d in comparison["differences"]} == {
        "mitigations.mds", "mitigations.meltdown", "firmware.bios_version", "firmware.microcode"}


def test_a_partial_paste_makes_no_difference_but_shows_a_real_one(mitibench):
    def differences(state):
        mitibench("import", mitibench.write("b.csv", "name,value,unit\nx,2,ms\n"), "--label",
                  state[:40], "--state", mitibench.write("b.txt", state))
        return [d["key"] for d in mitibench.json("compare", "log", state[:40])["differences"]]

    mitibench("import", mitibench.write("a.csv", "name,value,unit\nx,1,ms\n"), "--label", "log",
              "--state", SEEDS / "state/dmesg")
    assert differences("spectre_v2:Mitigation: IBRS; IBPB: conditional; BHI: Not affected\n"
                       "mds:Not affected\ntsx_async_abort:Mitigation: Clear CPU buffers\n") == []
    assert differences("vulnerabilities/meltdown:New words\n") == []
    assert differences("spectre_v2:Mitigation: Retpolines\n") == ["mitigations.spectre_v2"]


def test_a_test_in_each_file_and_the_same_two_tools_draw_no_warning(mitibench):
    for side, value in (("a", 1), ("b", 2)):
        for name in "xy":
            mitibench.write(f"{side}/{name}.csv", f"name,value,unit\n{name},{value},ms\n")
        mitibench.write(f"{side}/z.txt", f"[Read]\nSEQ 1MiB (Q= 8, T= 1): {value}00.0 MB/s\n")
    comparison = mitibench.json("compare", "a", "b", "--fail-on", "missing")
    assert len(comparison["rows"]) == 3 and "different_tools" not in codes(comparison)
    mitibench.write("b/both.csv", "name,value,unit\nx,3,ms\nw,3,ms\n")
    assert mitibench.json("compare", "a", "b", "--fail-on", "missing", status=1)["unmatched"]
