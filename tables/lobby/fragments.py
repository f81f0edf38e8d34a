"""The lobby as HTML, for the page and its socket alike."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.lobby.queries import Lobby


def lobby_html(lobby: Lobby, language: str) -> str:
    with translation.override(language):
        return render_to_string("lobby/lobby.html", lobby._asdict())
