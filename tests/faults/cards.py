"""Finding every card that a frame names, however it is written, and which it may name."""

import re
from functools import cache, lru_cache
from html import unescape

from django.utils import translation

from tables.board.words import SUIT_SYMBOLS, card_name, rank_index
from tables.rules.cards import DECK

_CODE = re.compile(r"(?<![A-Za-z0-9])[a-z]?([SHDC][2-9TJQKA])(?![A-Za-z0-9])")
_HAND = re.compile(r"(?<![\w.])" + r"\.".join(["([2-9TJQKA]*)"] * 4) + r"(?![\w.])")
_TAG = re.compile(r"<[^>]*>")
_RANK_AND_SYMBOL = re.compile(r"(10|[2-9JQKA])([♠♥♦♣])")
_BY_SYMBOL = {(rank_index(card), SUIT_SYMBOLS[card[0]]): card for card in DECK}


def cards_named(frame, language):
    """As a code (in an attribute, an id or text), as a label, as "10♥", or in a record's hand."""
    # Most fragments and most cards of a hand have been seen before, in another frame.
    parts = frame.replace('<div id="', '\0<div id="').replace("</button>", "\0").split("\0")
    return set().union(*[_cards_in(part, language) for part in parts])


@lru_cache(maxsize=20_000)
def _cards_in(frame, language):
    frame = unescape(frame)
    return {
        *_CODE.findall(frame),
        *(card for card, name in _names(language).items() if name in frame),
        *(_BY_SYMBOL[found] for found in _RANK_AND_SYMBOL.findall(_TAG.sub("", frame))),
        *(
            suit + rank
            for hand in _HAND.findall(frame)
            for suit, ranks in zip("SHDC", hand, strict=True)
            for rank in ranks
        ),
    }


def cards_known(deal, seat, claimer=None):
    """What the rules let a seat, or a spectator, know. It asks nothing of `tables.perspective`."""
    ruleset, declares = deal.ruleset, seat is not None and seat == deal.declarer
    known = {move for move in deal.moves if move in DECK}
    if not (declares or deal.result):
        known -= {*deal.buried}
    all_buried = len(deal.buried) == ruleset.kitty_size
    if all_buried or (deal.trump and not ruleset.blind_bury):
        known |= {*deal.kitty}
    on_show = (seat, deal.open_seat, claimer)
    return known.union(*(deal.hands[each] for each in on_show if each is not None))


@cache
def _names(language):
    with translation.override(language):
        return {card: card_name(card) for card in DECK}
