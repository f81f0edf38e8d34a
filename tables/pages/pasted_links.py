"""Links as chat apps pass them on: with the sentence's punctuation, or marks that nobody sees."""

import re
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils import translation
from django.views.defaults import page_not_found

from accounts.languages import named_in

_ADDRESS = re.compile(r"[a-z0-9/._-]*")
_AFTER_THE_LAST_WORD = re.compile(r"(?<=[^\W_])[\W_]+$")


def page_meant_or_404(request: HttpRequest, exception: Exception) -> HttpResponse:
    """An address that a view has turned down is not mended, so no redirect leads to another."""
    unknown = request.resolver_match is None and request.method in ("GET", "HEAD")
    if unknown and (path := _path_meant(request.path)):
        query = request.META.get("QUERY_STRING")
        return HttpResponseRedirect(f"{path}?{query}" if query else path)
    return page_not_found(request, exception)


def shareable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page whose query holds only words and numbers: drops what is stuck to their ends."""

    @wraps(view)
    def with_clean_query(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        query = request.GET.copy()
        for name, value in request.GET.dict().items():
            query[name] = _AFTER_THE_LAST_WORD.sub("", str(value))
        request.GET = query  # type: ignore[assignment]
        return view(request, *arguments, **options)

    return with_clean_query


def _path_meant(path: str) -> str | None:
    """One of the site's own routes, so never another site's address."""
    text = "".join(
        str(unicodedata.decimal(each, each))
        for each in path.lower()
        if unicodedata.category(each) != "Cf"
    )
    address = _ADDRESS.match(text)[0]  # type: ignore[index]
    steps = [step for step in address.rstrip("/._-").split("/") if step]
    if not steps:
        # A word in another script is a page that is not here, and not the home page.
        return None if text[len(address) :][:1].isalpha() else "/"
    meant = "/" + "/".join(steps)
    language = named_in(meant)
    routes = settings.LANGUAGE_URLCONF if language else settings.ROOT_URLCONF
    with translation.override(language or None):
        return next((each for each in (f"{meant}/", meant) if is_valid_path(each, routes)), None)
