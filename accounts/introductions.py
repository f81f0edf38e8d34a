"""Asking a newcomer for a name, once."""

import re
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import translation

from accounts import limits, services
from accounts.identity import current_player, ensure_player
from accounts.models import Player

_ASKED = "name_asked"


def is_unnamed(player: Player) -> bool:
    """Whether they still have the name that every guest is given."""
    return player.is_guest and bool(_given_names().fullmatch(player.name))


def wants_name(request: HttpRequest) -> bool:
    player = current_player(request)
    return not request.session.get(_ASKED) and (player is None or is_unnamed(player))


def introduce(request: HttpRequest) -> Player:
    """The visitor's player, under any `own_name` that came with a form. Raises ValidationError.

    A form that had the question, answered or not, is the last to have it.
    """
    typed = request.POST.get("own_name", "").strip()
    if typed and "skip" not in request.POST and not request.user.is_authenticated:
        take_name(request, current_player(request), typed)
    player = ensure_player(request)
    if "own_name" in request.POST:
        request.session[_ASKED] = True
    return player


def take_name(request: HttpRequest, player: Player | None, typed: str) -> None:
    """Only a change counts towards the limit, since only that redraws the player's tables."""
    name = services.free_name(typed, player)
    player = player or ensure_player(request)
    if name != player.name:
        limits.count(request, limits.RENAMES, player.pk)
        services.rename(player, name)


def carry_over(old: Player, new: Player) -> None:
    """A guest in a new browser gets their name and face again, unless they have chosen others."""
    if is_unnamed(new):
        try:
            services.rename(new, old.name)
        except ValidationError:
            return  # An admin has barred it since.
    if new.is_guest and not new.chosen_face:
        services.choose_face(new, old.face)


@cache
def _given_names() -> re.Pattern[str]:
    stems = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            stems.append(re.escape(translation.gettext("Guest")))
    return re.compile(f"(?:{'|'.join(stems)}) [0-9]+")
