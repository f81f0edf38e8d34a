"""A room's members, and what its owner can do."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.identity import current_player
from accounts.limits import LimitError
from accounts.notices import say_once
from tables.pages.parameters import LARGEST_ID, whole_number
from tables.rooms import limits
from tables.rooms.forms import NameForm
from tables.rooms.models import Member, Room
from tables.rooms.queries.membership import belonging, room_for_member
from tables.rooms.services import membership, owning
from tables.rooms.views.finding import in_room
from tables.steps.refusals import RefusedError


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, code: str) -> HttpResponse:
    return in_room(request, code, _manage)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    room, player = Room.objects.filter(code=code.lower()).first(), current_player(request)
    if room and player:
        with suppress(RefusedError):
            membership.part(room.pk, player.pk)
    return redirect("home")


def _manage(request: HttpRequest, room: Room) -> HttpResponse:
    player = current_player(request)
    if player is None or room_for_member(room.pk, player.pk) is None:
        return redirect("room", room.code)
    if request.method != "POST":
        return _page(request, room, NameForm(initial={"name": room.name}))
    if room.owner_id != player.pk:
        messages.error(request, _("Only the room’s owner can do that."))
        return redirect("manage_room", room.code)
    if request.POST.get("action") == "rename":
        if not (naming := NameForm(request.POST)).is_valid():
            return _page(request, room, naming)
        owning.rename(room, naming.cleaned_data["name"])
        say_once(request, _("The room has its new name."))
    else:
        try:
            _act(request, room)
        except LimitError as error:
            messages.error(request, error.message)
        except RefusedError:
            pass  # The room has gone.
    latest = Room.objects.filter(pk=room.pk).first()
    return redirect("manage_room", latest.code) if latest else redirect("home")


def _act(request: HttpRequest, room: Room) -> None:
    member_id = whole_number(request.POST.get("player", ""), 0, LARGEST_ID) or 0
    match request.POST.get("action"):
        case "remove" if member_id != room.owner_id:
            membership.part(room.pk, member_id, removed=True)
            say_once(
                request,
                _("They are removed. To keep out their other browsers too, replace the link."),
            )
        case "readmit":
            membership.readmit(room.pk, member_id)
            say_once(request, _("They can come back by the room’s link."))
        case "hand_over":
            if owning.hand_over(room, member_id):
                say_once(request, _("The room has its new owner."))
            else:
                messages.error(request, _("They are no longer in this room."))
        case "combine":
            heir_id = whole_number(request.POST.get("heir", ""), 0, LARGEST_ID) or 0
            if owning.combine(room, member_id, heir_id):
                say_once(request, _("Their results have been moved."))
            else:
                messages.error(request, _("Results can only move from a guest to another member."))
        case "replace_link":
            owning.replace_link(room)
            say_once(
                request, _("The room has a new link and a new code. The old ones no longer work.")
            )
        case "delete":
            membership.dissolve(room)
            say_once(request, _("The room has been deleted."))


def _page(request: HttpRequest, room: Room, naming: NameForm) -> HttpResponse:
    removed = Member.objects.filter(room=room, removed=True, player__isnull=False)
    context = {
        "room": room,
        "naming": naming,
        "members": belonging().filter(room=room).select_related("player").order_by("pk"),
        "removed": removed.select_related("player").order_by("-pk")[: limits.MOST_MEMBERS],
        "most_members": limits.MOST_MEMBERS,
        "most_owned": limits.MOST_OWNED,
        "days_kept": limits.ROOMS_KEPT.days,
        "days_unplayed": limits.UNPLAYED_ROOMS_KEPT.days,
    }
    return render(request, "rooms/manage.html", context)
