"""Deals in which every option of a choice is played out against the real hands."""

from typing import NamedTuple

import numpy as np

from tables.bots.search import burying, estimates, stakes
from tables.bots.search.choices import OPTIONS, Choices, open_choices
from tables.bots.search.network import TURNS, Players
from tables.bots.search.packing import Array, pack_cards
from tables.bots.search.worlds import Worlds
from tables.bots.steady import has_tables
from tables.rules.cards import DECK, SEATS
from tables.rules.house_rules import usual
from tables.rules.ruleset import Ruleset

# The share of choices made at random, and of deals in which the learner declares.
STRAYING, DECLARING = 0.04, 0.5

_CARDS = np.array([pack_cards([card]) for card in DECK])


class Trials(NamedTuple):
    choices: Choices
    # For each option: its worth in tricks, or in a lesson by example 1 for the one chosen.
    outcomes: Array

    def rows(self, rows: Array) -> "Trials":
        return Trials(self.choices.rows(rows), self.outcomes.take(rows, axis=0))


def joined(parts: list[Trials]) -> Trials:
    columns = zip(*(part.choices for part in parts), strict=True)
    outcomes = np.concatenate([part.outcomes for part in parts])
    traits = (None if each[0] is None else np.concatenate(each) for each in columns)
    return Trials(Choices._make(traits), outcomes)


def declared_deals(ruleset: Ruleset, deals: int, rng: np.random.Generator) -> Worlds:
    """Mostly the best hand declares, in its best suit, for about what it is worth."""
    decks = rng.permuted(np.tile(_CARDS, (deals, 1)), axis=1)
    hands = np.add.reduceat(decks, np.arange(SEATS) * ruleset.hand_size, axis=1)
    strict, rows, seats = ruleset.duties.must_beat, np.arange(deals), ruleset.seats
    tricks = estimates.declaring(ruleset, hands[:, :seats]) + rng.normal(0, 0.2, (4, deals, seats))
    declarer = (tricks.max(axis=0) + rng.normal(0, 0.5, (deals, seats))).argmax(axis=1)
    trump = tricks.argmax(axis=0)[rows, declarer]
    hope = tricks.max(axis=0)[rows, declarer] + rng.normal(-0.1, 0.7, deals)
    least = max(4, ruleset.bidding.forced_contract)
    contract = hope.astype(np.int64).clip(least, ruleset.bidding.highest_bid)
    kitty = hands[:, -1]
    if ruleset.kitty_size:
        hands = burying.exchanged(ruleset, hands, declarer, trump, kitty, np.zeros_like(kitty))
    return Worlds.dealt(strict, hands, declarer, contract, trump, ruleset, kitty=kitty)


def play_trials(
    ruleset: Ruleset, players: Players, deals: int, rng: np.random.Generator
) -> dict[str, Trials]:
    """In each deal the learner has one side, and only its choices are tried."""
    worlds = declared_deals(ruleset, deals, rng)
    sides = len(ruleset.sides)
    seat = (
        worlds.declarer + (rng.random(deals) > DECLARING) * rng.integers(1, sides, deals)
    ) % sides
    found: dict[str, list[Trials]] = {turn: [] for turn in TURNS}
    while not worlds.finished:
        cards = players.cards(worlds, seat)
        _, rows, choices = open_choices(worlds)
        if choices:
            offered = choices.options.reshape(len(rows), -1) != 0
            tried = (offered.sum(axis=1) > 1) & worlds.on_side_of(seat, worlds.to_act)[rows]
            row, pick = np.nonzero(offered & tried[:, None])
            branches, learner = worlds.copies(rows[row]), seat[rows[row]]
            branches.play(choices.cards(row, pick))
            players.play_out(branches, learner)
            outcomes = np.zeros((len(rows), 4 * OPTIONS), np.float32)
            outcomes[row, pick] = outcomes_of(branches, learner)
            trials = Trials(choices, outcomes).rows(np.flatnonzero(tried))
            found[TURNS[worlds.on_table > 0]].append(trials)
            stray(cards, rows, choices, rng)
        worlds.play(cards)
    return {turn: joined(parts) for turn, parts in found.items()}


def stray(cards: Array, rows: Array, choices: Choices, rng: np.random.Generator) -> None:
    """Change a few of `cards` at random, so that a network also learns what follows a poor one."""
    some = np.flatnonzero(rng.random(len(rows)) < STRAYING)
    offered = choices.options[some].reshape(len(some), 4 * OPTIONS) != 0
    cards[rows[some]] = choices.cards(some, (offered + rng.random(offered.shape)).argmax(axis=1))


def outcomes_of(finished: Worlds, seat: Array) -> Array:
    """A deal's worth in tricks. The score's jumps are softened, or they would drown the fit."""
    if not has_tables(usual(finished.ruleset)):
        return _lead_over_rivals(finished, seat)
    own = finished.taken.take(finished.places(seat))
    declarers = finished.taken.take(finished.places(finished.declarer))
    made = declarers >= finished.contract
    if finished.strict:
        declaring = 0.5 * own + 1.5 * made
        defence = 0.3 * own - 0.2 * declarers - 0.6 * made - 5 * (own == 0)
    else:
        declaring = 0.7 * own + made
        defence = own - 0.1 * declarers - 0.3 * made - (own == 0)
    return np.where(seat == finished.declarer, declaring, defence)


def _lead_over_rivals(finished: Worlds, seat: Array) -> Array:
    """In shares of the lowest bid's points. A trick counts too."""
    ruleset, rows, taken = usual(finished.ruleset), np.arange(len(seat)), finished.taken
    points = stakes.scores(ruleset, finished.declarer, finished.contract, taken, taken)
    sides = len(ruleset.sides)
    lead = (points[rows, seat] - points.mean(axis=1)) * sides / (sides - 1)
    unit = ruleset.bidding.lowest_bid * ruleset.scoring.points_per_bid_trick
    return np.asarray(lead / unit + 0.25 * finished.side_tricks(finished.places(seat)))
