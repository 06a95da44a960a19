"""A run's sensors are stored, shown and warned of."""

import subprocess
import sys

import pytest
from product import FIXTURES, WINDOWS, codes


@pytest.mark.sanitize
@pytest.mark.skipif(WINDOWS, reason="supplies Linux's own files")
def test_a_run_that_heats_up_and_throttles(mitibench, with_mounts):
    """The measured command itself moves the supplied sensors."""
    temperature = mitibench.write("class/hwmon/hwmon0/temp1_input", "45000\n")
    mitibench.write("class/hwmon/hwmon0/name", "coretemp\n")
    count = mitibench.write("cpu/cpu0/thermal_throttle/core_throttle_count", "10\n")
    heat = ["sh", "-c", f"echo 92000 > {temperature}; echo 13 > {count}"]
    run = mitibench.run(mitibench.profile({"use": "command", "with": {"argv": heat}}),
                        under=with_mounts("mount --bind class /sys/class; "
                                          "mount --bind cpu /sys/devices/system/cpu"))
    sensors = run["sensors"]
    assert [sensors[key] for key in ("start_celsius", "peak_celsius", "throttle_events",
                                     "energy_joules")] == [45, 92, 3, None]
    assert "throttled" in codes(run)
    assert mitibench.json("show", *mitibench.results())["runs"][0]["sensors"] == sensors
    assert "from 45 °C to 92 °C" in mitibench("show", "--all", *mitibench.results()).stdout


COUNTS_40_WATTS = """
import os, time
while True:
    with open("next", "w") as file:
        file.write(str(int(time.monotonic() * 40e6) % 10 ** 12))
    os.replace("next", "class/powercap/intel-rapl:0/energy_uj")
    time.sleep(0.002)
"""


@pytest.mark.timing
@pytest.mark.coarse
@pytest.mark.skipif(WINDOWS, reason="supplies Linux's own files")
def test_a_sustained_case_gains_rows_of_power(mitibench, with_mounts):
    files = {"name": "package-0", "energy_uj": 0, "max_energy_range_uj": 10 ** 12}
    for name, text in files.items():
        mitibench.write(f"class/powercap/intel-rapl:0/{name}", f"{text}\n")
    profile = mitibench.profile({"use": "cpu.sustained", "with": {"duration": "4s", "threads": 1}})
    with subprocess.Popen([sys.executable, "-c", COUNTS_40_WATTS], cwd=mitibench.folder) as meter:
        try:
            run = mitibench.run(profile, under=with_mounts("mount --bind class /sys/class"))
        finally:
            meter.kill()
    speed, draw, efficiency = run["cases"]
    assert (draw["unit"], draw["value"]) == ("W", pytest.approx(40, rel=0.1))
    assert efficiency["value"] == pytest.approx(1e3 / speed["value"] / 40, rel=0.2)
    assert "Power under load" in mitibench("show", "results").stdout
    assert "power.draw" in mitibench("export", "results", "--format", "csv").stdout


def test_a_run_of_the_first_release_has_no_sensor_figures(mitibench):
    result = FIXTURES / "0.1/result.jsonl"
    assert set(mitibench.json("show", result)["runs"][0]["sensors"].values()) == {None}
    assert "During the run" not in mitibench("show", "--all", result).stdout
