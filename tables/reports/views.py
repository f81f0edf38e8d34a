"""Reporting someone at one's own table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.identity import current_player
from tables.models import Seat, Table
from tables.reports import services
from tables.reports.forms import ReportForm
from tables.reports.models import Report
from tables.reports.services import REPORTS
from tables.state import LIVE_STAGES


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, code: str, seat: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.only("code", "stage"), code=code.lower())

    def page(status: int = 200, **context: object) -> HttpResponse:
        context |= {"code": table.code, "running": table.stage in LIVE_STAGES}
        return render(request, "reports/report.html", context, status=status)

    seats = Seat.objects.filter(table=table, reserved=False).select_related("player")
    people = {str(each.number): each.player for each in seats if each.player}
    reporter, accused = current_player(request), people.get(seat)
    if reporter is None or reporter.banned_at or reporter not in people.values():
        return page(403, refusal=_("Only someone who sat at this table can report its players."))
    if accused is None:
        return page(404, refusal=_("There is no person in that seat to report."))
    if accused == reporter:
        return page(400, refusal=_("You cannot report yourself."))
    if Report.objects.filter(reporter=reporter, player=accused, table=table).exists():
        return page(accused=accused, reported=True)
    if request.method != "POST":
        return page(accused=accused, form=ReportForm())
    # Before the start, a seat can change hands while the form is open.
    if request.POST.get("accused", str(accused.pk)) != str(accused.pk):
        return page(409, refusal=_("Someone else sits there now, so nothing was reported."))
    form = ReportForm(request.POST)
    if not form.is_valid():
        return page(accused=accused, form=form)
    if not REPORTS.allows(reporter.pk):
        form.add_error(None, _("You have sent many reports. Try again in an hour."))
        return page(429, accused=accused, form=form)
    services.file(reporter, accused, table.pk, form.cleaned_data["reason"])
    return redirect("report", table.code, seat)
