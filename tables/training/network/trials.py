"""Self-played deals in which every option of a choice is played out against the real hands."""

from typing import NamedTuple

import numpy as np

from tables.bots.search import estimates
from tables.bots.search.choices import OPTIONS, Choices, open_choices
from tables.bots.search.network import TURNS, Policy
from tables.bots.search.packing import Array, pack_cards
from tables.bots.search.worlds import Worlds
from tables.rules.cards import DECK, HAND_SIZE, SEATS
from tables.rules.ruleset import Ruleset

# Some cards are chosen at random, so that the networks also learn what follows a poor one.
STRAYING = 0.04

_CARDS = np.array([pack_cards([card]) for card in DECK])


class Trials(NamedTuple):
    choices: Choices
    # In tricks, for each option.
    outcomes: Array

    def rows(self, rows: Array | slice) -> "Trials":
        return Trials(Choices(*(each[rows] for each in self.choices)), self.outcomes[rows])


def joined(parts: list[Trials]) -> Trials:
    columns = zip(*(part.choices for part in parts), strict=True)
    outcomes = np.concatenate([part.outcomes for part in parts])
    return Trials(Choices(*map(np.concatenate, columns)), outcomes)


def declared_deals(ruleset: Ruleset, deals: int, rng: np.random.Generator) -> Worlds:
    """Mostly the best hand declares, in its best suit."""
    decks = rng.permuted(np.tile(_CARDS, (deals, 1)), axis=1)
    hands = decks.reshape(deals, SEATS, HAND_SIZE).sum(axis=2)
    tricks = estimates.declaring(ruleset, hands) + rng.normal(0, 0.2, (4, deals, SEATS))
    declarer = (tricks.max(axis=0) + rng.normal(0, 0.5, (deals, SEATS))).argmax(axis=1)
    trump = tricks.argmax(axis=0)[np.arange(deals), declarer]
    return Worlds.dealt(ruleset.strict_play, hands, declarer, trump)


def play_trials(
    ruleset: Ruleset, policy: Policy, deals: int, rng: np.random.Generator
) -> dict[str, Trials]:
    worlds = declared_deals(ruleset, deals, rng)
    found: dict[str, list[Trials]] = {turn: [] for turn in TURNS}
    while not worlds.finished:
        cards, rows, choices = open_choices(worlds)
        if choices:
            offered = choices.options.reshape(len(rows), -1) != 0
            several = offered.sum(axis=1) > 1
            row, pick = np.nonzero(offered & several[:, None])
            branches = worlds.copies(rows[row])
            seat = branches.to_act
            branches.play(choices.cards(row, pick))
            policy.play_out(branches)
            outcomes = np.zeros((len(rows), 4 * OPTIONS), np.float32)
            outcomes[row, pick] = _outcomes(branches, seat)
            found[TURNS[worlds.on_table > 0]].append(Trials(choices, outcomes).rows(several))

            strays = rng.random((len(rows), 1)) < STRAYING
            worth = policy.worth(worlds, choices) + 100 * strays * rng.random(offered.shape)
            cards[rows] = choices.cards(np.arange(len(rows)), worth.argmax(axis=1))
        worlds.play(cards)
    return {turn: joined(parts) for turn, parts in found.items()}


def _outcomes(finished: Worlds, seat: Array) -> Array:
    """A deal's worth in tricks. It stands in for the score, whose jumps would drown the fit."""
    own = finished.taken.take(finished.places(seat))
    declarers = finished.taken.take(finished.places(finished.declarer))
    if finished.strict:
        defence = 0.4 * own - 0.5 * declarers - 4 * (own == 0)
    else:
        defence = own - 0.15 * declarers - (own == 0)
    return np.where(seat == finished.declarer, own, defence)
