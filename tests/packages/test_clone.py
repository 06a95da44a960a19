"""The README's first command, in a fresh clone of the last commit."""

import json
import os

import pytest
from unpacked import ROOT, output


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_clone_builds_and_measures(outside):
    clone = outside / "a clone"
    output("git", "clone", "--quiet", ROOT.as_uri(), clone)
    assert "\nscripts/run.sh " in (clone / "README.md").read_text()

    # The tests' own build has -Werror. With the same flags, ccache has the objects already.
    printed = output("scripts/run.sh", cwd=clone,
                     env={**os.environ, "CFLAGS": "-Werror", "CXXFLAGS": "-Werror"})
    (result,) = (clone / "results").glob("*.jsonl")
    assert result.name in printed
    assert "Web server" in printed and "Empty system call" in printed
    (run,) = json.loads(output("scripts/run.sh", "show", result, "--json", cwd=clone))["runs"]
    assert run["complete"] and run["rounds"] >= 7
    # A case leaves the rounds once it is known well enough, but never before the tenth.
    trials = [case["trials"] for case in run["cases"] if case["status"] == "ok"]
    assert min(trials) >= min(run["rounds"], 10) and max(trials) == run["rounds"]
    assert output("git", "status", "--porcelain", cwd=clone) == ""
