"""Every stored result is found and opens, and an import stores all of its files or none."""

import shutil

import pytest

from product import FIXTURES, ROOT, WINDOWS, edited, lines_of

RESULT = FIXTURES / "0.1/result.jsonl"
EXAMPLES = ROOT / "results/examples"
SAMPLES = ROOT / "docs/samples"


def ids_in(mitibench, folder):
    return {run["id"] for run in mitibench.json("show", folder)["runs"]}


def test_a_folder_called_examples_is_read_like_any_other(mitibench):
    edited(RESULT, mitibench.folder / "results/first.jsonl")
    edited(RESULT, mitibench.folder / "results/examples/second.jsonl")
    assert ids_in(mitibench, "results") == {"first", "second"}


@pytest.mark.wine
def test_the_shipped_examples_give_way_to_the_users_own_runs(mitibench):
    shipped = {file.stem for file in EXAMPLES.iterdir()}
    shutil.copytree(EXAMPLES, mitibench.folder / "results/examples")
    assert ids_in(mitibench, "results") == shipped

    edited(next(EXAMPLES.iterdir()), mitibench.folder / "results/examples/mine.jsonl")
    assert ids_in(mitibench, "results") == {"mine"}
    assert ids_in(mitibench, "results/examples/") == shipped | {"mine"}


def test_a_damaged_file_does_not_hide_the_examples(mitibench):
    shutil.copytree(EXAMPLES, mitibench.folder / "results/examples")
    mitibench.write("results/damaged.jsonl", "junk")
    assert ids_in(mitibench, "results") == {file.stem for file in EXAMPLES.iterdir()}


def contents(mitibench):
    return {file.name: file.read_bytes() for file in (mitibench.folder / "results").iterdir()}


def table(mitibench, name, rows):
    return mitibench.write(name, "name,value,unit\n" + f"{name},1,s\n" * rows)


@pytest.mark.wine
def test_a_conflict_in_a_later_file_leaves_the_earlier_ones_unsaved(mitibench):
    stateless, new, conflicting = (table(mitibench, name, 1) for name in "abc")
    mitibench("import", stateless)
    mitibench("import", conflicting, "--state", SAMPLES / "before.txt")
    before = contents(mitibench)
    assert "another state" in mitibench.error("import", stateless, new, conflicting,
                                              "--state", SAMPLES / "after.txt")
    assert contents(mitibench) == before

    runs = mitibench.json("import", stateless, new, new, "--state", SAMPLES / "after.txt")["runs"]
    assert len(contents(mitibench)) == 3
    assert not any(w["code"] == "state_unknown" for run in runs for w in run["warnings"])


@pytest.mark.skipif(WINDOWS, reason="the size limit is Linux's")
def test_a_failed_write_leaves_no_import_saved(mitibench):
    stateless = table(mitibench, "a", 1)
    mitibench("import", stateless)
    before = contents(mitibench)
    failed = mitibench("import", stateless, table(mitibench, "b", 1), table(mitibench, "c", 1000),
                       "--state", SAMPLES / "after.txt", under=["prlimit", "--fsize=20000"],
                       status=1)
    assert "cannot write" in failed.stderr and contents(mitibench) == before


def test_a_result_of_over_128_mib_opens_in_every_reader(mitibench):
    """Blank lines make up the size, since they are quicker to read than trials."""
    lines = RESULT.read_bytes().splitlines(keepends=True)
    big = mitibench.folder / "big.json"
    with big.open("wb") as file:
        file.writelines(lines[:2] + [b" " * (1 << 20) + b"\n"] * 129 + lines[2:])
    expected = mitibench.json("show", RESULT)["runs"][0]

    shown = mitibench.json("show", big)["runs"][0]
    assert shown["complete"] and shown["cases"] == expected["cases"]
    big = big.rename(big.with_suffix(".jsonl"))
    edited(RESULT, mitibench.folder / "other.jsonl")
    assert mitibench.json("compare", big, "other.jsonl")["rows"]
    assert mitibench.json("detect", "--from", big) == mitibench.json("detect", "--from", RESULT)
    assert mitibench.json("run", big, "--dry-run")["cases"]
    mitibench("publish", big, "-o", "site")
    (copy,) = (mitibench.folder / "site/data").iterdir()
    assert copy.stat().st_size == big.stat().st_size
    copy.unlink()
    big.unlink()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_result_that_an_editor_saved_is_read_across_blocks(mitibench, encoding, line_end):
    source = FIXTURES / "0.1/standard.jsonl"
    lines = source.read_text().splitlines()
    # In UTF-16 these two letters hold the bytes of a line feed.
    lines[0] = lines[0][:-1] + ',"label":"\u0a0a\u0100\u0a0a"}'
    mitibench.write("saved.jsonl", line_end.join(lines).encode(encoding))
    (run,) = mitibench.json("show", "saved.jsonl")["runs"]
    assert run["label"] == "\u0a0a\u0100\u0a0a" and run["complete"]
    assert run["cases"] == mitibench.json("show", source)["runs"][0]["cases"]

    mitibench.write("saved.jsonl", line_end.join([*lines[:-1], "{", lines[-1]]).encode(encoding))
    assert f"saved.jsonl:{len(lines_of(source))}: " in mitibench.error("show", "saved.jsonl")


def test_a_huge_file_that_is_no_result_is_refused_by_its_start(mitibench):
    with (mitibench.folder / "disk.jsonl").open("wb") as file:
        file.write(b"a disk image\n")
        file.truncate(1 << 30)
    assert "is not a mitibench result" in mitibench.error("show", "disk.jsonl")
