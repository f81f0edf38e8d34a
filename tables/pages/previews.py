"""What a chat shows for a link to a page: plain text, in the active language."""

import unicodedata
from typing import NamedTuple

from django.utils.translation import get_language_bidi, gettext

from tables.board import words
from tables.pages.setups import Setup
from tables.perspective import TableView
from tables.state import RUNNING_STAGES, Stage


class Preview(NamedTuple):
    title: str
    description: str


def of_home() -> Preview:
    return Preview(
        gettext("Batak: play the Turkish card game for free"),
        gettext("Batak, as it is played in the coffeehouse. Free, with no sign-up."),
    )


def of_table(view: TableView) -> Preview:
    """`view` is a spectator's. Chats keep a preview for days, so it counts no seats or points."""
    names = {
        seat: _isolated(words.occupant_name(seat, occupant.name, occupant.bot))
        for seat, occupant in enumerate(view.seats)
        if occupant
    }
    game = words.GAME_NAMES[view.ruleset.key]
    setup = Setup.of(view)
    players = " · ".join(names.values())
    if view.stage is Stage.SEATING:
        host = view.seats[view.host_seat]
        if host and not host.bot and not host.reserved:
            title = gettext("%(name)s invites you to play %(game)s")
        else:
            title = gettext("Come and play %(game)s")
        return Preview(
            title % {"name": names.get(view.host_seat), "game": game},
            gettext("%(length)s. Open the link to take a seat. Free, with no sign-up.")
            % {"length": " · ".join([setup.length_words, setup.clock_words, *setup.house_rules])},
        )
    if view.stage in RUNNING_STAGES:
        return Preview(gettext("Watch a match of %(game)s") % {"game": game}, players)
    if view.match and view.match.winner is not None:
        name, *partners = (names[seat] for seat in view.match.winners)
        if partners:
            title = gettext("%(name)s and %(partner)s won a match of %(game)s")
        else:
            title = gettext("%(name)s won a match of %(game)s")
        return Preview(
            title % {"name": name, "partner": " · ".join(partners), "game": game},
            gettext("%(players)s. See the scores and replay every deal.") % {"players": players},
        )
    return Preview(gettext("This table is closed"), of_home().description)


def _isolated(name: str) -> str:
    """Plain text's <bdi>, only where it is needed: some apps draw these marks as boxes."""
    right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"\u2068{name}\u2069" if right_to_left or get_language_bidi() else name
