"""Card counting: all that the cards played so far tell anyone at the table."""

from tables.bots.holdings import PLAY_OF, WHOLE_SUIT
from tables.perspective import Perspective
from tables.rules.cards import SUITS
from tables.rules.ruleset import Phase


class Count:
    """The public state of the play, in masks. It changes in place, to keep play-outs quick."""

    def __init__(self, strict: bool, declarer: int, trump: int) -> None:
        self.strict = strict
        self.declarer = declarer
        self.trump = trump
        self.unplayed = [WHOLE_SUIT] * 4
        # At 4 * seat + suit, the ranks that the seat's play has not ruled out.
        self.possible = [WHOLE_SUIT] * 16
        self.taken = [0] * 4
        self.to_act = declarer
        # The trick being played: its size, the suit led, and the card and seat winning it.
        self.on_table = 0
        self.led = 0
        self.best_suit = 0
        self.best_bit = 0
        self.best_seat = 0
        self.seats = 4
        self.break_trump = strict

    def copy(self) -> "Count":
        twin = Count(self.strict, self.declarer, self.trump)
        twin.unplayed, twin.possible = self.unplayed.copy(), self.possible.copy()
        twin.taken, twin.to_act = self.taken.copy(), self.to_act
        twin.on_table, twin.led = self.on_table, self.led
        twin.best_suit, twin.best_bit = self.best_suit, self.best_bit
        twin.best_seat, twin.seats, twin.break_trump = self.best_seat, self.seats, self.break_trump
        return twin

    def trump_barred(self) -> bool:
        """Whether only a hand of nothing but trumps may lead one."""
        return self.break_trump and self.unplayed[self.trump] == WHOLE_SUIT

    def beats(self, suit: int, bit: int) -> bool:
        if self.on_table == 0:
            return True
        return bit > self.best_bit if suit == self.best_suit else suit == self.trump

    def play(self, suit: int, bit: int) -> None:
        """Note the next card, and what playing it admits about the hand that it came from."""
        seat, possible = self.to_act, self.possible
        if self.on_table == 0:
            self.led = suit
            if suit == self.trump and self.trump_barred():
                for plain in range(4):
                    if plain != suit:
                        possible[4 * seat + plain] = 0
        elif suit != self.led:
            possible[4 * seat + self.led] = 0
            if self.strict and suit != self.trump:
                possible[4 * seat + self.trump] = 0

        if self.beats(suit, bit):
            self.best_suit, self.best_bit, self.best_seat = suit, bit, seat
        elif self.strict and suit == self.best_suit:
            possible[4 * seat + suit] &= self.best_bit - 1

        self.unplayed[suit] -= bit
        if self.on_table == self.seats - 1:
            self.taken[self.best_seat] += 1
            self.on_table, self.to_act = 0, self.best_seat
        else:
            self.on_table, self.to_act = self.on_table + 1, (seat + 1) % self.seats


def count_of(view: Perspective) -> Count:
    if view.phase in (Phase.BID, Phase.TRUMP) or view.trump is None:
        raise ValueError("the play has not begun")
    duties, tricks = view.ruleset.duties, (*view.tricks, view.trick)
    # With no declarer, the first leader stands in for one.
    count = Count(duties.must_beat and duties.must_trump, tricks[0].leader, SUITS.index(view.trump))
    count.seats, count.break_trump = view.ruleset.seats, duties.break_trump
    for trick in tricks:
        for card in trick.cards:
            suit, bit = PLAY_OF[card]
            count.play(suit, bit)
    return count
