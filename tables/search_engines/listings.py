"""The pages that search engines may list, and the words that they show for each."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from accounts.branding import site_name
from tables.board.words import GAME_NAMES, GAME_SUMMARIES
from tables.pages.previews import Preview


def _home() -> Preview:
    return Preview(
        gettext("Play Batak online, free and with no sign-up"),
        gettext(
            "Play İhaleli, Eşli and Gömmeli Batak, Koz Maça and Batak 101 with friends, "
            "other players or bots. Free, with no ads and nothing to install."
        ),
    )


def _rules() -> Preview:
    return Preview(
        pgettext("rules page", "How to play Batak"),
        gettext(
            "The rules of İhaleli, Eşli and Gömmeli Batak, Koz Maça and Batak 101: "
            "bidding, trumps and scoring, with worked examples and tips."
        ),
    )


def _lessons() -> Preview:
    return Preview(
        gettext("Learn Batak in three minutes"),
        gettext("Play one guided deal on the real table, with no clock."),
    )


def _lesson(variant: str) -> Preview:
    game = {"game": GAME_NAMES[variant]}
    invitation = gettext("Learn %(game)s in a few guided moves, then play a match.") % game
    return Preview(
        gettext("Learn %(game)s by playing") % game, f"{invitation} {GAME_SUMMARIES[variant]}"
    )


def _daily() -> Preview:
    return Preview(
        gettext("Daily Batak deals"),
        gettext(
            "Three deals, the same cards for everyone, and one try. "
            "See how your score compares with the other players’ today."
        ),
    )


def _puzzles() -> Preview:
    return Preview(
        gettext("Batak puzzles"),
        gettext(
            "Find the card that makes sure of your tricks. "
            "Short endings from five Batak games, matched to your level."
        ),
    )


def _leaderboard() -> Preview:
    return Preview(
        gettext("The best Batak players"),
        gettext("See who leads each of the five games, and play rated matches to join them."),
    )


def _about() -> Preview:
    return Preview(
        gettext("About this site"),
        gettext("%(site)s is a free place to play Batak, with no ads and a shuffle you can check.")
        % {"site": site_name()},
    )


def _privacy() -> Preview:
    return Preview(
        gettext("Privacy"),
        gettext("What %(site)s stores about you, for how long, and how to download or delete it.")
        % {"site": site_name()},
    )


# By the name of the route, whose arguments each function takes.
LISTINGS: dict[str, Callable[..., Preview]] = {
    "home": _home,
    "rules": _rules,
    "learn": _lessons,
    "lesson": _lesson,
    "daily": _daily,
    "puzzles": _puzzles,
    "leaderboard": _leaderboard,
    "about": _about,
    "privacy": _privacy,
}


class Page(NamedTuple):
    route: str
    arguments: tuple[str, ...] = ()

    def describe(self) -> Preview:
        return LISTINGS[self.route](*self.arguments)


PAGES = [
    *(Page(route) for route in LISTINGS if route != "lesson"),
    *(Page("lesson", (variant,)) for variant in GAME_NAMES),
]
