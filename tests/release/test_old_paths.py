import re
import subprocess
import sys
from importlib import import_module

import pytest

from tables.moved import MODULES
from tests.release.frozen import FOLDER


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


def test_the_released_messages_are_read_without_django():
    program = (
        "import sys; from tables.consumers.messages import TABLE_MESSAGES, read_message; "
        "print(*read_message(sys.argv[1]), 'django' in sys.modules, *TABLE_MESSAGES)"
    )
    printed = python("-c", program, '{"type": "move", "move": "h10", "version": 7}')
    assert printed.startswith("move ('HT', 7) False ")
    released = re.findall(r"^message (\w+)$", (FOLDER / "interface.txt").read_text(), re.MULTILINE)
    assert set(printed.split()[4:]) >= set(released) >= {"move", "say", "hint"}
