"""A server's own cost, and what a command's figure leaves out."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from product import WINDOWS, codes, processes_in, wait_until

pytestmark = pytest.mark.skipif(WINDOWS, reason="needs Linux")

# It spends 20 ms of CPU time on a request, in itself, in a child, or in an orphan of its own.
SERVER = """
import os, signal, socket, sys, time
if sys.argv[1] == "forgotten":
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
def work():
    end = time.process_time() + 0.02
    while time.process_time() < end:
        pass
if sys.argv[1] == "orphan" and os.fork():
    os.wait()
    time.sleep(1000)
if sys.argv[1] == "orphan" and os.fork():
    os._exit(0)
open("server-cpus", "w").write(str(sorted(os.sched_getaffinity(0))))
if os.path.exists("socket"):
    os.unlink("socket")
listener = socket.socket(socket.AF_UNIX)
listener.bind("socket")
listener.listen()
while True:
    client = listener.accept()[0]
    if sys.argv[1] == "dies" and client.recv(1) != b"0":
        sys.exit(9)
    if sys.argv[1] not in ("child", "forgotten"):
        work()
    elif os.fork():
        try:
            os.wait()
        except ChildProcessError:
            pass
    else:
        work()
        os._exit(0)
    client.send(b"!")
"""
CLIENT = """
import os, socket, sys, time
open("client-cpus", "w").write(str(sorted(os.sched_getaffinity(0))))
for _ in range(max(int(sys.argv[1]), 1)):
    client = socket.socket(socket.AF_UNIX)
    client.connect("socket")
    client.send(sys.argv[1].encode())
    assert client.recv(1)
while time.process_time() < float(sys.argv[2]):
    pass
"""


def served(mitibench, where="itself", requests=10, busy=0, **params):
    python = [sys.executable, "-S"]
    client = [*python, mitibench.write("client.py", CLIENT)]
    return {"use": "command", "with": {
        "server": [*python, mitibench.write("server.py", SERVER), where],
        "ready": [*client, "0", "0"], "argv": [*client, str(requests), str(busy)], **params}}


@pytest.mark.parametrize("where", ["itself", "child", "orphan"])
def test_the_figure_is_the_cpu_time_of_all_the_servers_processes(mitibench, where):
    entry = served(mitibench, where, busy=0.3, operations=10, measure="server_cpu")
    run = mitibench.run(mitibench.profile(entry))
    (case,) = run["cases"]
    assert case["unit"] == "ns" and 18e6 < case["value"] < 26e6
    assert case["metrics"]["server_cpu_ns_per_op"] == pytest.approx(case["value"])
    # The switches of a process that has ended are unknown, which is not zero.
    assert ("server_context_switches_per_op" in case["metrics"]) == (where != "child")
    assert "generator_limit" not in codes(run)
    assert not processes_in(mitibench.folder)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")
@pytest.mark.parametrize("params, apart", [({}, False), ({"operations": 2}, True),
                                           ({"cpus": "apart"}, True),
                                           ({"operations": 2, "cpus": "shared"}, False)])
def test_the_server_and_its_load_get_different_cpus(mitibench, params, apart):
    mitibench.run(mitibench.profile(served(mitibench, requests=2, **params), rounds=1))
    server, client = (set((mitibench.folder / f"{name}-cpus").read_text()[1:-1].split(", "))
                      for name in ("server", "client"))
    assert not server & client if apart else server == client


def test_a_server_whose_childrens_time_is_lost_gives_no_figure(mitibench):
    entry = served(mitibench, "forgotten", operations=10, measure="server_cpu")
    (case,) = mitibench.run(mitibench.profile(entry), status=1)["cases"]
    assert "ignores SIGCHLD" in case["reason"] and case["value"] is None


def test_a_busy_client_of_a_running_redis_is_marked(mitibench):
    require("redis-server")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    entry = {"use": "command", "with": {"argv": ["redis-benchmark", "-p", port, "-t", "get", "-n",
                                                 "20000", "-q"]}}
    with subprocess.Popen(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""],
                          stdout=subprocess.DEVNULL, cwd=mitibench.folder) as daemon:
        try:
            wait_until(lambda: not subprocess.call(["redis-cli", "-p", port, "ping"]))
            run = mitibench.run(mitibench.profile(
                entry, rounds=3, variants={"default": {}, "ssbd": {"mitigate": ["store_bypass"]}}))
        finally:
            daemon.kill()
    assert "work_elsewhere" in codes(run)


def test_a_generator_that_is_the_limit_is_named(mitibench):
    run = mitibench.run(mitibench.profile(served(mitibench, requests=1, busy=0.3)))
    assert "generator_limit" in codes(run)
    assert 18e6 < run["cases"][0]["metrics"]["server_cpu_ns_per_op"] < 26e6


def test_a_client_of_a_running_daemon_is_never_equivalent(mitibench):
    own = served(mitibench)["with"]
    with subprocess.Popen(own["server"], cwd=mitibench.folder) as daemon:
        try:
            wait_until((mitibench.folder / "socket").exists)
            run = mitibench.run(mitibench.profile(
                {"use": "command", "with": {"argv": own["argv"]}}, rounds=8,
                variants={"default": {}, "ssbd": {"mitigate": ["store_bypass"]}}))
        finally:
            daemon.kill()
    assert "work_elsewhere" in codes(run)
    assert "program_system_ns_per_op" not in run["cases"][0]["metrics"]
    if not run["effects"]:
        pytest.skip("this machine cannot switch store_bypass")
    assert run["effects"][0]["verdict"] != "equivalent"


@pytest.mark.parametrize("params, words", [
    ({"operations": 0}, "operations"), ({"operations": "many"}, "operations"),
    ({"operations": 5, "server": None, "ready": None}, "operations needs a server"),
    ({"measure": "server_cpu", "server": None, "ready": None}, "needs a server"),
    ({"measure": "server_cpu", "match": "(1)", "unit": "ms"}, "one figure"),
    ({"temporary_folder": "1MiB", "cwd": "."}, "one folder")])
def test_parameters_that_do_not_go_together_are_refused(mitibench, params, words):
    entry = served(mitibench, **params)
    entry["with"] = {name: value for name, value in entry["with"].items() if value is not None}
    assert words in mitibench.error("run", mitibench.profile(entry))


def test_a_server_that_dies_under_load_is_named_as_the_cause(mitibench):
    (case,) = mitibench.run(mitibench.profile(served(mitibench, "dies")), status=1)["cases"]
    assert "the server exited with status 9" in case["reason"]
    assert not processes_in(mitibench.folder)


def require(*programs):
    for program in programs:
        if not shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin"):
            pytest.skip(f"{program} is not installed")


@pytest.mark.parametrize("profile, title, port, programs", [
    ("redis", "Redis", 16379, ["redis-server"]), ("nginx", "nginx", 18080, ["nginx", "ab"]),
    ("postgresql", "PostgreSQL", 15432, ["pgbench"])])
def test_the_bundled_servers_run_and_refuse_a_port_that_is_taken(mitibench, profile, title, port,
                                                                 programs):
    require(*programs)
    if profile == "postgresql" and os.getuid() == 0 and subprocess.call(["unshare", "-U", "true"]):
        pytest.skip("root needs a user namespace to start PostgreSQL")
    printed = mitibench("run", profile, "--rounds", "1", "--only", title, "--all").stdout
    assert title in printed and "argv=" not in printed
    (case,) = [case for case in mitibench.json("show", "results")["runs"][0]["cases"]
               if case["workload"] == "command"]
    assert 300 < case["value"] < 1e6
    with socket.socket() as taken:
        taken.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        taken.bind(("127.0.0.1", port))
        taken.listen()
        done = mitibench("run", profile, "--rounds", "1", status=1)
    assert "already in use" in done.stderr and "the server exited" in done.stderr
    assert {file.suffix for file in mitibench.folder.rglob("*") if file.name != "results"} == {
        ".jsonl"}
    assert not [link for link in Path("/proc").glob("[0-9]*/cwd")
                if str(mitibench.folder) in os.path.realpath(link)]


def test_titles_choose_cases_and_name_long_commands(mitibench):
    entries = [{"use": "command", "with": {"argv": ["/bin/echo", "x" * 60, word]}}
               for word in ("red", "green")]
    profile = mitibench.profile("syscall.null", "switch.thread", *entries)
    cases = mitibench.run(profile, "--only", "Empty sys*", "--only", "echo (red)")["cases"]
    assert [case["title"] for case in cases] == ["Empty system call", "echo"]
    for label in "ab":
        printed = mitibench("run", profile, "--all", "--label", label).stdout
    assert "echo (green)" in printed and "xxx" not in printed
    assert "xxx" not in mitibench("compare", "a", "b", "--all").stdout
