"""Limits on what one address or one player may do, and the page that explains any limit."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.addresses import limited_address
from accounts.rates import Rate

HOUR = 60 * 60

# Each is for one player, and `count` names their ten minutes.
RENAMES = Rate("rename", most=10, seconds=600)
FACE_CHANGES = Rate("face", most=40, seconds=600)
EMAIL_CHANGES = Rate("email", most=10, seconds=600)
DOWNLOADS = Rate("download", most=10, seconds=600)
LANGUAGE_CHANGES = Rate("language", most=60, seconds=600)


class LimitError(ValidationError):
    """A form may show it beside what was typed. Otherwise it gets a page of its own."""


def address_may_create(request: HttpRequest, what: str) -> bool:
    """Count one more of `what` in this hour."""
    address = limited_address(request.META.get("REMOTE_ADDR"))
    rate = Rate(f"new-{what}", settings.BATAK_MAX_PER_ADDRESS, HOUR)
    return address is None or rate.allows(address)


def count(request: HttpRequest, rate: Rate, who: int) -> None:
    """Against the address too, since guests cost nothing to make. Raises LimitError."""
    if not rate.allows(who):
        raise LimitError(
            _("You have done this too often. Wait ten minutes and try again."), code="too_often"
        )
    if not address_may_create(request, rate.name):
        raise LimitError(
            _("This has been done too often from your network. Try again in an hour."),
            code="too_often",
        )


class LimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LimitError):
            return None
        return render(request, "429.html", {"reason": error.message}, status=429)
