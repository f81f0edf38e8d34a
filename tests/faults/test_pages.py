"""Wherever in a request the database fails, the visitor is told so."""

from contextlib import contextmanager
from itertools import count

import pytest
from django.db import OperationalError, connection
from django.test import Client


@contextmanager
def failing_at(number, failed):
    """Only that query fails, as when the database is back at once."""
    numbers = count()

    def execute(run, sql, *arguments):
        if next(numbers) == number:
            failed.append(sql)
            raise OperationalError("the connection is closed")
        return run(sql, *arguments)

    with connection.execute_wrapper(execute):
        yield


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize(
    ("method", "path"), [("get", "/new/"), ("post", "/new/"), ("post", "/play/")]
)
def test_a_query_that_fails_gives_status_503(method, path, is_known):
    for number in count():
        client, failed = Client(raise_request_exception=False), []
        if is_known:
            client.post("/accounts/avatar/", {"face": "cat"})
        with failing_at(number, failed):
            status = getattr(client, method)(path, {"variant": "classic"}).status_code
        if not failed:
            break
        assert status == 503, failed
    assert status in (200, 302)
