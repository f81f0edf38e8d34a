"""A public page's addresses: one for each language, and a plain one that follows the visitor's."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from tables.search_engines.listings import PAGES, Page


@cache
def addresses_of(page: Page) -> dict[str, str]:
    """By their `hreflang`."""
    plain = reverse(page.route, settings.ROOT_URLCONF, args=page.arguments)
    return {**{code: f"/{code}{plain}" for code, _name in settings.LANGUAGES}, "x-default": plain}


def page_at(request: HttpRequest) -> Page | None:
    """None for all that must stay out of search engines."""
    return _by_address().get(request.path)


@cache
def _by_address() -> dict[str, Page]:
    return {address: page for page in PAGES for address in addresses_of(page).values()}
