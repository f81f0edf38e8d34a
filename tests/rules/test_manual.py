import doctest
from pathlib import Path


def test_the_engine_example_in_the_manual_runs():
    manual = Path(__file__).parents[2] / "docs" / "rules.md"
    outcome = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 0
    assert outcome.failed == 0
