import pytest
from django.db import transaction

from tests.scale.fill import Size, fill
from tests.scale.pages import pages
from tests.scale.timing import Timing, time_page


def queries_by_page(size):
    with transaction.atomic():
        fill(size)
        timings = {}
        for name, request in pages().items():
            time_page(*request, timings.setdefault(name, Timing()), repeats=0)
        transaction.set_rollback(True)
    return {name: timing.queries for name, timing in timings.items()}


@pytest.mark.slow
@pytest.mark.django_db
def test_no_list_makes_more_queries_on_a_larger_site():
    small, large = queries_by_page(Size(1500, 40)), queries_by_page(Size(4500, 400))
    assert small == large
