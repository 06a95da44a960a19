"""A run prices the mitigations that are on, or says why it cannot."""

import platform
import re

import pytest
from product import ROOT, codes, native, test_plugin

x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="the sequences are x86-64's")
BRIEFLY = ("--rounds", "1", "--only", "syscall.null")


@x86_only
@pytest.mark.wine
@pytest.mark.sanitize
def test_every_sequence_and_its_plain_loop_does_its_work(mitibench):
    names = [workload["name"] for workload in mitibench.json("list")["workloads"]
             if workload["name"].startswith("mitigation.")]
    entries = [{"use": name, "with": {"loop": ["mitigated", "plain"]}} for name in names]
    cases = mitibench.run(mitibench.profile(*entries, rounds=1, trial_time="2ms"))["cases"]
    assert len(cases) == 20
    assert all(case["status"] == "ok" or "shadow stack" in case["reason"] for case in cases)


@pytest.mark.timing
@pytest.mark.coarse
@x86_only
def test_the_sequences_that_stop_prediction_take_longer_than_their_plain_loops(mitibench):
    entries = [{"use": f"mitigation.{name}", "with": {"loop": ["mitigated", "plain"]}}
               for name in ("retpoline", "safe_ret", "rsb_fill", "verw", "bhb_clear")]
    cases = mitibench.run(mitibench.profile(*entries, rounds=5))["cases"]
    for mitigated, plain in zip(cases[::2], cases[1::2]):
        assert mitigated["value"] > 2 * plain["value"], mitigated["case"]


@pytest.mark.wine
@pytest.mark.parametrize("profile", ["quick", "standard"])
def test_every_active_mitigation_has_a_price_or_a_reason(mitibench, profile):
    run = mitibench.run(profile, *BRIEFLY)
    active = {name for name, mitigation in run["state"]["mitigations"].items()
              if mitigation["active"]}
    assert {name for price in run["prices"] for name in price["mitigations"]} == active
    for price in run["prices"]:
        figures = [price[key] for key in ("low_ns", "ns", "high_ns", "cycles")]
        if price["reason"] is None:
            assert figures[0] <= figures[1] <= figures[2]
        else:
            assert figures == [None] * 4 and "did not price" not in price["reason"]
    assert mitibench.json("show", run["file"])["runs"][0]["prices"] == run["prices"]


def test_what_was_skipped_is_said_once(mitibench):
    printed = mitibench("run", *BRIEFLY).stdout
    cases = mitibench.json("show", mitibench.results()[0])["runs"][0]["cases"]
    skipped = {case["variant"] for case in cases if case["status"] == "skipped"}
    if not skipped:
        pytest.skip("this machine has both switches")
    for variant in skipped:
        assert len(re.findall(rf"\b{variant}\b", printed.split("\n", 5)[5])) == 1
    assert "skipped" not in printed


def test_a_result_without_prices_says_so_and_shows_no_zero(mitibench):
    run = mitibench.json("show", *(ROOT / "results/examples").glob("*.jsonl"))["runs"][0]
    reasons = {price["mechanism"]: price["reason"] for price in run["prices"]}
    assert "did not price it" in reasons["bhi_loop"] and "attribution" in reasons["eibrs"]
    assert all(price["ns"] is None for price in run["prices"])
    assert "ibpb_conditional" not in reasons and "clear_buffers" not in reasons


@x86_only
def test_a_users_workload_keeps_a_name_that_is_bundled_later(mitibench):
    profile = mitibench.profile("mitigation.entry_fence", "cpu.clock")
    theirs = mitibench.run(profile, "--label", "theirs", "--plugins",
                           native(test_plugin("namesake")))
    assert "own_workload" in codes(theirs)
    assert "own_workload" not in codes(mitibench.run(profile, "--label", "ours"))
    comparison = mitibench.json("compare", "theirs", "ours")
    assert [row["case"] for row in comparison["rows"]] == ["cpu.clock"]
    assert "the author" in comparison["unmatched"][0]["reason"]
