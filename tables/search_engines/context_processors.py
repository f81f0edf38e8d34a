from typing import Any

from django.http import HttpRequest

from tables.pages.sharing import link_preview, site_origin
from tables.search_engines.addresses import addresses_of, page_at


def listing(request: HttpRequest) -> dict[str, Any]:
    """For the head of a public page. An error page at its address says noindex in its header."""
    if (page := page_at(request)) is None or request.resolver_match is None:
        return {}
    return {
        "listing": {
            "title": page.describe().title,
            "origin": site_origin(request),
            "addresses": tuple(addresses_of(page).items()),
        },
        "preview": link_preview(request, page.describe),
    }
