"""The ways to a room: its link, its short code and its tables."""

import re
import unicodedata
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.addresses import client_address
from accounts.identity import current_player
from accounts.limits import HOUR
from accounts.rates import Rate
from tables.board.notices import REFUSALS
from tables.pages.table_codes import CODE, table_or_404
from tables.rooms.models import Member, Room
from tables.rooms.queries.membership import room_for_member
from tables.rooms.services.owning import SHORT_CODE_DIGITS
from tables.steps.refusals import Refusal

# Only wrong codes count. The second bounds a guesser who has many addresses.
GUESSES = Rate("room-code", most=10, seconds=600)
ALL_GUESSES = Rate("room-codes", most=600, seconds=HOUR)
LONGEST_TYPED = 300
_LINK = re.compile(f"/r/{CODE}")


def in_room(
    request: HttpRequest, code: str, view: Callable[[HttpRequest, Room], HttpResponse]
) -> HttpResponse:
    """`view`, for a visitor who has the room's link and has not been removed."""
    room, player = Room.objects.filter(code=code.lower()).first(), current_player(request)
    if room is None:
        return render(request, "rooms/gone.html", status=404)
    if player and Member.objects.filter(room=room, player=player, removed=True).exists():
        return render(request, "rooms/gone.html", {"removed": True}, status=403)
    return view(request, room)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def find_room(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")[:LONGEST_TYPED]

    def page(error: str = "", status: int = 200) -> HttpResponse:
        return render(request, "rooms/find.html", {"typed": typed, "error": error}, status=status)

    if request.method != "POST":
        return page()
    if link := _LINK.search(typed):
        return redirect("room", link["code"].lower())
    digits = "".join(str(unicodedata.decimal(each, "")) for each in typed)
    if len(digits) != SHORT_CODE_DIGITS:
        return page(_("A room’s code has %(count)d digits.") % {"count": SHORT_CODE_DIGITS})
    address = client_address(request)
    if not (GUESSES.allows(address) and ALL_GUESSES.allows("")):
        return page(_("Too many wrong codes have been tried. Wait, or use the room’s link."), 429)
    if (room := Room.objects.filter(short_code=digits).first()) is None:
        return page(_("No room has this code. Check it, or ask for the room’s link."))
    GUESSES.give_back(address)
    ALL_GUESSES.give_back("")
    return redirect("room", room.code)


@require_safe
@never_cache
def room_of_table(request: HttpRequest, code: str) -> HttpResponse:
    table, player = table_or_404(code), current_player(request)
    if room := room_for_member(table.room_id, player.pk if player else None):
        return redirect("room", room.code)
    if Room.objects.filter(pk=table.room_id).exists():
        messages.error(request, REFUSALS[Refusal.NOT_A_MEMBER])
    return redirect("home")
