"""A player's language: in a cookie for this browser, and on the player for their next."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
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
    response = i18n.set_language(request)
    back = urlsplit(response.get("Location", ""))
    # Going back to an address that names the old language would undo the choice.
    if language in dict(settings.LANGUAGES) and (old := named_in(back.path)):
        response["Location"] = back._replace(path=back.path.replace(old, language, 1)).geturl()
    return response


def named_in(path: str) -> str:
    """The language of an address such as /tr/rules/, or else nothing."""
    first = path[1:].partition("/")[0]
    return first if first in dict(settings.LANGUAGES) else ""


def apply_at_sign_in(request: HttpRequest, response: HttpResponse, user: User) -> str:
    """The account's language wins. An account that has none adopts this browser's choice."""
    account = Player.objects.filter(user=user)
    language = account.get().language
    if language not in dict(settings.LANGUAGES):
        if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
            account.update(language=request.LANGUAGE_CODE)
        return request.LANGUAGE_CODE
    keep_in_browser(response, language)
    return language


def keep_in_browser(response: HttpResponseBase, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
