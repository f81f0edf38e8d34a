"""Shows a banned player why, in place of any page that they may not use."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.identity import current_player

_STILL_OPEN = {"set_language", "rules", "account_logout", "download_data", "delete_account"}
_STILL_OPEN |= {"offline", "offline_puzzles", "offline_pack", "service_worker", "manifest"}
_STILL_OPEN |= {"about", "privacy", "robots", "sitemap", "download_guest_data", "delete_guest"}


class BanMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        if request.resolver_match and request.resolver_match.view_name in _STILL_OPEN:
            return None
        player = current_player(request)
        if player is None or player.banned_at is None:
            return None
        response = render(request, "accounts/banned.html", status=403)
        add_never_cache_headers(response)
        return response
