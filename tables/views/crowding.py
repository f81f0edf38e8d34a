"""Turning away new tables when the process is full."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.consumers import capacity
from tables.services import meters

View: TypeAlias = Callable[..., HttpResponse]

RETRY_AFTER = 60


def opens_table(view: View) -> View:
    """For a view whose POST leads to a new table."""

    @wraps(view)
    def unless_full(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if request.method != "POST" or not capacity.is_full():
            return view(request, *arguments, **options)
        meters.REFUSED_TABLES.inc()
        response = render(request, "tables/full.html", status=503)
        response["Retry-After"] = RETRY_AFTER
        # Django would log each refusal as an error.
        response._has_been_logged = True  # type: ignore[attr-defined]
        return response

    return unless_full
