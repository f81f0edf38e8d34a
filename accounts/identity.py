"""Who is asking. A guest is known by their session cookie alone."""

import secrets
from datetime import timedelta
from importlib import import_module

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player

_PLAYER_ID = "player_id"
# A visit is noted this rarely so that reading a page is almost never a write.
_VISIT_INTERVAL = timedelta(hours=1)


def current_player(request: HttpRequest) -> Player | None:
    """The visitor's player, if they have one. Looking at pages never creates one."""
    # An error page can be rendered before the session middleware has run.
    session = getattr(request, "session", None)
    player = None if session is None else _player_in(session)
    if player and timezone.now() - player.last_seen_at > _VISIT_INTERVAL:
        player.last_seen_at = timezone.now()
        player.save(update_fields=["last_seen_at"])
        request.session.modified = True  # The cookie's year starts again.
    return player


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made now as a guest if they have none."""
    player = current_player(request)
    if player is None:
        name = _("Guest %(number)d") % {"number": 1000 + secrets.randbelow(9000)}
        player = Player.objects.create(name=name)
        request.session[_PLAYER_ID] = player.pk
    return player


def player_for_session(session_key: str | None) -> Player | None:
    """The player behind a session cookie's value, for sockets. Reads the database."""
    if not (session_key and session_key.isalnum() and session_key.isascii()):
        return None
    return _player_in(import_module(settings.SESSION_ENGINE).SessionStore(session_key))


def _player_in(session: SessionBase) -> Player | None:
    player_id = session.get(_PLAYER_ID)
    return None if player_id is None else Player.objects.filter(pk=player_id).first()
