"""The installed examples, built against the installed SDK as a plugin's author would."""

import os
import re
import shlex
import shutil

import pytest
from unpacked import ROOT, output

MINGW = ["-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix",
         "-DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix"]
PROFILE = "name: example\nrounds: 2\ntrial_time: 20ms\nworkloads: [{}]\n"


def build_example(package, language, folder):
    """Builds a copy of the example in `folder`/build, and returns the plugin's relative path."""
    shutil.copytree(package.prefix / "share/mitibench/examples" / language, folder / "source")
    cross = MINGW if package.windows else []
    output("cmake", "-S", "source", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
           f"-DCMAKE_PREFIX_PATH={package.prefix}", *cross, cwd=folder)
    assert f"mitibench_DIR:PATH={package.prefix}/" in (folder / "build/CMakeCache.txt").read_text()
    output("cmake", "--build", "build", cwd=folder)
    (plugin,) = (folder / "build").glob("*" + package.suffix)
    return plugin.relative_to(folder)


@pytest.mark.parametrize("language, workload", [("c", "example.sum"), ("cpp", "example.sort")])
def test_an_example_is_checked_listed_run_and_reported(package, folder, language, workload):
    plugin = build_example(package, language, folder)
    package("check-plugin", plugin, cwd=folder)

    assert workload not in package("list", cwd=folder)
    assert workload in package("list", "--plugins", "build", cwd=folder)

    (folder / "example.yaml").write_text(PROFILE.format(workload))
    (run,) = package.json("run", "example.yaml", "--plugins", "build", cwd=folder)["runs"]
    (case,) = [case for case in run["cases"] if case["workload"] == workload]
    assert case["status"] == "ok" and case["value"] > 0

    package("report", "results", "-o", "report.html", cwd=folder)
    assert workload in (folder / "report.html").read_text()


def test_the_plugin_guide_runs_as_typed(packages, folder):
    prefix = packages["tar.gz"].prefix
    script = re.findall(r"```text\n(.*?)```", (ROOT / "docs/plugins.md").read_text(), re.DOTALL)[0]
    printed = output("sh", "-ec", script.replace("INSTALLATION", shlex.quote(str(prefix))),
                     cwd=folder, env={**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"})
    assert "nothing wrong was found" in printed and "It is saved in" in printed
