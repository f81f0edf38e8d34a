"""A review's mistakes, each with its position, ready for the page."""

from typing import Any

from tables.board.personal import arrange, hand_to_play
from tables.board.pieces import Pieces
from tables.perspective import Perspective
from tables.review.decisions import decisions_in
from tables.review.judging import Mistake
from tables.review.sentences import reason_html
from tables.rules.bidding import binding_bids
from tables.rules.cards import Hand, sort_hand
from tables.rules.notation import PASS
from tables.rules.record import Record
from tables.rules.ruleset import Phase
from tables.rules.scoring import side_tricks
from tables.state import TableState


def view_before(mistake: Mistake, table: TableState, record: Record, seat: int) -> Perspective:
    results = table.match.results if table.match else ()
    decisions = decisions_in(record, results, mistake.deal, seat, table.who_chose)
    return next(each.view for each in decisions if each.number == mistake.number)


def shown(
    mistake: Mistake, table: TableState, record: Record, seat: int, pieces: Pieces
) -> dict[str, Any]:
    view = view_before(mistake, table, record, seat)
    names = [pieces.plain_name(number, occupant) for number, occupant in enumerate(table.seats)]
    marks = {mistake.made: "made", mistake.better: "better"}
    ruleset, declares = view.ruleset, view.declarer in view.ruleset.side_of(seat)
    bid = binding_bids(ruleset, view.calls, view.declarer, view.contract)[seat]
    from_open_hand = view.to_act != seat
    return {
        "deal": mistake.deal,
        # The replay opens with the choice still to be made.
        "moves_before": mistake.number - 1,
        "phase": view.phase,
        "trick_number": len(view.tricks) + 1,
        "cost": max(round(mistake.cost), 1),
        "made": pieces.move(mistake.made),
        "better": pieces.move(mistake.better),
        "reason": reason_html(view, mistake, names, pieces),
        "trump": pieces.inline[view.trump] if view.trump else "",
        "bid": bid,
        "contract": None if declares or bid is not None else view.contract,
        "declarers_tricks": side_tricks(ruleset, view.taken, view.declarer or 0),
        "taken": side_tricks(view.ruleset, view.taken, seat),
        "before": [
            (None if who == seat else names[who], who in ruleset.side_of(seat), html)
            for who, html in _moves_before(view, pieces)
        ],
        "from_open_hand": from_open_hand,
        "own_hand": _faces(view.hand if from_open_hand else (), pieces),
        "open_hand": _faces(() if view.open_seat == view.to_act else view.open_hand, pieces),
        "open_name": None if view.open_seat is None else names[view.open_seat],
        "buried": _faces(sort_hand(view.buried), pieces),
        "hand": [(pieces.faces[card], marks.get(card)) for card in arrange(hand_to_play(view))],
    }


def _faces(cards: Hand, pieces: Pieces) -> list[str]:
    return [pieces.faces[card] for card in arrange(cards)]


def _moves_before(view: Perspective, pieces: Pieces) -> list[tuple[int, str]]:
    if view.phase is Phase.PLAY:
        return [(who, pieces.faces[card]) for who, card in view.trick.plays()]
    if view.phase is Phase.BURY:
        return []
    return [(who, pieces.move(PASS if bid is None else str(bid))) for who, bid in view.calls]
