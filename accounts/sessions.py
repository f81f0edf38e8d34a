"""Django's sessions in the database, made safe for bad cookies and for requests that overlap."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import VALID_KEY_CHARS
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.prepared import Slot, prepared


@prepared
def _open_sessions(key: Slot, now: Slot) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can hold a NUL byte, on which PostgreSQL raises.
        return bool(key and len(key) >= 8 and key.isalnum() and key.isascii())

    def _get_session_from_db(self) -> Session | None:
        found = _open_sessions(self.session_key, timezone.now())
        if not found:
            self._session_key = None
        return found[0] if found else None

    def _get_new_session_key(self) -> str:
        # Django asks first whether it is taken, though `create` tries again if it is.
        return get_random_string(32, VALID_KEY_CHARS)


class SessionMiddleware(middleware.SessionMiddleware):
    """Signing in replaces the session, while other requests with the old cookie are under way.

    Django would answer those with an error, or tell the browser to drop its new cookie.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            if request.session.exists(request.session.session_key or ""):
                raise  # It is the database that failed.
        if request.session.is_empty() and not getattr(request, "signed_out", False):
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
