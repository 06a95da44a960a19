import os
import subprocess

import pytest

pytest.register_assert_rewrite("product")

from product import Product  # noqa: E402


@pytest.fixture
def mitibench(tmp_path):
    """Every test works in a folder whose name has a space and letters outside ASCII."""
    folder = tmp_path / "my déjà 日本"
    folder.mkdir()
    return Product(folder)


@pytest.fixture
def watched(monkeypatch):
    """Lets the product watch the machine, as it does for users."""
    monkeypatch.delenv("MITIBENCH_NO_WATCH")


@pytest.fixture
def with_mounts():
    """Gives a command prefix that runs a shell script in a private mount namespace first."""
    unshare = ["unshare", "--mount"] + ([] if os.geteuid() == 0 else ["--map-root-user"])
    if subprocess.run([*unshare, "true"], capture_output=True).returncode != 0:
        pytest.skip("this system allows no private mount namespace")
    return lambda script: [*unshare, "sh", "-ec", script + '\nexec "$@"', "sh"]
