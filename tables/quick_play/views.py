"""Quick play: joining the queue, waiting in it and leaving it."""

import math

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.identity import current_player, ensure_player
from accounts.models import Player
from tables.board.words import GAME_NAMES
from tables.pages.forms import GameForm
from tables.pages.table_limits import opens_table, require_playable_everywhere
from tables.quick_play import services
from tables.quick_play.fragments import standing_html
from tables.quick_play.queries.leaving import quick_play_wait
from tables.quick_play.queries.standing import running_match
from tables.store import live


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@opens_table
def quick_play(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _join(request)
    player = current_player(request)
    standing = services.keep_places([player.pk]).get(player.pk) if player else None
    if player is None or standing is None:
        return redirect("home")
    if standing.table_code:
        return _back_to_match(request, player, standing.table_code)
    context = {
        "game": GAME_NAMES[standing.variant],
        "variant": standing.variant,
        "rated": standing.rated,
        "standing": mark_safe(standing_html(standing, request.LANGUAGE_CODE)),
    }
    return render(request, "quick_play/queue.html", context)


@require_POST
def start_now(request: HttpRequest) -> HttpResponse:
    if player := current_player(request):
        services.start_now(player)
    return redirect("quick_play")


@require_POST
def keep_waiting(request: HttpRequest) -> HttpResponse:
    if player := current_player(request):
        services.keep_waiting(player)
    return redirect("quick_play")


@require_POST
def give_up(request: HttpRequest) -> HttpResponse:
    if player := current_player(request):
        services.give_up(player)
        if code := running_match(player):
            reason = _("It is too late to cancel: you already have a seat.")
            return _back_to_match(request, player, code, reason)
    return redirect("quick_play")


def _join(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["variant"][0]))
        return redirect("home")
    require_playable_everywhere(form.ruleset)
    player = ensure_player(request)
    if minutes := math.ceil(quick_play_wait(player) / 60):
        reason = ngettext(
            "You left matches before their end, so quick play opens again in %(count)d minute.",
            "You left matches before their end, so quick play opens again in %(count)d minutes.",
            minutes,
        )
        messages.error(request, reason % {"count": minutes})
        return redirect("home")
    if code := running_match(player):
        reason = _("You are back in your unfinished quick match: you can play only one at a time.")
        return _back_to_match(request, player, code, reason)
    services.join(player, form.ruleset)
    return redirect("quick_play")


def _back_to_match(
    request: HttpRequest, player: Player, code: str, reason: str = ""
) -> HttpResponse:
    if live.tables_of(player).filter(code=code).exists():
        if reason:
            messages.info(request, reason)
        return redirect("table", code)
    refusal = _(
        "The quick match that you left is still being played, and you can have only one at a time. "
        "Until it ends, you can play bots or invite friends."
    )
    messages.error(request, refusal)
    return redirect("home")
