"""The numbers that the browser's engine, in static/js/engine, takes from this one."""

import re
from dataclasses import asdict
from typing import Any

from tables.bots.fitted import FITTED, Fitted
from tables.rules.ruleset import RULESETS, Ruleset


def engine_numbers(*, bot: bool = True) -> dict[str, Any]:
    """Data for `json_script`: `rulesets`, and with `bot` steady's `fitted` tables, each by game."""
    numbers = {"rulesets": {key: _ruleset(ruleset) for key, ruleset in RULESETS.items()}}
    if bot:
        numbers["fitted"] = {key: _fitted(fitted) for key, fitted in FITTED.items()}
    return numbers


def _ruleset(ruleset: Ruleset) -> dict[str, Any]:
    flat = (
        asdict(ruleset.bidding) | asdict(ruleset.scoring) | {"strict_play": ruleset.duties.strict}
    )
    return {
        re.sub(r"_(.)", lambda after: after[1].upper(), name): value
        for name, value in (asdict(ruleset) | flat).items()
    }


def _fitted(fitted: Fitted) -> dict[str, Any]:
    return {
        "tricks": fitted.tricks._asdict(),
        "style": fitted.style._asdict(),
        "weights": fitted.weights,
    }
