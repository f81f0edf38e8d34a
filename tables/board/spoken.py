"""The words from which a page builds its announcements for a screen reader."""

from functools import cache
from html import unescape

from django.utils.html import strip_tags

from tables.board.pieces import pieces_in

_SHARED = (
    "replay_bid",
    "replay_pass",
    "replay_play",
    "replay_taken",
    "deal_scored",
    "took",
    "bid_and_took",
)


@cache
def spoken_words(language: str) -> dict[str, object]:
    """Plain text, not markup."""
    pieces = pieces_in(language)
    return {
        "sentences": {
            piece: unescape(strip_tags(markup))
            for piece, markup in pieces.markup.items()
            if piece in _SHARED or piece.startswith("said_")
        },
        "names": pieces.card_names | pieces.suit_names,
    }
