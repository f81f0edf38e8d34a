"""Each import contract refuses the import that it is there for."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tables.apps import FEATURES

ROOT = Path(__file__).parents[2]
LAYERS = "Imports run down the layers"
DOORS = "A feature uses another only"
CIRCLE = "Features never use each other"
PURE = "The pure parts"


@pytest.fixture
def broken_by(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for package in ("accounts", "batak_site", "tables"):
        left_out = shutil.ignore_patterns("static", "__pycache__")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=left_out)

    def broken_by(file, line):
        with (tmp_path / "tables" / file).open("a") as source:
            source.write(f"{line}\n")
        command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
        wide = os.environ | {"COLUMNS": "200"}
        run = subprocess.run(command, cwd=tmp_path, env=wide, capture_output=True, text=True)
        assert "KEPT" in run.stdout, run.stdout + run.stderr
        return "\n".join(re.findall(r"(.*) BROKEN", run.stdout))

    return broken_by


@pytest.mark.parametrize(
    ("file", "line", "contract"),
    [
        ("offline/views.py", "import batak_site.assets.paths", "The site uses tables"),
        ("runtime/sweeper.py", "import tables.review.services", LAYERS),
        ("rules/cards.py", "import tables.kinds", LAYERS),
        ("unplaced.py", "", LAYERS),
        ("learn/views.py", "import tables.ratings.models", DOORS),
        ("ratings/views.py", "import tables.quick_play.services", CIRCLE),
        ("review/judging.py", "import time", PURE),
        ("talk/phrases.py", "import tables.models", PURE),
    ],
)
def test_a_wrong_import_breaks_its_contract(broken_by, file, line, contract):
    assert contract in broken_by(file, line)


def test_a_feature_may_use_anothers_services(broken_by):
    assert broken_by("learn/views.py", "import tables.review.services") == ""


def test_the_layer_of_features_is_the_apps_list():
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    [layers] = [each["layers"] for each in linter["contracts"] if each["name"].startswith(LAYERS)]
    assert FEATURES in [layer.split(" : ") for layer in layers]


@pytest.mark.parametrize(
    "module", ["batak_site.commands.verify", "tables.runtime.worker", "tables.review.findings"]
)
def test_verifying_and_thinking_load_no_django(module):
    program = f"import sys, {module}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
