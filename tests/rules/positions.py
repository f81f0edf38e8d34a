"""Positions written as text, seeded play-outs, and the recorded cases."""

import json
import random
from pathlib import Path

from tables.rules.card_sources import Seeded
from tables.rules.deal import Deal
from tables.rules.match import Match
from tables.rules.notation import read_hand
from tables.rules.record import Record, RecordedDeal, Shuffle
from tables.rules.ruleset import Phase
from tables.rules.shuffle import commitment_to
from tables.rules.tricks import Trick

HANDS = ["AKQJ.432.432.432", "T98.AKQJ.765.765", "765.T98.AKQJ.T98", "432.765.T98.AKQJ"]
CASE_FILES = sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
CASES = [json.loads(line) for path in CASE_FILES for line in path.read_bytes().splitlines()]


def after(ruleset, moves="", hand=HANDS[0]):
    """A deal by seat 3 after these moves. Seat 0 speaks first and holds `hand`."""
    hands = tuple(map(read_hand, [hand, *HANDS[1:]]))
    return Deal.start(ruleset, 3, hands).apply_all(moves.split())


def facing(ruleset, table, hand, *, trump_played=False):
    """Spades are trump, and the seat to act holds `hand` and sees `table` played."""
    cards = tuple(table.split())
    return Deal(
        ruleset,
        dealer=3,
        hands=tuple(read_hand(hand) if seat == len(cards) else () for seat in range(4)),
        to_act=len(cards),
        phase=Phase.PLAY,
        trump="S",
        trump_played=trump_played,
        trick=Trick(0, cards),
    )


def legal(deal):
    return " ".join(deal.legal())


def play_out(ruleset, length, seed):
    """Every state of a match of random legal moves. Bids stay low, so that it ends."""
    rng, secret = random.Random(seed), f"{seed:064x}"
    cards = Seeded(secret, ",,,")
    match = Match(length, cards.deal(ruleset, 1))
    yield match
    while match.winner is None:
        if match.deal.result:
            match = match.next_deal(cards.deal(ruleset, match.deal_number + 1).hands)
        else:
            moves = match.deal.legal()
            match = match.apply(rng.choice(moves[:3] if match.deal.phase is Phase.BID else moves))
        yield match


def recorded(ruleset, length, seed):
    """The record of `play_out`, and its last state."""
    states, secret = list(play_out(ruleset, length, seed)), f"{seed:064x}"
    cards = Seeded(secret, ",,,")
    deals = tuple(
        RecordedDeal(end.deal.dealer, cards.deal(ruleset, end.deal_number).hands, end.deal.moves)
        for end in states
        if end.deal.result
    )
    return Record(ruleset, length, deals, Shuffle(commitment_to(secret), secret, ",,,")), states[-1]
