"""A table's page, and what is done there that changes the address or the visitor's identity."""

import segno
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_player
from accounts.limits import LimitError
from tables.board import words
from tables.board.notices import REFUSALS, instant_notices
from tables.board.panels import has_seat_for
from tables.board.scene import Scene
from tables.pages.parameters import whole_number
from tables.pages.setups import Setup
from tables.pages.sharing import share_link, table_preview
from tables.pages.table_codes import table_or_404
from tables.pages.table_limits import opens_table, require_under_table_limit
from tables.perspective import public_commitment, table_view
from tables.quick_play.queries.leaving import minutes_for_leaving
from tables.state import Parting, Stage, TableState
from tables.steps.refusals import Refusal, RefusedError
from tables.store import play, seating
from tables.store.clock import this_moment
from tables.store.records import download_of
from tables.talk.queries import offered_phrases


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table, player_id, language = table_or_404(code), _player_id(request), request.LANGUAGE_CODE
    fragments = Scene(table).fragments(player_id, language, this_moment())
    seating_open = table.stage is Stage.SEATING
    link = share_link(request, reverse("table", args=[table.code]))
    context = {
        "code": table.code,
        "ruleset": table.ruleset,
        "game": words.GAME_NAMES[table.ruleset.key],
        "setup": Setup.of(table),
        "rated": table.rated,
        "leaving_wait": minutes_for_leaving(table, player_id),
        "commitment": public_commitment(table),
        "attributes": mark_safe(fragments.attributes),
        "parts": {
            element.replace("-", "_"): mark_safe(html)
            for element, html in fragments.contents.items()
        },
        "notices": instant_notices(language),
        **offered_phrases(table),
        "link": link,
        "preview": table_preview(request, table),
        "qr_code": _qr_code(link) if seating_open else "",
        "offer_seat": seating_open
        and "watch" not in request.GET
        and _came_to_sit(table, player_id),
    }
    return render(request, "play/table.html", context)


@require_POST
def sit(request: HttpRequest, code: str) -> HttpResponse:
    """A POST, which the page sends by itself, so that a link's preview takes no seat."""
    table = table_or_404(code)
    refusal = ""
    try:
        seat = _chosen_seat(request, table)
        player = ensure_player(request)
        if table.seat_of(player.pk) is None:
            require_under_table_limit(player)
        seating.sit(table, player, seat)
    except LimitError as error:
        refusal = str(error.message)
    except RefusedError as error:
        refusal = str(REFUSALS[error.refusal])
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    return redirect("table", table.code)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    play.leave(table_or_404(code), _player_id(request))
    return redirect("home")


@require_POST
@opens_table
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    try:
        player = ensure_player(request)
        table = seating.rematch(table, player)
        if table.seat_of(player.pk) is None:
            messages.error(request, _("The rematch has started without you."))
    except RefusedError as error:
        messages.error(request, REFUSALS[error.refusal])
    return redirect("table", table.code)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    download = download_of(table)
    if download is None:
        raise Http404
    return JsonResponse(
        download,
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="batak-{table.code}.json"'},
    )


def _player_id(request: HttpRequest) -> int | None:
    player = current_player(request)
    return player.pk if player else None


def _chosen_seat(request: HttpRequest, table: TableState) -> int | None:
    if not (text := request.POST.get("seat", "").strip()):
        return None
    seat = whole_number(text, -1, table.ruleset.seats)
    if seat not in range(table.ruleset.seats):
        raise RefusedError(Refusal.NO_SUCH_SEAT)
    return seat


def _came_to_sit(table: TableState, player_id: int | None) -> bool:
    """Someone who left or was removed has only reloaded the page, or pressed Back."""
    return table.parting_of(player_id) in (None, Parting.ABSENT) and has_seat_for(
        table_view(table, table.seat_of(player_id)), player_id
    )


def _qr_code(link: str) -> str:
    return segno.make(link, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
