"""One deal, from the first bid to the last trick."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tables.rules import bidding
from tables.rules.bidding import Call, Calls
from tables.rules.cards import RANK, SEATS, SUITS, Card, Hand, Suit, sort_hand, undealt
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
    # The cards that were dealt to nobody, also once they are taken, and those buried, in order.
    kitty: Hand = field(default=(), repr=False)
    buried: Hand = field(default=(), repr=False)

    @classmethod
    def start(cls, ruleset: Ruleset, dealer: int, hands: tuple[Hand, ...]) -> "Deal":
        trick, taken = Trick(0, (), ruleset.seats), (0,) * ruleset.seats
        first, trump = ruleset.seat_after(dealer), ruleset.fixed_trump
        kitty = undealt(hands) if ruleset.kitty_size else ()
        return cls(
            ruleset, dealer, hands, first, trump=trump, trick=trick, taken=taken, kitty=kitty
        )

    @property
    def kitty_taken(self) -> bool:
        """From then on, everyone knows its cards."""
        if self.phase is Phase.BURY:
            return not self.ruleset.blind_bury
        return bool(self.buried)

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
        if self.phase is Phase.BURY:
            return hand
        return legal_cards(self.ruleset, hand, self.trick, self.trump, self.trump_played)

    def apply(self, move: Move) -> "Deal":
        """The deal after the seat to act makes a canonical `move`. Raises IllegalMoveError."""
        if self.to_act is None:
            raise IllegalMoveError(Reason.DEAL_OVER)
        if self.phase is Phase.BID:
            return self._call(self.to_act, move)
        if self.trump is None:
            return self._name_trump(move)
        if move not in self.hands[self.to_act]:
            raise IllegalMoveError(Reason.NOT_HELD if move in RANK else Reason.CARD_EXPECTED)
        if self.phase is Phase.BURY:
            return self._bury(self.to_act, move)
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
        deal = replace(self, phase=phase, to_act=seat, trick=trick)
        if deal.kitty_taken and not self.kitty_taken and (declarer := self.declarer) is not None:
            hand = sort_hand((*self.hands[declarer], *self.kitty))
            return replace(deal, hands=self._hands_with(declarer, hand))
        return deal

    def _hands_with(self, seat: int, hand: Hand) -> tuple[Hand, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _hands_without(self, seat: int, card: Card) -> tuple[Hand, ...]:
        return self._hands_with(seat, tuple([held for held in self.hands[seat] if held != card]))

    def _name_trump(self, move: Move) -> "Deal":
        if move not in SUITS:
            raise IllegalMoveError(Reason.TRUMP_EXPECTED)
        return replace(self, moves=(*self.moves, move), trump=move)._next_phase()

    def _bury(self, seat: int, card: Card) -> "Deal":
        hands, buried = self._hands_without(seat, card), (*self.buried, card)
        deal = replace(self, moves=(*self.moves, card), hands=hands, buried=buried)
        return deal._next_phase() if len(buried) == self.ruleset.kitty_size else deal

    def _play(self, seat: int, trump: Suit, card: Card) -> "Deal":
        for duty in duties(self.ruleset, self.hands[seat], self.trick, trump, self.trump_played):
            if card not in duty.cards:
                raise IllegalMoveError(duty.reason, duty.about)
        deal = replace(
            self,
            moves=(*self.moves, card),
            hands=self._hands_without(seat, card),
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
