"""Card play by rules of thumb. Each way lists its wishes, and the first that it can grant wins."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tables.bots.search.packing import TRUMPS, Array, pack_cards
from tables.bots.search.worlds import Worlds
from tables.rules.cards import SUITS
from tables.training.field.turn import Turn, first, highest, lowest

Way: TypeAlias = Callable[[Turn], list[Array]]

_HONOURS = pack_cards(suit + rank for suit in SUITS for rank in "AKQJT")


def cards_by(way: Way, worlds: Worlds) -> Array:
    """The next card in each world."""
    turn = Turn(worlds)
    losing = turn.small * turn.needs_no_trick
    return first(losing, *way(turn), turn.small)


def cashing(turn: Turn) -> list[Array]:
    """Draws trumps from the top, cashes every master, and wins as high as it can."""
    if turn.leads:
        drawing = turn.trumps * (turn.declaring & turn.trumps_are_out)
        masters = first(turn.masters & turn.plain, turn.masters)
        return [highest(drawing), highest(masters), highest(turn.longest(turn.plain))]
    following = turn.winners & turn.worlds.led * (not turn.last)
    return [highest(following), lowest(turn.winners)]


def hoarding(turn: Turn) -> list[Array]:
    """Keeps its masters and trumps for the end, ducks when it may, and else wins cheaply."""
    late = np.bitwise_count(turn.hand) <= 5
    if turn.leads:
        return [lowest(turn.masters * late), lowest(turn.longest(turn.plain & ~turn.masters))]
    return [lowest(turn.winners * (late | turn.last))]


def ruffing(turn: Turn) -> list[Array]:
    """Empties its short suits to trump them, and leads trumps last."""
    short = turn.shortest(turn.plain) * (turn.hand & TRUMPS != 0)
    if turn.leads:
        return [highest(short), highest(turn.masters & turn.plain), highest(turn.trumps)]
    sure = turn.masters & turn.worlds.led
    return [lowest(sure), lowest(turn.winners), lowest(short & ~turn.masters)]


def textbook(turn: Turn) -> list[Array]:
    """Cashes what nobody can trump, sets up its long suit, and plays second low and third high."""
    safe = turn.plain & ~turn.ruffed
    if turn.leads:
        length, out = (np.bitwise_count(cards & TRUMPS) for cards in (turn.hand, turn.out))
        drawing = turn.trumps * (turn.trumps_are_out & (2 * length > out))
        wishes = [drawing & turn.masters, turn.shortest(safe & turn.masters)]
        return [*map(highest, wishes), lowest(drawing), lowest(turn.longest(safe))]
    following = turn.winners & turn.worlds.led
    third = turn.worlds.on_table == 2 and not turn.last
    high = following * third | following & turn.masters * (not turn.last) & ~turn.ruffed
    cheap = turn.winners if turn.worlds.on_table > 1 else turn.winners & ~following
    return [highest(high), lowest(cheap)]


def forcing(turn: Turn) -> list[Array]:
    """Makes the declarer trump, drives out high cards with its honours, and plays false cards."""
    spare = turn.legal & ~turn.winners & ~turn.masters
    if turn.leads:
        force = turn.ruffed_by(turn.worlds.declarer) * ~turn.declaring
        touching = turn.plain & turn.plain << 1 & _HONOURS
        masters = turn.longest(turn.masters & ~turn.ruffed)
        return [
            lowest(force),
            lowest(masters),
            highest(touching),
            lowest(turn.shortest(turn.plain)),
        ]
    # The second lowest of a long suit, so that nobody can count on its lowest.
    long = turn.longest(spare & turn.plain) & ~_HONOURS
    false_card = lowest(long ^ lowest(long)) * (np.bitwise_count(long) > 2)
    sure = turn.masters & turn.worlds.led * (not turn.last)
    return [lowest(sure), lowest(turn.winners), false_card]


TRAINING_WAYS = (cashing, hoarding, ruffing)
