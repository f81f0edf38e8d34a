"""A player's own review of a finished match: asking, waiting and reading."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.identity import current_player
from accounts.limits import HOUR, address_may_create
from accounts.rates import Rate
from tables.board import words
from tables.board.pieces import pieces_in
from tables.models import Seat
from tables.pages.shown_records import record_for
from tables.pages.table_codes import table_or_404
from tables.review import services
from tables.review.findings import Findings
from tables.review.fragments import shown
from tables.review.models import Review
from tables.review.outcomes import is_duel
from tables.state import Stage

REVIEWS = Rate("review", most=20, seconds=HOUR)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str) -> HttpResponse:
    table, player = table_or_404(code), current_player(request)
    if table.stage is not Stage.OVER:
        return redirect("table", table.code)

    def page(state: str, status: int = 200, **context: object) -> HttpResponse:
        context |= {"state": state, "code": table.code, "game": words.GAME_NAMES[table.ruleset.key]}
        return render(request, "review/review.html", context, status=status)

    seat = Seat.objects.filter(table_id=table.id, player=player).first() if player else None
    if player is None or seat is None:
        refusal = _("Only someone who played this match can have their moves reviewed.")
        return page("refused", 403, refusal=refusal)
    row = Review.objects.filter(seat=seat).first()
    under_way_or_done = row is not None and (row.due_at is not None or row.findings is not None)
    if request.method == "POST":
        if not under_way_or_done:
            if not (REVIEWS.allows(player.pk) and address_may_create(request, "review")):
                refusal = _("You have asked for many reviews. Try again in an hour.")
                return page("refused", 429, refusal=refusal)
            services.ask(seat.pk)
        return redirect("review", table.code)
    if row is None or not under_way_or_done:
        return page("failed" if row else "unasked")
    if row.findings is None or (record := record_for(request, table)) is None:
        return page("working", progress=row.progress, started=row.tries > 0)
    findings, pieces = Findings.from_data(row.findings), pieces_in(request.LANGUAGE_CODE)
    mistakes = [shown(each, table, record, seat.number, pieces) for each in findings.mistakes]
    ruleset = table.ruleset
    trump = pieces.inline.get(ruleset.fixed_trump or "")
    duel = is_duel(ruleset)
    return page(
        "done", findings=findings, mistakes=mistakes, ruleset=ruleset, duel=duel, trump=trump
    )
