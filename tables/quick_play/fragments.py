"""A place in the queue as HTML, for the page and its socket alike."""

import math

from django.template.loader import render_to_string
from django.utils import translation

from tables.quick_play.matchmaking import BOTS_AFTER, LONGEST_WAIT
from tables.quick_play.queries.standing import Standing
from tables.rules.ruleset import CLASSIC, RULESETS


def standing_html(standing: Standing | None, language: str) -> str:
    context: dict[str, object] = {"standing": standing}
    if standing:
        ruleset = RULESETS.get(standing.variant, CLASSIC)
        context |= {
            "seats": [seat < standing.waiting for seat in range(ruleset.seats)],
            "partners": ruleset.seats_per_side > 1,
            "seconds": max(0, round(BOTS_AFTER - standing.company.longest_wait)),
            "minutes": math.ceil((LONGEST_WAIT - standing.waited) / 60),
        }
    with translation.override(language):
        return render_to_string("quick_play/standing.html", context)
