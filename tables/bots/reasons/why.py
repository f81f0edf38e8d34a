"""The kinds of reason. `tables.board.reasons` has a sentence for each."""

from enum import Enum, auto
from typing import NamedTuple

from tables.rules.cards import Suit


class Why(Enum):
    HAND_WORTH = auto()
    BID_ONE = auto()
    BID_TO_CATCH_UP = auto()
    BID_BOLDLY = auto()
    PASS_WEAK = auto()
    PASS_AS_DEALER = auto()
    PASS_AHEAD = auto()
    PASS_RISK = auto()
    LONGEST_SUIT = auto()
    TRUMP_WORTH = auto()
    ONLY_CARD = auto()
    FIRST_TRICK = auto()
    MAKES_BID = auto()
    SURE_WINNER = auto()
    TOP_TRUMP = auto()
    DRAW_TRUMPS = auto()
    TOP_CARD = auto()
    LAST_OF_SUIT = auto()
    FORCE_OUT = auto()
    SHORTEN = auto()
    KEEP_WINNER = auto()
    LEAD_LOW = auto()
    CHEAPEST_WINNER = auto()
    RUFF = auto()
    OVERRUFF = auto()
    BEAT_CHEAPLY = auto()
    PLAY_HIGH = auto()
    DUCK = auto()
    CANNOT_WIN = auto()
    DISCARD = auto()
    GIVE_UP = auto()
    KEEP_OTHERS = auto()
    PASS_TO_FIRST = auto()
    BID_LOWEST = auto()
    BID_SLAM = auto()
    ESCAPES_PENALTY = auto()
    DEFEATS_CONTRACT = auto()
    # With a partner.
    SIDE_WORTH = auto()
    PASS_FOR_PARTNER = auto()
    SIDE_WINNER = auto()
    MAKES_CONTRACT = auto()
    PARTNER_WINNING = auto()
    MUST_OVERTAKE = auto()
    LEAVE_TO_SIDE = auto()
    SIDE_PLAYS_AGAIN = auto()
    RETURN_LEAD = auto()
    PARTNER_MAY_RUFF = auto()
    # With an open hand.
    OWN_CARD_WINNING = auto()
    OTHER_HAND_RUFFS = auto()
    OTHER_HAND_HIGHER = auto()
    OPEN_RUFF = auto()
    OPEN_DISCARD = auto()
    OPEN_CANNOT_BEAT = auto()
    # Where too many tricks fail a bid.
    BID_ZERO = auto()
    BID_RANGE = auto()
    BID_AT_LEAST = auto()
    REACHES_BID = auto()
    KEEP_ZERO = auto()
    STAY_SAFE = auto()
    SHED_HIGH = auto()
    MAY_BE_BEATEN = auto()
    MUST_WIN = auto()
    LEAVE_TO_ZERO = auto()
    LEAVE_TO_FULL = auto()
    UNDER_ZERO = auto()
    # Burying.
    BURY_LAST = auto()
    BURY_SHORT = auto()
    BURY_LOW = auto()
    BURY_UNSEEN = auto()
    BURY_A_SUIT = auto()
    BURY_THE_LOWEST = auto()


class Explanation(NamedTuple):
    why: Why
    suit: Suit = ""
    # Tricks or points.
    number: int = 0
    # The tricks that make a bid.
    fewest: int = 0
    most: int = 0
