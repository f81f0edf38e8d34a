from tables.talk.fragments import EMOJI, SENTENCES


def offered_phrases() -> dict[str, object]:
    """For the template of a table's page."""
    return {"sentences": SENTENCES, "emoji": EMOJI}
