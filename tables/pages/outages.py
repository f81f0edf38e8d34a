"""The page for a request that the database could not take."""

import logging
import sys
import time

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from tables.runtime.database import DATABASE_DOWN

logger = logging.getLogger(__name__)

RETRY_AFTER = 10

_quiet_until = 0.0


class DatabaseOutageMiddleware(MiddlewareMixin):
    """Django gives it only what a view raises. What other middleware raises goes to a handler."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _outage_page(error)


def outage_or_500(request: HttpRequest) -> HttpResponse:
    return _outage_page(sys.exception()) or defaults.server_error(request)


def outage_or_400(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request for a session that it could not save."""
    cause: BaseException = exception
    while cause.__context__ and not isinstance(cause, DATABASE_DOWN):
        cause = cause.__context__
    return _outage_page(cause) or defaults.bad_request(request, exception)


def _outage_page(error: BaseException | None) -> HttpResponse | None:
    global _quiet_until
    if not isinstance(error, DATABASE_DOWN):
        return None
    if time.monotonic() > _quiet_until:
        _quiet_until = time.monotonic() + RETRY_AFTER
        logger.error("Pages cannot use the database: %s", str(error).partition("\n")[0])
    # Without the request, whose session and player are in the database.
    page = render_to_string("pages/outage.html")
    response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_AFTER})
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
