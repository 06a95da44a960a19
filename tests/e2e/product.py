"""The built program, driven as a user would."""

import json
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MITIBENCH_BUILD", ROOT / "build/release"))
CORPUS = ROOT.parent / "shared/corpus"
FIXTURES = ROOT / "tests/fixtures"
WINDOWS = (BUILD / "bin/mitibench.exe").exists()
SANITIZED = "MITIBENCH_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
PROGRAM = ["wine", str(BUILD / "bin/mitibench.exe")] if WINDOWS else [str(BUILD / "bin/mitibench")]
LIBRARY = ".dll" if WINDOWS else ".so"
# Other tests and builds keep the machine busy, which would spoil every run. See `watched`.
os.environ["MITIBENCH_NO_WATCH"] = "1"


def native(argument):
    """An absolute path as the program's own system spells it."""
    if WINDOWS and isinstance(argument, Path) and argument.is_absolute():
        return "Z:" + str(argument).replace("/", "\\")
    return str(argument)


def test_plugin(name):
    return BUILD / "test-plugins" / name


test_plugin.__test__ = False


class Product:
    """Runs commands in a working folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def start(self, *arguments, under=(), **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, "encoding": "utf-8", "cwd": self.folder, **options}
        return subprocess.Popen([*under, *PROGRAM, *map(native, arguments)], **options)

    def __call__(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        try:
            out, err = process.communicate(timeout=600)
        finally:
            process.kill()
        assert process.returncode == status, f"{out}\n{err}"
        assert "Sanitizer" not in (err or "") and "runtime error" not in (err or "")
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def run(self, *arguments, **options):
        """The one run that `run` makes."""
        (run,) = self.json("run", *arguments, **options)["runs"]
        return run

    def error(self, *arguments, **options):
        """What a command says as it refuses its input."""
        return self(*arguments, status=2, **options).stderr

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def profile(self, *workloads, name="profile.yaml", **keys):
        """Writes a profile that is over quickly."""
        keys = {"rounds": 2, "trial_time": "5ms", "controls": False, **keys}
        return self.write(name, json.dumps({**keys, "workloads": workloads}, ensure_ascii=False))

    def results(self, folder="results"):
        return sorted((self.folder / folder).glob("*.jsonl"))


def by_name(run, variant="default"):
    return {case["case"]: case for case in run["cases"] if case["variant"] == variant}


def codes(holder):
    return {warning["code"] for warning in holder["warnings"]}


def lines_of(result):
    """The whole lines of a result file."""
    return [json.loads(line) for line in result.read_text().split("\n")[:-1]]


def trials_of(result):
    return [line for line in lines_of(result) if line["type"] == "trial"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return value


def processes_in(folder):
    """The ids of live processes whose working folder this is, with their command lines."""
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if (entry / "cwd").resolve(strict=True) == folder:
                found[int(entry.name)] = (entry / "cmdline").read_text()
        except OSError:
            pass
    return found


def edited(result, target, header=None, evidence=None, slow=None):
    """Copies a result as another run, made on an idle machine.

    `slow` maps case names to how many times slower they are.
    """
    lines = [line for line in lines_of(result) if line.get("code") != "background_load"]
    lines[0].update({"id": target.stem, **(header or {})})
    lines[1]["evidence"].update(evidence or {})
    for line in lines:
        if "elapsed_ns" in line:
            line["elapsed_ns"] *= (slow or {}).get(line["case"], 1)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text("".join(json.dumps(line) + "\n" for line in lines))
