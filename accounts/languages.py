"""A player's language: in a cookie for this browser, and on the player for their next."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n

from accounts import limits
from accounts.identity import current_player
from accounts.models import Player, User


def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language")
    if language in dict(settings.LANGUAGES) and (player := current_player(request)):
        owner = player.merging_into or player
        if owner.language != language:
            limits.count(request, limits.LANGUAGE_CHANGES, owner.pk)
            Player.objects.filter(pk=owner.pk).update(language=language)
    return i18n.set_language(request)


def apply_at_sign_in(request: HttpRequest, response: HttpResponse, user: User) -> str:
    """The account's language wins. An account that has none adopts this browser's choice."""
    account = Player.objects.filter(user=user)
    language = account.get().language
    if language not in dict(settings.LANGUAGES):
        if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
            account.update(language=request.LANGUAGE_CODE)
        return request.LANGUAGE_CODE
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
    return language
