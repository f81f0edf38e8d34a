"""Playing each move out in the same guessed worlds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tables.bots.count import count_of
from tables.bots.search import auction, estimates, stakes
from tables.bots.search.choices import open_choices
from tables.bots.search.network import players_of
from tables.bots.search.packing import Array, card_of, pack_cards, turned
from tables.bots.search.sampling import cards_weighed, distinct, sample_hands
from tables.bots.search.worlds import Worlds
from tables.perspective import Perspective
from tables.rules.bidding import highest_call
from tables.rules.cards import DECK, SEATS, SUITS
from tables.rules.notation import PASS, Move, bid_of
from tables.rules.ruleset import Phase

FEWEST_WORLDS, MOST_WORLDS = 8, 2000
# In tricks: moves that look this much worse than the best are not worth playing out.
CARD_MARGIN, TRUMP_MARGIN = 0.5, 0.6
MOST_CARDS = 4
# In the last tricks play-outs are short, and what the guesses show outweighs a glance.
ENDGAME, ENDGAME_MARGIN, ENDGAME_CARDS = 7, 1.2, 6
# Bids further than this above the hand's estimate, or jumps further below it, are not either.
BID_REACH, JUMP_REACH = 1.6, 2.6
# The reach grows by this much for every 100 points behind, when the match is nearly over.
DARING, MOST_DARING = 8, 3


class Appraisal(NamedTuple):
    """With a row for each move and a column for each world, for the seat to act."""

    moves: tuple[Move, ...]
    # The seat's points for the deal, and `stakes.worth`, which also counts the match.
    points: Array
    worth: Array
    tricks: Array


def plausible_moves(view: Perspective) -> dict[Move, float]:
    """The moves worth playing out, each with how much worse it looks at a glance, in tricks."""
    if view.phase is Phase.PLAY:
        return _plausible_cards(view)
    tricks = estimates.declaring(view.ruleset, np.array([pack_cards(view.hand)]))[:, 0]
    if view.phase is Phase.TRUMP:
        gaps = dict(zip(SUITS, (tricks.max() - tricks).tolist(), strict=True))
        return {suit: gap for suit, gap in gaps.items() if gap <= TRUMP_MARGIN}
    # A bid that cannot declare pays no more than the lowest, and risks more.
    _, highest = highest_call(view.calls) or (None, 0)
    daring = min(DARING * max(auction.behind(view, view.seat or 0), 0), MOST_DARING)
    reach = range(highest + 1, int(tricks.max() + BID_REACH + daring) + 1)
    raises = [bid for bid in reach if str(bid) in view.legal]
    if not view.ruleset.bidding.auction and len(view.calls) == SEATS - 1:
        raises = raises[:1]
    bids = [*raises[:1], *(bid for bid in raises if bid >= tricks.max() - JUMP_REACH)]
    return dict.fromkeys(
        [PASS if view.ruleset.bidding.auction else view.legal[0], *map(str, bids)], 0.0
    )


def _plausible_cards(view: Perspective) -> dict[Move, float]:
    count, hands = count_of(view), np.zeros((1, SEATS), np.int64)
    hands[0, count.to_act] = pack_cards(view.hand)
    world = Worlds.counted([count], view.contract or 0, hands)
    cards, _, choices = open_choices(world)
    gaps = np.zeros(1)
    if choices:
        worth = players_of(view.ruleset).own.worth(world, choices)[0]
        late = len(view.hand) <= ENDGAME
        most, margin = (ENDGAME_CARDS, ENDGAME_MARGIN) if late else (MOST_CARDS, CARD_MARGIN)
        picks = np.argsort(-worth, kind="stable")[:most]
        picks = picks[worth[picks] >= worth.max() - margin]
        cards, gaps = choices.cards(np.zeros_like(picks), picks), worth.max() - worth[picks]
    return dict(zip(map(card_of, turned(cards, -count.trump).tolist()), gaps.tolist(), strict=True))


def worlds_within(view: Perspective, moves: Sequence[Move], budget: int) -> int:
    """In how many worlds these moves can be played out for about `budget` simulated cards."""
    cards_left = len(DECK) - SEATS * len(view.tricks) - len(view.trick.cards)
    # However many calls are tried, a world is played out only once for each declarer.
    each_world = cards_left * (2 if view.phase is Phase.BID else len(moves)) + cards_weighed(view)
    return min(max(budget // each_world, FEWEST_WORLDS), MOST_WORLDS)


def appraise(
    view: Perspective, moves: Sequence[Move], size: int, rng: np.random.Generator, edge: float = 0
) -> Appraisal:
    """Any legal `moves` of the viewer's, in `size` worlds.

    Where the viewer declares, `edge` is their chance of taking a trick more than the play-out did.
    """
    seat = view.seat
    if seat is None or not set(moves) <= set(view.legal):
        raise ValueError("these are not this viewer's moves")
    hands, which = distinct(sample_hands(view, seat, size, rng))
    play_out = _after_calls if view.phase is Phase.BID else _after_declaring
    declarer, contract, bids, taken = play_out(view, seat, moves, hands)

    def figures(taken: Array) -> Array:
        points = stakes.scores(view.ruleset, declarer, contract, bids, taken)
        return np.array([points[:, seat], stakes.worth(view, seat, points), taken[:, seat]])

    found = figures(taken)
    if edge:
        found += edge * (figures(_with_a_trick_more(taken, seat, declarer == seat)) - found)
    return Appraisal(tuple(moves), *found.reshape(3, len(moves), -1)[..., which])


def _with_a_trick_more(taken: Array, seat: int, where: Array) -> Array:
    """It comes from the rival who has most."""
    seats = np.arange(SEATS)
    rivals = taken * (seats != seat)
    moved = (seats == seat).astype(int) - (seats == rivals.argmax(axis=1)[:, None])
    return np.asarray(taken + moved * (where & rivals.any(axis=1))[:, None])


def _after_declaring(
    view: Perspective, seat: int, moves: Sequence[Move], hands: Array
) -> tuple[Array, Array, Array, Array]:
    size, hands = len(hands), np.tile(hands, (len(moves), 1))
    if view.phase is Phase.TRUMP:
        trumps = np.repeat([SUITS.index(suit) for suit in moves], size)
        declarer, contract = (np.full(len(hands), each) for each in (seat, view.contract))
        worlds = Worlds.dealt(view.ruleset.duties.strict, hands, declarer, contract, trumps)
    else:
        worlds = Worlds.counted([count := count_of(view)], view.contract or 0, hands)
        worlds.play(turned(np.repeat([pack_cards([card]) for card in moves], size), count.trump))
    bids = np.array([dict(view.calls).get(each) or 0 for each in range(SEATS)])
    return worlds.declarer, worlds.contract, bids, players_of(view.ruleset).play_out(worlds, seat)


def _after_calls(
    view: Perspective, seat: int, moves: Sequence[Move], hands: Array
) -> tuple[Array, Array, Array, Array]:
    tricks = estimates.declaring(view.ruleset, hands)
    hopes = tricks.max(axis=0), estimates.defending(view.ruleset, hands)
    endings = [auction.finish_auction(view, seat, bid_of(move), *hopes) for move in moves]
    declarer, contract, bids = map(np.concatenate, zip(*endings, strict=True))
    places = np.tile(np.arange(len(hands)), len(moves)) * SEATS + declarer
    # One play-out serves every contract of a declarer's. It aims at the middle of them.
    places, which = np.unique(places, return_inverse=True)
    aim = np.rint(np.bincount(which, contract) / np.bincount(which)).astype(np.int64)
    trumps, strict = tricks.argmax(axis=0).take(places), view.ruleset.duties.strict
    worlds = Worlds.dealt(strict, hands[places // SEATS], places % SEATS, aim, trumps)
    return declarer, contract, bids, players_of(view.ruleset).play_out(worlds, seat)[which]
