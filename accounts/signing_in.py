"""What holds for every way in and out, the admin's included."""

from hashlib import sha256
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import identity, names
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
        if request is None or username is None:
            return super().authenticate(request, username, password, **others)
        name = sha256(names.name_key(username[: names.LONGEST_TYPED]).encode()).hexdigest()
        address = client_address(request)
        if not (
            TRIES_AT_A_NAME_FROM_AN_ADDRESS.allows(f"{name}:{address}")
            and TRIES_FROM_AN_ADDRESS.allows(address)
            and TRIES_AT_A_NAME.allows(name)
        ):
            raise ValidationError(
                _("Too many tries. Wait five minutes and try again."), code="too_many"
            )
        user = super().authenticate(request, username, password, **others)
        if user:
            TRIES_AT_A_NAME_FROM_AN_ADDRESS.forget(f"{name}:{address}")
            TRIES_AT_A_NAME.forget(name)
        return user


def signed_in(request: HttpRequest, user: User, **_signal: Any) -> None:
    identity.bring_guest_along(request, user)


def signing_out(request: HttpRequest, **_signal: Any) -> None:
    player = identity.current_player(request)
    # Django ends the session only after this signal, too late for the sockets' check.
    request.session.delete()
    if player:
        access_changed.send(Player, player=player)
