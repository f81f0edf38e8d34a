"""What one seat, or a spectator, may see. This is the only secrecy filter.

Bots are given a Perspective, and a live table's markup is made from a TableView. Neither holds a
Match or a TableState, so neither can leak a hidden card.
"""

from typing import NamedTuple

from tables.kinds import Kind
from tables.rules.bidding import Calls
from tables.rules.card_sources import Seeded
from tables.rules.cards import Hand, Suit
from tables.rules.deal import Deal
from tables.rules.match import Match, places_of, winners_with
from tables.rules.notation import Move
from tables.rules.ruleset import Phase, Ruleset
from tables.rules.scoring import DealResult
from tables.rules.shuffle import commitment_to
from tables.rules.tricks import Trick
from tables.state import Attendance, Lapse, Occupant, Parting, Rematch, Stage, TableState, Timeout


class Perspective(NamedTuple):
    # The viewer's own: empty for a spectator, and `legal` unless they are to act or to choose.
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
    chooser: int | None = None
    open_seat: int | None = None
    # The cards of `open_seat`.
    open_hand: Hand = ()
    # Empty until the declarer has taken it.
    kitty: Hand = ()
    buried_count: int = 0
    # The declarer's own, until the deal is scored.
    buried: Hand = ()

    @property
    def winners(self) -> tuple[int, ...]:
        return winners_with(self.ruleset, self.winner, self.totals)

    @property
    def places(self) -> tuple[int, ...]:
        return places_of(self.totals, self.ruleset.seats_per_side, self.winners)


def perspective(match: Match, seat: int | None) -> Perspective:
    """The match as `seat` sees it; None is a spectator."""
    deal, open_seat = match.deal, match.deal.open_seat
    return Perspective(
        seat=seat,
        hand=_hand_of(deal, seat),
        legal=_legal_for(deal, seat),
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
        chooser=deal.chooser,
        open_seat=open_seat,
        open_hand=_hand_of(deal, open_seat),
        kitty=deal.kitty if deal.kitty_taken else (),
        buried_count=len(deal.buried),
        buried=_buried_for(deal, seat),
    )


def _hand_of(deal: Deal, seat: int | None) -> Hand:
    return () if seat is None else deal.hands[seat]


def _buried_for(deal: Deal, seat: int | None) -> Hand:
    return deal.buried if deal.result or seat == deal.declarer else ()


def _timeout_for(table: TableState, seat: int | None) -> Timeout | None:
    """Its move is empty where the clock has buried someone else's card."""
    timeout, match = table.last_timeout, table.match
    if timeout and match and seat != timeout.seat and timeout.move in match.deal.buried:
        return timeout._replace(move="")
    return timeout


def _legal_for(deal: Deal, seat: int | None) -> tuple[Move, ...]:
    return deal.legal() if seat is not None and seat in (deal.to_act, deal.chooser) else ()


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
    chooser: int | None = None
    suspended: bool = False
    lapse: Lapse | None = None
    # Whoever claims the remaining tricks shows their cards.
    claimer: int | None = None
    claimed_cards: Hand = ()
    clock: int | None = None
    latecomers: tuple[Occupant, ...] = ()
    room_id: int = 0


def table_view(table: TableState, seat: int | None) -> TableView:
    """The table as `seat` sees it; None is a spectator."""
    # A suspended table looks as it will when it goes on, so that its player's return is seamless.
    paused = table.on_break and (not table.suspended or table.break_ends is not None)
    claimer = table.claim.seat if table.claim and table.stage is Stage.PLAYING else None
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
        clock=table.clock,
        rated=table.rated,
        version=table.version,
        stage=table.stage,
        host_seat=table.host_seat,
        seats=table.seats,
        attendance=table.attendance,
        last_timeout=_timeout_for(table, None),
        turn=table.turn,
        to_act=table.to_act,
        chooser=table.chooser,
        on_the_clock=table.waits_for_person and not paused,
        opens_at=table.opens_at,
        deadline=table.break_ends if table.suspended else table.deadline,
        rematch_code=table.rematch_code,
        alone_with_bots=table.alone_with_bots,
        fast_bots=table.fast_bots,
        on_break=paused,
        breaks_taken=table.breaks_taken,
        partings=table.partings,
        excused=table.excused,
        rematch=table.rematch,
        unreadable=table.unreadable,
        suspended=table.suspended,
        lapse=table.lapse,
        latecomers=table.latecomers,
        room_id=table.room_id,
        claimer=claimer,
        claimed_cards=_hand_of(table.match.deal, claimer) if table.match else (),
    )
    return seated_view(table, spectators, seat)


def seated_view(table: TableState, spectators: TableView, seat: int | None) -> TableView:
    """The spectators' view of `table` and what is `seat`'s own, which is cheaper than anew."""
    if seat is None:
        return spectators
    match = spectators.match
    if match and table.match:
        deal = table.match.deal
        # By position, here and below, which is several times cheaper than `_replace`.
        match = Perspective._make((seat, deal.hands[seat], _legal_for(deal, seat), *match[3:]))
        if deal.buried:
            match = match._replace(buried=_buried_for(deal, seat))
    selection = table.selection if seat == spectators.chooser else None
    owes_nonce = table.nonces[seat] is None and table.stage is Stage.SHUFFLING
    view = TableView._make((seat, match, selection, owes_nonce, *spectators[4:]))
    return view._replace(last_timeout=_timeout_for(table, seat)) if table.last_timeout else view


def public_commitment(table: TableState) -> str:
    """All that anyone may know of the seed until the match is over."""
    cards = table.cards
    return commitment_to(cards.seed if isinstance(cards, Seeded) else table.seed)
