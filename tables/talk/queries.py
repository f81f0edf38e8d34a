from functools import cache

from django.utils.translation import get_language

from tables.board.notices import REFUSALS
from tables.state import TableState
from tables.steps.conduct import hushes_deals
from tables.steps.refusals import Refusal
from tables.talk.fragments import EMOJI, SENTENCES

# The courtesies. The banter has the second row.
_FIRST_ROW = 6


def offered_phrases(table: TableState) -> dict[str, object]:
    """For the template of a table's page."""
    why_hushed = REFUSALS[Refusal.HUSHED] if hushes_deals(table) else ""
    return {**_phrases_in(get_language()), "why_hushed": why_hushed}


@cache
def _phrases_in(_language: str) -> dict[str, object]:
    sentences = tuple((phrase, str(text)) for phrase, text in SENTENCES.items())
    rows = (sentences[:_FIRST_ROW], sentences[_FIRST_ROW:])
    return {"phrase_rows": rows, "emoji": tuple(EMOJI.items())}
