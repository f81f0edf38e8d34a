"""The numbers that the browser's engine, in static/js/engine, takes from this one."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from tables.bots.fitted import FITTED
from tables.bots.learned.networks import written_for
from tables.rules.house_rules import LONGEST, choices, with_options
from tables.rules.record import Record, write_record
from tables.rules.ruleset import RULESETS, Ruleset


def engine_numbers(*, bot: bool = True) -> dict[str, Any]:
    """Data for `json_script`: `rulesets`, and with `bot` steady's `fitted` numbers, by game."""
    numbers = {"rulesets": {key: _game(game) for key, game in RULESETS.items()}}
    if bot:
        numbers["fitted"] = {key: _fitted(game) for key, game in RULESETS.items()}
    return numbers


def _game(game: Ruleset) -> dict[str, Any]:
    """Each value of a house rule comes with the fields that it changes."""
    usual = _ruleset(game)
    house_rules = {
        name: [
            (value, _changes(usual, _ruleset(with_options(game, {name: value})[0])))
            for value in values
        ]
        for name, values in choices(game).items()
    }
    oldest_format = write_record(Record(game, game.default_length, ()))["format"]
    return usual | {"houseRules": house_rules, "longest": LONGEST, "format": oldest_format}


def _changes(usual: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _changes(usual[name], value) if isinstance(value, dict) else value
        for name, value in other.items()
        if value != usual[name]
    }


def _ruleset(ruleset: Ruleset) -> dict[str, Any]:
    derived = {name: getattr(ruleset, name) for name in ("phases", "sides", "has_declarer")}
    return asdict(ruleset, dict_factory=_camel_cased) | _camel_cased(derived.items())


def _camel_cased(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {re.sub(r"_(.)", lambda after: after[1].upper(), name): value for name, value in fields}


def _fitted(game: Ruleset) -> dict[str, Any]:
    """Networks for a game with house rules, and the tables that some have for the usual ones."""
    numbers: dict[str, Any] = {"networks": written_for(game.key)} if choices(game) else {}
    if fitted := FITTED.get(game.key):
        numbers |= {
            "tricks": fitted.tricks._asdict(),
            "style": fitted.style._asdict(),
            "weights": fitted.weights,
        }
    return numbers
