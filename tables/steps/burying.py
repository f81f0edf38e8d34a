"""Burying several cards at once, and taking one back before the last is buried."""

from collections.abc import Sequence

from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import Phase
from tables.state import TableState
from tables.steps import conduct
from tables.steps.pace import MOST_UNBURIED, Moment
from tables.steps.refusals import Refusal, RefusedError
from tables.steps.turns import make_move, require_turn


def bury(
    table: TableState, player_id: int | None, cards: Sequence[Move], version: int, moment: Moment
) -> TableState:
    """All of `cards`, or none."""
    match, seat = _require_burying(table, player_id, version)
    if len(match.deal.buried) + len(cards) > table.ruleset.kitty_size:
        raise RefusedError(Refusal.TOO_MANY_BURIED)
    for card in cards:
        attendance = conduct.after_own_move(table.attendance[seat])
        table, match = make_move(table, match, seat, card, attendance, moment), match.apply(card)
    return table


def unbury(table: TableState, player_id: int | None, card: Move, version: int) -> TableState:
    """A new turn begins, as if `card` had never been buried, but the clock runs on."""
    match, _ = _require_burying(table, player_id, version)
    if card not in match.deal.buried:
        raise RefusedError(Refusal.NOT_BURIED)
    if table.unburied >= MOST_UNBURIED:
        raise RefusedError(Refusal.NO_MORE_UNBURYING)
    undone = match.deal.moves.index(card) + 1
    dealt = table.cards.deal(table.ruleset, match.deal_number)
    deal = dealt.apply_all(move for move in match.deal.moves if move != card)
    return table._replace(
        match=Match(match.length, deal, match.results),
        turn=table.version + 1,
        selection=None,
        automatic=tuple(each - (each > undone) for each in table.automatic if each != undone),
        # It may name this card, and is kept from the others only while the card is buried.
        last_timeout=None,
        unburied=table.unburied + 1,
    )


def _require_burying(table: TableState, player_id: int | None, version: int) -> tuple[Match, int]:
    match, seat = require_turn(table, player_id, version)
    if match.deal.phase is not Phase.BURY:
        raise RefusedError(Refusal.NOT_BURYING)
    return match, seat
