"""A hint, as a frame of its own."""

from tables.board.pieces import pieces_in
from tables.board.reasons import reason_html
from tables.perspective import Perspective
from tables.rules.notation import Move


def hint_frame(view: Perspective, move: Move, turn: int, language: str) -> str:
    pieces = pieces_in(language)
    reason = reason_html(view, move, language)
    advice = pieces.fill("advice", move=move, turn=turn, label=pieces.move(move), reason=reason)
    return f'<div id="advice" hx-swap-oob="innerHTML">{advice}</div>'
