from tables.board.notices import REFUSALS
from tables.state import TableState
from tables.steps.conduct import hushes_deals
from tables.steps.refusals import Refusal
from tables.talk.fragments import EMOJI, SENTENCES


def offered_phrases(table: TableState) -> dict[str, object]:
    """For the template of a table's page."""
    why_hushed = REFUSALS[Refusal.HUSHED] if hushes_deals(table) else ""
    return {"sentences": SENTENCES, "emoji": EMOJI, "why_hushed": why_hushed}
