"""The workload `command` runs the user's program as it is told to."""

import os
import pty
import signal
import time

import pytest
from product import BUILD, WINDOWS, by_name, native, processes_in, wait_until

linux_only = pytest.mark.skipif(WINDOWS, reason="needs Linux")
ECHO = BUILD / "tests/plugins" / ("echo_arguments.exe" if WINDOWS else "echo_arguments")


def command(*argv, **params):
    return {"use": "command", "with": {"argv": argv, **params}}


def shell(script):
    return ["cmd", "/c", script] if WINDOWS else ["sh", "-c", script]


def only_case(mitibench, entry, status=0, env=None, **keys):
    (case,) = mitibench.run(mitibench.profile(entry, **keys), status=status, env=env)["cases"]
    return case


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_command_gets_its_words_untouched_and_a_failure_shows_its_output(mitibench):
    words = ["a b", "$HOME; *", 'say "é"', "back\\", "sla sh\\", "", "%PATH%", "~"]
    done = mitibench("run", mitibench.profile(command(native(ECHO), *words)), status=1)
    assert "".join(f"<{word}>" for word in words) in done.stderr
    assert "the command exited with status 7" in " ".join(done.stdout.split())  # it may wrap
    assert "<a b>" not in mitibench.results()[0].read_text()


@pytest.mark.wine
def test_a_command_is_timed_and_a_missing_one_fails(mitibench):
    idle = ["cmd", "/c", "exit"] if WINDOWS else ["sleep", "0.02"]
    good, missing = mitibench.run(mitibench.profile(command(idle, ["no-such-program"])),
                                  status=1)["cases"]
    assert good["params"]["argv"] == idle and good["value"] >= (1 if WINDOWS else 2e7)
    assert "cannot start the command" in missing["reason"]
    assert "cpu_ns_per_op" not in good["metrics"]


def test_a_dry_run_finds_a_missing_command_and_starts_none(mitibench):
    leaves_a_mark = ["cmd", "/c", "mkdir mark"] if WINDOWS else ["mkdir", "mark"]
    profile = mitibench.profile(command(leaves_a_mark, ["no-such-program"], ["./."]))
    cases = mitibench.json("run", profile, "--dry-run", status=1)["cases"]
    assert [case["status"] for case in cases] == ["ok", "failed", "failed"]
    assert "its program was not found" in cases[1]["reason"]
    assert not (mitibench.folder / "mark").exists()


def test_a_command_keeps_the_variables_that_the_benchmark_library_would_read(mitibench):
    argv = ["cmd", "/c", "exit %BENCHMARK_X%"] if WINDOWS else ["sh", "-c", "exit $BENCHMARK_X"]
    run = mitibench.run(mitibench.profile(command(*argv)), status=1,
                        env={**os.environ, "BENCHMARK_X": "9"})
    assert "status 9" in run["cases"][0]["reason"]


@linux_only
def test_a_command_runs_under_the_variant_on_every_cpu(mitibench):
    profile = mitibench.profile(
        command("sh", "-c", "echo $(nproc) $(grep Store_Bypass /proc/self/status) >> seen"),
        variants={"default": {}, "ssbd": {"mitigate": ["store_bypass"]}})
    (case,) = by_name(mitibench.run(profile), "ssbd").values()
    if case["status"] == "skipped":
        pytest.skip(case["reason"])
    start = f"{len(os.sched_getaffinity(0))} Speculation_Store_Bypass: thread "
    seen = set((mitibench.folder / "seen").read_text().splitlines())
    assert seen == {start + "vulnerable", start + "mitigated"}


@pytest.mark.wine
def test_a_program_after_two_dashes_needs_no_profile_and_keeps_its_own_flags(mitibench):
    words = ["--json", "--help", "--", "{a: b}", "null", "*x"]
    done = mitibench("run", "--all", "--rounds", "1", "--", ECHO, *words, status=1)
    assert "".join(f"<{word}>" for word in words) in done.stderr
    assert done.stdout.startswith("command, 1 round")
    assert "not both" in mitibench.error("run", "standard", "--", "true")
    assert "give a program" in mitibench.error("run", "--")


def test_a_lone_profile_after_two_dashes_is_still_a_profile(mitibench):
    profile = mitibench.profile("cpu.clock", name="-odd.yaml")
    assert "cpu.clock" in mitibench("run", "--dry-run", "--", profile).stdout


@pytest.mark.wine
def test_set_up_and_tear_down_surround_each_execution(mitibench):
    (mitibench.folder / "sub é").mkdir()
    log = {name: shell(f"echo {name}>> log") for name in ("setup", "teardown")}
    only_case(mitibench, command(shell("echo work>> log"), cwd="sub é", **log))
    lines = (mitibench.folder / "sub é/log").read_text().split()
    assert len(lines) >= 9 and lines == ["setup", "work", "teardown"] * (len(lines) // 3)


def test_a_failed_command_is_torn_down_and_a_failed_set_up_is_not(mitibench):
    teardown = shell("mkdir torn")
    case = only_case(mitibench, command(shell("exit 0"), setup=shell("exit 4"), teardown=teardown),
                     status=1)
    assert case["reason"] == "the setup command exited with status 4"
    assert not (mitibench.folder / "torn").exists()
    case = only_case(mitibench, command(shell("exit 5"), teardown=teardown), status=1)
    assert case["reason"] == "the command exited with status 5"
    assert (mitibench.folder / "torn").exists()


@linux_only
def test_the_set_up_may_build_the_program(mitibench):
    case = only_case(mitibench, command(["./built"], setup=["cp", "/bin/true", "built"]))
    assert case["status"] == "ok"


@linux_only
@pytest.mark.timing
@pytest.mark.parametrize("most_ns", [25e6, pytest.param(500e6, marks=pytest.mark.coarse)])
def test_the_set_up_is_not_timed(mitibench, most_ns):
    case = only_case(mitibench, command(["sleep", "0.02"], setup=["sleep", "0.5"]),
                     trial_time="200ms", rounds=3)
    assert 20e6 <= case["value"] <= most_ns


@pytest.mark.wine
def test_a_named_variable_is_stored_and_a_bare_one_is_not(mitibench):
    entry = command(shell("exit %A%%SECRET%" if WINDOWS else "exit $A$SECRET"),
                    env=["A=1", "SECRET"])
    case = only_case(mitibench, entry, status=1, env={**os.environ, "SECRET": "07"})
    assert "status 107" in case["reason"] and case["params"]["env"] == ["A=1", "SECRET"]
    assert "SECRET=" not in mitibench.results()[0].read_text()
    assert "SECRET, which is not set" in only_case(mitibench, entry, status=1)["reason"]


@linux_only
def test_what_the_program_used_is_recorded(mitibench):
    script = "i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done; sleep 0.001; sleep 0.001"
    metrics = only_case(mitibench, command(shell(script)))["metrics"]
    assert metrics["program_cpu_ns_per_op"] > 1e6
    assert metrics["context_switches_per_op"] >= 2 and metrics["page_faults_per_op"] > 50


@linux_only
@pytest.mark.timing
@pytest.mark.coarse
def test_the_timeout_is_for_one_execution(mitibench):
    case = only_case(mitibench, command(["sleep", "0.9"]), timeout="1.5s", rounds=1)
    assert case["status"] == "ok"


@pytest.mark.wine
def test_a_program_that_outlasts_the_timeout_is_tried_only_once(mitibench):
    wait = "ping -n 60 127.0.0.1" if WINDOWS else "sleep 60"
    entry = command(shell(f"echo x>> starts && {wait}"), teardown=shell("mkdir torn"))
    case = only_case(mitibench, entry, status=1, timeout="3s", rounds=5)
    assert "timed out after" in case["reason"] and "raise 'timeout'" in case["reason"]
    assert (mitibench.folder / "starts").read_text().split() == ["x"]
    assert (mitibench.folder / "torn").exists()


@linux_only
def test_a_program_that_asks_at_the_terminal_fails_and_does_not_hang(mitibench):
    _, terminal = pty.openpty()
    profile = mitibench.profile(command(shell("read answer </dev/tty")))
    run = mitibench.run(profile, status=1, stdin=terminal, under=["setsid", "-w", "-c"])
    assert "exited with status" in run["cases"][0]["reason"]


def test_a_dry_run_does_not_guess_a_programs_time(mitibench):
    profile = mitibench.profile(command(shell("sleep 40")), rounds=5, precision="1%")
    printed = " ".join(mitibench("run", profile, "--dry-run").stdout.split())
    assert "with at least 6 executions of your program" in printed
    assert "about" not in printed
    plan = mitibench.json("run", profile, "--dry-run")
    assert plan["estimate_is_a_minimum"] and plan["max_time_ns"] is None


def test_a_dry_run_shows_the_variants_that_a_run_skips(mitibench):
    profile = mitibench.profile("cpu.clock", variants={
        "default": {}, "ssbd": {"mitigate": ["store_bypass"]},
        "ibpb": {"mitigate": ["indirect_branch"]}})
    plan = mitibench.json("run", profile, "--dry-run")
    cases = mitibench.run(profile)["cases"]
    assert plan["skipped_variants"] == {case["variant"]: case["reason"] for case in cases
                                        if case["status"] == "skipped"}
    assert plan["trials"] == sum(case["trials"] for case in cases)
    printed = mitibench("run", profile, "--dry-run").stdout
    assert printed.count("Skipped here") == len(plan["skipped_variants"])


def test_every_kind_of_command_in_a_result_is_shown_before_it_is_repeated(mitibench):
    if WINDOWS:
        pytest.skip("needs sleep")
    only_case(mitibench, command(["true"], setup=["echo", "s"], teardown=["echo", "t"],
                                 server=["sleep", "60"], env=["A=b"], cwd="."))
    message = mitibench.error("run", mitibench.results()[0])
    for line in ("setup: echo s", "teardown: echo t", "server: sleep 60", "A=b", "cwd: ."):
        assert line in message
    assert mitibench.run(mitibench.results()[0], "--allow-commands")["cases"][0]["status"] == "ok"


# A server

SERVER = shell("echo >> starts; trap 'rm up; exit' TERM; touch up; while :; do sleep 0.01; done")


@linux_only
@pytest.mark.sanitize
def test_a_server_is_up_through_each_trial_and_is_asked_to_end(mitibench):
    entry = command(["test", "-e", "up"], server=SERVER, ready=["test", "-e", "up"])
    case = only_case(mitibench, entry, rounds=3)
    assert (case["trials"], case["marks"]) == (3, [])
    assert len((mitibench.folder / "starts").read_text()) == 4  # Calibration starts it too.
    assert not (mitibench.folder / "up").exists()


@linux_only
@pytest.mark.parametrize("server, said", [
    (shell("exit 3"), "the server exited with status 3"),
    (["true"], "must stay in the foreground")])
def test_a_server_that_ends_before_it_is_ready_fails_the_trial(mitibench, server, said):
    entry = command(["true"], server=server, ready=["false"])
    assert said in only_case(mitibench, entry, status=1)["reason"]


@linux_only
def test_a_server_that_is_never_ready_fails_the_trial(mitibench):
    entry = command(["true"], server=["sleep", "60"], ready=["false"])
    case = only_case(mitibench, entry, status=1, timeout="1s")
    assert "the server did not become ready" in case["reason"]


@linux_only
def test_a_server_that_ends_under_the_load_fails_the_trial(mitibench):
    server = shell("echo $$ > pid; until [ -e load ]; do sleep 0.01; done; exit 3")
    load = shell("touch load; until grep -q zombie /proc/$(cat pid)/status; do sleep 0.01; done")
    entry = command(load, server=server, ready=["test", "-s", "pid"])
    assert "the server exited with status 3" in only_case(mitibench, entry, status=1)["reason"]


@linux_only
@pytest.mark.parametrize("probe", ["sleep 600 & true", "sleep 0.5"], ids=["at once", "slowly"])
def test_a_ready_that_succeeds_without_the_server_fails_the_trial(mitibench, probe):
    entry = command(["touch", "measured"], server=shell("touch started; sleep 600"),
                    ready=shell(probe))
    case = only_case(mitibench, entry, status=1)
    assert (case["status"], case["value"]) == ("failed", None)
    assert "succeeded before the server was started" in case["reason"]
    assert not {"measured", "started"} & set(os.listdir(mitibench.folder))
    assert processes_in(mitibench.folder) == {}


@linux_only
def test_a_ready_that_is_too_slow_to_find_another_server_fails_the_trial(mitibench):
    entry = command(["true"], server=["sleep", "600"], ready=["sleep", "4"])
    case = only_case(mitibench, entry, status=1, rounds=1)
    assert "cannot show that no other server answers" in case["reason"]
    assert processes_in(mitibench.folder) == {}


@linux_only
def test_ready_may_wait_for_the_server(mitibench):
    entry = command(["test", "-e", "up"], server=SERVER,
                    ready=shell("until [ -e up ]; do sleep 0.01; done"))
    assert only_case(mitibench, entry, rounds=1)["status"] == "ok"


# What is left afterwards

# A daemon that ignores SIGTERM, and has a child of its own.
DAEMON = "setsid sh -c 'trap \"\" TERM; sleep 600 & touch started; wait' &"
STARTED = "until [ -e started ]; do sleep 0.01; done"


@linux_only
@pytest.mark.parametrize("then, status", [("true", 0), ("false", 1), ("sleep 60", 1),
                                          ("kill -9 $PPID", 1)])
def test_no_process_is_left(mitibench, then, status):
    entry = command(shell(f"{DAEMON} {STARTED}; {then}"), server=shell(f"{DAEMON} wait"))
    only_case(mitibench, entry, status=status, timeout="3s", rounds=1)
    assert (mitibench.folder / "started").exists()
    assert processes_in(mitibench.folder) == {}


@linux_only
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_no_process_is_left_when_the_runner_is_ended(mitibench, ending):
    entry = command(shell(f"{DAEMON} sleep 600"), server=shell(f"{DAEMON} wait"))
    process = mitibench.start("run", mitibench.profile(entry))
    wait_until((mitibench.folder / "started").exists)
    time.sleep(0.2)
    process.send_signal(ending)
    process.communicate()
    wait_until(lambda: not processes_in(mitibench.folder), seconds=10)
