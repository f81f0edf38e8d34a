"""The small neural networks that pick every card of a play-out, from one seat's knowledge."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple, TypeAlias

import numpy as np

from tables.bots.search.choices import DIGITS, OPTIONS, Choices, open_choices
from tables.bots.search.packing import Array
from tables.bots.search.patterns import kind_inputs
from tables.bots.search.steady_seats import SteadySeats
from tables.bots.search.worlds import Worlds
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.scoring import has_upper_limits

Weights: TypeAlias = Mapping[str, Array]

# There is one network for each.
TURNS = ("lead", "follow")
WEIGHTS_FILE = "networks.npz"
# The styles of a play-out's seats. Each of those from FIELD on is the network `field` with its own
# leanings, so that it plays like one player of many and not like their average.
OWN, OTHERS, FIELD, STYLES = 0, 1, 2, 64
_LEANINGS = np.random.default_rng(0).gumbel(size=(STYLES, 4 * OPTIONS)).astype(np.float32)


@cache
def digit_inputs(trait: str) -> Array:
    """For each value of a trait, its digits, each spelled out as a 1 among 0s."""
    bases = DIGITS[trait]
    digits = np.indices(bases).reshape(len(bases), -1)
    eyes = [np.eye(base, dtype=np.float32) for base in bases]
    return np.concatenate([eye[digit] for eye, digit in zip(eyes, digits, strict=True)], axis=1)


class Network:
    """The first layers are worked out ahead for every trait, so that they are only look-ups."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.rows = {each: digit_inputs(each) @ weights[each] for each in DIGITS if each in weights}
        for name in ("hand", "suit"):
            pairs = np.stack([kind_inputs() @ each for each in weights[name]], axis=1)
            self.rows[name] = pairs.reshape(2 * len(pairs), -1)

    def worth(self, choices: Choices) -> Array:
        """For each option: tricks, or for `others` log odds. Only differences in a row count."""
        rows, weights = self.rows, self.weights
        context = rows["role"].take(choices.role, axis=0)
        context += rows["threats"].take(choices.threats, axis=0)
        context += rows["contest"].take(choices.contest, axis=0)
        for pattern in choices.pattern.T:
            context += rows["hand"].take(pattern, axis=0)
        context = _rectified(context) @ weights["context"]

        suits = np.flatnonzero(choices.options.view(np.int64))
        hidden = context.take(suits >> 2, axis=0)
        hidden += rows["suit"].take(choices.pattern.take(suits), axis=0)
        hidden += rows["situation"].take(choices.situation.take(suits), axis=0)
        if choices.shown is not None:
            hidden += rows["shown"].take(choices.shown.take(suits), axis=0)
        hidden = _rectified(_rectified(hidden) @ weights["middle"])

        worth = np.zeros((choices.pattern.size, OPTIONS), np.float32)
        worth[suits] = hidden @ weights["last"]
        worth -= (choices.options == 0).reshape(-1, OPTIONS) * np.float32(1e9)
        return worth.reshape(-1, 4 * OPTIONS)


def _rectified(values: Array) -> Array:
    return np.clip(values, np.float32(0), np.float32(np.inf), out=values)


def chances_of(log_odds: Array) -> Array:
    odds = np.exp(np.maximum(log_odds - log_odds.max(axis=1, keepdims=True), np.float32(-40)))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class Policy:
    def __init__(self, weights: Mapping[str, Weights]) -> None:
        self.networks = [Network(weights[turn]) for turn in TURNS]

    def worth(self, worlds: Worlds, choices: Choices) -> Array:
        return self.networks[worlds.on_table > 0].worth(choices)


class Players(NamedTuple):
    # The expert's own later cards, as well as a network can choose them.
    own: Policy
    # The cards that it expects of a seat that plays as steady does.
    others: Policy
    # Those that it expects of the training field's styles. Not every game has this network.
    field: Policy | None = None

    def expected(self, worlds: Worlds) -> tuple[Array, Array, Array]:
        """The worlds with a choice, each one's options suit by suit, and their log odds."""
        _, rows, choices = open_choices(worlds)
        if not choices:
            return rows, np.zeros((0, 4 * OPTIONS)), np.zeros((0, 4 * OPTIONS))
        return rows, choices.options.reshape(len(rows), -1), self.others.worth(worlds, choices)

    def cards(self, worlds: Worlds, seat: Array | int) -> Array:
        """The next card in each world. The side of `seat` plays as the expert does."""
        cards, rows, choices = open_choices(worlds)
        if choices:
            theirs = worlds.styles
            styles = OTHERS if theirs is None else theirs.take(worlds.places(worlds.to_act))
            styles = np.where(worlds.on_side_of(seat, worlds.to_act), OWN, styles)[rows]
            networks = np.minimum(styles, FIELD)
            for network, policy in enumerate(self):
                if policy and len(some := np.flatnonzero(networks == network)):
                    worth = policy.worth(worlds, choices.rows(some))
                    if network == FIELD:
                        worth += _LEANINGS.take(styles[some], axis=0)
                    cards[rows[some]] = choices.cards(some, worth.argmax(axis=1))
        return cards

    def play_out(self, worlds: Worlds, seat: Array | int) -> Array:
        """Finish every deal, and return each seat's tricks."""
        while not worlds.finished:
            worlds.play(self.cards(worlds, seat))
        return worlds.taken


def draw_styles(orderly: Array, size: int, rng: np.random.Generator) -> Array:
    """For each of `size` worlds and each seat, given the seat's chance of playing like steady."""
    shape = size, len(orderly)
    return np.where(rng.random(shape) < orderly, OTHERS, rng.integers(FIELD, STYLES, shape))


def read_policy(file: Traversable, ruleset: Ruleset, player: str) -> Policy | None:
    weights: dict[str, dict[str, Array]] = {turn: {} for turn in TURNS}
    with file.open("rb") as stream, np.load(stream) as stored:
        for key in stored:
            if key.startswith(f"{ruleset.key}.{player}."):
                *_, turn, name = key.split(".")
                weights[turn][name] = stored[key].astype(np.float32)
    return Policy(weights) if all(weights.values()) else None


def players_of(ruleset: Ruleset) -> Players | SteadySeats:
    """A game has the same under any house rules, so they are loaded once."""
    return _players(ruleset.key)


@cache
def _players(game: str) -> Players | SteadySeats:
    if has_upper_limits(RULESETS[game]):
        return SteadySeats(game)
    file = files(__package__) / WEIGHTS_FILE
    return Players._make(read_policy(file, RULESETS[game], player) for player in Players._fields)
