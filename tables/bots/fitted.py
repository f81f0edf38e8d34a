"""The numbers that `python -m tables.training.fit` writes to fitted.json, for each game."""

import json
from importlib.resources import files
from typing import NamedTuple

from tables.bots.bidding import Style
from tables.bots.estimate import TrickTable
from tables.bots.play import Weights


class Fitted(NamedTuple):
    tricks: TrickTable
    style: Style
    weights: Weights


def read_fitted(text: str) -> dict[str, Fitted]:
    return {
        key: Fitted(TrickTable(**game["tricks"]), Style(**game["style"]), game["weights"])
        for key, game in json.loads(text).items()
    }


FITTED = read_fitted(files("tables.bots").joinpath("fitted.json").read_text(encoding="utf-8"))
