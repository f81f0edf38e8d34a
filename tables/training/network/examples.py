"""Deals played by `steady` or the field, from which a network learns what to expect of others."""

import numpy as np

from tables.bots.count import Count
from tables.bots.fitted import FITTED
from tables.bots.holdings import PLAY_OF
from tables.bots.learned.cards import OPTIONS_IN_A_SUIT, card_options, card_traits
from tables.bots.learned.networks import networks_of, outputs
from tables.bots.learned.sight import NONE
from tables.bots.play import choose_card
from tables.bots.search.choices import OPTIONS, open_choices
from tables.bots.search.network import TURNS
from tables.bots.search.packing import EVERY_CARD, LANE_BITS, Array, by_suit, card_of, lanes
from tables.bots.search.worlds import Worlds
from tables.bots.steady import has_tables
from tables.rules.ruleset import Ruleset
from tables.training.field.cards import TRAINING_WAYS, cards_by
from tables.training.learned.deals import Deals
from tables.training.network.trials import Trials, declared_deals, joined, stray


def play_examples(
    ruleset: Ruleset, deals: int, rng: np.random.Generator, field: bool = False
) -> dict[str, Trials]:
    """With `field`, the training styles play instead of steady."""
    worlds = declared_deals(ruleset, deals, rng)
    as_steady = _ByTables if has_tables(ruleset) else _ByNetwork
    teacher = _ByStyles(worlds, rng) if field else as_steady(worlds)
    found: dict[str, list[Trials]] = {turn: [] for turn in TURNS}
    while not worlds.finished:
        cards, rows, choices = open_choices(worlds)
        if choices:
            cards[rows] = teacher.cards(rows)
            chosen = (choices.options == lanes(cards[rows])[..., None]) & (choices.options != 0)
            outcomes = chosen.reshape(-1, 4 * OPTIONS).astype(np.float32)
            telling = chosen.any(axis=(1, 2)) & (np.count_nonzero(choices.options, axis=(1, 2)) > 1)
            examples = Trials(choices, outcomes).rows(np.flatnonzero(telling))
            found[TURNS[worlds.on_table > 0]].append(examples)
            stray(cards, rows, choices, rng)
        teacher.see(cards)
        worlds.play(cards)
    return {turn: joined(parts) for turn, parts in found.items()}


class _ByStyles:
    def __init__(self, worlds: Worlds, rng: np.random.Generator) -> None:
        self.worlds, self.styles = worlds, rng.integers(len(TRAINING_WAYS), size=worlds.hands.shape)

    def cards(self, rows: Array) -> Array:
        """A card that is no option counts as the nearest option below it."""
        worlds = self.worlds.copies(rows)
        styles = self.styles[rows, worlds.to_act]
        cards = np.choose(styles, [cards_by(way, worlds) for way in TRAINING_WAYS])
        choices = open_choices(worlds)[2]
        assert choices
        below = choices.options * (choices.options <= lanes(cards)[..., None])
        nearest = choices.cards(np.arange(len(rows)), below.reshape(len(rows), -1).argmax(axis=1))
        return np.where(below.any(axis=(1, 2)), nearest, cards)

    def see(self, cards: Array) -> None:
        """They remember nothing that the worlds do not."""


class _ByTables:
    def __init__(self, worlds: Worlds) -> None:
        self.worlds, self.weights = worlds, FITTED[worlds.ruleset.key].weights
        self.counts = [Count(worlds.strict, seat, trump=0) for seat in worlds.declarer.tolist()]

    def cards(self, rows: Array) -> Array:
        hands = lanes(self.worlds.hands.take(self.worlds.places(self.worlds.to_act)[rows])).tolist()
        plays = (
            choose_card(self.counts[row], hand, self.weights)
            for row, hand in zip(rows.tolist(), hands, strict=True)
        )
        return np.array([bit << LANE_BITS * suit for suit, bit in plays])

    def see(self, cards: Array) -> None:
        for count, card in zip(self.counts, cards.tolist(), strict=True):
            count.play(*PLAY_OF[card_of(card)])


class _ByNetwork:
    """It keeps steady's own deals in step with the worlds."""

    def __init__(self, worlds: Worlds) -> None:
        ruleset, seats = worlds.ruleset, np.arange(worlds.ruleset.seats)[:, None]
        places = worlds.places((worlds.declarer + seats) % ruleset.seats)
        bids = np.where(seats % len(ruleset.sides), NONE, worlds.contract)
        self.network = networks_of(ruleset.key)["cards"]
        self.deals = Deals(
            ruleset,
            np.array([by_suit(hands) for hands in worlds.hands.take(places)]),
            bids,
            declarer_chooses=np.zeros(len(worlds), bool),
        )
        if ruleset.kitty_size:
            self.deals.buried = self.deals.kitty
            self.deals.kitty = by_suit(EVERY_CARD ^ worlds.possible.take(places[1]))
        self.sight = self.deals.sight()

    def cards(self, rows: Array) -> Array:
        options = card_options(self.sight, self.deals.legal())[rows]
        row, place = options.nonzero()
        traits = card_traits(self.sight, rows[row], place // OPTIONS_IN_A_SUIT, options[row, place])
        worths = np.full(options.shape, -np.inf)
        worths[row, place] = outputs(self.network, traits)[0]
        best = worths.argmax(axis=1)
        ranks = options[np.arange(len(rows)), best]
        return np.asarray(ranks << best // OPTIONS_IN_A_SUIT * LANE_BITS)

    def see(self, cards: Array) -> None:
        suits = by_suit(cards)
        self.deals.play(self.sight, suits.argmax(axis=0), suits.max(axis=0))
        self.sight = self.deals.sight()
