"""The home page, and the two ways from it to a new table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import current_player, ensure_player
from tables.forms import GameForm, NewTableForm
from tables.fragments.words import GAME_NAMES
from tables.queries import live
from tables.services import seating

MOST_RUNNING_SHOWN = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    running = live.tables_of(player)[:MOST_RUNNING_SHOWN] if player else []
    context = {"games": GAME_NAMES, "running": [(t, GAME_NAMES[t.variant]) for t in running]}
    return render(request, "tables/home.html", context)


@require_POST
def play_bots(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["variant"][0]))
        return redirect("home")
    return redirect("table", seating.open_solo(ensure_player(request), form.ruleset).code)


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTableForm(request.POST)
        if form.is_valid():
            length, relaxed = form.cleaned_data["length"], form.cleaned_data["relaxed"]
            table = seating.open_private(ensure_player(request), form.ruleset, length, relaxed)
            return redirect("table", table.code)
    else:
        asked = request.GET.get("variant")
        form = NewTableForm(initial={"variant": asked} if asked in GAME_NAMES else None)
    return render(request, "tables/new_table.html", {"form": form, "games": GAME_NAMES})
