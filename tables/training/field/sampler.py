"""A plain Monte Carlo player, which reads nothing into anyone's bids or choices."""

from random import Random

import numpy as np

from tables.bots.count import count_of
from tables.bots.search import stakes
from tables.bots.search.packing import pack_cards, turned
from tables.bots.search.sampling import blind_guesses
from tables.bots.search.worlds import Worlds, bids_of
from tables.perspective import Perspective
from tables.rules.cards import RANK, Card
from tables.training.field.cards import cards_by, textbook

GUESSES = 40
# In shares of a bid trick's points, so that it still tries once its score is settled.
TRICK = 0.3


def sampled_card(view: Perspective, rng: Random) -> Card:
    """The one that scores best when every seat then plays by the textbook."""
    ruleset, seat, count = view.ruleset, view.seat or 0, count_of(view)
    cards = sorted(view.legal, key=RANK.__getitem__)
    hands = blind_guesses(view, seat, GUESSES, np.random.default_rng(rng.getrandbits(64)))
    worlds = Worlds.seen(view, [count], np.tile(hands, (len(cards), 1)))
    worlds.play(turned(np.repeat([pack_cards([card]) for card in cards], GUESSES), count.trump))
    while not worlds.finished:
        worlds.play(cards_by(textbook, worlds))
    points = stakes.scores(ruleset, worlds.declarer, worlds.contract, bids_of(view), worlds.taken)
    tricks = stakes.side_tricks(ruleset, worlds.taken)
    worth = points + TRICK * ruleset.scoring.points_per_bid_trick * tricks
    return cards[int(worth[:, seat].reshape(len(cards), -1).sum(axis=1).argmax())]
