"""The styles by name, and the two fields that they are split into."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from tables.bots import easy, steady
from tables.bots.learned import player
from tables.bots.levels import Bot
from tables.bots.search.packing import card_of, turned
from tables.bots.search.worlds import Worlds
from tables.bots.stalemate import stands_aside
from tables.perspective import Perspective
from tables.rules.cards import SUITS, Card
from tables.rules.notation import PASS, Move
from tables.rules.ruleset import Phase
from tables.training.field import cards
from tables.training.field.bids import Bidder, by_losers, by_points, by_shape, by_winners
from tables.training.field.sampler import sampled_card


@dataclass(frozen=True)
class Style:
    bidder: Bidder
    card: Callable[[Perspective, Random], Card]

    def __call__(self, view: Perspective, rng: Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.phase is Phase.BID:
            return self.bidder.call(view)
        if view.phase is Phase.TRUMP:
            return self.bidder.trump(view.hand)
        return easy.choose(view, rng) if view.phase is Phase.BURY else self.card(view, rng)


def _by_rule(way: cards.Way, view: Perspective, _rng: Random) -> Card:
    card = cards.cards_by(way, Worlds.in_sight(view))
    return card_of(int(turned(card, -SUITS.index(view.trump))[0]))


def _networked(view: Perspective, rng: Random) -> Move:
    """`steady` as it plays under house rules. In the usual ihaleli, that is another player."""
    if view.ruleset.key != "ihaleli" or len(view.legal) == 1:
        return steady.choose(view, rng)
    return PASS if stands_aside(view) else player.choose(view)


STYLES: dict[str, Bot] = {
    "casher": Style(Bidder(by_winners, 0.6, jumps=True), partial(_by_rule, cards.cashing)),
    "hoarder": Style(Bidder(by_winners, -0.6, jumps=False), partial(_by_rule, cards.hoarding)),
    "ruffer": Style(Bidder(by_shape, 0, jumps=False), partial(_by_rule, cards.ruffing)),
    "textbook": Style(Bidder(by_points, -0.3, jumps=True), partial(_by_rule, cards.textbook)),
    "forcer": Style(Bidder(by_losers, 0.5, jumps=False), partial(_by_rule, cards.forcing)),
    "sampler": Style(Bidder(by_points, 0.2, jumps=False), sampled_card),
    "networked": _networked,
}
# Nothing may be fitted or tuned against a held-out style, or it would prove nothing.
FIELDS = {
    "training": ("casher", "hoarder", "ruffer"),
    "held-out": ("textbook", "forcer", "sampler", "networked"),
}
