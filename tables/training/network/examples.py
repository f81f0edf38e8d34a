"""Deals played by `steady`, from which a network learns what to expect of other seats."""

import numpy as np

from tables.bots.count import Count
from tables.bots.fitted import FITTED
from tables.bots.holdings import PLAY_OF
from tables.bots.play import choose_card
from tables.bots.search.choices import OPTIONS, open_choices
from tables.bots.search.network import TURNS
from tables.bots.search.packing import LANE_BITS, card_of, lanes
from tables.rules.ruleset import Ruleset
from tables.training.network.trials import Trials, declared_deals, joined, stray


def play_examples(ruleset: Ruleset, deals: int, rng: np.random.Generator) -> dict[str, Trials]:
    worlds, weights = declared_deals(ruleset, deals, rng), FITTED[ruleset.key].weights
    counts = [Count(worlds.strict, declarer, trump=0) for declarer in worlds.declarer.tolist()]
    found: dict[str, list[Trials]] = {turn: [] for turn in TURNS}
    while not worlds.finished:
        cards, rows, choices = open_choices(worlds)
        if choices:
            hands = lanes(worlds.hands.take(worlds.places(worlds.to_act)[rows])).tolist()
            for row, hand in zip(rows.tolist(), hands, strict=True):
                suit, bit = choose_card(counts[row], hand, weights)
                cards[row] = bit << LANE_BITS * suit
            chosen = (choices.options == lanes(cards[rows])[..., None]) & (choices.options != 0)
            outcomes = chosen.reshape(-1, 4 * OPTIONS).astype(np.float32)
            telling = chosen.any(axis=(1, 2)) & (np.count_nonzero(choices.options, axis=(1, 2)) > 1)
            examples = Trials(choices, outcomes).rows(np.flatnonzero(telling))
            found[TURNS[worlds.on_table > 0]].append(examples)
            stray(cards, rows, choices, rng)
        for count, card in zip(counts, cards.tolist(), strict=True):
            count.play(*PLAY_OF[card_of(card)])
        worlds.play(cards)
    return {turn: joined(parts) for turn, parts in found.items()}
