"""A hint, as a frame of its own."""

from tables.board.pieces import joined, pieces_in
from tables.board.reasons import reason_html
from tables.perspective import Perspective
from tables.rules.cards import Hand
from tables.rules.notation import Move


def hint_frame(
    view: Perspective, move: Move, turn: int, language: str, also_buried: Hand = ()
) -> str:
    pieces = pieces_in(language)
    reason, moves = reason_html(view, move, language, also_buried), (move, *also_buried)
    label = joined(map(pieces.move, moves))
    advice = pieces.fill("advice", move=" ".join(moves), turn=turn, label=label, reason=reason)
    return f'<div id="advice" hx-swap-oob="innerHTML">{advice}</div>'
