"""The puzzles that a browser keeps for when it is offline, and their page."""

import json
from functools import cache

from django.template.loader import render_to_string
from django.utils import translation

from tables.puzzles.page import page_context
from tables.puzzles.queries.serving import matching
from tables.rules.ruleset import RULESETS

_OF_EACH_GAME = 20


@cache
def pack() -> str:
    """JSON: each game's puzzles at even steps of difficulty, and the easiest first."""
    games = [matching(variant, "") for variant in RULESETS]
    chosen = [each[len(each) * n // _OF_EACH_GAME] for each in games for n in range(_OF_EACH_GAME)]
    chosen.sort(key=lambda puzzle: puzzle.rating)
    return json.dumps([puzzle._asdict() for puzzle in chosen], separators=(",", ":"))


def pack_page(language: str) -> str:
    """It is rendered without a request, so it holds nothing of anyone's."""
    with translation.override(language):
        return render_to_string("puzzles/pack.html", page_context(language))
