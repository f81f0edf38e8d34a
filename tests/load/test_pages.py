"""The benchmark of pages runs. Its speeds are not judged here."""

import pytest

from tests.load.pages import measure

pytestmark = pytest.mark.slow


def test_every_visit_gets_its_page_and_is_measured():
    figures = measure([], rounds=1)
    assert {"home, new visitor", "table, four people"} <= figures.keys()
    assert all(used["now"] > 0 for used in figures.values())
