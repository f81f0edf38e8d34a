"""Where a form may send the visitor afterwards."""

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def is_on_this_site(request: HttpRequest, url: str) -> bool:
    # Signing out would take a bare word for the name of a view.
    return url.startswith(("/", "http://", "https://")) and url_has_allowed_host_and_scheme(
        url, {request.get_host()}, request.is_secure()
    )


def next_url(request: HttpRequest) -> str:
    """Where the visitor came from, if that is on this site; else the home page."""
    url = request.POST.get("next") or request.GET.get("next", "")
    return url if is_on_this_site(request, url) else "/"
