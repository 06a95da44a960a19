"""Describes the interface of the built program as plain data.

Run as a script, it records that data for a new release:

    python3 tests/e2e/interface.py tests/fixtures/RELEASE/interface
"""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from product import BUILD, FIXTURES, LIBRARY, Product, edited

FIRST = FIXTURES / "0.1"
BUNDLED_PLUGIN = (BUILD / f"lib/mitibench/plugins/command{LIBRARY}").resolve()

# These read only stored files, so their output has the same keys on every machine.
STORED_COMMANDS = [
    "show result.jsonl standard.jsonl study",
    "detect --from evidence.json",
    "detect --from windows-evidence.json",
    "detect --from powershell.txt",
    "import imports/crystaldiskmark8.txt imports/fio.json --state powershell.txt --out imported",
    "compare result.jsonl standard.jsonl --fail-on missing",
    "compare result.jsonl standard.jsonl --margin 5% --control syscall.null",
    "compare baseline all-off --results study --fail-on slower,inconclusive",
    "compare imports/crystaldiskmark8.txt imports/fio.json",
    "compare --by stage study",
    "compare --by label study --baseline all-off",
    *(f"compare --by {key} study" for key in ("bios", "microcode", "kernel", "tag")),
    "compare --by machine result.jsonl study",
    "export result.jsonl --format json",
    *(f"export result.jsonl --format {kind} -o {kind}" for kind in ("csv", "markdown", "gbench")),
    "report --by stage study -o report.html",
    "publish study -o site",
    "show no-such-label",
    "run no-such-profile",
    "history study",
    "compare --by bios study --candidate latest --tolerate 5% --fail-on slower --junit gate.xml",
]

# These look at the machine, so the runs, states and comparisons in their output vary with it.
LIVE_COMMANDS = [
    "list",
    "detect --save saved.json",
    "doctor --scratch .",
    "run campaign/profile.yaml --label now --repeat 2 --only syscall.* --out now",
    "run every-key/profile.yaml --dry-run",
    "check-plugin BUNDLED_PLUGIN",
    "campaign init bios-update",
    "campaign status campaign/study.yaml --out fresh",
    "campaign run campaign/study.yaml --out fresh",
    "campaign finish campaign/study.yaml --out fresh",
    "campaign run campaign/study.yaml --out campaign/results --machine fixture",
]
VARYING_FORMATS = {"mitibench-runs/1", "mitibench-state/1", "mitibench-comparison/1"}

JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number",
              float: "number", type(None): "null"}


def flags(mitibench, command=()):
    """The flags and positional arguments of a command and of every command under it."""
    text = mitibench(*command, "--help").stdout
    # Entries are indented a little, and the wrapped lines of their descriptions a lot.
    sections = {title.lower(): re.findall(r"^ {2,12}(\S.*)", body, re.MULTILINE)
                for title, body in re.findall(r"^(\w+):\n((?: .*\n)+)", text, re.MULTILINE)}
    words = [f"positional {index + 1}" for index in range(len(sections.get("positionals", [])))]
    for entry in sections["options"]:
        short, long, value = re.match(r"(?:(-\w), *)?(--[\w-]+)( \S)?", entry).groups()
        words += [name + (" VALUE" if value else "") for name in (short, long) if name]
    found = {" ".join(["mitibench", *command]): words}
    for entry in sections.get("subcommands", []):
        found.update(flags(mitibench, (*command, entry.split()[0])))
    return found


def write_study(folder):
    """An attribution study, made from stored results, that leaves few values unknown."""
    stages = ["baseline", "no-pti", "all-off"]
    known = {"bios.vendor": "Acme", "bios.date": "01/02/2024", "board.vendor": "Acme",
             "board.product": "Laptop", "board.name": "A1", "cgroup.cpu_max": "100000 100000",
             "power.governor": "performance", "power.energy_preference": "performance",
             "power.platform_profile": "balanced", "power.boost": "1"}
    for index, stage in enumerate(stages):
        place = {"name": "study", "id": "1", "stage": stage, "stages": stages,
                 "runs_per_stage": 2, "attribute": True}
        evidence = {**known, "bios.version": stage, "cpu.microcode": hex(index + 1),
                    "os.kernel": f"6.{index}",
                    "vuln.meltdown": "Vulnerable" if index else "Mitigation: PTI"}
        for run in range(2):
            edited(FIRST / "standard.jsonl", folder / f"{stage}{run}.jsonl",
                   {"label": stage, "campaign": place, "boot": f"{stage}{run}", "machine": "other",
                    "started": f"2026-01-0{index + 1}T00:00:0{run}Z"},
                   evidence, {"syscall.null": (1 + run / 50) * 9 ** index})


def types_in(value, name=None, path=""):
    """Yields the format, path and type of each value. An object may name a format of its own."""
    if path:
        yield name, path, JSON_TYPES[type(value)]
    if isinstance(value, list):
        for item in value:
            yield from types_in(item, name, path + "[]")
    elif isinstance(value, dict):
        if "format" in value:
            name, path = value["format"], ""
        if path == "mitigations":  # Each name is a key to keep, and all have the same fields.
            yield from ((name, f"{path}.{key}", "object") for key in value)
        keys_are_data = path in ("mitigations", "unknown", "runs[].variants")
        for key, item in value.items():
            yield from types_in(item, name, f"{path}.{'*' if keys_are_data else key}".lstrip("."))


def outputs(mitibench):
    """Each command's exit status and format, and the types of the keys in each format."""
    shutil.copytree(FIRST, mitibench.folder, dirs_exist_ok=True)
    write_study(mitibench.folder / "study")
    commands, types = {}, set()
    for command in STORED_COMMANDS + LIVE_COMMANDS:
        words = [BUNDLED_PLUGIN if word == "BUNDLED_PLUGIN" else word for word in command.split()]
        process = mitibench.start(*words, "--json")
        out, err = process.communicate(timeout=600)
        assert out, f"{command}: {err}"
        printed = json.loads(out)
        commands[command] = {"status": process.returncode, "format": printed["format"]}
        types.update((name, path, kind) for name, path, kind in types_in(printed)
                     if command in STORED_COMMANDS or name not in VARYING_FORMATS)
    formats = {}
    for name, path, kind in sorted(types):
        formats.setdefault(name, {}).setdefault(path, []).append(kind)
    return commands, formats


def csv_columns(mitibench):
    table = mitibench("export", FIRST / "standard.jsonl", "--format", "csv").stdout
    return table.splitlines()[0].split(",")


def workloads(mitibench):
    """Each workload's revision and parameters."""
    return {workload["name"]: {"revision": workload["revision"], **{
        f"with {param['name']}": {key: value for key, value in param.items()
                                  if key not in ("name", "help") and value is not None}
        for param in workload["params"]}} for workload in mitibench.json("list")["workloads"]}


def profiles(mitibench):
    """The cases of each bundled profile, without the parameters that the machine decides."""
    found = {}
    for profile in mitibench.json("list")["profiles"]:
        found[profile["name"]] = {case["case"]: {
            "workload": case["workload"], "variants": case["variants"],
            "params": {key: value for key, value in case["params"].items()
                       if key not in ("engine", "collect", "instructions", "page_size")}}
            for case in mitibench.json("run", profile["name"], "--dry-run")["cases"]}
    return found


def campaigns(mitibench):
    """The profile of each bundled campaign, and the stages that its file names."""
    found = {}
    for campaign in mitibench.json("list")["campaigns"]:
        (file,) = mitibench.json("campaign", "init", campaign["name"])["files"]
        text = (mitibench.folder / file).read_text()
        found[campaign["name"]] = {"profile": re.search(r"^profile: (\S+)", text, re.MULTILINE)[1],
                                   "stages": re.findall(r"- name: (\S+)", text)}
    return found


def as_lines(value, depth, indent=""):
    """JSON with a line for each entry, down to the given depth."""
    if depth == 0 or not isinstance(value, dict):
        return json.dumps(value)
    entries = [f"{indent}  {json.dumps(key)}: {as_lines(item, depth - 1, indent + '  ')}"
               for key, item in value.items()]
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


def record(target):
    def save(name, value, depth):
        with (target / f"{name}.json").open("x") as file:  # A recording is never replaced.
            print(as_lines(value, depth), file=file)

    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        commands, formats = outputs(Product(Path(folder)))
        save("commands", commands, 1)
        save("formats", formats, 2)
    with tempfile.TemporaryDirectory() as folder:
        for describe, depth in ((flags, 1), (csv_columns, 0), (workloads, 2), (profiles, 2),
                                (campaigns, 1)):
            save(describe.__name__, describe(Product(Path(folder))), depth)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
