"""The Node that ships inside Playwright, so that tests need none installed."""

import json
import subprocess

from playwright._impl._driver import compute_driver_executable

NODE = compute_driver_executable()[0]


def run_script(path, data):
    """What the script prints as JSON, given `data` as JSON on its standard input."""
    done = subprocess.run([NODE, path], input=json.dumps(data).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
