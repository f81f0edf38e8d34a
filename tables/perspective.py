"""What one seat, or a spectator, may see. This is the only secrecy filter.

Templates and bots are given a Perspective and never a Match, so they cannot leak a hidden card.
"""

from typing import NamedTuple

from tables.rules.bidding import Calls
from tables.rules.cards import Hand, Suit
from tables.rules.deal import Phase
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import DealResult
from tables.rules.tricks import Trick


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
        seat=seat,
        hand=() if seat is None else deal.hands[seat],
        legal=deal.legal() if seat == deal.to_act else (),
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
