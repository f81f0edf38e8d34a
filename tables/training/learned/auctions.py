"""Learns the auction. Deals are played once with each seat declaring, then bid over and over."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tables.bots.learned.calls import POINTS, SWING, Auction, call_options, call_traits
from tables.bots.learned.masks import Array
from tables.bots.learned.sight import NONE
from tables.rules.ruleset import Ruleset
from tables.training.learned.deals import over_rivals, random_hands, scores, side_tricks
from tables.training.learned.learner import Chooser, gains_over_replays
from tables.training.learned.playing import (
    Pupil,
    best_trumps,
    contract_example,
    declared,
    play,
    some_rules,
)

DEALS, AUCTIONS, REPLAYS = 1024, 256, 4
RATE, DOUBT = 0.005, 0.03
# So many seats bid a trick too high, and as many too low, so that it suits other tables too.
STRAYS = 0.15


class Boards(NamedTuple):
    ruleset: Ruleset
    hands: Array
    # By declarer, then by seat.
    taken: Array


def learn_auction(game: Ruleset, pupil: Pupil, batches: int, rng: Generator) -> None:
    boards = _played_boards(game, pupil, batches, rng)
    chances = [
        np.array([best_trumps(board.ruleset, pupil, hand)[1] for hand in board.hands])
        for board in boards
    ]
    steps = 30 * batches
    for step in range(steps):
        left, lessons = 1 - step / steps, []
        for at in rng.integers(len(boards), size=2):
            gains = _bid_again(game, boards[at], chances[at], pupil.calls, rng)
            lessons += pupil.calls.lessons(gains, DOUBT * left)
        pupil.calls.learn(lessons, RATE * left)


def _played_boards(game: Ruleset, pupil: Pupil, batches: int, rng: Generator) -> list[Boards]:
    """It also refits the tricks, which so far were learned only from hands that won an auction."""
    boards, examples = [], []
    for _ in range(batches):
        ruleset, by_declarer = some_rules(game, rng), []
        dealt = random_hands(ruleset, DEALS, rng)
        for seat in range(ruleset.seats):
            hands, bids = declared(ruleset, pupil, np.roll(dealt, -seat, axis=0), rng)
            taken = play(ruleset, pupil, hands, bids, rng)
            by_declarer.append(np.roll(taken, seat, axis=0))
            examples.append(contract_example(ruleset, hands, taken))
        boards.append(Boards(ruleset, dealt, np.array(by_declarer)))
    pupil.tricks.revise(examples, RATE)
    return boards


def _bid_again(
    game: Ruleset, boards: Boards, chances: Array, calls: Chooser, rng: Generator
) -> Array:
    """Hold auctions under any rules of bidding and scoring, and say how each seat did."""
    ruleset = some_rules(game, rng)
    seats, sides, unit = ruleset.seats, len(ruleset.sides), ruleset.scoring.points_per_bid_trick

    def replayed(array: Array) -> Array:
        return array.repeat(REPLAYS, axis=-1)

    some = replayed(rng.integers(DEALS, size=AUCTIONS))
    left = rng.integers(1, game.default_length + 1, AUCTIONS)
    spread = SWING * unit * np.sqrt((game.default_length - left) / 2)
    totals = np.tile(rng.normal(0, 1, (sides, AUCTIONS)) * spread, (ruleset.seats_per_side, 1))
    totals, left = replayed(totals), replayed(left)
    strays = replayed(rng.choice((-1, 0, 1), (seats, AUCTIONS), p=(STRAYS, 1 - 2 * STRAYS, STRAYS)))
    seen_as = (np.arange(ruleset.hand_size + 1)[:, None] + strays[:, None]).clip(
        0, ruleset.hand_size
    )
    chances = np.take_along_axis(chances[..., some], seen_as, axis=1)

    declarer, contract = _auction(ruleset, calls, chances, boards.hands[..., some], totals, left)
    taken = boards.taken[declarer, :, some].T
    declaring = (np.arange(seats)[:, None] - declarer) % sides == 0
    points = scores(ruleset, np.where(declaring, contract, NONE), taken)

    standing = 2.2 * (totals + points) / (SWING * unit * np.sqrt(left - 0.9))
    odds = np.exp(standing - standing.max(axis=0))
    made_all = declaring & (side_tricks(ruleset, taken) == ruleset.hand_size)
    slam = ruleset.slam_wins & (contract == ruleset.hand_size) & made_all.any(axis=0)
    winning = np.where(slam, declaring, odds / odds[:sides].sum(axis=0))
    merits = winning + POINTS * over_rivals(ruleset, points) / unit
    gains: Array = gains_over_replays(merits, REPLAYS) * (strays == 0)
    return gains


def _auction(
    ruleset: Ruleset, calls: Chooser, chances: Array, hands: Array, totals: Array, left: Array
) -> tuple[Array, Array]:
    """Each deal's declarer and contract. Seat 0 speaks first."""
    seats, seat = ruleset.seats, 0
    forced = 0 if ruleset.bidding.all_pass == "first" else seats - 1
    bids, passed = np.zeros(totals.shape, int), np.zeros(totals.shape, bool)
    while (going := passed.sum(axis=0) < seats - bids.any(axis=0)).any():
        auction = Auction(
            ruleset,
            chances[seat],
            hands[seat],
            bids=np.roll(bids, -seat, axis=0),
            passed=np.roll(passed, -seat, axis=0),
            totals=np.roll(totals, -seat, axis=0),
            forced=np.full_like(left, (forced - seat) % seats),
            deals_left=left,
        )
        speaking, bid = going & ~passed[seat], np.zeros_like(left)
        options = call_options(auction)
        deal, offered = (options & (speaking & options[:, 1:].any(axis=1))[:, None]).nonzero()
        if len(deal):
            picked = calls.pick(call_traits(auction, deal, offered), deal, 0 * left + seat)
            bid[deal[picked]] = offered[picked]
        bids[seat] = np.maximum(bids[seat], bid)
        passed[seat] |= speaking & (bid == 0)
        seat = (seat + 1) % seats
    declarer = np.where(bids.any(axis=0), bids.argmax(axis=0), forced)
    return declarer, np.maximum(bids.max(axis=0), ruleset.bidding.forced_contract)
