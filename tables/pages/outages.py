"""The page for a request that the database could not take."""

import logging
import time

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from tables.runtime.database import DATABASE_DOWN

logger = logging.getLogger(__name__)

RETRY_AFTER = 10


class DatabaseOutageMiddleware(MiddlewareMixin):
    _quiet_until = 0.0

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DATABASE_DOWN):
            return None
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + RETRY_AFTER
            logger.error("Pages cannot use the database: %s", str(error).partition("\n")[0])
        # Without the request, whose session and player are in the database.
        page = render_to_string("pages/outage.html")
        response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_AFTER})
        response._has_been_logged = True  # type: ignore[attr-defined]
        return response
