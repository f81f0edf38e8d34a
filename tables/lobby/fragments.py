"""The lobby and a place in the queue as HTML, for pages and sockets alike."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.board import words
from tables.lobby.queries import Listing, Lobby
from tables.quick_play.matchmaking import BOTS_AFTER
from tables.quick_play.queries.standing import Standing
from tables.rules.ruleset import RULESETS


def lobby_html(lobby: Lobby, language: str) -> str:
    with translation.override(language):
        context = {
            "playing": lobby.playing,
            "open": [_described(listing) for listing in lobby.open],
            "running": [_described(listing) for listing in lobby.running],
        }
        return render_to_string("lobby/lobby.html", context)


def standing_html(standing: Standing | None, language: str) -> str:
    waited = max(standing.waited, standing.company.longest_wait) if standing else BOTS_AFTER
    left = max(0, round(BOTS_AFTER - waited))
    with translation.override(language):
        return render_to_string("quick_play/standing.html", {"standing": standing, "seconds": left})


def _described(listing: Listing) -> dict[str, object]:
    return listing._asdict() | {
        "game": words.GAME_NAMES[listing.variant],
        "length": words.match_length(RULESETS[listing.variant], listing.length),
    }
