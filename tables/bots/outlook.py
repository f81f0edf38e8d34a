"""What the seat to act can tell about playing a card, as numbers for fitted weights to judge."""

from typing import Final

from tables.bots.count import Count
from tables.bots.holdings import SIZE, TOP, above, promise

TRAITS: Final = 40
SHAPES: Final = 64


def _misses(among_three: float, between_two: float) -> list[list[float]]:
    return [[among_three**a * between_two**b for b in range(14)] for a in range(14)]


# The chance that a seat has none of some cards, by how many of them three opponents might hold
# and how many only two might. The declarer chose the trump, so has more than a third of it.
_MISSES: Final = _misses(0.64, 0.48)
_DECLARER_MISSES_TRUMPS: Final = _misses(0.48, 0.35)
_DEFENDER_MISSES_TRUMPS: Final = _misses(0.73, 0.55)


class Outlook:
    def __init__(self, count: Count, hand: list[int]) -> None:
        self.count, self.hand = count, hand
        seat, trump = count.to_act, count.trump
        self.out = out = [count.unplayed[suit] - hand[suit] for suit in range(4)]
        self.promises = [promise(hand[suit], out[suit]) for suit in range(4)]
        # The chance that each opponent holds a trump, from the next to play onward.
        self.armed = [1 - self.lacks(step, trump, out[trump]) for step in range(1, 4)]
        self.trumps_gone = (1 - self.armed[0]) * (1 - self.armed[1]) * (1 - self.armed[2])
        self.declarer_step = (count.declarer - seat) % 4

        trumps = SIZE[hand[trump]]
        cards, side_tricks, safe_tricks, ruffs = trumps, 0.0, 0.0, 0.0
        for suit in range(4):
            if suit != trump:
                cards += SIZE[hand[suit]]
                side_tricks += self.promises[suit][0]
                safe_tricks += self.promises[suit][1]
                ruffs += max(0.0, SIZE[out[suit]] / 3 - SIZE[hand[suit]])
        self.early = cards / 13
        self.exposed_tricks = (side_tricks - safe_tricks) / 3
        self.need = 1 / (1 + 2 * (safe_tricks + self.promises[trump][0]) ** 2)
        self.ruffs = min(ruffs, float(trumps)) / 2
        self.control = trumps / (trumps + SIZE[out[trump]] + 0.01)

    def lacks(self, step: int, suit: int, cards: int) -> float:
        """The chance that the opponent `step` seats on holds none of these unseen cards."""
        count = self.count
        seat = count.to_act
        cards &= count.possible[(seat + step) % 4 * 4 + suit]
        if not cards:
            return 1.0
        second = count.possible[(seat + step % 3 + 1) % 4 * 4 + suit]
        third = count.possible[(seat + (step + 1) % 3 + 1) % 4 * 4 + suit]
        if cards & ~(second | third):
            return 0.0
        misses = _MISSES
        if suit == count.trump and seat != count.declarer:
            declares = (seat + step) % 4 == count.declarer
            misses = _DECLARER_MISSES_TRUMPS if declares else _DEFENDER_MISSES_TRUMPS
        open_to_all = SIZE[cards & second & third]
        return misses[open_to_all][SIZE[cards] - open_to_all]

    def shape(self, suit: int, bit: int) -> int:
        """Up to 3 each: the cards out above this one, those above the best kept, and those kept."""
        out, kept = self.out[suit], self.hand[suit] - bit
        over_kept = min(SIZE[out & -TOP[kept]], 3)
        return 16 * min(SIZE[out & -bit], 3) + 4 * over_kept + min(SIZE[kept], 3)

    def traits(self, suit: int, bit: int) -> list[float]:
        count, out, kept = self.count, self.out[suit], self.hand[suit] - bit
        trump, waiting = count.trump, 3 - count.on_table
        led = count.led if count.on_table else suit
        higher = out & above(bit)

        leads = 1.0 if count.beats(suit, bit) else 0.0
        wins, defender_ruffs, declarer_ruffs, declarer_wins = leads, 0.0, 0.0, 0.0
        for step in range(1, waiting + 1):
            loses = 1 - self.lacks(step, suit, higher)
            if led != trump:
                void = self.lacks(step, led, self.out[led])
                ruffs = void * self.armed[step - 1]
                loses = min(1.0, loses + ruffs) if suit == led else void * loses
                if step == self.declarer_step:
                    declarer_ruffs = ruffs
                else:
                    defender_ruffs += ruffs * (1 - defender_ruffs)
            if step == self.declarer_step:
                declarer_wins = leads * loses
            wins *= 1 - loses

        untrumped, trumped = promise(kept, out)
        spent = self.promises[suit][0] - untrumped
        spent_safe = self.promises[suit][1] - trumped
        master = 0.0 if higher else 1.0
        height = 1 - (SIZE[higher] + 0.5) / (SIZE[out] + 1)
        length, others = SIZE[kept] / 4, SIZE[out] / 8
        early, control, gone = self.early, self.control, self.trumps_gone
        armed = (self.armed[0] + self.armed[1] + self.armed[2]) / 3
        declarer_ahead = count.on_table > 0 and count.best_seat == count.declarer
        # Nearing a void pays while there are trumps to use it and the others still follow.
        shortens = max(0.0, SIZE[out] / 3 - SIZE[kept]) / (1 + SIZE[kept])
        return [
            # This trick.
            1.0,
            leads,
            wins,
            wins * wins,
            wins * early,
            wins * master,
            wins * self.need,
            wins * control,
            leads if waiting == 1 else 0.0,
            leads if declarer_ahead else 0.0,
            declarer_wins,
            defender_ruffs,
            defender_ruffs * height,
            declarer_ruffs,
            declarer_ruffs * height,
            # What the card would be worth if kept.
            height,
            height * early,
            spent,
            spent * early,
            spent * control,
            spent * gone,
            spent * self.need,
            spent_safe * (1 - gone),
            trumped * (1 - gone),
            # The suit.
            length,
            length * control,
            others,
            others * master,
            shortens * min(SIZE[self.hand[trump]], 2) / 2,
            master * (1.0 if self.declarer_step == 3 else 0.0),
            height * (1.0 if self.declarer_step == 1 else 0.0),
            # The fight over trumps.
            early,
            control,
            control * master,
            gone,
            gone * master,
            armed,
            self.exposed_tricks * (1 - gone),
            self.exposed_tricks * (1 - gone) * control,
            self.ruffs,
        ]
