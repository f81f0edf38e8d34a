"""What the cards played suggest beyond what the rules prove: how likely each was, given a hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tables.bots.count import Count, count_of
from tables.bots.holdings import PLAY_OF
from tables.bots.search.network import chances_of, players_of
from tables.bots.search.packing import TOP_OR_TWO, Array, lanes
from tables.bots.search.worlds import Worlds
from tables.perspective import Perspective
from tables.rules.cards import SEATS
from tables.rules.ruleset import Phase
from tables.rules.scoring import has_upper_limits


class Manner(NamedTuple):
    """How often a seat picks at random, instead of as the network `others` expects."""

    suit: float
    # Before the trick's last card: among those that would win so far, and among equal ones.
    winner: float
    equal: float
    # Among all of the suit, where nearly everyone would play the lowest that will do.
    card: float


# Each seat has one manner or the other, and its own cards show which. The second fits the styles of
# the training field, whose leads the network does not foresee, but which seldom waste a card.
ORDERLY, CASUAL = Manner(0.05, 0.03, 0.03, 0.005), Manner(0.9, 0.8, 0.8, 0.05)
ORDERLY_SEATS = 0.4
MANNERS = {ORDERLY: ORDERLY_SEATS, CASUAL: 1 - ORDERLY_SEATS}
_ANY_SUIT = 0.3


class Play(NamedTuple):
    before: Count
    suit: int
    bit: int

    @property
    def seat(self) -> int:
        return self.before.to_act

    @property
    def chose_suit(self) -> bool:
        count = self.before
        bound = self.suit == count.led or (count.strict and self.suit == count.trump)
        return not (count.on_table and bound)


class Chances(NamedTuple):
    """By manner, then play, then guess."""

    suit: Array
    # Given the suit.
    card: Array


def plays_of(view: Perspective) -> list[Play]:
    if view.phase not in (Phase.PLAY, Phase.SCORED):
        return []
    tricks, plays = (*view.tricks, view.trick), []
    count = count_of(view._replace(tricks=(), trick=tricks[0]._replace(cards=())))
    for trick in tricks:
        for card in trick.cards:
            plays.append(Play(count.copy(), *PLAY_OF[card]))
            count.play(*PLAY_OF[card])
    return plays


def explain(view: Perspective, plays: Sequence[Play], dealt: Array) -> Chances:
    """The chance of each play, had the hands been dealt as in each row of `dealt`."""
    found = np.empty((2, len(MANNERS), len(plays), len(dealt)))
    for on_table in range(SEATS):
        if alike := [at for at, play in enumerate(plays) if play.before.on_table == on_table]:
            found[:, :, alike] = _explain_alike(view, [plays[at] for at in alike], dealt)
    return Chances(*found)


def _explain_alike(view: Perspective, plays: Sequence[Play], dealt: Array) -> Array:
    worlds = Worlds.seen(view, [play.before for play in plays], dealt)
    suit = np.repeat([(play.suit - play.before.trump) % 4 for play in plays], len(dealt))
    bit = np.repeat(np.array([play.bit for play in plays], np.int16), len(dealt))
    hand = worlds.hands.take(worlds.places(worlds.to_act))
    in_suit = 4 * np.arange(len(worlds)) + suit
    legal, out, beating = (
        lanes(cards).take(in_suit)
        for cards in (worlds.legal(hand), worlds.out(hand), worlds.beating)
    )
    # The played card and its equals: no card is out between them, and all win or all lose.
    higher = out & -bit
    run = legal & np.where(bit & beating, beating, ~beating)
    run &= -TOP_OR_TWO.take(out & bit - 1) & (higher & -higher) - 1
    foot, lowest = run & -run, legal & -legal
    of_suit, of_run = _expected(view, worlds, suit, foot, foot == lowest)

    def at_random(cards: Array) -> Array:
        return np.asarray((bit & cards != 0) / np.bitwise_count(cards))

    last = worlds.on_table == view.ruleset.seats - 1
    winners = np.zeros_like(legal) if last else legal & beating
    if has_upper_limits(view.ruleset):
        winners = legal
    any_equal, any_winner, any_card = map(at_random, (run, winners | lowest, legal))
    suits, cards = [], []
    for manner in MANNERS:
        suits.append(_either(of_suit, _ANY_SUIT, manner.suit))
        of_card = of_run * _either(bit == foot, any_equal, manner.equal * (bit & winners != 0))
        of_card = _either(of_card, any_winner, manner.winner * (winners != 0))
        cards.append(_either(of_card, any_card, manner.card))
    return np.array([suits, cards]).reshape(2, len(MANNERS), len(plays), len(dealt))


def _expected(
    view: Perspective, worlds: Worlds, suit: Array, foot: Array, if_forced: Array
) -> tuple[Array, Array]:
    """The network's chance of a card of `suit` in each world, and then of `foot` among those."""
    of_suit, of_foot = np.ones(len(worlds)), if_forced.astype(float)
    rows, options, log_odds = players_of(view.ruleset).expected(worlds)
    if len(rows):
        in_suit = 4 * np.arange(len(rows)) + suit[rows]
        chances, options = (
            each.reshape(4 * len(rows), -1).take(in_suit, axis=0)
            for each in (chances_of(log_odds), options)
        )
        # Much quicker than a sum along so short an axis.
        ones = np.ones(options.shape[1], np.float32)
        of_suit[rows] = chances @ ones
        of_foot[rows] = (chances * (options == foot[rows, None])) @ ones / of_suit[rows]
    return of_suit, of_foot


def _either(usual: Array, random: Array | float, share: Array | float) -> Array:
    return np.asarray(usual + share * (random - usual))


def manners(plays: Sequence[Play], chances: Chances) -> Array:
    """For each manner and seat, the chance that the seat has it."""
    odds = np.tile([[share] for share in MANNERS.values()], SEATS)
    for (seat, _), joint in by_holding(plays, chances.card).items():
        odds[:, seat] *= joint.mean(axis=1)
    for at, play in enumerate(plays):
        if play.chose_suit:
            odds[:, play.seat] *= chances.suit[:, at].mean(axis=1)
    return np.asarray(odds / odds.sum(axis=0))


def by_holding(plays: Sequence[Play], chances: Array) -> dict[tuple[int, int], Array]:
    """For each seat and suit, the chance of all its plays: by manner, then guess."""
    joint: dict[tuple[int, int], Array] = {}
    for at, play in enumerate(plays):
        joint[play.seat, play.suit] = joint.get((play.seat, play.suit), 1) * chances[:, at]
    return joint


def blend(chances: Array, manner: Array) -> Array:
    """A weight for each guess, from its `chances` in each manner and the chance of that manner."""
    return np.asarray((manner / chances.mean(axis=1)) @ chances)
