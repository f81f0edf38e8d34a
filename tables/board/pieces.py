"""The table's markup and sentences in one language, ready to fill in.

Django renders templates/board/pieces.html once for each language. That leaves small strings with
`{slots}`, which cost a microsecond to fill where a template costs a hundred. As in a template,
a value is text, and is escaped, unless it is a SafeString.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from accounts.faces import face_of
from tables.board import words
from tables.rules.cards import DECK, SUITS
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Ruleset
from tables.state import Occupant

_PIECE = re.compile(r'<template id="(\w+)">(.*?)</template>', re.DOTALL)
_LINE_BREAK = re.compile(r"\s*\n\s*")

# For parts that last a few moves, at some hundreds of tables. Text and markup may compare equal.
keep_recent = lru_cache(maxsize=2048, typed=True)


def as_markup(value: object) -> str:
    """Django's `conditional_escape`, without the slow wrapper for lazy strings."""
    return value if isinstance(value, SafeString) else escape(str(value))


def joined(parts: Iterable[object]) -> SafeString:
    """`str.join` would forget which parts are markup."""
    return SafeString("".join(map(as_markup, parts)))


class Pieces:
    def __init__(self, language: str) -> None:
        self.language = language
        with translation.override(language):
            source = _LINE_BREAK.sub("", render_to_string("board/pieces.html"))
            self.markup = {piece: SafeString(html) for piece, html in _PIECE.findall(source)}
            self.card_names = {card: words.card_name(card) for card in DECK}
            self.suit_names = {suit: str(words.SUIT_NAMES[suit]) for suit in SUITS}
            self.bot_names = list(map(str, words.BOT_NAMES))
            self.bot_tags = {
                level: self.fill("tag_bot", level=level, label=label)
                for level, label in words.BOT_LABELS.items()
            }
            self.anonymous = str(words.ANONYMOUS)
        self.suits = {
            suit: self.fill("suit", suit=suit, symbol=words.SUIT_SYMBOLS[suit]) for suit in SUITS
        }
        # Suits and cards as they stand in a sentence.
        self.inline = {
            suit: self.fill("named_suit", name=self.suit_names[suit], suit=self.suits[suit])
            for suit in SUITS
        } | {
            card: self.fill(
                "named_card", rank=words.rank_index(card), suit=self.suits[card[0]], name=name
            )
            for card, name in self.card_names.items()
        }
        self.faces = self._cards("face")
        self.played = self._cards("played_card")
        self.legal_cards = self._cards("held_card", disabled="false")
        self.idle_cards = self._cards("held_card", disabled="true")

    def fill(self, piece: str, /, **slots: object) -> SafeString:
        for slot, value in slots.items():
            if not isinstance(value, (SafeString, int)):
                slots[slot] = escape(str(value))
        return SafeString(self.markup[piece].format_map(slots))

    def sentence(self, text: object, /, **slots: object) -> SafeString:
        """A lazily translated `text`, with its `%(slots)s` filled as a piece's are."""
        with translation.override(self.language):
            html = as_markup(text)
        return SafeString(html % {key: as_markup(slots[key]) for key in slots} if slots else html)

    def bid_word(self, piece: str, ruleset: Ruleset) -> SafeString:
        return self.markup[f"{piece}_in_auction" if ruleset.bidding.auction else piece]

    def move(self, move: Move) -> str:
        return self.markup["pass"] if move == PASS else self.inline.get(move, move)

    def plain_name(self, seat: int, occupant: Occupant | None) -> str:
        if occupant is None:
            return ""
        return self.bot_names[seat] if occupant.bot else occupant.name or self.anonymous

    def avatar(self, seat: int, occupant: Occupant | None) -> SafeString:
        """A bot's face goes with its name, and so with its seat."""
        if occupant and occupant.bot:
            return self.fill("avatar", face=f"bot{seat}")
        face = face_of(occupant.player_id, occupant.face) if occupant else "nobody"
        return self.fill("avatar", face=face)

    def _cards(self, piece: str, **slots: object) -> dict[str, SafeString]:
        return {
            card: self.fill(piece, card=card, rank=words.rank_index(card), name=name, **slots)
            for card, name in self.card_names.items()
        }


@cache
def pieces_in(language: str) -> Pieces:
    return Pieces(language)
