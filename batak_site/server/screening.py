"""Turns away requests that Django would fail on, or should not have to read."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import parse_header_parameters

from batak_site.server.asgi_responses import Response, header_text, refuse_socket, send_response
from tables.pages.sharing import LONGEST_HOST

# It can treble when it is quoted in a redirect to the sign-in page, and Django stops at 16 kB.
LONGEST_ADDRESS = 4096

UNREADABLE_HEADER = (ValueError, TypeError, LookupError)
_PAGE_HEADERS = (("Content-Security-Policy", "default-src 'self'; img-src 'self' data:"),)


class Screening:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        status = _refusal(scope)
        if status is None:
            # The site is always at the root, and Django would begin every link with this.
            await self.application({**scope, "root_path": ""}, receive, send)
        elif scope["type"] == "http":
            await send_response(refusal_page(status, scope), send)
        else:
            await refuse_socket(scope, receive, send)


def refusal_page(status: int, scope: dict[str, Any]) -> Response:
    return _page(status, _language(scope))


def _refusal(scope: dict[str, Any]) -> int | None:
    if int(header_text(scope, b"content-length") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return 413
    readable = (
        # A redirect puts the path straight after the site's name.
        scope["path"].startswith("/")
        and len(scope.get("raw_path", b"") + scope.get("query_string", b"")) <= LONGEST_ADDRESS
        and len(header_text(scope, b"host")) <= LONGEST_HOST
        and _is_utf8(header_text(scope, b"content-type"))
    )
    return None if readable else 400


def _is_utf8(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
    except UNREADABLE_HEADER:
        return False
    return parameters.get("charset", "utf-8").lower() == "utf-8"


def _language(scope: dict[str, Any]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(header_text(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header_text(scope, b"accept-language")
    return translation.get_language_from_request(request)


@cache
def _page(status: int, language: str) -> Response:
    """It holds nothing of any request, so a refusal costs no rendering."""
    kilobytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    with translation.override(language):
        page = render_to_string(f"{status}.html", {"most": kilobytes})
    return Response(status, page.encode(), "text/html; charset=utf-8", _PAGE_HEADERS)
