import subprocess
import sys
from importlib import import_module

import pytest

from tables.moved import MODULES


def python(*words):
    return subprocess.check_output([sys.executable, *words], text=True)


def test_an_old_path_gives_the_very_module_that_the_new_one_does():
    # The adapter's modules load Twisted's reactor, and `test_names` imports them elsewhere.
    for old, new in MODULES.items():
        if ".adapter." not in new:
            assert import_module(old) is import_module(new)
            assert import_module(new).__spec__.name == new


@pytest.mark.parametrize("old", ["batak_site.verify", "tables.policy.pace"])
def test_an_old_path_works_as_a_programs_first_import(old):
    assert python("-c", f"import {old}; print({old}.__name__)").strip() == MODULES[old]


def test_a_moved_command_runs_by_its_old_path():
    assert "usage:" in python("-m", "tables.training.ratings", "--help")


def test_a_path_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("tables.services.nothing")
