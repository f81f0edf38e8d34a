"""A finished match: its result, and its replay."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe


@require_safe
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    return redirect("table", code)


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    return redirect("table", code)
