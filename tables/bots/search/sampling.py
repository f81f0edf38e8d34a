"""Guessing the hidden hands, each as often as it explains the calls and the cards played.

Hardly any random deal explains everything, so the evidence is taken in stages. Which card of a suit
was played depends mostly on that suit, so each suit is weighed alone and the suits are then put
together anew. The calls and the choices of suit depend on whole hands, and are weighed after that.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tables.bots.count import count_of
from tables.bots.search import auction, burying, calls, habits
from tables.bots.search.dealing import deal_within
from tables.bots.search.habits import Play
from tables.bots.search.packing import EVERY_CARD, LANE_BITS, LANES, Array, lanes, pack, pack_cards
from tables.bots.steady import has_tables
from tables.perspective import Perspective
from tables.rules.cards import HAND_SIZE, SEATS, seat_after
from tables.rules.ruleset import Phase
from tables.rules.scoring import has_upper_limits

# For each guess that is kept, how many are weighed in each stage.
BY_SUIT, BY_CALLS, BY_CHOICES = 2, 8, 3
# Where tricks can hurt, every bid and card tells much, so few deals fit. There, so many are weighed
# by suit and by calls. Those that are not replayed take the weights of equal holdings.
WIDELY = 20
# Before those stages, deals are sifted by the declarer's trumps and then by the buried cards.
BY_TRUMPS, BY_BURIAL = 8, 2
# Weighing a guess's calls by steady's networks takes about as long as playing so many cards, and
# where it has tables, so does sifting for one.
CALLS_COST, SIFTING_COST = 40, 15


class Guesses(NamedTuple):
    # The cards still held: a row for each world and a column for each seat. With three seats, the
    # fourth column is the kitty until it is taken, and then the buried cards.
    hands: Array
    # By seat, the chance that it plays as steady does.
    orderly: Array


def sample_hands(view: Perspective, seat: int, size: int, rng: np.random.Generator) -> Array:
    return guess(view, seat, size, rng).hands


def guess(view: Perspective, seat: int, size: int, rng: np.random.Generator) -> Guesses:
    played = _played(plays := habits.plays_of(view))
    plays = [play for play in plays if play.seat not in (seat, view.open_seat)]
    widely = has_upper_limits(view.ruleset)
    many = (WIDELY if widely else BY_CALLS) * size if view.calls else size
    if not plays:
        dealt = _any_deals(view, seat, played, many, rng)
        hands = dealt[draw(_fit_of_calls(view, seat, dealt), size, rng)] ^ played
        return Guesses(hands, np.full(SEATS, habits.ORDERLY_SEATS))

    dealt = _any_deals(view, seat, played, (WIDELY if widely else BY_SUIT) * size, rng)
    chances = habits.explain(view, plays, dealt[: BY_SUIT * size])
    manners, by_suit = habits.manners(plays, chances), np.ones((len(LANES), len(dealt)))
    for (other, suit), joint in habits.by_holding(plays, chances.card).items():
        weights = habits.blend(joint, manners[:, other])
        by_suit[suit] *= spread(weights, lanes(dealt)[:, other, suit]) if widely else weights
    dealt = recombine(dealt, by_suit, many, rng)
    weights = _fit_of_calls(view, seat, dealt)
    if free := [play for play in plays if play.chose_suit]:
        dealt, which = distinct(dealt[draw(weights, BY_CHOICES * size, rng)])
        weights = np.bincount(which) * _fit_of_suits(view, free, dealt, manners)
    return Guesses(dealt[draw(weights, size, rng)] ^ played, manners[0])


def blind_guesses(view: Perspective, seat: int, size: int, rng: np.random.Generator) -> Array:
    """As `sample_hands`, but with no regard to the calls or the choices of cards."""
    played = _played(habits.plays_of(view))
    return np.asarray(_any_deals(view, seat, played, size, rng) ^ played)


def _played(plays: Sequence[Play]) -> Array:
    played = np.zeros(SEATS, np.int64)
    for play in plays:
        played[play.seat] |= play.bit << LANE_BITS * play.suit
    return played


def spread(weights: Array, holdings: Array) -> Array:
    """`weights` are of the first holdings. Each gets the mean of its equals, or else of all."""
    weighed, kinds = holdings[: len(weights)], holdings.max() + 1
    totals, counts = np.bincount(weighed, weights, kinds), np.bincount(weighed, minlength=kinds)
    return np.where(counts, totals / np.maximum(counts, 1), weights.mean()).take(holdings)


def cards_weighed(view: Perspective) -> int:
    """The cards that are replayed for each guess that is kept, or work that equals them."""
    plays = [play for play in habits.plays_of(view) if play.seat not in (view.seat, view.open_seat)]
    replayed = sum(BY_SUIT + BY_CHOICES * play.chose_suit for play in plays)
    weighing = SIFTING_COST * _sifts_by_trumps(view) if has_tables(view.ruleset) else CALLS_COST
    return replayed + weighing


def _any_deals(
    view: Perspective, seat: int, played: Array, size: int, rng: np.random.Generator
) -> Array:
    """Whole hands, as they might have been when the play began, or as they are before it."""
    ruleset, others = view.ruleset, [seat_after(seat, steps) for steps in range(1, SEATS)]
    possible, known = [EVERY_CARD] * SEATS, np.zeros(SEATS, np.int64)
    if view.phase is Phase.PLAY:
        count = count_of(view)
        possible = [pack(count.possible[4 * each : 4 * each + 4]) for each in range(SEATS)]
    if view.open_seat is not None:
        known[view.open_seat] = pack_cards(view.open_hand)
    known[seat] = pack_cards(view.hand)
    sizes = [ruleset.hand_size] * ruleset.seats + [ruleset.kitty_size]
    unseen, kitty = EVERY_CARD - pack_cards(view.buried), pack_cards(view.kitty)
    if kitty and seat == view.declarer:
        known[-1], sizes[-1] = pack_cards(view.buried), len(view.buried)
    elif kitty:
        for each in others:
            if each != view.declarer and (each < ruleset.seats or ruleset.blind_bury):
                possible[each] &= ~kitty
    known |= played
    unseen &= ~int(known.sum())
    vacant = [sizes[each] - int(known[each]).bit_count() for each in others]
    allowed = [possible[each] & unseen for each in others]

    hidden_burial = view.buried_count > len(view.buried)
    sifted = BY_BURIAL * size if hidden_burial else size
    hands = np.tile(known, (BY_TRUMPS * sifted if _sifts_by_trumps(view) else sifted, 1))
    hands[:, others] |= deal_within(allowed, vacant, len(hands), rng)
    if _sifts_by_trumps(view):
        hands = hands[draw(calls.fit_of_lengths(view, _bid_on(view, hands)), sifted, rng)]
    if hidden_burial and (declarer := view.declarer) is not None:
        hands, weights = burying.reburied(view, hands, played[declarer], possible[declarer], rng)
        hands = hands[draw(weights, size, rng)]
    return hands


def _sifts_by_trumps(view: Perspective) -> bool:
    return view.declarer not in (None, view.seat) and view.trump is not None


def _bid_on(view: Perspective, dealt: Array) -> Array:
    """The declarer's cards before the kitty."""
    held = dealt[:, view.declarer]
    return np.asarray((held | dealt[:, -1]) & ~pack_cards(view.kitty) if view.kitty else held)


def _fit_of_calls(view: Perspective, seat: int, dealt: Array) -> Array:
    counted: Array | float = 1
    if _sifts_by_trumps(view):
        dealt = dealt.copy()
        dealt[:, view.declarer] = hands = _bid_on(view, dealt)
        counted = calls.fit_of_lengths(view, hands)
    if has_tables(view.ruleset):
        return auction.fit(view, seat, dealt) / counted
    hidden = [each for each in range(view.ruleset.seats) if each not in (seat, view.open_seat)]
    return calls.fit(view, hidden, dealt) / counted


def _fit_of_suits(view: Perspective, plays: Sequence[Play], dealt: Array, manners: Array) -> Array:
    chances, weights = habits.explain(view, plays, dealt).suit, np.ones(len(dealt))
    for seat in sorted({play.seat for play in plays}):
        joint = chances[:, [play.seat == seat for play in plays]].prod(axis=1)
        weights *= habits.blend(joint, manners[:, seat])
    return weights


def recombine(deals: Array, by_suit: Array, size: int, rng: np.random.Generator) -> Array:
    """New deals, each as often as the product of its suits' weights. `by_suit` has a row a suit.

    Each has the lengths of one of `deals`, and takes every suit from a deal that splits it alike.
    """
    digits = (HAND_SIZE + 1) ** np.arange(SEATS - 1)
    splits = [np.bitwise_count(deals[:, 1:] & lane) @ digits for lane in LANES]
    totals = [np.bincount(split, weights) for split, weights in zip(splits, by_suit, strict=True)]
    means = [
        total[split] / np.bincount(split)[split]
        for split, total in zip(splits, totals, strict=True)
    ]
    shapes, made = draw(np.prod(means, axis=0), size, rng), np.zeros((size, SEATS), np.int64)
    for lane, split, weights, total in zip(LANES, splits, by_suit, totals, strict=True):
        # Sorted by split, with each split's weights summing to 1, the nth split spans n to n + 1.
        order = split.argsort(kind="stable")
        ladder = (weights / total[split])[order].cumsum()
        rung = ((total > 0).cumsum() - 1)[split[shapes]]
        donors = ladder.searchsorted(rung + rng.uniform(1e-6, 1 - 1e-6, size))
        made |= (deals & lane).take(order[donors], axis=0)
    return made


def draw(weights: Array, size: int, rng: np.random.Generator) -> Array:
    """Indices in order. Evenly spaced draws repeat fewer of them than independent ones would."""
    marks = (np.arange(size) + rng.random()) / size * weights.sum()
    return np.asarray(np.minimum(weights.cumsum().searchsorted(marks), len(weights) - 1))


def distinct(deals: Array) -> tuple[Array, Array]:
    """The deals without repeats, and where each of `deals` is among those."""
    whole = np.ascontiguousarray(deals).view(f"V{SEATS * deals.itemsize}")[:, 0]
    _, first, which = np.unique(whole, return_index=True, return_inverse=True)
    # In the order given, which is random. The review's error bars rely on that.
    return deals[np.sort(first)], first.argsort().argsort()[which]
