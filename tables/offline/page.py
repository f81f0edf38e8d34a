"""The offline table's page. It is rendered without a request, so it holds nothing of anyone's."""

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from tables.board.supplies import browser_table
from tables.board.words import first_game, listed_games
from tables.pages.setup_form import SetupForm
from tables.rules.ruleset import RULESETS


def offline_page(language: str) -> str:
    with translation.override(language):
        after_match = render_to_string("offline/after_match.html")
        context = {
            "games": listed_games(),
            "game": gettext("Play offline"),
            "chosen": first_game(),
            "setups": {variant: SetupForm(game, {}) for variant, game in RULESETS.items()},
            "bad_length": gettext("Enter a whole number from 1 to %(most)d.").replace(
                "%(most)d", "{most}"
            ),
            **browser_table(language, bots=RULESETS, afterMatch=after_match),
        }
        return render_to_string("offline/page.html", context)
