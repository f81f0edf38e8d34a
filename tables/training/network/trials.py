"""Deals in which every option of a choice is played out against the real hands."""

from typing import NamedTuple

import numpy as np

from tables.bots.search import estimates
from tables.bots.search.choices import OPTIONS, Choices, open_choices
from tables.bots.search.network import TURNS, Players
from tables.bots.search.packing import Array, pack_cards
from tables.bots.search.worlds import Worlds
from tables.rules.cards import DECK, HAND_SIZE, SEATS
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
    return Trials(Choices(*map(np.concatenate, columns)), outcomes)


def declared_deals(ruleset: Ruleset, deals: int, rng: np.random.Generator) -> Worlds:
    """Mostly the best hand declares, in its best suit, for about what it is worth."""
    decks = rng.permuted(np.tile(_CARDS, (deals, 1)), axis=1)
    hands = decks.reshape(deals, SEATS, HAND_SIZE).sum(axis=2)
    tricks = estimates.declaring(ruleset, hands) + rng.normal(0, 0.2, (4, deals, SEATS))
    declarer = (tricks.max(axis=0) + rng.normal(0, 0.5, (deals, SEATS))).argmax(axis=1)
    trump = tricks.argmax(axis=0)[np.arange(deals), declarer]
    hope = tricks.max(axis=0)[np.arange(deals), declarer] + rng.normal(-0.1, 0.7, deals)
    contract = hope.astype(np.int64).clip(4, ruleset.bidding.highest_bid)
    return Worlds.dealt(ruleset.duties.strict, hands, declarer, contract, trump)


def play_trials(
    ruleset: Ruleset, players: Players, deals: int, rng: np.random.Generator
) -> dict[str, Trials]:
    """In each deal the learner has one seat, and only its choices are tried."""
    worlds = declared_deals(ruleset, deals, rng)
    steps = (rng.random(deals) > DECLARING) * rng.integers(1, SEATS, deals)
    seat = (worlds.declarer + steps) % SEATS
    found: dict[str, list[Trials]] = {turn: [] for turn in TURNS}
    while not worlds.finished:
        cards = players.cards(worlds, seat)
        _, rows, choices = open_choices(worlds)
        if choices:
            offered = choices.options.reshape(len(rows), -1) != 0
            tried = (offered.sum(axis=1) > 1) & (worlds.to_act == seat)[rows]
            row, pick = np.nonzero(offered & tried[:, None])
            branches, learner = worlds.copies(rows[row]), seat[rows[row]]
            branches.play(choices.cards(row, pick))
            players.play_out(branches, learner)
            outcomes = np.zeros((len(rows), 4 * OPTIONS), np.float32)
            outcomes[row, pick] = _outcomes(branches, learner)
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


def _outcomes(finished: Worlds, seat: Array) -> Array:
    """A deal's worth in tricks. The score's jumps are softened, or they would drown the fit."""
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
