"""A mistake's position for the practice board, which seats the player at 0."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tables.board.pieces import Pieces
from tables.board.supplies import browser_table
from tables.perspective import Perspective
from tables.review.fragments import view_before
from tables.review.judging import Mistake
from tables.rules.cards import DECK, RANK, of_suit
from tables.rules.notation import Move
from tables.rules.record import Record, RecordedDeal, write_record
from tables.rules.ruleset import Phase
from tables.state import TableState

_Each = TypeVar("_Each")


def retry_context(
    mistake: Mistake, table: TableState, record: Record, seat: int, pieces: Pieces
) -> dict[str, Any]:
    view, seats = view_before(mistake, table, record, seat), _from(seat, [*enumerate(table.seats)])
    names = [pieces.plain_name(*each) for each in seats]
    scores = table.match.results[mistake.deal - 1].scores if table.match else ()
    return browser_table(pieces.language, bots=[record.ruleset.key], names=names) | {
        "score": scores[seat],
        "retry": {
            "record": write_record(position(record, mistake, view)),
            "same": alike(view, mistake.made),
            "better": alike(view, mistake.better),
            "avatars": [pieces.avatar(*each) for each in seats],
        },
    }


def position(record: Record, mistake: Mistake, view: Perspective) -> Record:
    """Up to the decision, and turned so that its player has seat 0."""
    *earlier, last = record.deals[: mistake.deal]
    moves = last.moves[: mistake.number - 1]
    if view.phase is Phase.BURY:
        moves = (*(move for move in moves if move not in view.buried), *view.buried)
    seat, seats = view.seat or 0, record.ruleset.seats
    deals = [
        RecordedDeal((deal.dealer - seat) % seats, _from(seat, deal.hands), deal.moves)
        for deal in (*earlier, RecordedDeal(last.dealer, last.hands, moves))
    ]
    return Record(record.ruleset, record.length, tuple(deals))


def alike(view: Perspective, move: Move) -> list[Move]:
    """The move, and the cards that are as good because no live card of another hand parts them."""
    if move not in RANK:
        return [move]
    hand = view.hand if view.to_act == view.seat else view.open_hand
    gone = {*hand, *view.buried, *(card for trick in view.tricks for card in trick.cards)}
    live = [RANK[card] for card in of_suit(DECK, move[0]) if card not in gone]
    return [
        card
        for card in of_suit(view.legal, move[0])
        if all((rank > RANK[card]) == (rank > RANK[move]) for rank in live)
    ]


def _from(seat: int, by_seat: Sequence[_Each]) -> tuple[_Each, ...]:
    return (*by_seat[seat:], *by_seat[:seat])
