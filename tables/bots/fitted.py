"""The numbers that `python -m tables.training.fit` writes to fitted.json, for each game."""

import json
from importlib.resources import files
from typing import Any, NamedTuple

from tables.bots.bidding import Style
from tables.bots.estimate import TrickTable
from tables.bots.play import Weights


class Fitted(NamedTuple):
    tricks: TrickTable
    style: Style
    weights: Weights


def _read(game: dict[str, Any]) -> Fitted:
    return Fitted(TrickTable(**game["tricks"]), Style(**game["style"]), game["weights"])


_TEXT = files("tables.bots").joinpath("fitted.json").read_text(encoding="utf-8")
FITTED: dict[str, Fitted] = {key: _read(game) for key, game in json.loads(_TEXT).items()}
