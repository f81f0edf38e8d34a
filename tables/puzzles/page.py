"""The words and supplies that the online page and the offline pack share."""

from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

from tables.board.supplies import browser_table
from tables.board.words import BOT_NAMES, listed_games

# By idea: its name, and what it teaches.
IDEA_WORDS = {
    "draw-trumps": (
        pgettext_lazy("a puzzle's idea", "Draw trumps"),
        gettext_lazy("Lead your top trump first, to take theirs away."),
    ),
    "duck": (
        pgettext_lazy("a puzzle's idea", "Duck"),
        gettext_lazy("Play low and lose this trick, to keep your high card for later."),
    ),
    "throw-in": (
        pgettext_lazy("a puzzle's idea", "Throw in"),
        gettext_lazy("Give the lead away, so that they must play into your cards."),
    ),
    "ruff-high": (
        pgettext_lazy("a puzzle's idea", "Ruff high"),
        gettext_lazy("Trump with a high card, and keep the low one for later."),
    ),
    "discard": (
        pgettext_lazy("a puzzle's idea", "Discard well"),
        gettext_lazy("Throw away the card that you will not need."),
    ),
    "cash-first": (
        pgettext_lazy("a puzzle's idea", "Cash a winner"),
        gettext_lazy("Play your top card while it can still win."),
    ),
    "drive-out": (
        pgettext_lazy("a puzzle's idea", "Drive out"),
        gettext_lazy("Lose to their high card now, so that yours wins later."),
    ),
    "force": (
        pgettext_lazy("a puzzle's idea", "Force a trump"),
        gettext_lazy("Lead a suit that they lack, so that it costs them a trump."),
    ),
    "cross": (
        pgettext_lazy("a puzzle's idea", "Cross over"),
        gettext_lazy("Let the open hand win, so that it leads next."),
    ),
}


def page_context(language: str) -> dict[str, object]:
    names = [pgettext("the player's seat in a puzzle", "You"), *map(str, BOT_NAMES[1:])]
    return {
        "game": gettext("Puzzles"),
        "games": listed_games(),
        "ideas": IDEA_WORDS,
        "lengths": range(2, 6),
        **browser_table(language, names=names),
    }
