"""A player's own review of a finished match: asking, waiting, reading and trying again."""

from django.contrib import messages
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
from tables.review.again import again_from
from tables.review.findings import MOST_SHOWN, Findings
from tables.review.fragments import shown
from tables.review.models import Review
from tables.review.outcomes import is_duel
from tables.review.queries import trend_of
from tables.review.retry import retry_context
from tables.review.summary import summary_of
from tables.rules.notation import whole_number
from tables.rules.record import Record
from tables.state import TableState

REVIEWS = Rate("review", most=20, seconds=HOUR)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str) -> HttpResponse:
    table, player = table_or_404(code), current_player(request)
    if (record := record_for(request, table)) is None or table.match is None:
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
    if row.findings is None:
        return page("working", progress=row.progress, started=row.tries > 0)
    findings, pieces = Findings.from_data(row.findings), pieces_in(request.LANGUAGE_CODE)
    if "try" in request.GET:
        return _retry(request, table, record, seat.number, findings)
    mistakes = findings.mistakes[:MOST_SHOWN]
    return page(
        "done",
        findings=findings,
        summary=summary_of(findings, table.match, seat.number),
        mistakes=[shown(each, table, record, seat.number, pieces) for each in mistakes],
        unshown=next(iter(findings.mistakes[MOST_SHOWN:]), None),
        ruleset=table.ruleset,
        duel=is_duel(table.ruleset),
        trump=pieces.inline.get(table.ruleset.fixed_trump or ""),
        trend=trend_of(player.pk, player.pk),
        again=again_from(table),
        daily=table.policy.shared_cards,
    )


def _retry(
    request: HttpRequest, table: TableState, record: Record, seat: int, findings: Findings
) -> HttpResponse:
    """`try` counts the mistakes from the costliest."""
    rank = whole_number(request.GET["try"])
    if rank is None or not 1 <= rank <= len(findings.mistakes):
        messages.error(request, _("Your review has no mistake with that number."))
        return redirect("review", table.code)
    mistake, pieces = findings.mistakes[rank - 1], pieces_in(request.LANGUAGE_CODE)
    context = retry_context(mistake, table, record, seat, pieces) | {
        "code": table.code,
        "game": words.GAME_NAMES[table.ruleset.key],
        "ruleset": table.ruleset,
        "mistake": shown(mistake, table, record, seat, pieces),
        "next_rank": rank + 1 if rank < len(findings.mistakes) else None,
    }
    return render(request, "review/retry.html", context)
