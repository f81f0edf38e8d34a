"""The home page, and the two ways from it to a new table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import current_player, ensure_player
from tables.board.words import LEVEL_NAMES, listed_games
from tables.bots.levels import DEFAULT_LEVEL
from tables.lobby.forms import BotsForm, NewTableForm
from tables.lobby.fragments import lobby_html
from tables.lobby.queries import lobby
from tables.pages import previews
from tables.pages.sharing import link_preview
from tables.pages.table_limits import opens_table
from tables.pages.unfinished import unfinished_tables
from tables.store import seating

MOST_RUNNING_SHOWN = 10
# The session's key for the level that the visitor chose last.
LAST_LEVEL = "bot_level"


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "games": listed_games(),
        "levels": LEVEL_NAMES,
        "last_level": _last_level(request),
        "running": unfinished_tables(current_player(request))[:MOST_RUNNING_SHOWN],
        "preview": link_preview(request, previews.of_home),
        "lobby": mark_safe(lobby_html(lobby(), request.LANGUAGE_CODE)),
    }
    return render(request, "lobby/home.html", context)


@require_POST
@opens_table
def play_bots(request: HttpRequest) -> HttpResponse:
    form = BotsForm(request.POST)
    if not form.is_valid():
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
        return redirect("home")
    table = seating.open_solo(ensure_player(request), form.ruleset, form.cleaned_data["level"])
    _remember_level(request, form)
    return redirect("table", table.code)


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    """The home page's form cannot go there itself: a GET would put its token in the address."""
    return redirect(reverse("new_table", query=_valid_choices(request.POST)))


@require_http_methods(["GET", "HEAD", "POST"])
@opens_table
def new_table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTableForm(request.POST)
        if form.is_valid():
            chosen = ("length", "relaxed", "listed", "level")
            options = {name: form.cleaned_data[name] for name in chosen}
            table = seating.open_private(ensure_player(request), form.ruleset, **options)
            _remember_level(request, form)
            return redirect("table", table.code)
    else:
        usual = {"listed": request.GET.get("listed") == "true", "level": _last_level(request)}
        form = NewTableForm(initial=usual | _valid_choices(request.GET))
    level = getattr(form, "cleaned_data", form.initial).get("level", DEFAULT_LEVEL)
    context = {"form": form, "games": listed_games(), "levels": LEVEL_NAMES, "chosen_level": level}
    return render(request, "lobby/new_table.html", context)


def _valid_choices(asked: QueryDict) -> dict[str, str]:
    form = BotsForm(asked)
    form.full_clean()
    return {name: value for name, value in form.cleaned_data.items() if asked.get(name)}


def _last_level(request: HttpRequest) -> str:
    return str(request.session.get(LAST_LEVEL, DEFAULT_LEVEL))


def _remember_level(request: HttpRequest, form: BotsForm) -> None:
    if form.cleaned_data["level"] != _last_level(request):
        request.session[LAST_LEVEL] = form.cleaned_data["level"]
