"""The easy bot: a beginner who counts honours, grabs tricks and remembers no card."""

from random import Random

from tables.bots.stalemate import stands_aside
from tables.perspective import Perspective
from tables.rules.bidding import allowed_bids, highest_call
from tables.rules.cards import RANK, SUITS, Card, Hand, Suit, of_suit
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Phase
from tables.rules.scoring import safe_tricks

# By rank: the tricks that an honour is hoped to take, and the suit length that guards it.
HONOURS = {"A": (1.0, 1), "K": (0.7, 2), "Q": (0.3, 3)}
# Each trump beyond this many counts as a trick.
SHORT_TRUMPS = 3
# The tricks that it hopes for from a partner, and from each card of a kitty.
PARTNER, KITTY_CARD = 3, 0.4
# A hand looks up to this many tricks better or worse than its count.
MOOD = 0.4
# Without the trump, it bids this many tricks under its honours.
CAUTION = 0.8
# How often it plays a middling card where a small one would do.
WASTE = 0.15
LOWEST_HONOUR = RANK["SQ"]


def choose(view: Perspective, rng: Random) -> Move:
    """A legal move, the same for the same view and seed. Raises ValueError out of turn."""
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    if view.phase is Phase.BID:
        return PASS if stands_aside(view) else _bid(view, rng)
    if view.phase is Phase.TRUMP:
        return _longest_suit(view.hand)
    if view.phase is Phase.BURY or _has_enough(view) or _partner_is_winning(view):
        return _smallest(view)
    return _follow(view, rng) if view.trick.cards else _lead(view, rng)


def _honours(cards: Hand) -> float:
    counted = [(HONOURS[card[1]], of_suit(cards, card[0])) for card in cards if card[1] in HONOURS]
    return sum(tricks for (tricks, guarded_at), suit in counted if len(suit) >= guarded_at)


def _longest_suit(hand: Hand) -> Suit:
    return max(SUITS, key=lambda suit: (len(of_suit(hand, suit)), _honours(of_suit(hand, suit))))


def _bid(view: Perspective, rng: Random) -> Move:
    ruleset, honours = view.ruleset, _honours(view.hand) + rng.uniform(-MOOD, MOOD)
    if ruleset.fixed_trump:
        long_trumps = max(len(of_suit(view.hand, ruleset.fixed_trump)) - SHORT_TRUMPS, 0)
        return str(min(max(int(honours + long_trumps), 1), ruleset.bidding.highest_bid))
    hopes = PARTNER * (ruleset.seats_per_side - 1) + KITTY_CARD * ruleset.kitty_size
    trumps = len(of_suit(view.hand, _longest_suit(view.hand)))
    declaring = int(honours + trumps - SHORT_TRUMPS + hopes)
    allowed, highest = allowed_bids(ruleset, view.calls), highest_call(view.calls)
    if ruleset.bidding.auction:
        partner_holds = highest and view.seat in ruleset.side_of(highest[0])
        bids = allowed and declaring >= allowed[0] and not partner_holds
        return str(allowed[0]) if bids else PASS
    # An early bid under an average declarer's is likely to be topped, and the long suit with it.
    to_beat = max(highest[1] if highest else 0, SHORT_TRUMPS)
    bid = declaring if declaring > to_beat else int(honours - CAUTION)
    return str(min(max(bid, allowed[0]), allowed[-1]))


def _has_enough(view: Perspective) -> bool:
    """Whether its bid is made, in a game where too many tricks would fail it."""
    bid = next((bid for seat, bid in view.calls if seat == view.to_act), None)
    if bid is None or view.to_act is None or view.taken[view.to_act] < bid:
        return False
    return view.ruleset.hand_size not in safe_tricks(view.ruleset, bid)


def _partner_is_winning(view: Perspective) -> bool:
    trick = view.trick
    return bool(trick.cards) and view.to_act in view.ruleset.side_of(trick.winner(view.trump))


def _lead(view: Perspective, rng: Random) -> Card:
    """Aces first, then the other high cards, then something small."""
    highest = max(view.legal, key=lambda card: (RANK[card], card[0] != view.trump))
    if RANK[highest] > LOWEST_HONOUR or view.seat == view.declarer:
        return highest
    return _throw(view, rng)


def _follow(view: Perspective, rng: Random) -> Card:
    trick = view.trick
    winners = [card for card in view.legal if trick.with_card(card).best_card(view.trump) == card]
    if not winners:
        return _throw(view, rng)
    ruffing = winners[0][0] != trick.cards[0][0]
    if ruffing or len(trick.cards) == view.ruleset.seats - 1:
        return min(winners, key=RANK.__getitem__)
    return max(winners, key=RANK.__getitem__)


def _throw(view: Perspective, rng: Random) -> Card:
    """The smallest card, or now and then a larger one, but no honour or trump that it can keep."""
    small = [card for card in view.legal if card[0] != view.trump and RANK[card] < LOWEST_HONOUR]
    if small and rng.random() < WASTE:
        return rng.choice(small)
    return _smallest(view)


def _smallest(view: Perspective) -> Card:
    return min(view.legal, key=lambda card: (card[0] == view.trump, RANK[card]))
