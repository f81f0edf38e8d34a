"""Who is behind each of many sockets. After a restart they all ask at once."""

from collections.abc import Collection

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.identity import _PLAYER_ID, _still_signed_in, player_for_session
from accounts.models import Player
from accounts.sessions import SessionStore


def players_for_sessions(keys: Collection[str]) -> dict[str, Player | None]:
    """As `player_for_session` gives them, in three queries for all."""
    readable = [key for key in keys if key.isalnum() and key.isascii()]
    rows = Session.objects.filter(pk__in=readable, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in rows.values_list("pk", "session_data")}
    guest_ids = [each[_PLAYER_ID] for each in sessions.values() if _PLAYER_ID in each]
    user_ids = [each[SESSION_KEY] for each in sessions.values() if SESSION_KEY in each]
    guests = Player.objects.filter(user=None, merging_into=None).in_bulk(guest_ids)
    with_users = Player.objects.select_related("user").filter(user__in=user_ids) if user_ids else ()
    accounts = {str(each.user_id): each for each in with_users}

    found: dict[str, Player | None] = {}
    for key, session in sessions.items():
        if SESSION_KEY not in session:
            found[key] = guests.get(session.get(_PLAYER_ID))
        elif _PLAYER_ID in session:
            found[key] = player_for_session(key)  # Their guest may still be at a table.
        elif (account := accounts.get(session[SESSION_KEY])) and account.user:
            found[key] = account if _still_signed_in(session, account.user) else None
    return found
