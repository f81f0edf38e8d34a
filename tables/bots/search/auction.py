"""How others are taken to bid: as `steady` would, give or take."""

from functools import lru_cache

import numpy as np

from tables.bots.bidding import deficit
from tables.bots.fitted import FITTED
from tables.bots.search import estimates
from tables.bots.search.packing import Array
from tables.perspective import Perspective
from tables.rules.bidding import Calls, highest_call
from tables.rules.cards import SEATS, SUITS, seat_after
from tables.rules.ruleset import Ruleset

# Estimates of a hand, in tricks, at which the evidence of a call is worked out.
STEP = 0.1
_ESTIMATES = np.arange(round(13 / STEP) + 1) * STEP
# The share of seats that bid by the table, how far the rest stray, and the chance of a wild call.
_EXACTLY, _STRAY, _WILD = 0.35, 0.6, 0.005
# Of those that stray, the share whose calls say only that the hand is not far too weak or strong.
_ANYHOW = 0.45
_NEARNESS = np.exp(-0.5 * ((_ESTIMATES[:, None] - _ESTIMATES) / _STRAY) ** 2)
_NEARNESS /= _NEARNESS.sum(axis=1, keepdims=True)
# What a hand takes in defence, as a share of what it takes declaring.
_DEFENCE_SHARE = 0.62
# In tricks: how much worse than their best a trump may be that someone still names.
TRUMP_DOUBT = 0.2


def steady_bids(
    ruleset: Ruleset,
    spoken: int,
    highest: Array | int,
    declaring: Array,
    defending: Array,
    trailing: float,
    leader_bids: Array | bool,
) -> Array:
    """`bidding.choose_bid` for many hands. 0 stands for no bid, here and in `highest`."""
    style, waiting = FITTED[ruleset.key].style, max(0, SEATS - 1 - spoken)
    needed = np.maximum(highest + 1, ruleset.bidding.lowest_bid)
    tricks = declaring + style.chase * trailing - style.respect * (needed > 5)
    jump = np.floor(tricks - style.reserve + style.pressure * waiting).astype(np.int64)
    jump = np.minimum(jump, ruleset.bidding.highest_bid)
    margin = style.margin - style.greed * (declaring - defending - 2) - style.spite * leader_bids
    willing = (needed <= ruleset.bidding.highest_bid) & (tricks - needed >= margin)
    if ruleset.bidding.auction and not waiting:
        willing = np.where(highest, willing, jump >= needed)
    return np.asarray(
        willing * (np.maximum(needed, jump) if ruleset.bidding.auction or waiting else needed)
    )


def fit(view: Perspective, seat: int, dealt: Array) -> Array:
    """For each row of `dealt`, how well the others' hands explain their calls and the trump."""
    weights = np.ones(len(dealt))
    for other in sorted({call.seat for call in view.calls} - {seat}):
        tricks = estimates.declaring(view.ruleset, np.ascontiguousarray(dealt[:, other]))
        best = tricks.max(axis=0)
        evidence = _evidence(view.ruleset, view.calls, other, behind(view, other), _leaders(view))
        weights *= evidence[np.rint(best / STEP).astype(int)]
        if view.trump and other == view.declarer:
            weights *= np.exp((tricks[SUITS.index(view.trump)] - best) / TRUMP_DOUBT) + 1e-3
    return weights


# Every card of a deal asks again.
@lru_cache(maxsize=64)
def _evidence(
    ruleset: Ruleset, calls: Calls, seat: int, trailing: float, leaders: tuple[bool, ...]
) -> Array:
    """For each estimate of that seat's hand, in steps of STEP, how well it explains its calls."""
    as_steady, as_anyone = np.ones(len(_ESTIMATES)), np.ones(len(_ESTIMATES))
    for spoken, call in enumerate(calls):
        if call.seat != seat:
            continue
        holder, highest = highest_call(calls[:spoken]) or (None, 0)
        chased = holder is not None and leaders[holder]
        defending = _DEFENCE_SHARE * _ESTIMATES
        expected = steady_bids(ruleset, spoken, highest, _ESTIMATES, defending, trailing, chased)
        if call.bid and call.bid > highest:
            as_steady *= np.maximum(expected, 1) == call.bid
            as_anyone *= call.bid - 0.75 <= _ESTIMATES
        else:
            as_steady *= expected == 0
            as_anyone *= max(highest, 4) + 2 >= _ESTIMATES
    roughly = _NEARNESS @ (as_steady + _ANYHOW * (as_anyone - as_steady))
    return np.asarray(_EXACTLY * as_steady + (1 - _EXACTLY) * roughly + _WILD)


def finish_auction(
    view: Perspective, seat: int, bid: int | None, declaring: Array, defending: Array
) -> tuple[Array, Array, Array]:
    """After `seat` makes this call: each world's declarer, contract, and every seat's last bid.

    The estimates have a row for each world and a column for each seat.
    """
    ruleset, size, leaders = view.ruleset, len(declaring), np.array(_leaders(view))
    calls = (*view.calls, (seat, bid))
    bids, done = np.zeros((size, SEATS), np.int64), np.zeros((size, SEATS), bool)
    holder, highest = np.full(size, view.dealer), np.zeros(size, np.int64)

    def note(caller: int, call: Array, speaks: Array | bool) -> None:
        raises = speaks & (call > highest)
        holder[raises], highest[raises] = caller, call[raises]
        bids[:, caller] = np.where(speaks, call, bids[:, caller])
        done[:, caller] |= speaks & ((call == 0) | (not ruleset.bidding.auction))

    for caller, call in calls:
        note(caller, np.full(size, call or 0), True)
    spoken = len(calls)
    while True:
        may_speak = ~done & ((holder[:, None] != np.arange(SEATS)) | (highest[:, None] == 0))
        if not may_speak.any():
            return holder, np.where(highest, highest, ruleset.bidding.forced_contract), bids
        seat = seat_after(seat)
        chased = leaders[holder] & (highest > 0)
        hand = declaring[:, seat], defending[:, seat]
        wanted = steady_bids(ruleset, spoken, highest, *hand, behind(view, seat), chased)
        note(seat, np.maximum(wanted, 0 if ruleset.bidding.auction else 1), may_speak[:, seat])
        spoken += 1


def behind(view: Perspective, seat: int) -> float:
    return deficit(view.ruleset, view.length, view.totals, len(view.results), seat)


def _leaders(view: Perspective) -> tuple[bool, ...]:
    return tuple(total == max(view.totals) > 0 for total in view.totals)
