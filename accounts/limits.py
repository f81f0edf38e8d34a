"""Limits on what one address may create, and the page that explains any limit."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.addresses import limited_address
from accounts.rates import Rate

HOUR = 60 * 60


class LimitError(ValidationError):
    """A form may show it beside what was typed. Otherwise it gets a page of its own."""


def address_may_create(request: HttpRequest, what: str) -> bool:
    """Count one more of `what` in this hour."""
    address = limited_address(request.META.get("REMOTE_ADDR"))
    rate = Rate(f"new-{what}", settings.BATAK_MAX_PER_ADDRESS, HOUR)
    return address is None or rate.allows(address)


class LimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LimitError):
            return None
        return render(request, "429.html", {"reason": error.message}, status=429)
