"""A table's page, and what is done there that changes the address or the visitor's identity."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_player
from accounts.introductions import introduce, wants_name
from tables.board import words
from tables.board.notices import REFUSALS
from tables.board.panels import has_seat_for
from tables.board.scene import Scene
from tables.chat.queries import chat_at_table
from tables.pages.seat_forms import answer_form, chosen_seat
from tables.pages.setups import Setup
from tables.pages.sharing import qr_code, share_link, table_preview
from tables.pages.shown_records import visitor_may_look
from tables.pages.table_codes import table_or_404
from tables.pages.table_limits import opens_table, require_under_table_limit
from tables.perspective import public_commitment, table_view
from tables.quick_play.queries.leaving import minutes_for_leaving
from tables.rooms.queries.membership import room_for_member
from tables.rooms.services.membership import admit_to_table
from tables.rooms.services.playing import next_in_its_room
from tables.state import Parting, Stage, TableState
from tables.steps.refusals import RefusedError
from tables.steps.seating import takes_latecomers
from tables.steps.takeovers import has_seen_a_hand
from tables.store import play, seating
from tables.store.clock import this_moment
from tables.store.records import download_of
from tables.talk.queries import offered_phrases


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table, player_id, language = table_or_404(code), _player_id(request), request.LANGUAGE_CODE
    if not visitor_may_look(request, table):
        return render(request, "play/sealed.html", {"code": table.code})
    fragments = Scene(table).fragments(player_id, language, this_moment())
    seating_open = table.stage is Stage.SEATING
    room = room_for_member(table.room_id, player_id)
    path = reverse("room", args=[room.code]) if room else reverse("table", args=[table.code])
    link, seat = share_link(request, path), table.seat_of(player_id)
    # A host has not come by a link, and a player in a match has no time for the question.
    arriving = takes_latecomers(table) and (
        seat is None or (seating_open and seat != table.host_seat)
    )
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
        **offered_phrases(table),
        "link": link,
        "preview": table_preview(request, table),
        "qr_code": qr_code(link) if seating_open else "",
        "offer_seat": "watch" not in request.GET and _came_to_sit(table, player_id),
        "friends": table.policy.friends,
        "policy": table.policy,
        "room": room,
        "chat": f"t{table.id}" if chat_at_table(table) else "",
        "seating_open": seating_open,
        "asks_name": arriving and wants_name(request),
    }
    return render(request, "play/table.html", context)


@require_POST
def sit(request: HttpRequest, code: str) -> HttpResponse:
    """A POST, which the page sends by itself, so that a link's preview takes no seat."""
    return answer_form(request, code, _sit)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    table, player_id = table_or_404(code), _player_id(request)
    play.leave(table, player_id)
    room = room_for_member(table.room_id, player_id)
    return redirect("room", room.code) if room else redirect("home")


@require_POST
@opens_table
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    try:
        player = ensure_player(request)
        if following := next_in_its_room(table, player):
            return redirect("table", following.code)
        table = seating.rematch(table, player)
        if table.seat_of(player.pk) is None and table.stage is not Stage.SEATING:
            messages.error(request, _("The rematch has started without you."))
    except RefusedError as error:
        messages.error(request, REFUSALS[error.refusal])
    return redirect("table", table.code)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    download = download_of(table) if visitor_may_look(request, table) else None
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


def _sit(request: HttpRequest, table: TableState) -> None:
    seat, player = chosen_seat(request, table), introduce(request)
    if table.seat_of(player.pk) is None:
        require_under_table_limit(player)
        admit_to_table(table, player)
    seating.sit_or_wait(table, player, seat)


def _came_to_sit(table: TableState, player_id: int | None) -> bool:
    """Someone who left or was removed has only reloaded the page, or pressed Back."""
    if table.parting_of(player_id) not in (None, Parting.ABSENT):
        return False
    view = table_view(table, table.seat_of(player_id))
    if table.stage is Stage.SEATING and has_seat_for(view, player_id):
        return True
    known = table.person(player_id) or has_seen_a_hand(table, player_id)
    return takes_latecomers(table) and not known
