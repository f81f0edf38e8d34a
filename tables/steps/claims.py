"""A claim of the remaining tricks: the claimer's cards are shown, and then all are played out."""

from tables.certainty.claims import may_claim, next_card
from tables.perspective import perspective
from tables.rules.closest import closest_move
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.state import Claim, TableState
from tables.steps import conduct
from tables.steps.pace import Moment
from tables.steps.refusals import Refusal, RefusedError
from tables.steps.turns import open_turn, require_turn


def verify(table: TableState, player_id: int | None, version: int) -> tuple[Move, ...]:
    """The rest of the deal's moves, if the claim is true. It may search, so it is not a step.

    The claimer's side takes every trick, so the order of the others' cards can change no score.
    """
    match, seat = require_turn(table, player_id, version)
    if not may_claim(perspective(match, seat)):
        raise RefusedError(Refusal.NOT_SURE)
    made = len(match.deal.moves)
    while (deal := match.deal).to_act is not None:
        own = seat in (deal.to_act, deal.chooser)
        move = next_card(perspective(match, seat)) if own else closest_move(deal, None)
        match = match.apply(move)
    return match.deal.moves[made:]


def claim(
    table: TableState, player_id: int | None, version: int, moves: tuple[Move, ...], moment: Moment
) -> TableState:
    """`moves` are what `verify` gave for this `version`, and so for this turn."""
    match, seat = require_turn(table, player_id, version)
    table = table.with_attendance(seat, conduct.after_own_move(table.attendance[seat]))
    table = table.with_excuse(seat, False)._replace(claim=Claim(seat, moves), last_timeout=None)
    return open_turn(table, match, moment, pause=max(0, table.opens_at - moment.now))


def play_out(table: TableState, match: Match, claim: Claim, moment: Moment) -> TableState:
    """Nobody chose these cards and nobody missed a turn, so no attendance changes."""
    claimed = (*table.claimed_from, (match.deal_number, len(match.deal.moves) + 1))
    for move in claim.moves:
        match = match.apply(move)
    return open_turn(table._replace(claim=None, claimed_from=claimed), match, moment)
