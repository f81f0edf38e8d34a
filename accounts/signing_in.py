"""What holds for every way in and out, the admin's included."""

from hashlib import sha256
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import hashing, identity, names
from accounts.addresses import client_address
from accounts.models import Player, User
from accounts.rates import Rate
from accounts.signals import access_changed

# Names are public, so the tight limit is for one address: a stranger cannot lock a player out.
TRIES_AT_A_NAME_FROM_AN_ADDRESS = Rate("sign-in", most=5, seconds=300)
TRIES_AT_A_NAME = Rate("sign-in-name", most=30, seconds=300)
# A café shares one address.
TRIES_FROM_AN_ADDRESS = Rate("sign-in-address", most=300, seconds=300)


class LimitedBackend(ModelBackend):
    """Past a limit it raises ValidationError, which whichever form is asking then shows."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> User | None:
        if username is None or password is None:
            return None
        address = client_address(request) if request else None
        if address and not TRIES_FROM_AN_ADDRESS.allows(address):
            raise _too_many()
        users = User.objects.answering_to(username)
        # A try counts only once it has its turn, so a busy site locks nobody out.
        with hashing.turn():
            if address:
                for secret in [each.password for each in users] or [_unknown(username)]:
                    _count_try(secret, address)
            if not users:
                make_password(password)  # As slow as for a name that exists.
            user = next((each for each in users if each.check_password(password)), None)
            if user and address:
                TRIES_AT_A_NAME_FROM_AN_ADDRESS.forget(f"{_lock(user.password)}:{address}")
                TRIES_AT_A_NAME.forget(_lock(user.password))
        return user if user and self.user_can_authenticate(user) and user.is_current() else None


def _count_try(secret: str, address: str) -> None:
    lock = _lock(secret)
    if not (
        TRIES_AT_A_NAME_FROM_AN_ADDRESS.allows(f"{lock}:{address}") and TRIES_AT_A_NAME.allows(lock)
    ):
        raise _too_many()


def _lock(secret: str) -> str:
    """Tries count against the stored hash, so a new password lifts the lock wherever it is set."""
    return sha256(secret.encode()).hexdigest()


def _unknown(name: str) -> str:
    return f"nobody:{names.spelling_key(name[: names.LONGEST_TYPED])}"


def _too_many() -> ValidationError:
    return ValidationError(_("Too many tries. Wait five minutes and try again."), code="too_many")


def signed_in(request: HttpRequest, user: User, **_signal: Any) -> None:
    identity.bring_guest_along(request, user)


def signing_out(request: HttpRequest, **_signal: Any) -> None:
    player = identity.current_player(request)
    # Django ends the session only after this signal, too late for the sockets' check.
    request.session.delete()
    request.signed_out = True  # type: ignore[attr-defined]
    if player:
        access_changed.send(Player, player=player)
