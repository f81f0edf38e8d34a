"""The networks that `python -m tables.training.learned` writes to a file for each game."""

import json
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np

from tables.bots.learned.masks import Array

# A layer has a row for each of its units: the bias, then a weight for each input.
Network: TypeAlias = list[Array]
Written: TypeAlias = dict[str, list[list[list[int]]]]

# A file holds whole numbers of these parts of 1.
PARTS = 500
# Options this close are equal, so that rounding never decides between them.
TIE = 1e-9


def written_for(game: str) -> Written:
    """By name: `tricks` and `cards`, and `calls` and `burial` in a game that has them."""
    written: Written = json.loads(files(__package__).joinpath(f"{game}.json").read_bytes())
    return written


def read_networks(written: Written) -> dict[str, Network]:
    return {name: [np.array(layer) / PARTS for layer in layers] for name, layers in written.items()}


@cache
def networks_of(game: str) -> dict[str, Network]:
    return read_networks(written_for(game))


def outputs(network: Network, traits: Array) -> Array:
    for depth, layer in enumerate(network):
        traits = layer[:, 1:] @ (np.maximum(traits, 0) if depth else traits) + layer[:, :1]
    return traits


def first_best(worths: Array) -> int:
    return int((worths >= worths.max() - TIE).argmax())
