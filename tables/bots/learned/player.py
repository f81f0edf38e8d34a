"""From a perspective to a move."""

import numpy as np

from tables.bots.holdings import CARD_OF, holdings_of
from tables.bots.learned import calls
from tables.bots.learned.cards import OPTIONS_IN_A_SUIT, card_options, card_traits
from tables.bots.learned.hands import burial_options, burial_traits, hand_traits
from tables.bots.learned.masks import SIZE, TRUMP_FIRST, Array
from tables.bots.learned.networks import first_best, networks_of, outputs
from tables.bots.learned.sight import sight_of
from tables.perspective import Perspective
from tables.rules.bidding import declaration
from tables.rules.cards import SUITS, Card, Hand, Suit
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Phase, Ruleset

# No suit is named as trump that is more cards than this short of the longest.
SHORTER_TRUMP = 2
# What a defender adds to the worth of leading the suit that their partner last led.
RETURN = 7.0


def choose(view: Perspective) -> Move:
    if view.phase is Phase.PLAY:
        return best_card(card_worths(view))
    if view.phase is Phase.BURY:
        return _burial(view)
    if view.phase is Phase.TRUMP:
        return prospects(view.ruleset, view.hand)[0]
    return _call(view) if view.ruleset.bidding.auction else _bid(view)


def prospects(
    ruleset: Ruleset, hand: Hand, trump: Suit | None = None, earlier: tuple[int, ...] = ()
) -> tuple[Suit, Array]:
    """The trump to play a dealt hand in, and its side's chance of making each bid from 0 up.

    `earlier` holds the bids made so far, in a game with no auction.
    """
    held = np.array(holdings_of(hand))
    traits = hand_traits(ruleset, held[TRUMP_FIRST.T], np.array(earlier).reshape(-1, 1))
    chances = 1 / (1 + np.exp(-outputs(networks_of(ruleset.key)["tricks"], traits)))
    best = SUITS[first_best(chances[1:].sum(axis=0) * long_enough(held))]
    trump = ruleset.fixed_trump or trump or best
    return trump, chances[:, SUITS.index(trump)]


def expected_tricks(ruleset: Ruleset, hand: Hand, trump: Suit | None) -> float:
    """With no limit on extra tricks, a bid's chance is that of at least so many."""
    unlimited = ruleset.with_rules(over_limit=0) if ruleset.scoring.over_limit else ruleset
    # Bids far beyond a hand were never tried, so their chances mean little.
    return float(np.minimum.accumulate(prospects(unlimited, hand, trump)[1][1:]).sum())


def long_enough(hand: Array) -> Array:
    """Whether each suit may be thought of as trump."""
    lengths = SIZE[hand]
    enough: Array = lengths >= lengths.max(axis=0) - SHORTER_TRUMP
    return enough


def _deals_left(view: Perspective) -> float:
    return calls.deals_left(view.ruleset, view.length, view.totals, len(view.results))


def _seats(view: Perspective) -> list[int]:
    return [view.ruleset.seat_after(view.to_act or 0, on) for on in range(view.ruleset.seats)]


def _bid(view: Perspective) -> Move:
    earlier = tuple(bid or 0 for _, bid in view.calls)
    _, chances = prospects(view.ruleset, view.hand, earlier=earlier)
    own, *others = (view.totals[seat] for seat in _seats(view))
    worths = calls.bid_worths(view.ruleset, chances[:, None], own - max(others), _deals_left(view))
    return str(first_best(worths[:, 0]))


def _call(view: Perspective) -> Move:
    ruleset, seats = view.ruleset, _seats(view)
    latest = {seat: bid for seat, bid in view.calls if bid}
    auction = calls.Auction(
        ruleset,
        chances=prospects(ruleset, view.hand)[1][:, None],
        hand=np.array(holdings_of(view.hand))[:, None],
        bids=np.array([[latest.get(seat, 0)] for seat in seats]),
        passed=np.array([[(seat, None) in view.calls] for seat in seats]),
        totals=np.array([[view.totals[seat]] for seat in seats]),
        forced=np.array([seats.index(declaration(ruleset, view.dealer, ())[0])]),
        deals_left=np.array([_deals_left(view)]),
    )
    deal, bids = calls.call_options(auction).nonzero()
    worths = outputs(networks_of(ruleset.key)["calls"], calls.call_traits(auction, deal, bids))
    return str(bids[first_best(worths[0])] or PASS)


def _trump_first(view: Perspective, cards: Hand) -> Array:
    return np.array(holdings_of(cards))[_suits(view), None]


def _suits(view: Perspective) -> Array:
    suits: Array = TRUMP_FIRST[SUITS.index(view.trump)]
    return suits


def _burial(view: Perspective) -> Card:
    hand = _trump_first(view, view.hand)
    options = burial_options(hand)
    deal, suits = options.nonzero()
    traits = burial_traits(view.ruleset, hand, _trump_first(view, view.buried), deal, suits)
    suit = suits[first_best(outputs(networks_of(view.ruleset.key)["burial"], traits)[0])]
    return CARD_OF[_suits(view)[suit], options[0, suit]]


def best_card(worths: dict[Card, float]) -> Card:
    return list(worths)[first_best(np.array(list(worths.values())))]


def card_worths(view: Perspective) -> dict[Card, float]:
    """The cards worth a thought. A worth is the logarithm of how much a card is favoured."""
    sight = sight_of(view)
    options = card_options(sight, _trump_first(view, view.legal))
    deal, places = options.nonzero()
    suits, bits, worths = places // OPTIONS_IN_A_SUIT, options[deal, places], np.zeros(1)
    if len(bits) > 1:
        traits = card_traits(sight, deal, suits, bits)
        worths = outputs(networks_of(view.ruleset.key)["cards"], traits)[0]
        if view.ruleset.seats_per_side > 1 and not sight.on_table and sight.bids[0, 0] < 0:
            worths += RETURN * (suits == sight.last_led[len(view.ruleset.sides), 0])
    cards = [CARD_OF[play] for play in zip(_suits(view)[suits], bits, strict=True)]
    return dict(zip(cards, worths.tolist(), strict=True))
