"""The offline table's page. It is rendered without a request, so it holds nothing of anyone's."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from accounts.faces import FACES
from tables.board.engine_numbers import engine_numbers
from tables.board.notices import instant_notices
from tables.board.pieces import as_markup, pieces_in
from tables.board.words import first_game, listed_games
from tables.pages.setup_form import SetupForm
from tables.rules.ruleset import RULESETS, Phase
from tables.steps.pace import Pace

_BOT_PAUSES = 11


def offline_page(language: str) -> str:
    pauses = {"usual": _pauses(fast=False), "fast": _pauses(fast=True)}
    with translation.override(language):
        context = {
            "games": listed_games(),
            "game": gettext("Play offline"),
            "chosen": first_game(),
            "setups": {variant: SetupForm(game, {}) for variant, game in RULESETS.items()},
            "bad_length": gettext("Enter a whole number from 1 to %(most)d.").replace(
                "%(most)d", "{most}"
            ),
            "notices": instant_notices(language),
            "supplies": {**engine_numbers(), "pauses": pauses, "pieces": _pieces(language)},
        }
        return render_to_string("offline/page.html", context)


def _pauses(fast: bool) -> dict[str, object]:
    """In seconds. Bots take theirs in rotation."""
    pace = Pace(settings.BATAK_PAUSE_SCALE, fast=fast)
    bots = {
        phase: [round(pace.bot_pause(phase, turn), 3) for turn in range(_BOT_PAUSES)]
        for phase in (Phase.BID, Phase.TRUMP, Phase.BURY, Phase.PLAY)
    }
    waits = {"trick": pace.trick_pause, "claim": pace.claim_pause, "score": pace.score_pause}
    return {**waits, "kitty": pace.kitty_pause, "bots": bots}


def _pieces(language: str) -> dict[str, object]:
    """All of it is markup: the page's own `fill` meets no other text, and escapes none."""
    pieces = pieces_in(language)
    names = [gettext("Guest"), *pieces.bot_names[1:]]
    return {
        "markup": pieces.markup,
        "cardNames": {card: as_markup(name) for card, name in pieces.card_names.items()},
        "suits": pieces.suits,
        "inline": pieces.inline,
        "botTag": pieces.bot_tags["steady"],
        "names": [as_markup(name) for name in names],
        "faces": list(FACES),
        "afterMatch": render_to_string("offline/after_match.html"),
    }
