"""What one seat, or a spectator, may see. This is the only secrecy filter.

Bots are given a Perspective and templates a TableView, never a Match or a TableState, so neither
can leak a hidden card.
"""

from typing import NamedTuple

from tables.rules.bidding import Calls
from tables.rules.cards import Hand, Suit
from tables.rules.deal import Deal, Phase
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import DealResult
from tables.rules.shuffle import commitment_to
from tables.rules.tricks import Trick
from tables.state import Attendance, Kind, Occupant, Parting, Rematch, Stage, TableState, Timeout


class Perspective(NamedTuple):
    # The viewer's own: empty for a spectator, and `legal` also when it is not their turn.
    seat: int | None
    hand: Hand
    legal: tuple[Move, ...]
    # Public. The names are those of Match and Deal.
    ruleset: Ruleset
    length: int
    results: tuple[DealResult, ...]
    totals: tuple[int, ...]
    winner: int | None
    deal_number: int
    dealer: int
    phase: Phase
    to_act: int | None
    calls: Calls
    declarer: int | None
    contract: int | None
    trump: Suit | None
    trump_played: bool
    trick: Trick
    tricks: tuple[Trick, ...]
    taken: tuple[int, ...]


def perspective(match: Match, seat: int | None) -> Perspective:
    """The match as `seat` sees it; None is a spectator."""
    deal = match.deal
    return Perspective(
        *_own_part(deal, seat),
        ruleset=deal.ruleset,
        length=match.length,
        results=match.results,
        totals=match.totals,
        winner=match.winner,
        deal_number=match.deal_number,
        dealer=deal.dealer,
        phase=deal.phase,
        to_act=deal.to_act,
        calls=deal.calls,
        declarer=deal.declarer,
        contract=deal.contract,
        trump=deal.trump,
        trump_played=deal.trump_played,
        trick=deal.trick,
        tricks=deal.tricks,
        taken=deal.taken,
    )


def _own_part(deal: Deal, seat: int | None) -> tuple[int | None, Hand, tuple[Move, ...]]:
    if seat is None:
        return None, (), ()
    return seat, deal.hands[seat], deal.legal() if seat == deal.to_act else ()


class TableView(NamedTuple):
    # The viewer's own.
    seat: int | None
    match: Perspective | None
    selection: Move | None
    owes_nonce: bool
    # Public. The names are those of TableState.
    code: str
    kind: Kind
    ruleset: Ruleset
    length: int
    relaxed: bool
    rated: bool
    version: int
    stage: Stage
    host_seat: int
    seats: tuple[Occupant | None, ...]
    attendance: tuple[Attendance, ...]
    last_timeout: Timeout | None
    turn: int
    to_act: int | None
    on_the_clock: bool
    opens_at: float
    deadline: float | None
    rematch_code: str
    alone_with_bots: bool
    fast_bots: bool
    on_break: bool
    breaks_taken: int
    partings: tuple[tuple[int, Parting], ...] = ()
    excused: tuple[int, ...] = ()
    rematch: Rematch | None = None
    unreadable: bool = False


def table_view(table: TableState, seat: int | None) -> TableView:
    """The table as `seat` sees it; None is a spectator."""
    to_act = table.to_act
    spectators = TableView(
        seat=None,
        match=perspective(table.match, None) if table.match else None,
        selection=None,
        owes_nonce=False,
        code=table.code,
        kind=table.kind,
        ruleset=table.ruleset,
        length=table.length,
        relaxed=table.relaxed,
        rated=table.rated,
        version=table.version,
        stage=table.stage,
        host_seat=table.host_seat,
        seats=table.seats,
        attendance=table.attendance,
        last_timeout=table.last_timeout,
        turn=table.turn,
        to_act=to_act,
        on_the_clock=to_act is not None and not (table.bot_plays(to_act) or table.on_break),
        opens_at=table.opens_at,
        deadline=table.deadline,
        rematch_code=table.rematch_code,
        alone_with_bots=table.alone_with_bots,
        fast_bots=table.fast_bots,
        on_break=table.on_break,
        breaks_taken=table.breaks_taken,
        partings=table.partings,
        excused=table.excused,
        rematch=table.rematch,
        unreadable=table.unreadable,
    )
    return seated_view(table, spectators, seat)


def seated_view(table: TableState, spectators: TableView, seat: int | None) -> TableView:
    """The spectators' view of `table` and what is `seat`'s own, which is cheaper than anew."""
    if seat is None:
        return spectators
    match = spectators.match
    if match and table.match:
        own = _own_part(table.match.deal, seat)
        match = Perspective._make(own + match[len(own) :])
    selection = table.selection if seat == spectators.to_act else None
    owes_nonce = table.stage is Stage.SHUFFLING and table.nonces[seat] is None
    mine = (seat, match, selection, owes_nonce)
    return TableView._make(mine + spectators[len(mine) :])


def public_commitment(table: TableState) -> str:
    """All that anyone may know of the seed until the match is over."""
    return commitment_to(table.seed)
