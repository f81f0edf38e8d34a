"""Tables and finished matches, read-only. The columns that hold secrets are never even loaded."""

import time
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.admin.actions import ReadOnlyAdmin
from accounts.admin.lists import (
    ChoiceFilter,
    PlayerFilter,
    link_to,
    moment,
    named,
    since_filter,
    whole_number,
)
from tables.board import words
from tables.kinds import Kind
from tables.models import SET_ASIDE, FinishedMatch, Seat, Table
from tables.state import LIVE_STAGES, RUNNING_STAGES, Stage
from tables.store import closing, live

PUBLIC_COLUMNS = (
    *("code", "kind", "variant", "length", "options", "rated", "stage", "deadline"),
    *("created_at", "finished_at"),
)
# The sweeper meets a deadline within a second.
STUCK_AFTER = 30

KINDS = {
    Kind.SOLO: _("Against bots"),
    Kind.PRIVATE: _("Private"),
    Kind.LISTED: _("In the lobby"),
    Kind.QUICK: _("Quick play"),
}
RATED = _("Rated quick play")
SUSPENDED = _("Waiting for its player to return")
STAGES = {
    Stage.SEATING: _("Waiting for players"),
    **dict.fromkeys(RUNNING_STAGES, _("Being played")),
    Stage.CLOSED: _("Closed"),
}


def stuck() -> Q:
    return Q(deadline__lt=time.time() - STUCK_AFTER)


class GameFilter(ChoiceFilter):
    title = _("game")
    parameter_name = "game"
    options = {key: (name, Q(variant=key)) for key, name in words.GAME_NAMES.items()}


class KindFilter(ChoiceFilter):
    title = _("kind")
    parameter_name = "kind"
    # `rated=False` would be written as NOT rated, for which SQLite uses no index.
    options = {
        **{kind: (name, Q(kind=kind, rated__in=[False])) for kind, name in KINDS.items()},
        "rated": (RATED, Q(kind=Kind.QUICK, rated__in=[True])),
    }


class StageFilter(ChoiceFilter):
    title = _("status")
    parameter_name = "stage"

    def __init__(self, *arguments: Any) -> None:
        self.options = {
            "waiting": (STAGES[Stage.SEATING], Q(stage=Stage.SEATING)),
            "playing": (STAGES[Stage.PLAYING], Q(stage__in=RUNNING_STAGES) & ~live.SUSPENDED),
            "suspended": (SUSPENDED, live.SUSPENDED),
            "stuck": (_("Stuck"), stuck()),
            "closed": (STAGES[Stage.CLOSED], Q(stage=Stage.CLOSED)),
        }
        super().__init__(*arguments)


class SeatedFilter(PlayerFilter):
    column = "seats__player"


class GameAdmin(ReadOnlyAdmin):
    search_fields = ("code",)
    search_help_text = _("A table's code or link, or a player's whole name.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
        return super().get_queryset(request).only(*PUBLIC_COLUMNS).prefetch_related(seats)

    def matching(self, rows: QuerySet[Table], typed: str) -> QuerySet[Table]:
        # One list of ids: with an OR, a database may walk the whole date index instead.
        seated = Seat.objects.filter(player__in=named(typed)).values("table")
        return rows.filter(pk__in=seated.union(with_code(typed).values("pk"), all=True))

    @admin.display(description=_("code"))
    def shown_code(self, table: Table) -> str:
        return table.code

    @admin.display(description=_("game"))
    def game(self, table: Table) -> str:
        return str(words.GAME_NAMES[table.variant])

    @admin.display(description=_("length"))
    def match_length(self, table: Table) -> str:
        return words.match_length(live.ruleset_of(table), table.length)

    @admin.display(description=_("kind"))
    def shown_kind(self, table: Table) -> str:
        return str(RATED if table.rated else KINDS[Kind(table.kind)])

    @admin.display(description=_("players"))
    def people(self, table: Table) -> str:
        seats = (seat for seat in table.seats.all() if not seat.bot)
        return format_html_join(" · ", "{}", ([_occupant(seat)] for seat in seats))

    @admin.display(description=_("seats"))
    def seating(self, table: Table) -> str:
        lines = ((_occupant(seat), _outcome(seat)) for seat in table.seats.all())
        return format_html_join("", "<div>{} {}</div>", lines)

    @admin.display(description=_("opened"))
    def opened(self, table: Table) -> str:
        return moment(table.created_at)


@admin.register(Table)
class TableAdmin(GameAdmin):
    """Those with no result, which pruning keeps few."""

    list_display = ("shown_code", "status", "people", "game", "shown_kind", "opened")
    list_filter = (SeatedFilter, StageFilter, GameFilter, KindFilter)
    fields = ("shown_code", "status", "game", "match_length", "shown_kind", "seating", "opened")
    actions = ("end",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).filter(finished_at=None)

    def change_view(
        self, request: HttpRequest, object_id: str, *others: Any, **options: Any
    ) -> HttpResponse:
        if Table.objects.filter(pk=whole_number(object_id) or 0, stage=Stage.OVER).exists():
            return redirect("admin:tables_finishedmatch_change", object_id)
        return super().change_view(request, object_id, *others, **options)

    def view_on_site(self, table: Table) -> str:
        return reverse("table", args=[table.code])

    @admin.display(description=_("status"))
    def status(self, table: Table) -> str:
        if table.deadline is not None and table.deadline < time.time() - STUCK_AFTER:
            trouble = _("Damaged, and set aside") if table.deadline == SET_ASIDE else _("Stuck")
            return format_html('<strong class="alarm">{}</strong>', trouble)
        waits = table.deadline is None and table.stage in RUNNING_STAGES
        return str(SUSPENDED if waits else STAGES[Stage(table.stage)])

    def actions_for(self, row: Table) -> list[str]:
        return ["end"] if row.stage in LIVE_STAGES or row.deadline == SET_ASIDE else []

    @admin.action(description=_("End unrated"), permissions=["act"])
    def end(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self.act(
            request,
            tables,
            lambda table: closing.end_unrated(table.pk),
            gettext_noop("Ended unrated"),
            str(_("The match ends with no result, and nobody counts as a leaver. This is final.")),
        )


@admin.register(FinishedMatch)
class MatchAdmin(GameAdmin):
    list_display = ("shown_code", "people", "game", "shown_kind", "ended")
    list_filter = (SeatedFilter, since_filter("finished_at", _("ended")), GameFilter, KindFilter)
    ordering = ("-finished_at", "-pk")
    fields = ("shown_code", "game", "match_length", "shown_kind", "seating", "opened", "ended")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).filter(finished_at__isnull=False)

    def view_on_site(self, table: Table) -> str:
        return reverse("match", args=[table.code])

    @admin.display(description=_("ended"))
    def ended(self, table: Table) -> str:
        return moment(table.finished_at)


def with_code(typed: str) -> QuerySet[Table]:
    """The table with this code, or with this address."""
    path = typed.partition("?")[0]
    return Table.objects.filter(code=path.lower().rstrip("/").rpartition("/")[2])


def _occupant(seat: Seat) -> Any:
    return link_to(seat.player) or (_("Bot") if seat.bot else words.ANONYMOUS)


def _outcome(seat: Seat) -> str:
    notes: list[Any] = []
    if seat.total is not None:
        notes.append(_("place %(place)d") % {"place": seat.place})
        notes.append(format_html('<bdi dir="ltr">{}</bdi>', seat.total))
    if seat.rating_after is not None:
        change = (seat.rating_before, seat.rating_after)
        notes.append(format_html('<bdi dir="ltr">{} → {}</bdi>', *change))
    if seat.left or seat.leaver:
        notes.append(_("left the match"))
    return format_html_join(" ", "· {}", ([note] for note in notes))
