"""The home page, and the two ways from it to a new table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import current_player, ensure_player
from tables.forms import GameForm, NewTableForm
from tables.fragments.lobby import lobby_html
from tables.fragments.words import GAME_NAMES
from tables.queries import live
from tables.queries.lobby import lobby
from tables.services import seating
from tables.views.crowding import opens_table

MOST_RUNNING_SHOWN = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    running = live.tables_of(player)[:MOST_RUNNING_SHOWN] if player else []
    context = {
        "games": GAME_NAMES,
        "running": [(table, GAME_NAMES[table.variant]) for table in running],
        "lobby": mark_safe(lobby_html(lobby(), request.LANGUAGE_CODE)),
    }
    return render(request, "tables/home.html", context)


@require_POST
@opens_table
def play_bots(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["variant"][0]))
        return redirect("home")
    return redirect("table", seating.open_solo(ensure_player(request), form.ruleset).code)


@require_http_methods(["GET", "HEAD", "POST"])
@opens_table
def new_table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTableForm(request.POST)
        if form.is_valid():
            options = {name: form.cleaned_data[name] for name in ("length", "relaxed", "listed")}
            table = seating.open_private(ensure_player(request), form.ruleset, **options)
            return redirect("table", table.code)
    else:
        initial: dict[str, object] = {"listed": request.GET.get("listed") == "true"}
        if (asked := request.GET.get("variant")) in GAME_NAMES:
            initial["variant"] = asked
        form = NewTableForm(initial=initial)
    return render(request, "tables/new_table.html", {"form": form, "games": GAME_NAMES})
