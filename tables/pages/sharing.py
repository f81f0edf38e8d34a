"""Links that leave the site, and the previews that chats draw for them."""

from collections.abc import Callable

import segno
from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import translation

from accounts.branding import site_name
from accounts.languages import named_in
from tables.pages import previews
from tables.perspective import table_view
from tables.state import TableState

# The longest name in DNS, and a port. A link with it fits a QR code many times over.
LONGEST_HOST = 253 + len(":65535")

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")


def share_link(request: HttpRequest, path: str) -> str:
    """It names the sharer's language, which the app that fetches a preview does not know."""
    return f"{site_origin(request)}{path}?lang={translation.get_language()}"


def qr_code(link: str) -> str:
    """As an image's address. Any mask scans, and trying all eight costs as much as a page."""
    return segno.make(link, micro=False, mask=2).svg_data_uri(border=3, light="#fff", omitsize=True)


def link_preview(request: HttpRequest, describe: Callable[[], previews.Preview]) -> dict[str, str]:
    """For link_preview.html. Only the preview follows the link's language, never the page."""
    in_path = named_in(request.path)
    named = in_path or _language_in_query(request)
    language = named if named in dict(settings.LANGUAGES) else request.LANGUAGE_CODE
    origin = site_origin(request)
    with translation.override(language):
        return {
            **describe()._asdict(),
            "site": site_name(),
            "url": origin + request.path if in_path else share_link(request, request.path),
            "image": origin + static("img/preview.png"),
        }


def table_preview(request: HttpRequest, table: TableState) -> dict[str, str]:
    return link_preview(request, lambda: previews.of_table(table_view(table, None)))


def site_origin(request: HttpRequest) -> str:
    """A host who opened the site as localhost still has to share an address that friends reach."""
    host = request.get_host()
    if len(host) > LONGEST_HOST:
        raise DisallowedHost
    on_loopback = host.rsplit(":", 1)[0] in _LOOPBACK_NAMES
    origin = settings.BATAK_URL or (settings.LOCAL_NETWORK_URL if on_loopback else "")
    return origin or f"{request.scheme}://{host}"


def _language_in_query(request: HttpRequest) -> str:
    try:
        return request.GET.get("lang", "").lower()
    except TooManyFieldsSent:  # The page that refuses the request has a preview too.
        return ""
