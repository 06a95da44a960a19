"""The runner's folders keep to what docs/architecture.md says that they may use."""

import re
import subprocess

import pytest

from product import BUILD, ROOT, WINDOWS

RUNNER = ROOT / "runner"


def folders_that_include(pattern):
    include = re.compile(r"^\s*#\s*include\s*" + pattern, re.MULTILINE)
    return {file.relative_to(RUNNER).parts[0] for file in RUNNER.rglob("*")
            if file.suffix in (".h", ".cpp") and include.search(file.read_text())}


def test_only_the_worker_includes_google_benchmark_and_boost_dll():
    assert folders_that_include('[<"]benchmark/') == {"trial"}
    assert folders_that_include('[<"]boost/dll') == {"trial"}


def test_folders_are_included_in_the_form_that_the_build_checks():
    folders = "|".join(folder.name for folder in RUNNER.iterdir() if folder.is_dir())
    assert not folders_that_include(f"<({folders})/")


@pytest.mark.skipif(WINDOWS, reason="the Linux build has the same folders")
def test_report_links_no_measuring_code():
    def symbols(folder):
        library = BUILD / f"runner/librunner_{folder}.a"
        return subprocess.run(["nm", "--demangle", library], capture_output=True, text=True,
                              check=True).stdout

    measuring = re.compile(r"\bbenchmark::|boost::dll::|mitibench::(os|trial|run)::")
    assert measuring.search(symbols("trial"))
    for folder in ("report", "stats", "figures", "compare", "history", "model", "text"):
        assert not measuring.search(symbols(folder)), folder


@pytest.mark.parametrize("header, allowed", [
    ("model/run.h", True), ("os/files.h", False), ("../os/files.h", False)])
def test_the_builds_check_refuses_a_folder_that_is_not_declared(tmp_path, header, allowed):
    (tmp_path / "report/html").mkdir(parents=True)
    (tmp_path / "report/html/page.h").write_text(f'#include "{header}"\n')
    check = subprocess.run(
        ["cmake", f"-DFOLDER={tmp_path}/report", "-DUSES=text,model", f"-DSTAMP={tmp_path}/stamp",
         "-P", ROOT / "cmake/CheckIncludes.cmake"], capture_output=True)
    assert (check.returncode == 0) == allowed
