"""All that whoever chooses a card knows of the deal."""

from typing import NamedTuple

import numpy as np

from tables.bots.count import count_of
from tables.bots.holdings import PLAY_OF, holdings_of
from tables.bots.learned.masks import TRUMP_FIRST, Array
from tables.perspective import Perspective
from tables.rules.bidding import binding_bids
from tables.rules.ruleset import Ruleset

# For a defender's bid, and for a seat or a suit where there is none.
NONE = -1


class Sight(NamedTuple):
    ruleset: Ruleset
    # By seat and suit: the cards known to be there, and what else play has not ruled out.
    shown: Array
    possible: Array
    # By suit: the unplayed cards whose place is unknown.
    unseen: Array
    # By seat: the bid that its side is held to, its own tricks, and the suit that it last led.
    bids: Array
    taken: Array
    last_led: Array
    declarer: Array
    trump_barred: Array
    # The trick being played, as in Count.
    on_table: int
    led: Array
    best_suit: Array
    best_bit: Array
    best_seat: Array


def sight_of(view: Perspective) -> Sight:
    ruleset, count = view.ruleset, count_of(view)
    seats = [ruleset.seat_after(count.to_act, steps) for steps in range(ruleset.seats)]
    suits = TRUMP_FIRST[count.trump].tolist()
    possible = np.array(count.possible).reshape(4, 4)
    unplayed = np.array(count.unplayed) & ~np.array(holdings_of(view.buried))

    shown = np.zeros_like(possible)
    if view.declarer is not None:
        # The declarer has the kitty, unless their play shows that they buried it.
        shown[view.declarer] = unplayed & holdings_of(view.kitty) & possible[view.declarer]
    for seat, hand in ((view.open_seat, view.open_hand), (view.seat, view.hand)):
        if seat is not None:
            shown[seat], possible[seat] = holdings_of(hand), 0
    unseen = unplayed & ~np.bitwise_or.reduce(shown) & ~np.array(holdings_of(view.kitty))

    bids = binding_bids(ruleset, view.calls, view.declarer, view.contract)
    leads = {
        trick.leader: suits.index(PLAY_OF[trick.cards[0]][0])
        for trick in (*view.tricks, view.trick)
        if trick.cards
    }
    return Sight(
        ruleset,
        shown=shown[seats][:, suits, None],
        possible=possible[seats][:, suits, None],
        unseen=unseen[suits, None],
        bids=np.array([[NONE if bids[seat] is None else bids[seat]] for seat in seats]),
        taken=np.array([[view.taken[seat]] for seat in seats]),
        last_led=np.array([[leads.get(seat, NONE)] for seat in seats]),
        declarer=np.array([NONE if view.declarer is None else seats.index(view.declarer)]),
        trump_barred=np.array([count.trump_barred()]),
        on_table=count.on_table,
        led=np.array([suits.index(count.led)]),
        best_suit=np.array([suits.index(count.best_suit)]),
        best_bit=np.array([count.best_bit]),
        best_seat=np.array([seats.index(count.best_seat)]),
    )
