"""Leaderboards and profiles."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from accounts.models import Player
from tables.board.words import GAME_NAMES, first_game, listed_games
from tables.ratings.graph import graph_of
from tables.ratings.queries import profiles
from tables.ratings.queries.leaderboard import page_of, standing_of, standings_of
from tables.ratings.results import matches_to_establish
from tables.review.queries import trend_of
from tables.rules.ruleset import RULESETS

_PAGE = forms.IntegerField(min_value=1, max_value=1_000_000)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = request.GET.get("variant", "").strip().lower() or first_game()
    if variant not in GAME_NAMES:
        messages.error(request, _("There is no leaderboard for that game."))
        return redirect("leaderboard")
    try:
        page = _PAGE.clean(request.GET.get("page") or "1")
    except forms.ValidationError:
        return _no_such_page(request, variant)
    entries, more = page_of(variant, page)
    if page > 1 and not entries:
        return _no_such_page(request, variant)
    viewer = current_player(request)
    context = {
        "games": listed_games(),
        "variant": variant,
        "game": GAME_NAMES[variant],
        "entries": entries,
        "page": page,
        "more": more,
        "ruleset": RULESETS[variant],
        "matches_needed": matches_to_establish(variant),
        "standing": standing_of(viewer, variant) if viewer else None,
    }
    return render(request, "ratings/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    subject = get_object_or_404(Player, pk=player_id, user__isnull=False)
    results, standings, games = profiles.results_by_game(subject), standings_of(subject), []
    for variant, name in listed_games().items():
        path = profiles.rating_path(subject, variant) if variant in standings else None
        games.append(
            {
                "variant": variant,
                "name": name,
                "results": results.get(variant),
                "standing": standings.get(variant),
                "ruleset": RULESETS[variant],
                "path": path,
                "graph": graph_of(path.ratings) if path else None,
            }
        )
    played = [game for game in games if game["results"] or game["standing"]]
    viewer = current_player(request)
    context = {
        "subject": subject,
        "trend": trend_of(subject.pk, viewer.pk if viewer else None),
        "own": viewer == subject,
        "games": played,
        "untried": [game for game in games if game not in played],
    }
    return render(request, "ratings/profile.html", context)


def _no_such_page(request: HttpRequest, variant: str) -> HttpResponse:
    messages.error(request, _("The leaderboard has no such page, so here is its first."))
    return redirect(f"{reverse('leaderboard')}?variant={variant}")
