"""A network that learns, by Adam, and the two ways in which it is taught."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tables.bots.learned.masks import Array
from tables.bots.learned.networks import PARTS


class Learner:
    """Takes its number of inputs, and their scale, from the first traits that it is shown."""

    def __init__(self, sizes: tuple[int, ...], rng: Generator) -> None:
        self.sizes, self.rng, self.steps = sizes, rng, 0
        self.layers: list[Array] = []

    def _start(self, traits: Array) -> None:
        # The traits are small whole numbers and chances, and one batch shows only some of them.
        self.centre = traits.mean(axis=1, keepdims=True).astype(np.float32)
        self.scale = 1 / np.maximum(traits.std(axis=1, keepdims=True), 0.5).astype(np.float32)
        for inputs, units in pairwise((len(traits), *self.sizes)):
            layer = self.rng.normal(0, inputs**-0.5, (units, 1 + inputs))
            self.layers.append(layer.astype(np.float32))
        self.layers[-1] *= 0.1
        self.speeds = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]

    def scaled(self, traits: Array) -> Array:
        if not self.layers:
            self._start(traits)
        inputs = traits.astype(np.float32)
        inputs -= self.centre
        inputs *= self.scale
        return inputs

    def forward(self, inputs: Array) -> list[Array]:
        """What each layer is given, and then the outputs."""
        values = [inputs]
        for layer in self.layers:
            value = layer[:, 1:] @ values[-1]
            value += layer[:, :1]
            values.append(value if layer is self.layers[-1] else np.maximum(value, 0, out=value))
        return values

    def slopes(self, values: list[Array], pull: Array) -> list[Array]:
        """How to move each weight, so as to move the outputs by `pull`."""
        slopes, pull = [], pull.astype(np.float32)
        for depth in reversed(range(len(self.layers))):
            slopes.append(np.hstack([pull.sum(axis=1, keepdims=True), pull @ values[depth].T]))
            if depth:
                pull = np.dot(self.layers[depth][:, 1:].T, pull)
                pull *= values[depth] > 0
        return slopes[::-1]

    def step(self, slopes: list[Array], rate: float) -> None:
        self.steps += 1
        for layer, slope, speed, square in zip(
            self.layers, slopes, self.speeds, self.squares, strict=True
        ):
            speed += 0.1 * (slope - speed)
            square += 0.005 * (slope * slope - square)
            layer += rate * speed / (np.sqrt(square / (1 - 0.995**self.steps)) + 1e-6)

    def written(self) -> list[list[list[int]]]:
        """The layers as a file holds them, for traits that are not scaled."""
        weights = (self.layers[0][:, 1:] * self.scale.T * PARTS).round() / PARTS
        first = np.hstack([self.layers[0][:, :1] - weights @ self.centre, weights])
        return [(layer * PARTS).round().astype(int).tolist() for layer in (first, *self.layers[1:])]


class Example(NamedTuple):
    traits: Array
    # By event: whether it happened, and whether that is known.
    happened: Array
    known: Array


class Forecaster(Learner):
    """Learns the chance of each of several events."""

    def chances(self, traits: Array) -> Array:
        return _chances(self.forward(self.scaled(traits))[-1])

    def learn(self, traits: Array, happened: Array, known: Array, rate: float) -> None:
        values = self.forward(self.scaled(traits))
        self.step(self.slopes(values, known * (happened - _chances(values[-1]))), rate)

    def revise(self, examples: list[Example], rate: float) -> None:
        """Go over all of these several times, mixed, and ever more gently."""
        parts = [np.hstack(part, dtype=np.float32).T.copy() for part in zip(*examples, strict=True)]
        for left in np.linspace(1, 0, 25 * len(examples)):
            some = self.rng.integers(len(parts[0]), size=512)
            traits, happened, known = (part[some].T for part in parts)
            self.learn(traits, happened, known, rate * left)


def _chances(outputs: Array) -> Array:
    chances: Array = (1 + np.tanh(outputs / 2)) / 2
    return chances


class _Turn(NamedTuple):
    values: list[Array]
    # For each option: whose it was, whether it was taken less its chance, and its pull to doubt.
    deal: Array
    seat: Array
    surprise: Array
    doubt: Array


class Chooser(Learner):
    """Picks among options by chance, and learns to pick more often what did better than usual."""

    def __init__(self, sizes: tuple[int, ...], rng: Generator) -> None:
        super().__init__((*sizes, 1), rng)
        self.turns: list[_Turn] = []
        self.exploring = True

    def pick(self, traits: Array, deal: Array, seat: Array) -> Array:
        """One column of `traits` for each deal that has any. `deal` has their deals, in order."""
        values = self.forward(self.scaled(traits))
        worths, new = values[-1][0], np.diff(deal, prepend=-1) > 0
        starts, group = new.nonzero()[0], new.cumsum() - 1
        drawn = worths + (self.rng.gumbel(size=len(deal)) if self.exploring else 0)
        best = (drawn == np.maximum.reduceat(drawn, starts)[group]).nonzero()[0]
        picked: Array = best[np.diff(group[best], prepend=-1) > 0]
        if self.exploring:
            logs = worths - np.maximum.reduceat(worths, starts)[group]
            logs = np.maximum(logs - np.log(np.add.reduceat(np.exp(logs), starts))[group], -20)
            chances = np.exp(logs)
            doubt = chances * (np.add.reduceat(chances * logs, starts)[group] - logs)
            chances[picked] -= 1
            self.turns.append(_Turn(values, deal, seat[deal], -chances, doubt))
        return picked

    def lessons(self, gains: Array, doubt: float) -> list[list[Array]]:
        """The slopes of each turn since the last lessons. `gains` is by seat and deal."""
        turns, self.turns = self.turns, []
        pulls = (gains[t.seat, t.deal] * t.surprise + doubt * t.doubt for t in turns)
        return [self.slopes(t.values, pull[None]) for t, pull in zip(turns, pulls, strict=True)]

    def learn(self, lessons: list[list[Array]], rate: float) -> None:
        if lessons:
            self.step([np.sum(slopes, axis=0) for slopes in zip(*lessons, strict=True)], rate)


def gains_over_replays(merits: Array, replays: int) -> Array:
    """How much better each seat did than in the other replays of its deal, which lie together."""
    grouped = merits.reshape(len(merits), -1, replays)
    gains: Array = (grouped - grouped.mean(axis=2, keepdims=True)).reshape(merits.shape)
    return gains / float(gains.std() + 1e-9)
