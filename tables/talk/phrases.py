"""All that can be said at a table. None of it can name a card or a suit."""

from enum import StrEnum


class Phrase(StrEnum):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    THANKS = "thanks"
    OOPS = "oops"
    GOOD_GAME = "good_game"
    THUMBS_UP = "thumbs_up"
    APPLAUSE = "applause"
    LAUGHING = "laughing"
    AMAZED = "amazed"
    THINKING = "thinking"
    TEA = "tea"
