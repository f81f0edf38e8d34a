"""One deal, from the first bid to the thirteenth trick."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tables.rules import bidding
from tables.rules.bidding import Call, Calls
from tables.rules.cards import HAND_SIZE, RANK, SEATS, SUITS, Card, Hand, Suit, seat_after
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.notation import Move
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import DealResult, score
from tables.rules.tricks import Trick, duties, legal_cards


class Phase(StrEnum):
    BID = "bid"
    TRUMP = "trump"
    PLAY = "play"
    SCORED = "scored"


@dataclass(frozen=True, slots=True)
class Deal:
    ruleset: Ruleset
    dealer: int
    # The cards still held.
    hands: tuple[Hand, ...] = field(repr=False)
    to_act: int | None
    phase: Phase = Phase.BID
    moves: tuple[Move, ...] = ()
    calls: Calls = ()
    declarer: int | None = None
    contract: int | None = None
    trump: Suit | None = None
    trump_played: bool = False
    # The trick being played (empty between tricks), the finished ones, and each seat's count.
    trick: Trick = Trick(0)  # noqa: RUF009
    tricks: tuple[Trick, ...] = ()
    taken: tuple[int, ...] = (0,) * SEATS
    result: DealResult | None = None

    @classmethod
    def start(cls, ruleset: Ruleset, dealer: int, hands: tuple[Hand, ...]) -> "Deal":
        return cls(ruleset, dealer, hands, to_act=seat_after(dealer))

    def legal(self) -> tuple[Move, ...]:
        """Every move open to the seat to act; none once the deal is scored."""
        if self.to_act is None:
            return ()
        if self.phase is Phase.BID:
            return bidding.legal_calls(self.ruleset, self.calls)
        if self.trump is None:
            return SUITS
        hand = self.hands[self.to_act]
        return legal_cards(self.ruleset, hand, self.trick, self.trump, self.trump_played)

    def apply(self, move: Move) -> "Deal":
        """The deal after the seat to act makes a canonical `move`. Raises IllegalMoveError."""
        if self.to_act is None:
            raise IllegalMoveError(Reason.DEAL_OVER)
        if self.phase is Phase.BID:
            return self._call(self.to_act, move)
        if self.trump is None:
            return self._name_trump(self.to_act, move)
        return self._play(self.to_act, self.trump, move)

    def apply_all(self, moves: Iterable[Move]) -> "Deal":
        deal = self
        for move in moves:
            deal = deal.apply(move)
        return deal

    def _call(self, seat: int, move: Move) -> "Deal":
        calls = (*self.calls, Call(seat, bidding.check_call(self.ruleset, self.calls, move)))
        bidder = bidding.next_bidder(self.ruleset, calls)
        deal = replace(self, moves=(*self.moves, move), calls=calls, to_act=bidder)
        if bidder is not None:
            return deal
        declarer, contract = bidding.declaration(self.ruleset, self.dealer, calls)
        return replace(
            deal, phase=Phase.TRUMP, to_act=declarer, declarer=declarer, contract=contract
        )

    def _name_trump(self, seat: int, move: Move) -> "Deal":
        if move not in SUITS:
            raise IllegalMoveError(Reason.TRUMP_EXPECTED)
        return replace(
            self, moves=(*self.moves, move), phase=Phase.PLAY, trump=move, trick=Trick(seat)
        )

    def _play(self, seat: int, trump: Suit, card: Card) -> "Deal":
        hand = self.hands[seat]
        if card not in hand:
            raise IllegalMoveError(Reason.NOT_HELD if card in RANK else Reason.CARD_EXPECTED)
        for duty in duties(self.ruleset, hand, self.trick, trump, self.trump_played):
            if card not in duty.cards:
                raise IllegalMoveError(duty.reason, duty.about)
        rest = tuple([held for held in hand if held != card])
        deal = replace(
            self,
            moves=(*self.moves, card),
            hands=(*self.hands[:seat], rest, *self.hands[seat + 1 :]),
            trick=Trick(self.trick.leader, (*self.trick.cards, card)),
            trump_played=self.trump_played or card[0] == trump,
            to_act=seat_after(seat),
        )
        return deal._gather_trick(trump) if len(deal.trick.cards) == SEATS else deal

    def _gather_trick(self, trump: Suit) -> "Deal":
        winner = self.trick.winner(trump)
        deal = replace(
            self,
            trick=Trick(winner),
            tricks=(*self.tricks, self.trick),
            taken=tuple(count + (seat == winner) for seat, count in enumerate(self.taken)),
            to_act=winner,
        )
        return deal._score(trump) if len(deal.tricks) == HAND_SIZE else deal

    def _score(self, trump: Suit) -> "Deal":
        declarer, contract = bidding.declaration(self.ruleset, self.dealer, self.calls)
        bids = bidding.binding_bids(self.ruleset, self.calls, declarer, contract)
        scores = tuple(
            score(self.ruleset, bid, tricks, contract)
            for bid, tricks in zip(bids, self.taken, strict=True)
        )
        result = DealResult(declarer, contract, trump, bids, self.taken, scores)
        return replace(self, phase=Phase.SCORED, to_act=None, result=result)
