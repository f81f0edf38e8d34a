"""Gradient descent on the network of `bots.search.network`, with Adam."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tables.bots.search.choices import DIGITS, OPTIONS
from tables.bots.search.network import Weights, chances_of, digit_inputs
from tables.bots.search.packing import Array
from tables.bots.search.patterns import kind_inputs
from tables.training.network.trials import Trials

# From the options' worth, their outcomes and which are offered: the summed loss, and its slopes.
Loss: TypeAlias = Callable[[Array, Array, Array], tuple[float, Array]]

WIDTH = 48
_CONTEXT, _BY_SUIT = ("role", "threats", "contest"), ("situation", "shown")


def first_weights(rng: np.random.Generator, width: int = WIDTH) -> dict[str, Array]:
    last_width = 8 + width // 2
    # The patterns' weights come in pairs: for a plain suit, and for the trump.
    shapes = {
        **{trait: (digit_inputs(trait).shape[1], width) for trait in DIGITS},
        **dict.fromkeys(("hand", "suit"), (2, kind_inputs().shape[1], width)),
        "context": (width, width),
        "middle": (width, last_width),
        "last": (last_width, OPTIONS),
    }
    return {name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}


def squared_error(worth: Array, outcomes: Array, offered: Array) -> tuple[float, Array]:
    """Half the squared error of the differences between options."""
    error = (worth - outcomes) * offered
    error -= offered * (error.sum(axis=1) / offered.sum(axis=1))[:, None]
    return float((error**2).sum() / 2), error


def surprise(worth: Array, outcomes: Array, offered: Array) -> tuple[float, Array]:
    """Minus the log of the chance given to the option that was chosen."""
    chances = chances_of(worth - (1 - offered) * np.float32(1e9))
    return float(-np.log((chances * outcomes).sum(axis=1) + 1e-30).sum()), chances - outcomes


def gradients(weights: Weights, trials: Trials, loss: Loss) -> tuple[float, dict[str, Array]]:
    """The mean loss, and its gradient."""
    choices, size = trials.choices, len(trials.outcomes)
    traits = {name: each for name, each in choices._asdict().items() if each is not None}
    inputs = {
        trait: digit_inputs(trait).take(traits[trait], axis=0)
        for trait in _CONTEXT
        if trait in traits
    }
    # By suit, then choice.
    patterns = kind_inputs().take(choices.pattern.T // 2, axis=0)
    hand = (patterns[1:].sum(axis=0), patterns[0])
    suit, row = np.nonzero(choices.options.view(np.int64)[..., 0].T)
    trumps = int((suit == 0).sum())
    held = (patterns[suit[trumps:], row[trumps:]], patterns[0, row[:trumps]])
    by_trait = {
        trait: digit_inputs(trait).take(traits[trait][row, suit], axis=0)
        for trait in _BY_SUIT
        if trait in traits
    }

    context = hand[0] @ weights["hand"][0] + hand[1] @ weights["hand"][1]
    context = np.maximum(context + sum(inputs[trait] @ weights[trait] for trait in inputs), 0)
    first = np.concatenate([held[1] @ weights["suit"][1], held[0] @ weights["suit"][0]])
    first += sum(by_trait[trait] @ weights[trait] for trait in by_trait)
    first += (context @ weights["context"])[row]
    first = np.maximum(first, 0)
    second = np.maximum(first @ weights["middle"], 0)
    worth = np.zeros(choices.options.shape, np.float32)
    worth[row, suit] = second @ weights["last"]

    offered = (choices.options != 0).reshape(size, -1).astype(np.float32)
    lost, error = loss(worth.reshape(size, -1), trials.outcomes, offered)

    to_worth = error.reshape(worth.shape)[row, suit] / size
    to_second = to_worth @ weights["last"].T * (second > 0)
    to_first = to_second @ weights["middle"].T * (first > 0)
    by_suit = np.zeros((4, *context.shape), np.float32)
    by_suit[suit, row] = to_first
    to_shared = by_suit.sum(axis=0)
    to_context = to_shared @ weights["context"].T * (context > 0)
    return lost / size, {
        "last": second.T @ to_worth,
        "middle": first.T @ to_second,
        **{trait: by_trait[trait].T @ to_first for trait in by_trait},
        "suit": np.stack([held[0].T @ to_first[trumps:], held[1].T @ to_first[:trumps]]),
        "context": context.T @ to_shared,
        "hand": np.stack([each.T @ to_context for each in hand]),
        **{trait: inputs[trait].T @ to_context for trait in inputs},
    }


class Learner:
    def __init__(
        self, loss: Loss, rng: np.random.Generator, width: int = WIDTH, start: Weights | None = None
    ) -> None:
        """It starts from random weights, or from another network's, with 0 for new traits."""
        self._loss = loss
        self._weights = first_weights(rng, len(start["context"]) if start else width)
        if start:
            for name, each in self._weights.items():
                each[:] = start.get(name, 0)
        self._drift = {name: np.zeros_like(each) for name, each in self._weights.items()}
        self._spread = {name: np.zeros_like(each) for name, each in self._weights.items()}
        self._steps = 0
        # A running mean, which is steadier than the last step's weights.
        self.weights = {name: each.copy() for name, each in self._weights.items()}

    def step(self, trials: Trials, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, slope in gradients(self._weights, trials, self._loss)[1].items():
            weights, drift, spread = self._weights[name], self._drift[name], self._spread[name]
            drift += 0.1 * (slope - drift)
            spread += 0.01 * (slope**2 + 1e-14 - spread)
            weights -= rate * (drift / np.sqrt(spread) + 0.02 * weights)
            self.weights[name] += max(0.005, 5 / (4 + self._steps)) * (weights - self.weights[name])
