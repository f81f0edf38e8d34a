"""Who is asking. A guest is known by their session cookie alone."""

from collections.abc import Collection
from datetime import timedelta
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import merging, services
from accounts.limits import LimitError, address_may_create
from accounts.models import Player, User
from accounts.prepared import Slot, prepared

# The session's guest. An account is found through its user instead.
_PLAYER_ID = "player_id"
# A visit is noted this rarely so that reading a page is almost never a write.
_VISIT_INTERVAL = timedelta(hours=1)


class Admission(NamedTuple):
    """What a socket was let in on. It must close when any of this changes."""

    session_key: str
    player_id: int
    # The hash of the password with which the session signed in; None for a guest.
    password: str | None


def current_player(request: HttpRequest) -> Player | None:
    """The visitor's player, if they have one. Looking at pages never creates one."""
    # An error page can be rendered before the session middleware has run.
    if not hasattr(request, "session"):
        return None
    player = _player_of(request)
    if player and timezone.now() - player.last_seen_at > _VISIT_INTERVAL:
        player.last_seen_at = timezone.now()
        Player.objects.filter(pk=player.pk).update(last_seen_at=player.last_seen_at)
        request.session.modified = True  # The cookie's year starts again.
    return player


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made now as a guest if they have none. Raises LimitError."""
    player = current_player(request)
    if player is None:
        if not address_may_create(request, "guest"):
            raise LimitError(
                _(
                    "Too many new guests have come from your network. "
                    "Sign in, or try again in an hour."
                )
            )
        if SESSION_KEY in request.session:
            request.session.flush()  # Its password has changed, or its account is gone.
        player = Player.objects.create(name=services.numbered_name(_("Guest")))
        request.session[_PLAYER_ID] = player.pk
    return player


def bring_guest_along(request: HttpRequest, user: User) -> None:
    """Having signed in, the visitor keeps what they had as a guest."""
    guest = _guest_in(request.session)
    account = Player.objects.filter(user=user).first() or services.open_account(user, guest)
    if guest and guest != account:
        merging.merge(guest, account)
        if account.banned_at:
            services.ban(account)  # Gives up the seats that have just come to it.
    if not (guest and merging.waiting_guests().filter(pk=guest.pk).exists()):
        request.session.pop(_PLAYER_ID, None)


def sign_out_of_deleted_account(request: HttpRequest) -> None:
    """The session keeps only the account's number, for `account_was_deleted`."""
    number = request.session[SESSION_KEY]
    request.session.clear()
    request.session[SESSION_KEY] = number


def account_was_deleted(request: HttpRequest) -> bool:
    number = request.session.get(SESSION_KEY)
    return number is not None and not User.objects.filter(pk=number).exists()


def player_for_session(session_key: str | None) -> Player | None:
    """The player behind a session cookie's value, for sockets. Reads the database."""
    if not (session_key and session_key.isalnum() and session_key.isascii()):
        return None
    return _player_in(import_module(settings.SESSION_ENGINE).SessionStore(session_key))


def admission(session_key: str, player: Player) -> Admission:
    """For a player from `player_for_session`, which has already loaded all that this reads."""
    user = (player.merging_into or player).user
    return Admission(session_key, player.pk, user.password if user else None)


def lapsed(admissions: Collection[Admission]) -> set[Admission]:
    """Those that no longer hold, in two queries."""
    sessions = Session.objects.filter(pk__in={each.session_key for each in admissions})
    open_keys = set(sessions.values_list("pk", flat=True))
    players = Player.objects.filter(
        pk__in={each.player_id for each in admissions},
        banned_at=None,
        merged_at=None,
        merging_into__banned_at=None,
    ).exclude(user__is_active=False)
    rows = players.values_list("pk", "user__password", "merging_into__user__password")
    valid = {(pk, own or inherited) for pk, own, inherited in rows}
    return {
        each
        for each in admissions
        if each.session_key not in open_keys or (each.player_id, each.password) not in valid
    }


def _player_of(request: HttpRequest) -> Player | None:
    """A page asks the database once. A form may change the player, so it asks every time."""
    if request.method not in ("GET", "HEAD"):
        return _player_in(request.session)
    known: dict[tuple[object, ...], Player | None] = vars(request).setdefault("_players", {})
    who = tuple(map(request.session.get, (_PLAYER_ID, SESSION_KEY, HASH_SESSION_KEY)))
    if who not in known:
        known[who] = _player_in(request.session)
    return known[who]


def _player_in(session: SessionBase) -> Player | None:
    if SESSION_KEY not in session:
        return _guest_in(session)
    user = next(iter(_users(int(session[SESSION_KEY]))), None)
    accounts = _accounts(user.pk) if user and _still_signed_in(session, user) else []
    if not accounts:
        return None
    account: Player = accounts[0]
    account.user = user
    if _PLAYER_ID in session and not account.banned_at:
        waiting = account.former_guests.filter(pk=session[_PLAYER_ID], merged_at=None)
        return waiting.first() or account
    return account


def _guest_in(session: SessionBase) -> Player | None:
    if _PLAYER_ID not in session:
        return None
    return next(iter(_guests(session[_PLAYER_ID])), None)


@prepared
def _guests(pk: Slot) -> QuerySet[Player]:
    return Player.objects.filter(pk=pk, user=None, merging_into=None)


@prepared
def _users(pk: Slot) -> QuerySet[User]:
    return User.objects.filter(pk=pk)


@prepared
def _accounts(user_id: Slot) -> QuerySet[Player]:
    return Player.objects.filter(user=user_id)


def _still_signed_in(session: SessionBase, user: User) -> bool:
    signed_with = session.get(HASH_SESSION_KEY, "")
    return user.is_active and constant_time_compare(signed_with, user.get_session_auth_hash())
