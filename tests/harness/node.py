"""The Node that ships inside Playwright, so that tests need none installed."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright._impl._driver import compute_driver_executable

NODE = compute_driver_executable()[0]
_PACKAGES = Path(__file__).parents[2] / ".ci" / "javascript" / "node_modules"


def npm_package(name):
    """The folder of a package in `package.json`. Without it, the test is skipped."""
    if not (_PACKAGES / name).exists():
        pytest.skip(f"{name} is not installed: run `npm install --prefix .ci/javascript`.")
    return _PACKAGES / name


def run_script(path, data):
    """What the script prints as JSON, given `data` as JSON on its standard input."""
    done = subprocess.run([NODE, path], input=json.dumps(data).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
