"""A pytest plugin: which tests run in `pytest`, `pytest -m slow` and `pytest --postgresql`."""

import functools
import inspect
from pathlib import Path
from types import FunctionType, ModuleType

from tests.harness.server import Server

_DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of plain `pytest`")
    config.addinivalue_line("markers", "smoke: a browser test that plain `pytest` runs too")


def pytest_itemcollected(item):
    """A browser test costs as much as hundreds of others."""
    if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
        item.add_marker("slow")


def pytest_collection_modifyitems(config, items):
    named_files = {Path(word.partition("::")[0]).resolve() for word in config.args}

    def is_wanted(item):
        if config.getoption("postgresql") and not _may_use_the_database(item):
            return False
        if config.option.markexpr or item.path.resolve() in named_files:
            return True
        return not item.get_closest_marker("slow")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def _may_use_the_database(item):
    """pytest-django bars the database to all other tests, unless they start a server."""
    if item.get_closest_marker("django_db") or _DATABASE_FIXTURES & {*item.fixturenames}:
        return True
    fixtures = [each.func for kind in item._fixtureinfo.name2fixturedefs.values() for each in kind]
    return any(_leads_to_server(inspect.getmodule(code)) for code in (item.function, *fixtures))


@functools.cache
def _leads_to_server(module):
    """Whether it imports `Server`, by itself or through the tests' other modules."""
    seen, waiting = set(), {module}
    while waiting:
        seen.add(module := waiting.pop())
        if module and module.__name__.startswith("tests."):
            values = vars(module).values()
            if any(value is Server for value in values):
                return True
            code = [each for each in values if isinstance(each, FunctionType | ModuleType | type)]
            waiting |= set(map(inspect.getmodule, code)) - seen
    return False
