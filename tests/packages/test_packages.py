"""What each package holds, and that it runs away from the build."""

import re
from pathlib import Path

import pytest
from unpacked import ROOT, output

BUNDLED = {"libbenchmark", "libfmt", "libhwloc", "libpcre2-8", "libpugixml", "libsimdjson",
           "liburing", "libyaml-cpp"}
SYSTEM = {"libc", "libcap", "libgcc_s", "libm", "libstdc++", "libudev"}


def names_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_holds_the_plugins_data_docs_and_sdk(package):
    assert {p.stem for p in package.plugins} == {
        "app", "command", "cpu", "memory", "mitigation", "platform", "storage", "switch", "syscall"}
    for source, installed in [("configs", "share/mitibench"), ("docs", "share/doc/mitibench/docs"),
                              ("plugins/sdk/include", "include")]:
        expected = names_in(ROOT / source) - {Path("CMakeLists.txt")}
        assert expected and expected <= names_in(package.prefix / installed)


@pytest.mark.parametrize("kind", ["deb", "tar.gz"])
def test_holds_completions_and_a_man_page(packages, kind):
    for name in ["bash-completion/completions/mitibench", "zsh/vendor-completions/_mitibench",
                 "fish/vendor_completions.d/mitibench.fish", "man/man1/mitibench.1"]:
        assert "tolerate" in (packages[kind].prefix / "share" / name).read_text()


def test_holds_the_notices(package):
    folder = package.prefix / "share/doc/mitibench/third-party"
    notices = {path.stem: path.read_text() for path in folder.glob("*.txt")}
    assert set(notices) == {
        "benchmark", "boost", "cli11", "fmt", "hwloc", "nlohmann-json", "pcre2", "pugixml",
        "simdjson", "yaml-cpp", "lua", "sqlite", "zstd",
        *(["gcc-runtime", "mingw-w64"] if package.windows else ["liburing"])}
    assert all("copyright" in text.lower() for text in notices.values())
    assert (folder / "common-licenses/Apache-2.0").is_file()


def test_is_stripped_and_names_no_build_path(package):
    for binary in [package.program, *package.plugins]:
        assert "no symbols" in output("objdump", "--syms", binary), binary
    for name in names_in(package.prefix):
        assert f"{ROOT}/".encode() not in (package.prefix / name).read_bytes(), name


def test_the_deb_depends_on_the_libraries_and_holds_none(packages):
    deb = packages["deb"]
    depends = output("dpkg-deb", "--field", deb.file, "Depends")
    for library in BUNDLED | {"libc6", "libstdc++6"}:
        assert library in depends
    assert "-dev" not in depends
    assert [path.name for path in (deb.prefix / "lib/mitibench").iterdir()] == ["plugins"]


def test_the_archive_needs_nothing_newer_than_rhel_9_has(packages):
    archive = packages["tar.gz"]
    newest = {"GLIBC_2": 34, "GLIBCXX_3.4": 29, "CXXABI_1.3": 13}
    for binary in [archive.program, *archive.prefix.glob("lib/mitibench/**/*.so*")]:
        needed = re.findall(r"(GLIBC_2|GLIBCXX_3\.4|CXXABI_1\.3)\.(\d+)",
                            output("objdump", "-p", binary))
        assert needed
        assert all(int(number) <= newest[name] for name, number in needed), (binary, needed)


def test_the_archive_uses_its_own_libraries(packages):
    archive = packages["tar.gz"]
    own = set()
    for binary in [archive.program, *archive.plugins]:
        for name, path in re.findall(r"(lib\S+?)\.so\S* => (.*?)(?: \(0x\w+\))?$",
                                     output("ldd", binary), re.MULTILINE):
            if name not in SYSTEM:
                assert Path(path).resolve().parent == archive.prefix / "lib/mitibench", name
                own.add(name)
    assert own == BUNDLED


@pytest.mark.parametrize("kind", ["deb", "tar.gz"])
def test_libraries_are_looked_for_only_in_the_package(packages, kind):
    for binary in [packages[kind].program, *packages[kind].plugins]:
        (path,) = re.findall(r"R(?:UN)?PATH +(.*)", output("objdump", "-p", binary))
        assert path in ("$ORIGIN/../lib/mitibench", "$ORIGIN/..")


def test_the_zip_needs_no_runtime(packages):
    for binary in [packages["zip"].program, *packages["zip"].plugins]:
        needed = re.findall(r"DLL Name: (\S+)", output("objdump", "-p", binary))
        assert needed and not [name for name in needed if name.lower().startswith("lib")]


def test_every_application_runs(package, folder):
    (run,) = package.json("run", "apps", "--rounds", 1, cwd=folder)["runs"]
    assert [case["status"] for case in run["cases"]
            if case["workload"].startswith("app.") and case["variant"] == "default"] == ["ok"] * 6


def test_quick_runs_from_another_folder(package, folder):
    (run,) = package.json("run", "quick", "--rounds", 1, cwd=folder)["runs"]
    assert run["complete"]
    assert not [case for case in run["cases"] if case["status"] == "failed"]
    measured = {case["workload"].split(".")[0] for case in run["cases"] if case["status"] == "ok"}
    assert measured == {"app", "cpu", "syscall", "switch", "storage"}
    (result,) = (folder / "results").iterdir()
    assert package.windows or result.stat().st_uid != 0
