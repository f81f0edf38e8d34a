import pytest

from tests.admin.people import signed_in


@pytest.fixture
def boss(db):
    """A superuser's client."""
    return signed_in("boss", is_superuser=True)
