"""Play-outs by steady's own network, for a game in which a trick can be unwelcome.

There, scores turn on who takes each late trick, which a quicker imitation gets wrong too often.
"""

import numpy as np

from tables.bots.holdings import WHOLE_SUIT
from tables.bots.learned.cards import OPTIONS_IN_A_SUIT, card_options, card_traits
from tables.bots.learned.networks import networks_of, outputs
from tables.bots.learned.sight import NONE, Sight
from tables.bots.search.packing import LANE_BITS, TOP, Array, by_suit, lanes, suit_of
from tables.bots.search.worlds import Worlds
from tables.rules.cards import SEATS


class SteadySeats:
    """It answers as `network.Players` does, and plays every seat alike."""

    def __init__(self, game: str) -> None:
        self.network = [layer.astype(np.float32) for layer in networks_of(game)["cards"]]

    def expected(self, worlds: Worlds) -> tuple[Array, Array, Array]:
        legal = worlds.legal(worlds.hands.take(worlds.places(worlds.to_act)))
        rows = np.flatnonzero(legal & legal - 1)
        sight = _sight(worlds, rows)
        options = card_options(sight, by_suit(legal[rows]))
        offered = options > 0
        log_odds = np.where(offered, np.float32(0), np.float32(-1e9))
        row, place = (offered & (offered.sum(axis=1, keepdims=True) > 1)).nonzero()
        if len(row):
            traits = card_traits(sight, row, place // OPTIONS_IN_A_SUIT, options[row, place])
            log_odds[row, place] = outputs(self.network, traits.astype(np.float32))[0]
        return rows, options, log_odds

    def play_out(self, worlds: Worlds, _seat: Array | int) -> Array:
        while not worlds.finished:
            cards = worlds.legal(worlds.hands.take(worlds.places(worlds.to_act)))
            if (cards & cards - 1).any():
                rows, options, log_odds = self.expected(worlds)
                picks = log_odds.argmax(axis=1)
                ranks = options[np.arange(len(rows)), picks]
                cards[rows] = ranks << picks // OPTIONS_IN_A_SUIT * LANE_BITS
            worlds.play(cards)
        return worlds.taken


def _sight(worlds: Worlds, rows: Array) -> Sight:
    """Of the seat to act in each of these worlds, where no card is shown and nobody declares."""
    assert worlds.bids is not None and worlds.last_led is not None
    to_act, beating, led = worlds.to_act[rows], worlds.beating[rows], worlds.led[rows]
    places = SEATS * rows + (to_act + np.arange(SEATS)[:, None]) % SEATS
    hand, shown = worlds.hands.take(places[0]), np.zeros((SEATS, 4, len(rows)), np.intp)
    shown[0] = by_suit(hand)
    possible = np.ascontiguousarray(lanes(worlds.possible.take(places)).swapaxes(1, 2), np.intp)
    possible[0] = 0
    led = suit_of(led & -led)
    # The two of trumps beats any plain card, and no trump.
    best_suit = led * (beating & 1)
    return Sight(
        worlds.ruleset,
        shown,
        possible,
        unseen=by_suit(worlds.unplayed[rows] ^ hand),
        bids=worlds.bids.take(places),
        taken=worlds.taken.take(places),
        last_led=worlds.last_led.take(places),
        declarer=np.full(len(rows), NONE),
        trump_barred=np.broadcast_to(worlds.trumps_barred(), len(worlds))[rows],
        on_table=worlds.on_table,
        led=led,
        best_suit=best_suit,
        best_bit=TOP.take(~beating >> LANE_BITS * best_suit & WHOLE_SUIT).astype(np.intp),
        best_seat=(worlds.best_seat[rows] - to_act) % SEATS,
    )
