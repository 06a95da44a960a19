"""Other people's plugins."""

import shutil

import pytest
from product import LIBRARY, ROOT, test_plugin

EXAMPLES = test_plugin("examples")


def findings(mitibench, file, status):
    checks = mitibench.json("check-plugin", file, status=status)["checks"]
    return {check["workload"]: (check["status"], check["finding"]) for check in checks}


@pytest.mark.timing
@pytest.mark.coarse
@pytest.mark.parametrize("name, source", [("sum", "c/sum.c"), ("sort", "cpp/sort.cpp")])
def test_an_example_is_short_passes_the_check_and_runs(mitibench, name, source):
    assert len((ROOT / "plugins/examples" / source).read_text().splitlines()) < 60
    assert findings(mitibench, EXAMPLES / (name + LIBRARY), 0)[f"example.{name}"][0] == "ok"
    run = mitibench.run(mitibench.profile(f"example.{name}"), "--plugins", EXAMPLES)
    assert run["cases"][0]["status"] == "ok"


@pytest.mark.timing
@pytest.mark.coarse
@pytest.mark.sanitize
def test_the_check_says_what_is_wrong(mitibench):
    found = findings(mitibench, test_plugin("faults") / ("faults" + LIBRARY), 1)
    assert found["test.faulty"][0] == "ok" and "not scale with n" in found["test.unscaled"][1]
    assert "ABI version 999" in findings(
        mitibench, test_plugin("wrong_abi") / ("wrong_abi" + LIBRARY), 1)[None][1]
    assert "gone: No such file" in mitibench.error("check-plugin", "gone")
    assert "not a file" in mitibench.error("check-plugin", ".")


@pytest.mark.wine
def test_nothing_loads_from_the_working_folder_and_a_name_has_one_owner(mitibench):
    for folder in (".", "plugins", "lib/mitibench/plugins"):
        (mitibench.folder / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(EXAMPLES / ("sum" + LIBRARY), mitibench.folder / folder / ("copy" + LIBRARY))
    assert "example.sum" not in mitibench("list").stdout
    message = mitibench.error("list", "--plugins", EXAMPLES, "--plugins", "plugins")
    assert "sum" + LIBRARY in message and "copy" + LIBRARY in message
