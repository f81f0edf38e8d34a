"""What players have reported."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.admin.actions import ReadOnlyAdmin
from accounts.admin.lists import ChoiceFilter, PlayerFilter, link_to, moment, named
from tables.admin.tables import with_code
from tables.admin.today import figures_requested
from tables.board.words import ANONYMOUS
from tables.reports import services
from tables.reports.models import Report

REASONS = {
    "name": _("Offensive name"),
    "conduct": _("Bad conduct"),
    "words": _("Offensive message"),
}


@receiver(figures_requested)
def _to_handle(**_signal: Any) -> tuple[str, QuerySet[Report], str, bool]:
    return str(_("Reports to handle")), Report.objects.filter(handled_at=None), "handled=no", True


class HandledFilter(ChoiceFilter):
    title = _("status")
    parameter_name = "handled"
    options = {
        "no": (_("Not handled"), Q(handled_at=None)),
        "yes": (_("Handled"), Q(handled_at__isnull=False)),
    }


class ReasonFilter(ChoiceFilter):
    title = _("reason")
    parameter_name = "reason"
    options = {key: (label, Q(reason=key)) for key, label in REASONS.items()}


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ("why", "accused", "status", "sender", "sent")
    list_filter = (PlayerFilter, HandledFilter, ReasonFilter)
    search_fields = ("player__name_key",)
    search_help_text = _("A table's code or link, or a player's whole name.")
    fields = ("why", "accused", "earlier_name", "typed", "sender", "where", "sent", "status")
    actions = ("mark_handled",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        rows = super().get_queryset(request).select_related("player", "reporter", "table")
        return rows.defer("table__seed", "table__state", "table__selection")

    def matching(self, rows: QuerySet[Report], typed: str) -> QuerySet[Report]:
        players = named(typed)
        return rows.filter(
            Q(player__in=players) | Q(reporter__in=players) | Q(table__in=with_code(typed))
        )

    @admin.display(description=_("reason"))
    def why(self, report: Report) -> str:
        return str(REASONS.get(report.reason, report.reason))

    @admin.display(description=_("player"))
    def accused(self, report: Report) -> str:
        deleted = format_html("<bdi>{}</bdi> ({})", report.name_then, _("deleted"))
        return link_to(report.player) or deleted

    @admin.display(description=_("name when reported"))
    def earlier_name(self, report: Report) -> str:
        return format_html("<bdi>{}</bdi>", report.name_then)

    @admin.display(description=_("message"))
    def typed(self, report: Report) -> str:
        return format_html("<bdi>{}</bdi>", report.words or "-")

    @admin.display(description=_("reported by"))
    def sender(self, report: Report) -> str:
        return link_to(report.reporter) or str(ANONYMOUS)

    @admin.display(description=_("table"))
    def where(self, report: Report) -> str:
        return link_to(report.table) or "-"

    @admin.display(description=_("time"))
    def sent(self, report: Report) -> str:
        return moment(report.created_at)

    @admin.display(description=_("status"))
    def status(self, report: Report) -> str:
        if report.handled_at:
            return str(_("Handled"))
        return format_html('<strong class="alarm">{}</strong>', _("Not handled"))

    def actions_for(self, row: Report) -> list[str]:
        return [] if row.handled_at else ["mark_handled"]

    @admin.action(description=_("Mark as handled"), permissions=["act"])
    def mark_handled(self, request: HttpRequest, rows: QuerySet[Report]) -> HttpResponse | None:
        return self.act(request, rows, services.mark_handled, gettext_noop("Handled"))
