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
from tables.daily.queries.progress import progress_of
from tables.lobby.fragments import lobby_html
from tables.lobby.queries import lobby
from tables.lobby.remembering import changed_setups, last_level, last_setup, remember
from tables.pages.new_table_form import BotsForm, NewTableForm
from tables.pages.setup_form import SetupForm, written_for
from tables.pages.table_limits import opens_table, require_playable_everywhere
from tables.pages.unfinished import unfinished_tables
from tables.puzzles.queries.standing import puzzle_standing
from tables.rooms.queries.glances import rooms_of
from tables.rules.ruleset import RULESETS
from tables.store import seating

MOST_RUNNING_SHOWN = 10


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player, setups = current_player(request), changed_setups(request)
    player_id = player.pk if player else None
    context = {
        "first_visit": player is None,
        "daily": progress_of(player_id),
        "puzzles": puzzle_standing(player),
        "rooms": rooms_of(player_id),
        "games": tuple(listed_games().items()),
        "setups": setups,
        "changed": tuple(setups),
        "levels": LEVEL_NAMES,
        "last_level": last_level(request),
        "running": unfinished_tables(player)[:MOST_RUNNING_SHOWN],
        "lobby": mark_safe(lobby_html(lobby(), request.LANGUAGE_CODE)),
    }
    return render(request, "lobby/home.html", context)


@require_POST
@opens_table
def play_bots(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if form.is_valid():
        return _open(request, form, solo=True)
    if form.non_field_errors():
        return _form_page(request, form, solo=True)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("home")


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    """The home page's form cannot go there itself: a GET would put its token in the address."""
    solo = {"solo": "true"} if request.POST.get("solo") == "true" else {}
    return redirect(reverse("new_table", query=_valid_choices(request.POST) | solo))


@require_http_methods(["GET", "HEAD", "POST"])
@opens_table
def new_table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTableForm(request.POST)
        if form.is_valid():
            return _open(request, form, solo=False)
        return _form_page(request, form, solo=False)
    solo = request.GET.get("solo") == "true"
    usual = {"listed": request.GET.get("listed") == "true", "level": last_level(request)}
    if solo:
        usual["variant"] = _game_with_rules(request)
    return _form_page(request, NewTableForm(initial=usual | _valid_choices(request.GET)), solo=solo)


def _game_with_rules(request: HttpRequest) -> str:
    """For "More rules": a game that the visitor has changed, or else one that has house rules."""
    forms = [last_setup(request, variant) for variant in listed_games()]
    return max(forms, key=lambda form: (bool(form.changed_fields), bool(form.rules))).game.key


def _open(request: HttpRequest, form: NewTableForm, *, solo: bool) -> HttpResponse:
    ruleset, length, relaxed, clock = form.setup_form.setup
    require_playable_everywhere(ruleset, clock)
    player, level = ensure_player(request), form.cleaned_data["level"]
    if solo:
        table = seating.open_solo(player, ruleset, level, length, relaxed, clock)
    else:
        listed = form.cleaned_data["listed"]
        table = seating.open_private(player, ruleset, length, relaxed, listed, level, clock)
    remember(request, level, form.setup_form)
    return redirect("table", table.code)


def _form_page(request: HttpRequest, form: NewTableForm, *, solo: bool) -> HttpResponse:
    games = listed_games()
    setups = {variant: _shown_setup(request, form, variant) for variant in games}
    chosen = setups.get(form["variant"].value())
    level = getattr(form, "cleaned_data", form.initial).get("level", DEFAULT_LEVEL)
    kept = {"solo": solo, "listed": bool(form["listed"].value()), "level": level}
    query = {name: str(value).lower() for name, value in kept.items()} | {"usual": "true"}
    context = {
        "form": form,
        "solo": solo,
        "games": games,
        "setups": setups,
        "rules_open": (solo and not form.is_bound) or bool(chosen and chosen.has_bad_rule),
        "levels": LEVEL_NAMES,
        "chosen_level": level,
        "usual_link": reverse("new_table", query=query | {"variant": ""}),
    }
    return render(request, "lobby/new_table.html", context)


def _shown_setup(request: HttpRequest, form: NewTableForm, variant: str) -> SetupForm:
    game, chosen = RULESETS[variant], form["variant"].value() == variant
    sent = SetupForm(game, written_for(game, request.POST, chosen=chosen))
    if sent.written or (chosen and request.GET.get("usual") == "true"):
        return sent
    return last_setup(request, variant)


def _valid_choices(asked: QueryDict) -> dict[str, str]:
    form = BotsForm(asked)
    form.full_clean()
    return {name: value for name, value in form.cleaned_data.items() if asked.get(name)}
