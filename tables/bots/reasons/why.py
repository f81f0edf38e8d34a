"""What a hint can say. `tables.hints` has a sentence for each kind."""

from enum import Enum, auto
from typing import NamedTuple

from tables.rules.cards import Card, Hand, Suit


class Why(Enum):
    """The idea behind a move."""

    HAND_WORTH = auto()
    BID_ONE = auto()
    BID_TO_CATCH_UP = auto()
    BID_BOLDLY = auto()
    BID_TO_DECLARE = auto()
    BID_NEEDLESS = auto()
    BID_SLAM = auto()
    PASS_WEAK = auto()
    PASS_AS_DEALER = auto()
    PASS_TO_FIRST = auto()
    PASS_AHEAD = auto()
    PASS_RISK = auto()
    LONGEST_SUIT = auto()
    TRUMP_WORTH = auto()
    # A card that settles a score.
    FIRST_TRICK = auto()
    ESCAPES_PENALTY = auto()
    MAKES_BID = auto()
    DEFEATS_CONTRACT = auto()
    SURE_OF_BID = auto()
    SURE_TO_ESCAPE = auto()
    SURE_TO_DEFEAT = auto()
    # Leading.
    SURE_WINNER = auto()
    TOP_TRUMP = auto()
    DRAW_TRUMPS = auto()
    TOP_CARD = auto()
    LAST_OF_SUIT = auto()
    FORCE_OUT = auto()
    FORCE_TRUMP = auto()
    SHORTEN = auto()
    EMPTY_SUIT = auto()
    KEEP_WINNER = auto()
    LONG_SUIT = auto()
    WAIT_WITH = auto()
    LEAD_LOW = auto()
    KEEP_OTHERS = auto()
    # Following.
    ONLY_CARD = auto()
    ALL_ALIKE = auto()
    CHEAPEST_WINNER = auto()
    RUFF = auto()
    RUFF_HIGH = auto()
    OVERRUFF = auto()
    BEAT_CHEAPLY = auto()
    MUST_BEAT = auto()
    PLAY_HIGH = auto()
    DUCK = auto()
    CANNOT_WIN = auto()
    KEEP_LOW = auto()
    # Throwing a card away.
    DISCARD = auto()
    KEEP_TRUMPS = auto()
    THROW_EQUAL = auto()
    THROW_STRANDED = auto()
    THROW_RUFFABLE = auto()
    THROW_A_WINNER = auto()
    KEEP_GUARD = auto()
    GIVE_UP = auto()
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
    OPEN_CANNOT_BEAT = auto()
    # Where too many tricks fail a bid.
    BID_ZERO = auto()
    BID_RANGE = auto()
    BID_AT_LEAST = auto()
    REACHES_BID = auto()
    KEEP_ZERO = auto()
    STAY_SAFE = auto()
    SHED_HIGH = auto()
    SHED_EARLY = auto()
    AVOID_MORE = auto()
    MAY_BE_BEATEN = auto()
    MUST_WIN = auto()
    LEAVE_TO_ZERO = auto()
    LEAVE_TO_FULL = auto()
    UNDER_ZERO = auto()
    # Burying.
    BURY_A_SUIT = auto()
    BURY_SHORT = auto()
    BURY_THE_LOWEST = auto()
    BURY_UNSEEN = auto()


class Fact(Enum):
    """What the player could have counted or worked out."""

    CHANCE = auto()
    CHANCE_OF_NEEDED = auto()
    SAME_PAY = auto()
    LOWEST_BID = auto()
    DEFENDERS_SCORE = auto()
    STAKE = auto()
    HOLDING = auto()
    TRUMPS_KEPT = auto()
    KITTY_TO_COME = auto()
    MUST_FOLLOW = auto()
    MUST_BEAT = auto()
    MUST_TRUMP = auto()
    TRUMP_BARRED = auto()
    VOID = auto()
    VOID_OF_BOTH = auto()
    TRUMPS_OUT = auto()
    TRUMPS_OUT_AT_MOST = auto()
    NO_TRUMPS_OUT = auto()
    HIGHER_OUT = auto()
    NONE_HIGHER_OUT = auto()
    NEED = auto()
    NEED_TO_ESCAPE = auto()
    DECLARER_NEEDS = auto()
    BID_IS_SAFE = auto()
    ROOM = auto()
    BID_ZERO = auto()
    RIVAL_IS_FULL = auto()


class Versus(Enum):
    """How another move differs from the hinted one."""

    COST = auto()
    CHANCE_OUTBID = auto()
    CHANCE_FOR_TRUMP = auto()
    CHANCE_FOR_POINTS = auto()
    CHANCE_SAME_PAY = auto()
    CHANCE_AND_COST = auto()
    CHANCE_NO_TRUMP = auto()
    LEAVES_CONTRACT = auto()
    FORCED_ON_YOU = auto()
    LEAVES_AUCTION = auto()
    FEWER_TRICKS = auto()
    HOLDING = auto()
    BURIES_HIGHER = auto()
    KEEPS_SUIT = auto()
    SHORTENS_OTHER = auto()
    NOT_SURE = auto()
    ALSO_SURE = auto()
    UNWANTED_TRICK = auto()
    LEAVES_TRICK = auto()
    WINS_DEARER = auto()
    WINS_CHEAPER = auto()
    WINS_NOW = auto()
    WINS_TOO = auto()
    CAN_WAIT = auto()
    MAY_BE_TRUMPED = auto()
    TOP_BUT_TRUMPS = auto()
    LOSES_TO = auto()
    SPENDS_HIGHER = auto()
    SPENDS_TRUMP = auto()
    LEADS_AWAY = auto()
    WASTES = auto()
    KEEPS_HIGHER = auto()
    THROWS_WINNER = auto()
    UNGUARDS = auto()
    WORTH_KEEPING = auto()
    LOSER_TOO = auto()


class Explanation(NamedTuple):
    """One sentence's kind, and all that it names."""

    why: Why | Fact | Versus
    suit: Suit = ""
    # Tricks, cards or points. A plural follows it.
    number: int = 0
    # The tricks that make a bid.
    fewest: int = 0
    most: int = 0
    bid: int = 0
    # In percent.
    chance: int = 0
    # One that the player has seen, and higher ones of a suit, which are named by rank alone.
    card: Card = ""
    above: Hand = ()
    seat: int = 0
