"""Sets each application workload's loss beside its real program's, for scripts/app-peers.sh.

mitibench measures both, in turns and on one CPU. It prints Markdown.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from machine import BUILD, Machine
from seccomp import slow_system_calls

SET_UP = Path(__file__).with_name("set-up.sh")
PROGRAMS = ["/usr/sbin/nginx", *(f"/usr/bin/{name}" for name in (
    "ab", "redis-server", "redis-cli", "redis-benchmark", "sqlite3", "git", "make", "cp"))]
PEERS = [("app.web", "nginx"), ("app.web", "Redis"), ("app.database", "sqlite3"),
         ("app.files", "git checkout"), ("app.build", "make")]
APPS = ["app.web", "app.database", "app.files", "app.build", "app.script", "app.compress"]
SWITCHES = {"ibpb": {"mitigate": ["indirect_branch"]}, "ssbd": {"mitigate": ["store_bypass"]}}
FULL_SIZE = 6


def profile(size, rounds, variants=None):
    requests, page = str(150 * size), "http://127.0.0.1:7780/index.html"
    commands = {
        "nginx": {"server": ["/usr/sbin/nginx", "-p", ".", "-c", "nginx.conf", "-e", "stderr"],
                  "ready": ["ab", page], "argv": ["ab", "-kq", "-n", requests, page],
                  "match": r"Requests per second: +([\d.]+)", "unit": "requests/s"},
        "Redis": {"server": ["redis-server", "--bind", "127.0.0.1", "--port", "7781", "--save", ""],
                  "ready": ["redis-cli", "-p", "7781", "ping"],
                  "argv": ["redis-benchmark", "-p", "7781", "-q", "-c", "1", "-t", "get", "-n",
                           requests],
                  "match": r"([\d.]+) requests per second", "unit": "requests/s"},
        "sqlite3": {"argv": ["sqlite3", "history.db", ".output /dev/null", ".read visits.sql"]},
        "git checkout": {"setup": ["git", "-C", "project", "checkout", "-q", "empty"],
                         "argv": ["git", "-C", "project", "checkout", "-q", "full"]},
        "make": {"setup": ["sh", "-c", "rm -f build/*.out"], "argv": ["make", "-sC", "build"]}}
    return json.dumps({
        "rounds": rounds, "trial_time": "10ms", "controls": False,
        "variants": {"default": {}, **(variants or {})},
        "workloads": [*APPS, "syscall.null", *({"use": "command", "title": title, "with": command}
                                               for title, command in commands.items())]})


def times_in(result, variant="default"):
    """The time of each trial in the text of a result, by the case's name or the command's title."""
    lines = [json.loads(line) for line in result.splitlines()]
    cases = {case["case"]: case for case in lines[0]["cases"]}
    times = {}
    for trial in lines:
        if trial["type"] != "trial" or trial["variant"] != variant:
            continue
        if trial["status"] != "ok":
            sys.exit(f"error: {trial['case']} was {trial['status']}: {trial['reason']}")
        case = cases[trial["case"]]
        name = case["title"] if case["workload"] == "command" else case["workload"]
        times.setdefault(name, []).append(
            1 / trial["value"] if case["higher_is_better"] else trial["elapsed_ns"] / trial["ops"])
    return times


def run_here(folder, text, prepare=None):
    (folder / "profile.yaml").write_text(text)
    done = subprocess.run([BUILD / "bin/mitibench", "run", "profile.yaml", "--json"], cwd=folder,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, preexec_fn=prepare)
    return (folder / json.loads(done.stdout)["runs"][0]["file"]).read_text()


def usual_time(runs, name):
    """The tenth percentile, since a host's other guests only add time."""
    return statistics.quantiles([time for run in runs for time in run[name]], n=10,
                                method="inclusive")[0]


def losses(pairs):
    """The loss of speed in each case, from pairs of runs without the cost and with it."""
    plain, costly = zip(*pairs)
    return {name: 1 - usual_time(plain, name) / usual_time(costly, name) for name in plain[0]}


def in_turns(count, measure):
    pairs = []
    for pair in range(count):
        found = {costly: measure(costly) for costly in (pair % 2 == 1, pair % 2 == 0)}
        pairs.append((found[False], found[True]))
    return pairs


def under_seccomp(folder):
    pairs = in_turns(8, lambda costly: times_in(
        run_here(folder, profile(FULL_SIZE, 4), slow_system_calls if costly else None)))
    plain_ns, costly_ns = (usual_time(runs, "syscall.null") for runs in zip(*pairs))
    return {f"seccomp, {(costly_ns - plain_ns) / 1000:.1f} µs a call": losses(pairs)}


def under_switches(folder):
    result = run_here(folder, profile(FULL_SIZE, 35, SWITCHES))
    return {f"`{name}`": losses([(times_in(result), times_in(result, name))]) for name in SWITCHES}


def under_pti(folder):
    (folder / "guest").mkdir()
    machine = Machine(folder / "guest", programs=PROGRAMS)
    shutil.copy(SET_UP, machine.root)
    (machine.root / "profile.yaml").write_text(profile(1, 4))
    (machine.root / "etc/passwd").write_text("root::0:0::/:\nnobody::1:1::/:\n")
    (machine.root / "etc/group").write_text("root::0:\nnogroup::1:\n")
    start = "export PATH=$PATH:/usr/bin; ip link set lo up;"
    machine.boot(f"{start} sh /set-up.sh 1")

    def measure(costly):
        machine.boot(f"{start} taskset 2 mitibench run /profile.yaml && "
                     "mv results/*.jsonl run.jsonl",
                     arguments=f"pti={'on' if costly else 'off'}")
        return times_in(machine.text("run.jsonl"))

    return {"`pti=on`, emulated": losses(in_turns(2, measure))}


def is_close(ours, real):
    return abs(ours - real) <= 0.03 or (real > 0 and 1 / 1.5 <= ours / real <= 1.5)


def main():
    costs = {"seccomp": under_seccomp, "switches": under_switches, "pti": under_pti}
    chosen = sys.argv[1:] or list(costs)
    if not set(chosen) <= set(costs):
        sys.exit(f"usage: scripts/app-peers.sh [COST...], where the costs are: {' '.join(costs)}")
    cpus = os.sched_getaffinity(0)
    table = {}
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        subprocess.run(["sh", SET_UP, str(FULL_SIZE)], cwd=folder, check=True)
        for cost in chosen:
            os.sched_setaffinity(0, cpus if cost == "pti" else {max(cpus)})
            table.update(costs[cost](Path(folder)))
    print(f"| Workload | Real program | {' | '.join(table)} |\n|---|---|{'--:|' * len(table)}")
    for ours, real in [*PEERS, *((name, None) for name in APPS[4:])]:
        cells = [f"{loss[ours]:.0%}" if real is None else
                 f"{loss[ours]:.0%} / {loss[real]:.0%}"
                 f"{'' if is_close(loss[ours], loss[real]) else ' **miss**'}"
                 for loss in table.values()]
        print(f"| `{ours}` | {real or 'none'} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
