"""All that can be said at a table. None of it can name a card or a suit."""

from enum import StrEnum


class Phrase(StrEnum):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    THANKS = "thanks"
    OOPS = "oops"
    GOOD_GAME = "good_game"
    ONE_MORE = "one_more"
    HURRY_UP = "hurry_up"
    TEA_IS_ON_ME = "tea_is_on_me"
    LOSER_PAYS = "loser_pays"
    WHAT_LUCK = "what_luck"
    MASTER = "master"
    CHIN_UP = "chin_up"
    NOT_OVER = "not_over"
    WRITE_IT_DOWN = "write_it_down"
    GOOD_NIGHT = "good_night"
    THUMBS_UP = "thumbs_up"
    APPLAUSE = "applause"
    LAUGHING = "laughing"
    AMAZED = "amazed"
    THINKING = "thinking"
    TEA = "tea"
