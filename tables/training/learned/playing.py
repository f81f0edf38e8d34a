"""Learns the cards and the burial by replaying deals, and meanwhile what a hand is worth."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tables.bots.learned.calls import bid_worths
from tables.bots.learned.hands import hand_traits
from tables.bots.learned.masks import TRUMP_FIRST, Array
from tables.bots.learned.player import long_enough
from tables.bots.learned.sight import NONE
from tables.rules.house_rules import choices, with_options
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import has_upper_limits
from tables.training.learned.deals import (
    Deals,
    over_rivals,
    random_hands,
    scores,
    side_tricks,
    turned,
)
from tables.training.learned.learner import Chooser, Example, Forecaster, gains_over_replays

DEALS, REPLAYS = 256, 4
RATE, DOUBT = 0.005, 0.08
# The turns of a batch are shared among this many steps.
STEPS = 8
# A bid this far over both a seat's own and its tricks would have failed.
HOPELESS = 3
NO_BIDS = np.zeros((0, 1))


class Pupil(NamedTuple):
    tricks: Forecaster
    cards: Chooser
    burial: Chooser
    calls: Chooser

    @classmethod
    def new(cls, game: Ruleset, rng: Generator) -> "Pupil":
        tricks = Forecaster((24 if game.bidding.auction else 40, game.hand_size + 1), rng)
        return cls(tricks, Chooser((48, 24), rng), Chooser((12,), rng), Chooser((24, 12), rng))


def some_rules(game: Ruleset, rng: Generator) -> Ruleset:
    """The usual rules half the time, and otherwise any house rules."""
    options = {name: values[rng.integers(len(values))] for name, values in choices(game).items()}
    return game if rng.random() < 0.5 else with_options(game, options)[0]


def learn_play(game: Ruleset, pupil: Pupil, batches: int, rng: Generator) -> None:
    for batch in range(batches):
        ruleset, left = some_rules(game, rng), 1 - batch / batches
        hands = random_hands(ruleset, DEALS, rng)
        if ruleset.bidding.auction:
            hands, bids = _likely_contracts(ruleset, pupil, hands, rng)
        else:
            bids = _likely_bids(ruleset, pupil, hands, rng)
        hands, bids = hands.repeat(REPLAYS, axis=-1), bids.repeat(REPLAYS, axis=-1)
        taken = play(ruleset, pupil, hands, bids, rng)

        gains = gains_over_replays(_merits(ruleset, bids, taken), REPLAYS)
        lessons = pupil.cards.lessons(gains, DOUBT * left)
        for share in np.array_split(rng.permutation(len(lessons)), STEPS):
            pupil.cards.learn([lessons[at] for at in share], RATE * left)
        pupil.burial.learn(pupil.burial.lessons(gains, DOUBT * left), 2 * RATE * left)
        if ruleset.bidding.auction:
            pupil.tricks.learn(*contract_example(ruleset, hands, taken), RATE)
        else:
            for example in _bid_examples(ruleset, hands, bids, taken):
                pupil.tricks.learn(*example, RATE)
    pupil.cards.exploring = pupil.burial.exploring = False


def learn_bids(game: Ruleset, pupil: Pupil, batches: int, rng: Generator) -> None:
    """Without an auction, all that is left is to refit the chances to the finished card play."""
    examples = []
    for _ in range(batches * game.seats):
        ruleset = some_rules(game, rng)
        hands = random_hands(ruleset, DEALS * REPLAYS, rng)
        bids = _likely_bids(ruleset, pupil, hands, rng)
        examples += _bid_examples(ruleset, hands, bids, play(ruleset, pupil, hands, bids, rng))
    pupil.tricks.revise(examples, RATE)


def _bid_examples(ruleset: Ruleset, hands: Array, bids: Array, taken: Array) -> list[Example]:
    """A seat plays for its own bid, so of other bids a deal shows only which were hopeless."""
    made, every = scores(ruleset, bids, taken) > 0, np.arange(ruleset.hand_size + 1)[:, None]
    examples = []
    for seat, hand in enumerate(hands):
        tried, hopeless = every == bids[seat], every >= np.maximum(bids, taken)[seat] + HOPELESS
        traits = hand_traits(ruleset, hand, bids[:seat])
        examples.append(Example(traits, tried & made[seat], tried | hopeless))
    return examples


def play(ruleset: Ruleset, pupil: Pupil, hands: Array, bids: Array, rng: Generator) -> Array:
    declarer_chooses = rng.uniform(size=bids.shape[1:])[np.arange(bids.shape[1]) // REPLAYS] < 0.5
    deals = Deals(ruleset, hands, bids, declarer_chooses)
    deals.bury(pupil.burial)
    return deals.play_out(pupil.cards)


def contract_example(ruleset: Ruleset, hands: Array, taken: Array) -> Example:
    """Which contracts the side of seat 0 would have made."""
    made = side_tricks(ruleset, taken)[0] >= np.arange(ruleset.hand_size + 1)[:, None]
    return Example(hand_traits(ruleset, hands[0], NO_BIDS), made, np.ones_like(made))


def best_trumps(
    ruleset: Ruleset, pupil: Pupil, hand: Array, blur: Array | float = 0.0
) -> tuple[Array, Array]:
    """Each deal's trump and its chances by bid. `blur` is added to each suit's tricks."""
    by_trump = hand[TRUMP_FIRST.T].reshape(4, -1)
    chances = pupil.tricks.chances(hand_traits(ruleset, by_trump, NO_BIDS)).reshape(-1, *hand.shape)
    trump = ((chances[1:].sum(axis=0) + blur) * long_enough(hand)).argmax(axis=0)
    return trump, chances[:, trump, np.arange(len(trump))]


def declared(ruleset: Ruleset, pupil: Pupil, hands: Array, rng: Generator) -> tuple[Array, Array]:
    """The hands and the bids once seat 0 has named a trump, at about what it is worth."""
    trump, chances = best_trumps(ruleset, pupil, hands[0], rng.normal(0, 0.25, hands[0].shape))
    contract = (chances[1:].sum(axis=0) + rng.normal(-0.6, 0.8, len(trump))).round().astype(int)
    contract = contract.clip(ruleset.bidding.forced_contract, ruleset.bidding.highest_bid)
    declaring = np.arange(ruleset.seats)[:, None] % len(ruleset.sides) == 0
    hands = np.take_along_axis(hands, TRUMP_FIRST[trump].T[None], axis=1)
    return hands, np.where(declaring, contract, NONE)


def _likely_contracts(
    ruleset: Ruleset, pupil: Pupil, hands: Array, rng: Generator
) -> tuple[Array, Array]:
    tricks = np.array([best_trumps(ruleset, pupil, hand)[1][1:].sum(axis=0) for hand in hands])
    declarer = (tricks + rng.normal(0, 0.8, tricks.shape)).argmax(axis=0)
    return declared(ruleset, pupil, turned(hands, declarer), rng)


def _likely_bids(ruleset: Ruleset, pupil: Pupil, hands: Array, rng: Generator) -> Array:
    """The best bids, with some a trick off and some hopeful zeros, so that those are learned."""
    bids = np.zeros((ruleset.seats, hands.shape[2]), int)
    # Some whole tables are shy or bold, so that another seat's bid is not taken at its word.
    boldness = rng.normal(0, 0.35, hands.shape[2])
    for seat, hand in enumerate(hands):
        chances = pupil.tricks.chances(hand_traits(ruleset, hand, bids[:seat]))
        best = bid_worths(ruleset, chances, 0, ruleset.default_length)[1:].argmax(axis=0) + 1
        strays = (boldness + rng.laplace(0.05, 0.4, len(best))).round().astype(int)
        zero = rng.random(len(best)) < np.maximum(2 * chances[0] ** 2, 0.3 / best**2)
        bids[seat] = np.where(zero, 0, (best + strays).clip(1, ruleset.bidding.highest_bid))
    return bids


def _merits(ruleset: Ruleset, bids: Array, taken: Array) -> Array:
    """The score jumps, which makes it noisy, so coming near a bid counts too."""
    points = scores(ruleset, bids, taken) / ruleset.scoring.points_per_bid_trick
    tricks = side_tricks(ruleset, taken)
    if not has_upper_limits(ruleset):
        return over_rivals(ruleset, points + tricks)
    most = np.where(bids, bids + (ruleset.scoring.over_limit or ruleset.hand_size) - 1, 0)
    return over_rivals(ruleset, points - 0.5 * abs(tricks - tricks.clip(bids, most)))
