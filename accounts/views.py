from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import names
from accounts.forms import RenameForm
from accounts.identity import current_player, ensure_player
from accounts.models import Player
from accounts.signals import player_changed


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def rename(request: HttpRequest) -> HttpResponse:
    next_url = _next_url(request)
    if request.method == "POST":
        form = RenameForm(request.POST)
        if form.is_valid():
            player = ensure_player(request)
            player.name = form.cleaned_data["name"]
            player.save(update_fields=["name"])
            player_changed.send(Player, player=player)
            return HttpResponseRedirect(next_url)
    else:
        known = current_player(request)
        form = RenameForm(initial={"name": known.name if known else ""})
    context = {"form": form, "next": next_url, "shortest": names.SHORTEST, "longest": names.LONGEST}
    return render(request, "accounts/rename.html", context)


def _next_url(request: HttpRequest) -> str:
    """Where the visitor came from, if that is on this site; else the home page."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_safe = url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure())
    return url if is_safe else "/"
