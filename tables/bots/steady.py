"""The steady bot: it bids what its hand is worth, counts cards and wins cheaply."""

from random import Random

from tables.bots.bidding import choose_bid, deficit
from tables.bots.count import count_of
from tables.bots.estimate import best_trump, tricks_declaring, tricks_defending
from tables.bots.fitted import FITTED
from tables.bots.holdings import CARD_OF, holdings_of
from tables.bots.learned import player
from tables.bots.play import choose_card
from tables.bots.stalemate import stands_aside
from tables.perspective import Perspective
from tables.rules.bidding import highest_call
from tables.rules.cards import SUITS, Hand, Suit
from tables.rules.house_rules import changed
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Phase, Ruleset


def choose(view: Perspective, rng: Random) -> Move:
    """A legal move, always the same for the same view. Raises ValueError out of turn."""
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    if len(view.legal) == 1:
        return view.legal[0]
    if not has_tables(view.ruleset):
        return PASS if stands_aside(view) else player.choose(view)
    ruleset, hand = view.ruleset, holdings_of(view.hand)
    fitted = FITTED[ruleset.key]
    if view.phase is Phase.PLAY:
        return CARD_OF[choose_card(count_of(view), hand, fitted.weights)]

    trump, declaring = best_trump(fitted.tricks, hand)
    if view.phase is Phase.TRUMP:
        return SUITS[trump]

    highest = highest_call(view.calls)
    bid = choose_bid(
        fitted.style,
        ruleset,
        view.calls,
        declaring,
        tricks_defending(fitted.tricks, hand),
        deficit(ruleset, view.length, view.totals, len(view.results), view.seat),
        highest is not None and view.totals[highest[0]] == max(view.totals) > 0,
    )
    if bid is None:
        return PASS if ruleset.bidding.auction else str(ruleset.bidding.lowest_bid)
    return str(bid)


def expected_tricks(ruleset: Ruleset, hand: Hand, trump: Suit | None = None) -> float:
    """What the side of a hand, as dealt, takes with this trump or else with its best."""
    if not has_tables(ruleset):
        return player.expected_tricks(ruleset, hand, trump)
    table, held = FITTED[ruleset.key].tricks, holdings_of(hand)
    return (
        tricks_declaring(table, held, SUITS.index(trump)) if trump else best_trump(table, held)[1]
    )


def has_tables(ruleset: Ruleset) -> bool:
    """Ratings rest on the moves that the tables give, and they were fitted to the usual rules."""
    return ruleset.key in FITTED and not changed(ruleset)
