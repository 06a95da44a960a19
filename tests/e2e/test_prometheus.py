"""The export for node_exporter's textfile collector."""

import re
import shutil
import socket
import subprocess
import urllib.request

import pytest
from lab import make_lab
from product import WINDOWS, wait_until

pytestmark = pytest.mark.skipif(WINDOWS, reason="the tools are Linux programs")
TITLE = 'a "title" \\ with } marks'


@pytest.fixture
def exported(mitibench):
    make_lab(mitibench.folder / "results")
    command = {"use": "command", "title": TITLE,
               "with": {"argv": ["echo", "private-word 5"], "match": r"(\d+)", "unit": "IOPS"}}
    for _ in range(2):
        run = mitibench.run(mitibench.profile("syscall.null", command, prices=True),
                            "--machine", "here")
    mitibench("export", "results", "--format", "prometheus", "-o", "mitibench.prom")
    return run, (mitibench.folder / "mitibench.prom").read_text()


def test_it_has_each_machines_latest_run_and_no_command(exported):
    run, text = exported
    machines = re.findall(r'^mitibench_run_info\{.*machine="([^"]*)"', text, re.MULTILINE)
    assert len(machines) == len(set(machines)) > 1
    assert f'run="{run["id"]}",tag="{run["state"]["tag"]}"' in text
    (seconds,) = re.findall(r'^mitibench_case_seconds\{case="syscall.null",machine="here".* (\S+)$',
                            text, re.MULTILINE)
    assert float(seconds) == pytest.approx(run["cases"][0]["value"] / 1e9)
    assert f'grade="{run["validity"]["grade"]}",machine="here"' in text
    assert "private-word" not in text


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not installed")
def test_promtool_finds_no_fault(exported):
    done = subprocess.run(["promtool", "check", "metrics"], input=exported[1], text=True,
                          capture_output=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.skipif(not shutil.which("prometheus-node-exporter"), reason="it is not installed")
def test_node_exporter_serves_every_sample(mitibench, exported):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = "127.0.0.1:%d" % probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def scrape():
        try:
            return opener.open(f"http://{address}/metrics").read().decode()
        except OSError:
            return None

    with subprocess.Popen(["prometheus-node-exporter", "--collector.disable-defaults",
                           "--collector.textfile", f"--web.listen-address={address}",
                           f"--collector.textfile.directory={mitibench.folder}"]) as exporter:
        try:
            served = wait_until(scrape)
        finally:
            exporter.terminate()
    assert "node_textfile_scrape_error 0" in served
    assert served.count("\nmitibench_") == exported[1].count("\nmitibench_")
    assert r'a \"title\" \\ with } marks' in served
