"""What a page needs to run a table in the browser. js/offline/supplies.js reads it."""

from collections.abc import Collection, Sequence
from functools import cache

from django.conf import settings
from django.utils.translation import gettext

from accounts.faces import FACES
from tables.board.engine_numbers import engine_numbers
from tables.board.pieces import as_markup, pieces_in
from tables.rules.ruleset import Phase
from tables.steps.pace import Pace

_BOT_PAUSES = 11
# They never change, and are too slow to build for every lesson and puzzle page.
_engine_numbers = cache(engine_numbers)


def browser_table(
    language: str, *, bots: Collection[str] = (), names: Sequence[str] = (), **markup: str
) -> dict[str, object]:
    """Context for the page, which must be rendered in `language`.

    `bots` are the games in which steady can play, and `names` go by seat from the player's own.
    """
    numbers = _engine_numbers()
    supplies = {
        "rulesets": numbers["rulesets"],
        "fitted": {variant: numbers["fitted"][variant] for variant in bots},
        "pauses": {"usual": _pauses(fast=False), "fast": _pauses(fast=True)},
        "pieces": _pieces(language, names) | markup,
    }
    return {"supplies": supplies}


def _pauses(fast: bool) -> dict[str, object]:
    """In seconds. Bots take theirs in rotation."""
    pace = Pace(settings.BATAK_PAUSE_SCALE, fast=fast)
    bots = {
        phase: [round(pace.bot_pause(phase, turn), 3) for turn in range(_BOT_PAUSES)]
        for phase in (Phase.BID, Phase.TRUMP, Phase.BURY, Phase.PLAY)
    }
    waits = {"trick": pace.trick_pause, "claim": pace.claim_pause, "score": pace.score_pause}
    return {**waits, "kitty": pace.kitty_pause, "bots": bots}


def _pieces(language: str, names: Sequence[str]) -> dict[str, object]:
    """All of it is markup: the page's own `fill` meets no other text, and escapes none."""
    pieces = pieces_in(language)
    names = names or [gettext("Guest"), *pieces.bot_names[1:]]
    return {
        "markup": pieces.markup,
        "cardNames": {card: as_markup(name) for card, name in pieces.card_names.items()},
        "suits": pieces.suits,
        "inline": pieces.inline,
        "botTag": pieces.bot_tags["steady"],
        "names": [as_markup(name) for name in names],
        "faces": list(FACES),
    }
