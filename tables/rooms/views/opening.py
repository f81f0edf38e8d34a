"""Opening a room, from nothing or from a private table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import limits
from accounts.identity import current_player, ensure_player
from accounts.models import Player
from accounts.rates import Rate
from tables.pages.new_table_form import NewTableForm
from tables.pages.setup_form import SetupForm
from tables.pages.setups import Setup
from tables.pages.table_limits import require_no_older_process
from tables.rooms.forms import NameForm
from tables.rooms.queries.membership import room_for_member
from tables.rooms.services import owning
from tables.rooms.views.game_form import game_fields
from tables.state import Stage
from tables.store import live

OPENINGS = Rate("room", most=20, seconds=600)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_room(request: HttpRequest) -> HttpResponse:
    if code := request.POST.get("table") or request.GET.get("table"):
        return _from_table(request, code)
    sent = request.POST if request.method == "POST" else None
    naming, form = NameForm(sent), NewTableForm(sent)
    if all([naming.is_valid(), form.is_valid()]):
        try:
            name, level = naming.cleaned_data["name"], form.cleaned_data["level"]
            room = owning.open_room(_opener(request), name, form.setup_form, level)
            return redirect("room", room.code)
        except limits.LimitError as error:
            naming.add_error(None, error)
    return _page(request, naming, **game_fields(request, form, None))


def _from_table(request: HttpRequest, code: str) -> HttpResponse:
    table = live.load_by_code(code) if code.isalnum() else None
    player = current_player(request)
    played = table and player and table.seat_of(player.pk) is not None
    if not (table and player and played and table.policy.friends and table.stage is Stage.OVER):
        reason = _("Only someone who played a private table’s match to its end can make it a room.")
        messages.error(request, reason)
        return redirect("new_room")
    if room := room_for_member(table.room_id, player.pk):
        return redirect("room", room.code)
    naming = NameForm(request.POST if request.method == "POST" else None)
    if naming.is_valid():
        try:
            form = SetupForm.giving(Setup.of(table))
            owning.adopt(_opener(request), naming.cleaned_data["name"], form, table)
            return redirect("room_of_table", table.code)
        except limits.LimitError as error:
            naming.add_error(None, error)
    return _page(request, naming, table_code=table.code)


def _opener(request: HttpRequest) -> Player:
    require_no_older_process()
    player = ensure_player(request)
    limits.count(request, OPENINGS, player.pk)
    return player


def _page(request: HttpRequest, naming: NameForm, **context: object) -> HttpResponse:
    status = 429 if naming.non_field_errors() else 200
    return render(request, "rooms/new.html", {"naming": naming, **context}, status=status)
