"""Finding a room, and closing it."""

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.admin.actions import ReadOnlyAdmin
from accounts.admin.lists import link_to, moment, named
from tables.admin.tables import with_code
from tables.board.words import GAME_NAMES
from tables.models import Table
from tables.rooms.models import Member, Room, RoomTable
from tables.rooms.queries.membership import belonging
from tables.rooms.services import membership


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = ("shown_name", "shown_owner", "game", "opened")
    search_fields = ("name",)
    search_help_text = _(
        "Part of a room's name, its link or code, a table's link, or a member's whole name."
    )
    fields = ("shown_name", "shown_owner", "game", "people", "latest_table", "opened")
    actions = ("close",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).select_related("owner")

    def matching(self, rows: QuerySet[Room], typed: str) -> QuerySet[Room]:
        code = typed.partition("?")[0].lower().rstrip("/").rpartition("/")[2]
        return rows.filter(
            Q(name__icontains=typed)
            | Q(code=code)
            | Q(short_code=typed.replace(" ", ""))
            | Q(pk__in=Member.objects.filter(player__in=named(typed)).values("room"))
            | Q(pk__in=RoomTable.objects.filter(table__in=with_code(typed)).values("room"))
        )

    @admin.display(description=_("name"))
    def shown_name(self, room: Room) -> str:
        return format_html("<bdi>{}</bdi>", room.name)

    @admin.display(description=_("owner"))
    def shown_owner(self, room: Room) -> str:
        return link_to(room.owner) or "-"

    @admin.display(description=_("game"))
    def game(self, room: Room) -> str:
        return str(GAME_NAMES.get(room.variant, room.variant))

    @admin.display(description=_("Members"))
    def people(self, room: Room) -> str:
        members = belonging().filter(room=room).select_related("player").order_by("pk")
        return format_html_join("", "<div>{}</div>", ([link_to(each.player)] for each in members))

    @admin.display(description=_("table"))
    def latest_table(self, room: Room) -> str:
        return link_to(Table.objects.only("code").filter(pk=room.table_id or 0).first()) or "-"

    @admin.display(description=_("time"))
    def opened(self, room: Room) -> str:
        return moment(room.created_at)

    def actions_for(self, row: Room) -> list[str]:
        return ["close"]

    def back_to(self, row: Model) -> HttpResponse:
        return redirect("admin:tables_room_changelist")

    @admin.action(description=_("Close the room"), permissions=["act"])
    def close(self, request: HttpRequest, rows: QuerySet[Room]) -> HttpResponse | None:
        warning = _(
            "Its link, standings and chat go for good. Its matches stay in players’ histories."
        )
        return self.act(
            request, rows, membership.dissolve, gettext_noop("Room closed"), str(warning)
        )
