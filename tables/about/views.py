"""The privacy page takes each duration from whatever enforces it."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import npgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.limits import HOUR
from tables.chat import queries as chat
from tables.rooms.queries.lifetimes import room_kept_for
from tables.store import pruning


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about/about.html")


@require_safe
@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    kept = {
        "idle_guests": pruning.GUESTS_KEPT,
        "waiting": pruning.LINES_KEPT,
        "chat": chat.LINES_KEPT,
        "rooms": room_kept_for(played=True),
        "unplayed_rooms": room_kept_for(played=False),
        "addresses": timedelta(seconds=HOUR),
    }
    context = {"kept": {what: _in_words(time) for what, time in kept.items()}}
    return render(request, "about/privacy.html", context | {"cookies": _cookies()})


def _cookies() -> list[tuple[str, str, str]]:
    def lasting(seconds: int | None) -> str:
        return _in_words(timedelta(seconds=seconds)) if seconds else ""

    return [
        (
            settings.SESSION_COOKIE_NAME,
            _("Knows you again, with the bots and rules that you last chose."),
            lasting(settings.SESSION_COOKIE_AGE),
        ),
        (
            settings.CSRF_COOKIE_NAME,
            _("Stops other sites from sending forms in your name."),
            lasting(settings.CSRF_COOKIE_AGE),
        ),
        (
            settings.LANGUAGE_COOKIE_NAME,
            _("Remembers your language."),
            lasting(settings.LANGUAGE_COOKIE_AGE),
        ),
        ("messages", _("Carries a message to the next page, and then goes."), ""),
    ]


def _in_words(time: timedelta) -> str:
    """Rounded up to an hour."""
    hours = -(-time // timedelta(hours=1))
    days, rest = divmod(hours, 24)
    if rest:
        words = npgettext("after “for” or “after”", "%(count)d hour", "%(count)d hours", hours)
        return words % {"count": hours}
    words = npgettext("after “for” or “after”", "%(count)d day", "%(count)d days", days)
    return words % {"count": days}
