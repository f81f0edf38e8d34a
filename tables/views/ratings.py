"""Leaderboards and profiles."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import Player


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    get_object_or_404(Player, pk=player_id, user__isnull=False)
    return render(request, "base.html")
