"""Tables and finished matches, read-only. The columns that hold secrets are never even loaded."""

import time
from collections.abc import Iterable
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
from tables.board import rule_words, words
from tables.kinds import Kind
from tables.models import SET_ASIDE, FinishedMatch, Seat, Table
from tables.rules.ruleset import RULESETS, Ruleset
from tables.state import LIVE_STAGES, RUNNING_STAGES, Stage
from tables.store import closing, live

PUBLIC_COLUMNS = (
    *("code", "kind", "variant", "length", "options", "rated", "stage", "deadline"),
    *("relaxed", "clock", "created_at", "finished_at"),
)
SETTINGS = ("game", "match_length", "house_rules", "shown_clock", "shown_kind")
# The sweeper meets a deadline within a second.
STUCK_AFTER = 30

KINDS = {
    Kind.SOLO: _("Against bots"),
    Kind.PRIVATE: _("Private"),
    Kind.LISTED: _("In the lobby"),
    Kind.QUICK: _("Quick play"),
    **words.KIND_NAMES,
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
        ruleset = _ruleset(table)
        return words.match_length(ruleset, table.length) if ruleset else "-"

    @admin.display(description=_("house rules"))
    def house_rules(self, table: Table) -> str:
        lines = rule_words.differences(ruleset) if (ruleset := _ruleset(table)) else []
        return format_html_join("", "<div>{}</div>", zip(lines)) or "-"

    @admin.display(description=_("clock"))
    def shown_clock(self, table: Table) -> str:
        return rule_words.clock_words(table.relaxed, table.clock)

    @admin.display(description=_("kind"))
    def shown_kind(self, table: Table) -> str:
        return str(RATED if table.rated else KINDS[Kind(table.kind)])

    @admin.display(description=_("players"))
    def people(self, table: Table) -> str:
        seats = (seat for seat in table.seats.all() if not seat.bot)
        return format_html_join(" · ", "{}", ([_occupant(seat)] for seat in seats))

    @admin.display(description=_("seats"))
    def seating(self, table: Table) -> str:
        ruleset, seats = RULESETS[table.variant], table.seats.all()
        if ruleset.seats_per_side == 1:
            return _seat_lines(seats)
        sides = (
            (
                _("Side %(number)s") % {"number": number},
                _seat_lines(seat for seat in seats if seat.number in side),
            )
            for number, side in enumerate(ruleset.sides, 1)
        )
        return format_html_join("", "<div><strong>{}</strong>{}</div>", sides)

    @admin.display(description=_("opened"))
    def opened(self, table: Table) -> str:
        return moment(table.created_at)


@admin.register(Table)
class TableAdmin(GameAdmin):
    """Those with no result, which pruning keeps few."""

    list_display = ("shown_code", "status", "people", "game", "shown_kind", "opened")
    list_filter = (SeatedFilter, StageFilter, GameFilter, KindFilter)
    fields = ("shown_code", "status", *SETTINGS, "seating", "opened")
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
    fields = ("shown_code", *SETTINGS, "seating", "opened", "ended")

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


def _ruleset(table: Table) -> Ruleset | None:
    """None if its options are damaged, which is just when an admin needs the page."""
    try:
        return live.ruleset_of(table)
    except live.DAMAGE:
        return None


def _seat_lines(seats: Iterable[Seat]) -> str:
    lines = ((_occupant(seat), _outcome(seat)) for seat in seats)
    return format_html_join("", "<div>{} {}</div>", lines)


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
