"""How others are taken to bid where `steady` bids by its networks: as it would, give or take."""

from collections.abc import Sequence

import numpy as np

from tables.bots.learned.calls import Auction, bid_worths, call_options, call_traits, deals_left
from tables.bots.learned.networks import networks_of, outputs
from tables.bots.search import estimates
from tables.bots.search.auction import TRUMP_DOUBT
from tables.bots.search.packing import Array, by_suit, turned
from tables.perspective import Perspective
from tables.rules.bidding import Call, Calls, declaration, highest_call
from tables.rules.cards import SEATS, SUITS

# The weights of three accounts of a seat's calls: they are steady's, they are sensible, or neither.
_STEADY, _SENSIBLE, _WILD = 1, 0.15, 0.001
# In tricks: how far over a hand's worth a sensible player bids, and how far under it they pass.
_BOLD, _TIMID, _STRAY = 0.8, 0.8, 0.35


def fit(view: Perspective, seats: Sequence[int], dealt: Array) -> Array:
    """For each row of `dealt`, how well these seats' hands explain their calls and the trump."""
    weights = np.ones(len(dealt))
    for seat in seats:
        spoken = [at for at, call in enumerate(view.calls) if call.seat == seat]
        if spoken:
            # Late in a deal, few of them differ.
            hands, which = np.unique(dealt[:, seat], return_inverse=True)
            if view.ruleset.bidding.auction:
                weights *= _fit_of_calls(view, seat, spoken, hands)[which]
            else:
                weights *= _fit_of_bid(view, spoken[0], hands)[which]
    return weights


def fit_of_lengths(view: Perspective, hands: Array) -> Array:
    """A quick and rough weight for the declarer's hands: the trump is seldom a short suit."""
    lengths = np.bitwise_count(by_suit(turned(hands, SUITS.index(view.trump)))).astype(int)
    return np.asarray(np.exp(1.3 * np.clip(lengths[0] - lengths[1:].max(axis=0) - 1, -4, 0)))


def _fit_of_calls(view: Perspective, seat: int, spoken: list[int], hands: Array) -> Array:
    ruleset = view.ruleset
    by_trump, chances = estimates.prospects(ruleset, hands)
    tricks, as_steady, as_anyone = by_trump.max(axis=0), _STEADY, _SENSIBLE
    for at in spoken:
        bid = view.calls[at].bid
        worths = _call_worths(view, seat, chances, hands, *_standing(view.calls[:at], len(hands)))
        odds = np.exp(worths - worths.max(axis=0))
        as_steady *= odds[bid or 0] / odds.sum(axis=0)
        holder, highest = highest_call(view.calls[:at]) or (None, ruleset.bidding.lowest_bid - 1)
        if bid or holder not in ruleset.side_of(seat):
            spare = tricks + _BOLD - bid if bid else highest + 1 + _TIMID - tricks
            as_anyone /= 1 + np.exp(-spare / _STRAY)
    weights = as_steady + as_anyone + _WILD
    if view.trump and seat == view.declarer:
        weights *= np.exp((by_trump[SUITS.index(view.trump)] - tricks) / TRUMP_DOUBT) + 1e-3
    return np.asarray(weights)


def _fit_of_bid(view: Perspective, at: int, hands: Array) -> Array:
    seat, bid = view.calls[at]
    earlier = np.array([call.bid for call in view.calls[:at]]).reshape(-1, 1)
    chances = estimates.making(view.ruleset, hands, earlier)
    as_steady = _steady_bid(view, seat, chances) == bid
    as_anyone = (chances[bid] / chances.max(axis=0)) ** 3
    return np.asarray(_STEADY * as_steady + _SENSIBLE * as_anyone + _WILD)


def finish_bids(view: Perspective, bids: Array, hands: Array) -> Array:
    """Without an auction: every seat's bid in each world, after the viewer's `bids`."""
    spoken = [np.full(len(hands), call.bid) for call in view.calls] + [bids]
    for turn in range(len(spoken), view.ruleset.seats):
        seat = view.ruleset.seat_after(view.dealer, turn + 1)
        chances = estimates.making(view.ruleset, hands[:, seat].copy(), np.array(spoken))
        spoken.append(_steady_bid(view, seat, chances))
    return np.roll(np.stack(spoken, axis=1), view.dealer + 1, axis=1)


def finish_auction(
    view: Perspective, seat: int, bids: Sequence[int | None], hands: Array
) -> tuple[Array, Array, Array]:
    """Each world's declarer and contract after each of these calls, and each seat's trump."""
    ruleset, seats = view.ruleset, view.ruleset.seats
    hopes = [estimates.prospects(ruleset, hands[:, each].copy()) for each in range(seats)]
    standings = [_standing((*view.calls, Call(seat, bid)), len(hands)) for bid in bids]
    latest, passed = (np.concatenate(each, axis=1) for each in zip(*standings, strict=True))
    worlds = np.tile(np.arange(len(hands)), len(bids))
    while (going := passed.sum(axis=0) < seats - latest.any(axis=0)).any():
        seat = ruleset.seat_after(seat)
        if len(rows := np.flatnonzero(going & ~passed[seat])):
            hand = hopes[seat][1][:, worlds[rows]], hands[worlds[rows], seat]
            call = _call_worths(view, seat, *hand, latest[:, rows], passed[:, rows]).argmax(axis=0)
            latest[seat, rows], passed[seat, rows] = np.maximum(latest[seat, rows], call), call == 0
    forced, least = declaration(ruleset, view.dealer, ())
    trumps = np.zeros_like(hands)
    trumps[:, :seats] = np.transpose([by_trump.argmax(axis=0) for by_trump, _ in hopes])
    declarer = np.where(latest.any(axis=0), latest.argmax(axis=0), forced)
    return declarer, np.maximum(latest.max(axis=0), least), trumps


def _standing(calls: Calls, size: int) -> tuple[Array, Array]:
    """By seat and world: its latest bid or 0, and whether it has passed."""
    latest, passed = np.zeros((SEATS, size), np.int64), np.zeros((SEATS, size), bool)
    for seat, bid in calls:
        latest[seat], passed[seat] = bid or latest[seat], bid is None
    return latest, passed


def _call_worths(
    view: Perspective, seat: int, chances: Array, hands: Array, latest: Array, passed: Array
) -> Array:
    """By bid and world, as logarithms: how much steady favours each. The first is the pass."""
    ruleset, size = view.ruleset, len(hands)
    seats = [ruleset.seat_after(seat, steps) for steps in range(ruleset.seats)]
    auction = Auction(
        ruleset,
        chances,
        by_suit(hands),
        latest[seats],
        passed[seats],
        totals=np.repeat(np.take(view.totals, seats)[:, None], size, axis=1),
        forced=np.full(size, seats.index(declaration(ruleset, view.dealer, ())[0])),
        deals_left=np.full(size, _deals_left(view)),
    )
    options = call_options(auction)
    worths = np.where(options.T, 0, -np.inf)
    world, bid = (options & options[:, 1:].any(axis=1, keepdims=True)).nonzero()
    if len(world):
        traits = call_traits(auction, world, bid)
        worths[bid, world] = outputs(networks_of(ruleset.key)["calls"], traits)[0]
    return worths


def _steady_bid(view: Perspective, seat: int, chances: Array) -> Array:
    lead = view.totals[seat] - max(view.totals[:seat] + view.totals[seat + 1 :])
    return np.asarray(bid_worths(view.ruleset, chances, lead, _deals_left(view)).argmax(axis=0))


def _deals_left(view: Perspective) -> float:
    return deals_left(view.ruleset, view.length, view.totals, len(view.results))
