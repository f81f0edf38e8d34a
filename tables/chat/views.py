"""Typing and reporting. A line is posted, so that its page keeps it until it has arrived."""

import secrets

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.identity import current_player
from accounts.limits import LimitError
from tables.chat import queries, services
from tables.reports.services import file_about_words

_KEY_LENGTH = 32


@require_POST
def write(request: HttpRequest, place: str) -> HttpResponse:
    player, key = current_player(request), request.POST.get("key", "")[:_KEY_LENGTH]
    if not settings.BATAK_CHAT:
        return _refusal(_("Typing is switched off on this site."), 403)
    place = queries.place_meant(place) if player else ""
    if not (player and place and player.pk in queries.company_in(place)):
        return _refusal(_("Only those who play here, or wait to, can type."), 403)
    try:
        typed = request.POST.get("text", "")
        services.write(place, player, typed, key if key.isalnum() else secrets.token_hex(16))
    except ValidationError as error:
        return _refusal(error.messages[0], 429 if isinstance(error, LimitError) else 400)
    return _refusal("", 200)


@require_POST
def report(request: HttpRequest, line_id: str) -> HttpResponse:
    player, line = current_player(request), queries.kept_lines().filter(pk=line_id).first()
    company = queries.company_in(queries.place_of(line.room_id, line.table_id)) if line else ()
    if player is None or line is None or player.pk not in company:
        return _refusal(_("That message is no longer here."), 404)
    if line.player == player:
        return _refusal(_("You cannot report yourself."), 400)
    if not file_about_words(player, line.player, line.text):
        return _refusal(_("You have sent many reports. Try again in an hour."), 429)
    return _refusal("", 200)


def _refusal(reason: str, status: int) -> HttpResponse:
    return JsonResponse({"refusal": reason}, status=status)
