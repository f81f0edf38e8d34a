"""A room's page, its one button, its choice of game and its matches."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_player
from accounts.introductions import introduce, wants_name
from accounts.limits import LimitError
from accounts.views import refused_name_page
from tables.board.notices import REFUSALS
from tables.pages.new_table_form import NewTableForm
from tables.pages.parameters import LARGEST_ID, whole_number
from tables.pages.previews import Preview
from tables.pages.sharing import link_preview, qr_code, share_link
from tables.pages.table_limits import opens_table, require_under_table_limit
from tables.rooms.fragments import now_html, score_html
from tables.rooms.models import Room
from tables.rooms.queries.glances import glances
from tables.rooms.queries.matches import past_matches
from tables.rooms.services import playing
from tables.rooms.views.finding import in_room
from tables.rooms.views.game_form import game_fields
from tables.steps.refusals import RefusedError

PAGE_SIZE = 20


@require_safe
@never_cache
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    return in_room(request, code, _room_page)


@require_POST
def play(request: HttpRequest, code: str) -> HttpResponse:
    return in_room(request, code, _play)


@require_safe
@never_cache
def choose_game(request: HttpRequest, code: str) -> HttpResponse:
    return in_room(request, code, _game_page)


@require_safe
@never_cache
def matches(request: HttpRequest, code: str) -> HttpResponse:
    return in_room(request, code, _matches)


def _room_page(request: HttpRequest, room: Room) -> HttpResponse:
    player, language = current_player(request), request.LANGUAGE_CODE
    player_id, glance = player.pk if player else None, glances([room.pk]).get(room.pk)
    if glance is None:
        return redirect("room", room.code)
    link = share_link(request, reverse("room", args=[room.code]))
    context = {
        "room": room,
        "now": mark_safe(now_html(glance, player_id, language)),
        "score": mark_safe(score_html(room.pk, language)),
        "link": link,
        "qr_code": qr_code(link),
        "is_new": len(glance.members) == 1 and glance.has_member(player_id),
        "asks_name": wants_name(request),
        "chat": f"r{room.pk}" if settings.BATAK_CHAT and player else "",
        "socket_path": f"/ws/r/{room.code}/",
        "preview": link_preview(request, lambda: _preview(room)),
    }
    return render(request, "rooms/room.html", context)


def _preview(room: Room) -> Preview:
    return Preview(room.name, _("A room for playing Batak with friends. Free, with no sign-up."))


def _play(request: HttpRequest, room: Room) -> HttpResponse:
    """With a `variant`, and any other fields of a new table, the room first takes those up."""
    form = NewTableForm(request.POST) if "variant" in request.POST else None
    if form and not form.is_valid():
        return _game_page(request, room, form)
    try:
        player = introduce(request)
        require_under_table_limit(player)
        if form:
            chosen, level = form.setup_form, form.cleaned_data["level"]
            if not playing.choose_game(
                room.pk, player, chosen.game.key, chosen.changed_fields, level
            ):
                messages.success(request, _("A table is open, so your choice is for the next one."))
        glance = glances([room.pk]).get(room.pk)
        # Joining an open table needs no space for another.
        go = _go_to_table if glance and glance.table_for(player.pk) else opens_table(_go_to_table)
        return go(request, room)
    except LimitError as error:
        messages.error(request, error.message)
    except ValidationError as error:
        return refused_name_page(request, error, reverse("room", args=[room.code]))
    except RefusedError as error:
        messages.error(request, REFUSALS[error.refusal])
    return redirect("room", room.code)


def _go_to_table(request: HttpRequest, room: Room) -> HttpResponse:
    return redirect("table", playing.play(room.pk, ensure_player(request)).code)


def _game_page(request: HttpRequest, room: Room, form: NewTableForm | None = None) -> HttpResponse:
    form = form or NewTableForm(initial={"variant": room.variant, "level": room.level})
    return render(request, "rooms/game.html", {"room": room, **game_fields(request, form, room)})


def _matches(request: HttpRequest, room: Room) -> HttpResponse:
    before = whole_number(request.GET.get("before", ""), 0, LARGEST_ID)
    found = past_matches(room.pk, PAGE_SIZE + 1, before)
    older = found[PAGE_SIZE - 1].id if len(found) > PAGE_SIZE else None
    context = {"room": room, "matches": found[:PAGE_SIZE], "older": older}
    return render(request, "rooms/matches.html", context)
