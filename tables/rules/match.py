"""A match: deals, totals, and when it ends."""

from collections.abc import Sequence
from dataclasses import dataclass

from tables.rules.cards import SEATS, Hand
from tables.rules.deal import Deal
from tables.rules.notation import Move
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import DealResult, side_tricks


@dataclass(frozen=True, slots=True)
class Match:
    # The target or the number of deals, as the ruleset's `length_option` says.
    length: int
    deal: Deal
    # Every finished deal, `deal` too once it is scored.
    results: tuple[DealResult, ...] = ()

    @classmethod
    def start(cls, ruleset: Ruleset, length: int, dealer: int, hands: tuple[Hand, ...]) -> "Match":
        return cls(length, Deal.start(ruleset, dealer, hands))

    @property
    def ruleset(self) -> Ruleset:
        return self.deal.ruleset

    @property
    def deal_number(self) -> int:
        """Counted from 1."""
        return len(self.results) + (self.deal.result is None)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.results, self.ruleset.seats)

    @property
    def winner(self) -> int | None:
        """The first seat of the side that has won, or None while the match goes on."""
        if self.deal.result is None:
            return None
        if slam := slam_winners(self.ruleset, self.deal.result):
            return slam[0]
        return winner_of(self.ruleset, self.length, self.totals, len(self.results))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats of the winning side, or sides; none while the match goes on."""
        return winners_with(self.ruleset, self.winner, self.totals)

    @property
    def places(self) -> tuple[int, ...]:
        return places_of(self.totals, self.ruleset.seats_per_side, self.winners)

    def apply(self, move: Move) -> "Match":
        """The match after the seat to act makes a canonical `move`. Raises IllegalMoveError."""
        deal = self.deal.apply(move)
        results = (*self.results, deal.result) if deal.result else self.results
        return Match(self.length, deal, results)

    def next_deal(self, hands: tuple[Hand, ...]) -> "Match":
        """Pass the deal on. Raises ValueError in mid-deal or after the match is over."""
        if self.deal.result is None:
            raise ValueError("the deal before it is unfinished")
        if self.winner is not None:
            raise ValueError("the match was already over")
        deal = Deal.start(self.ruleset, self.ruleset.seat_after(self.deal.dealer), hands)
        return Match(self.length, deal, self.results)


def totals_of(results: Sequence[DealResult], seats: int = SEATS) -> tuple[int, ...]:
    if not results:
        return (0,) * seats
    return tuple(map(sum, zip(*[result.scores for result in results], strict=True)))


def winner_of(ruleset: Ruleset, length: int, totals: Sequence[int], deals: int) -> int | None:
    """The first seat of the side that has won by now. A shared lead usually wins nothing."""
    highest = max(totals)
    progress = highest if ruleset.length_option == "target" else deals
    settled = totals.count(highest) == ruleset.seats_per_side or not ruleset.breaks_ties
    return totals.index(highest) if progress >= length and settled else None


def winners_with(ruleset: Ruleset, winner: int | None, totals: Sequence[int]) -> tuple[int, ...]:
    """The winner's side, and any that share its win."""
    if winner is None:
        return ()
    if ruleset.breaks_ties:
        return ruleset.side_of(winner)
    return tuple(seat for seat, total in enumerate(totals) if total == totals[winner])


def slam_winners(ruleset: Ruleset, result: DealResult) -> tuple[int, ...]:
    """The side that wins the match with this deal alone, if any does."""
    declarer, every = result.declarer, ruleset.hand_size
    if not ruleset.slam_wins or declarer is None or result.contract != every:
        return ()
    return (
        ruleset.side_of(declarer) if side_tricks(ruleset, result.tricks, declarer) == every else ()
    )


def places_of(
    totals: Sequence[int], seats_per_side: int = 1, winners: Sequence[int] = ()
) -> tuple[int, ...]:
    """The place of each seat's side, from 1. Equal totals share the better place: 1, 2, 2, 4.

    The `winners` come first whatever their total.
    """
    ranks = [(seat in winners, total) for seat, total in enumerate(totals)]
    return tuple(1 + sum(other > rank for other in ranks) // seats_per_side for rank in ranks)
