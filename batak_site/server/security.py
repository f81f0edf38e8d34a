"""Keeps pages and sockets to the site's own origin."""

from typing import Any

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from batak_site.server.asgi_responses import refuse_socket
from batak_site.server.origins import parse_origin


class ContentSecurityPolicyMiddleware(CSPMiddleware):
    """Names the site's own socket address, which older Safari does not count as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        try:
            origin = settings.BATAK_URL or parse_origin(f"{request.scheme}://{request.get_host()}")
        except (DisallowedHost, ValueError):
            return parts
        # A policy has no way to spell an IPv6 address.
        if not report_only and "[" not in origin:
            parts.update = {
                "connect-src": [origin.replace("http", "ws", 1)],
                **(parts.update or {}),
            }
        return parts


class HttpsUnlessTold:
    """At an https address, a request is secure unless a trusted proxy, inside this, says not.

    Behind a proxy that is silent or not trusted, every request would otherwise look like plain
    HTTP, and be redirected to its own address for ever.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and settings.BATAK_URL.startswith("https:"):
            scope = {**scope, "scheme": "https"}
        await self.application(scope, receive, send)


class SameOriginSockets:
    """Refuses a socket unless it was opened by one of the site's own pages.

    Channels' AllowedHostsOriginValidator ignores the scheme and the port, and would let in
    every origin when any host name is allowed.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        application = self.application if _is_same_origin(scope) else refuse_socket
        await application(scope, receive, send)


def _is_same_origin(scope: dict[str, Any]) -> bool:
    headers = dict(scope["headers"])
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    try:
        own = settings.BATAK_URL or parse_origin(f"{scheme}://{headers[b'host'].decode()}")
        return parse_origin(headers[b"origin"].decode()) == own
    except (KeyError, ValueError):
        return False
