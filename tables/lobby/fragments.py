"""The lobby as HTML, for the page and its socket alike."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.board import words
from tables.lobby.queries import Listing, Lobby
from tables.pages.setups import Setup


def lobby_html(lobby: Lobby, language: str) -> str:
    with translation.override(language):
        context = {
            "playing": lobby.playing,
            "open": [_described(listing) for listing in lobby.open],
            "running": [_described(listing) for listing in lobby.running],
        }
        return render_to_string("lobby/lobby.html", context)


def _described(listing: Listing) -> dict[str, object]:
    return listing._asdict() | {
        "game": words.GAME_NAMES[listing.variant],
        "setup": Setup(listing.ruleset, listing.length, listing.relaxed, listing.clock),
    }
