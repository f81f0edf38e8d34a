import pytest

from tables import storage
from tables.rules.ruleset import RULESETS
from tests.steps.states import dealt, every_version, unstarted


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_version_is_restored_from_nothing_or_from_any_earlier_one(ruleset):
    length = {"target": 101, "deals": 2}[ruleset.length_option]
    versions = list(every_version(dealt(ruleset, people=2, length=length)))
    for at, table in enumerate(versions):
        for earlier in (
            unstarted(ruleset, 2, length=length),
            versions[at // 2],
            versions[max(0, at - 1)],
        ):
            columns = {name: getattr(table, name) for name in ("version", "stage", "deadline")}
            assert storage.restore(earlier, storage.dump(table))._replace(**columns) == table
