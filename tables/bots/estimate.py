"""How many tricks a hand is worth: the sum of a fitted table's entries for its four suits."""

from typing import NamedTuple, TypeAlias

from tables.bots.holdings import SIZE

Table: TypeAlias = list[list[float]]

# A suit is known by its length and by which of A K Q J T it has: the mask's top five bits.
HONOURS_FROM = 8


class TrickTable(NamedTuple):
    # By length, then honours: as the declarer's trump, as their side suit, and in defence.
    trump: Table
    side: Table
    defence: Table
    # What a side suit adds or loses by ruffing: by the number of trumps, then its length.
    ruffs: Table


def tricks_declaring(table: TrickTable, hand: list[int], trump: int) -> float:
    tricks, ruffs = 0.0, table.ruffs[SIZE[hand[trump]]]
    for suit, mask in enumerate(hand):
        if suit == trump:
            tricks += table.trump[SIZE[mask]][mask >> HONOURS_FROM]
        else:
            tricks += table.side[SIZE[mask]][mask >> HONOURS_FROM] + ruffs[SIZE[mask]]
    return min(max(tricks, 0.0), 13.0)


def tricks_defending(table: TrickTable, hand: list[int]) -> float:
    """The tricks to expect if another seat names the trump."""
    tricks = 0.0
    for mask in hand:
        tricks += table.defence[SIZE[mask]][mask >> HONOURS_FROM]
    return tricks


def best_trump(table: TrickTable, hand: list[int]) -> tuple[int, float]:
    """The suit to name, and the tricks to expect with it."""
    tricks = [tricks_declaring(table, hand, suit) if hand[suit] else -1.0 for suit in range(4)]
    return tricks.index(max(tricks)), max(tricks)
