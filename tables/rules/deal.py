"""One deal, from the first bid to the last trick."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tables.rules import bidding
from tables.rules.bidding import Call, Calls
from tables.rules.cards import RANK, SEATS, SUITS, Card, Hand, Suit
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.notation import Move
from tables.rules.ruleset import Phase, Ruleset
from tables.rules.scoring import DealResult, score, side_tricks
from tables.rules.tricks import Trick, duties, legal_cards


@dataclass(frozen=True, slots=True)
class Deal:
    ruleset: Ruleset
    dealer: int
    # The cards still held.
    hands: tuple[Hand, ...] = field(repr=False)
    # The seat whose move is next. Another may choose it: see `chooser`.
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
        trick, taken = Trick(0, (), ruleset.seats), (0,) * ruleset.seats
        first = ruleset.seat_after(dealer)
        return cls(
            ruleset, dealer, hands, first, trump=ruleset.fixed_trump, trick=trick, taken=taken
        )

    @property
    def open_seat(self) -> int | None:
        """The seat whose cards everyone sees."""
        if not self.ruleset.open_hand or self.phase is not Phase.PLAY or self.declarer is None:
            return None
        side = self.ruleset.side_of(self.declarer)
        return next((seat for seat in side if seat != self.declarer), None)

    @property
    def chooser(self) -> int | None:
        """The seat that chooses the move of the seat to act."""
        if self.to_act is not None and self.to_act == self.open_seat:
            return self.declarer
        return self.to_act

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
            return self._name_trump(move)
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
        if self.ruleset.has_declarer:
            declarer, contract = bidding.declaration(self.ruleset, self.dealer, calls)
            deal = replace(deal, declarer=declarer, contract=contract)
        return deal._next_phase()

    def _next_phase(self) -> "Deal":
        """After the bidding, the declarer acts in each phase that comes before the play."""
        ruleset, seat = self.ruleset, self.declarer
        phases = ruleset.phases
        phase = phases[phases.index(self.phase) + 1]
        if seat is None or (phase is Phase.PLAY and ruleset.first_lead == "first_bidder"):
            seat = ruleset.seat_after(self.dealer)
        trick = Trick(seat, (), ruleset.seats) if phase is Phase.PLAY else self.trick
        return replace(self, phase=phase, to_act=seat, trick=trick)

    def _name_trump(self, move: Move) -> "Deal":
        if move not in SUITS:
            raise IllegalMoveError(Reason.TRUMP_EXPECTED)
        return replace(self, moves=(*self.moves, move), trump=move)._next_phase()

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
            trick=self.trick.with_card(card),
            trump_played=self.trump_played or card[0] == trump,
            to_act=self.ruleset.seat_after(seat),
        )
        return deal._gather_trick(trump) if deal.trick.complete else deal

    def _gather_trick(self, trump: Suit) -> "Deal":
        winner = self.trick.winner(trump)
        deal = replace(
            self,
            trick=Trick(winner, (), self.ruleset.seats),
            tricks=(*self.tricks, self.trick),
            taken=tuple(count + (seat == winner) for seat, count in enumerate(self.taken)),
            to_act=winner,
        )
        return deal._score(trump) if len(deal.tricks) == self.ruleset.hand_size else deal

    def _score(self, trump: Suit) -> "Deal":
        ruleset, declarer, contract = self.ruleset, self.declarer, self.contract
        bids = bidding.binding_bids(ruleset, self.calls, declarer, contract)
        scores = tuple(
            score(ruleset, bid, side_tricks(ruleset, self.taken, seat), contract)
            for seat, bid in enumerate(bids)
        )
        result = DealResult(declarer, contract, trump, bids, self.taken, scores)
        return replace(self, phase=Phase.SCORED, to_act=None, result=result)
