"""A review's mistakes, each with its position, ready for the page."""

from typing import Any

from django.utils.safestring import mark_safe

from tables.board.personal import arrange
from tables.board.pieces import Pieces
from tables.board.reasons import reason_html
from tables.perspective import Perspective
from tables.review.decisions import decisions_in
from tables.review.judging import Mistake
from tables.rules.notation import PASS
from tables.rules.record import Record
from tables.rules.ruleset import Phase
from tables.state import TableState


def shown(
    mistake: Mistake, table: TableState, record: Record, seat: int, pieces: Pieces
) -> dict[str, Any]:
    results = table.match.results if table.match else ()
    decisions = decisions_in(record, results, mistake.deal, seat)
    view = next(each.view for each in decisions if each.number == mistake.number)
    names = [pieces.plain_name(number, occupant) for number, occupant in enumerate(table.seats)]
    marks = {mistake.made: "made", mistake.better: "better"}
    return {
        "deal": mistake.deal,
        # The replay opens with the choice still to be made.
        "moves_before": mistake.number - 1,
        "phase": view.phase,
        "trick_number": len(view.tricks) + 1,
        "cost": max(round(mistake.cost), 1),
        "tricks_lost": round(mistake.tricks_lost, 1) if mistake.tricks_lost >= 0.1 else "",
        "made": mark_safe(pieces.move(mistake.made)),
        "better": mark_safe(pieces.move(mistake.better)),
        "reason": mark_safe(reason_html(view, mistake.better, pieces.language)),
        "trump": mark_safe(pieces.inline[view.trump]) if view.trump else "",
        "bid": _own_bid(view),
        "taken": view.taken[seat],
        "before": [
            (None if who == seat else names[who], mark_safe(html))
            for who, html in _moves_before(view, pieces)
        ],
        "hand": [(mark_safe(pieces.faces[card]), marks.get(card)) for card in arrange(view.hand)],
    }


def _own_bid(view: Perspective) -> int | None:
    if view.ruleset.bidding.auction:
        return view.contract if view.declarer == view.seat else None
    return next((call.bid for call in view.calls if call.seat == view.seat), None)


def _moves_before(view: Perspective, pieces: Pieces) -> list[tuple[int, str]]:
    if view.phase is Phase.PLAY:
        return [(who, pieces.faces[card]) for who, card in view.trick.plays()]
    return [(who, pieces.move(str(bid) if bid else PASS)) for who, bid in view.calls]
