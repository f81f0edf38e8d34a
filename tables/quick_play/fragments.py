"""A place in the queue as HTML, for the page and its socket alike."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.quick_play.matchmaking import BOTS_AFTER
from tables.quick_play.queries.standing import Standing


def standing_html(standing: Standing | None, language: str) -> str:
    waited = max(standing.waited, standing.company.longest_wait) if standing else BOTS_AFTER
    left = max(0, round(BOTS_AFTER - waited))
    with translation.override(language):
        return render_to_string("quick_play/standing.html", {"standing": standing, "seconds": left})
