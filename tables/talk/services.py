"""Saying a preset phrase. Nothing is stored: whoever is watching hears it."""

from accounts.rates import Rate
from tables.state import TableState
from tables.steps.conduct import is_hushed
from tables.steps.refusals import Refusal, RefusedError, require_seat
from tables.store.events import publish
from tables.talk.phrases import Phrase

RATES = (Rate("talk-burst", 3, 10), Rate("talk", 20, 300))


def say(table: TableState, player_id: int | None, phrase: Phrase) -> TableState:
    seat = require_seat(table, player_id)
    if is_hushed(table):
        raise RefusedError(Refusal.HUSHED)
    if not all(rate.allows(f"{player_id}") for rate in RATES):
        raise RefusedError(Refusal.TOO_FAST)
    publish("said", table_id=table.id, seat=seat, phrase=phrase.value)
    return table
