"""Playing each move out in the same guessed worlds."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from tables.bots import steady
from tables.bots.count import count_of
from tables.bots.learned import player
from tables.bots.search import auction, burying, calls, estimates, instincts, stakes
from tables.bots.search.choices import open_choices
from tables.bots.search.network import Players, Policy, draw_styles, players_of
from tables.bots.search.packing import Array, card_of, pack_cards, turned
from tables.bots.search.sampling import cards_weighed, distinct, guess
from tables.bots.search.worlds import Worlds, bids_of
from tables.perspective import Perspective
from tables.rules.bidding import highest_call
from tables.rules.cards import RANK, SEATS, SUITS, of_suit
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
# Where steady has no tables, a bid needs this chance of being made. Without an auction, it must
# also be among the likeliest.
LEAST_CHANCE, MOST_BIDS = 0.15, 4
# Where the glance is steady's, whose worths are logarithms of odds.
TRICKS_A_LOG_ODD = 0.03


# For each move and world: the declarer, the contract, each seat's bid and each seat's tricks.
_Ending: TypeAlias = tuple[Array, Array, Array, Array]


class Appraisal(NamedTuple):
    """With a row for each move and a column for each world, for the viewer's side."""

    moves: tuple[Move, ...]
    # The side's points for the deal, and `stakes.worth`, which also counts the match.
    points: Array
    worth: Array
    tricks: Array
    # The mean of the other sides' points.
    rivals: Array = np.zeros(())


def plausible_moves(view: Perspective) -> dict[Move, float]:
    """The moves worth playing out, each with how much worse it looks at a glance, in tricks."""
    tabled = steady.has_tables(view.ruleset)
    sensible = player.card_worths(view) if view.phase is Phase.PLAY and not tabled else {}
    if view.phase is Phase.PLAY:
        gaps = _plausible_cards(view, sensible)
    elif view.phase is Phase.BURY:
        plain = (of_suit(view.hand, suit) for suit in SUITS if suit != view.trump)
        gaps = {min(cards, key=RANK.__getitem__): 0.0 for cards in plain if cards}
    elif view.phase is Phase.TRUMP:
        tricks = estimates.declaring(view.ruleset, np.array([pack_cards(view.hand)]))[:, 0]
        gaps = dict(zip(SUITS, (tricks.max() - tricks).tolist(), strict=True))
        gaps = {suit: gap for suit, gap in gaps.items() if gap <= TRUMP_MARGIN}
    else:
        gaps = _calls_by_table(view) if tabled else dict.fromkeys(_likely_calls(view), 0.0)
    return gaps if tabled else instincts.tipped(view, gaps, sensible)


def _likely_calls(view: Perspective) -> list[Move]:
    ruleset = view.ruleset
    if not ruleset.bidding.auction:
        earlier = tuple(bid or 0 for _, bid in view.calls)
        _, chances = player.prospects(ruleset, view.hand, earlier=earlier)
        likeliest = np.argsort(-chances)[:MOST_BIDS]
        return [str(bid) for bid in likeliest if chances[bid] >= LEAST_CHANCE]
    _, chances = player.prospects(ruleset, view.hand)
    bids = [move for move in view.legal if move != PASS and chances[int(move)] >= LEAST_CHANCE]
    return [PASS, *bids]


def _calls_by_table(view: Perspective) -> dict[Move, float]:
    tricks = estimates.declaring(view.ruleset, np.array([pack_cards(view.hand)]))[:, 0]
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


def _plausible_cards(view: Perspective, worths: dict[Move, float]) -> dict[Move, float]:
    if not isinstance(players := players_of(view.ruleset), Players):
        cards = sorted(worths, key=worths.__getitem__, reverse=True)[:ENDGAME_CARDS]
        return {card: TRICKS_A_LOG_ODD * (worths[cards[0]] - worths[card]) for card in cards}
    return _cards_by_network(view, players.own)


def _cards_by_network(view: Perspective, own: Policy) -> dict[Move, float]:
    world, trump = Worlds.in_sight(view), SUITS.index(view.trump)
    cards, _, choices = open_choices(world)
    gaps = np.zeros(1)
    if choices:
        worth = own.worth(world, choices)[0]
        # The network knows nothing of the declarer's hand when it weighs the open hand's cards.
        late = len(view.hand) <= ENDGAME or view.seat != view.to_act
        most, margin = (ENDGAME_CARDS, ENDGAME_MARGIN) if late else (MOST_CARDS, CARD_MARGIN)
        picks = np.argsort(-worth, kind="stable")[:most]
        picks = picks[worth[picks] >= worth.max() - margin]
        cards, gaps = choices.cards(np.zeros_like(picks), picks), worth.max() - worth[picks]
    return dict(zip(map(card_of, turned(cards, -trump).tolist()), gaps.tolist(), strict=True))


def worlds_within(view: Perspective, moves: Sequence[Move], budget: int) -> int:
    """In how many worlds these moves can be played out for about `budget` simulated cards."""
    ruleset = view.ruleset
    cards_left = ruleset.seats * (ruleset.hand_size - len(view.tricks)) - len(view.trick.cards)
    # However many calls are tried, a world is played out only once for each declarer.
    by_declarer = view.phase is Phase.BID and ruleset.has_declarer
    each_world = cards_left * (2 if by_declarer else len(moves)) + cards_weighed(view)
    return min(max(budget // each_world, FEWEST_WORLDS), MOST_WORLDS)


def appraise(
    view: Perspective, moves: Sequence[Move], size: int, rng: np.random.Generator, edge: float = 0
) -> Appraisal:
    """Any legal `moves` of the viewer's, in `size` worlds.

    Where the viewer's side declares, `edge` is its chance of a trick more than the play-out took.
    """
    seat = view.seat
    if seat is None or not set(moves) <= set(view.legal):
        raise ValueError("these are not this viewer's moves")
    ruleset = view.ruleset
    guesses = guess(view, seat, size, rng)
    hands, which = distinct(guesses.hands)
    if view.phase is Phase.BID:
        play_out = _after_calls if ruleset.has_declarer else _after_bids
        declarer, contract, bids, taken = play_out(view, seat, moves, hands)
    else:
        styles = draw_styles(guesses.orderly, len(hands), rng) if _hedges(view) else None
        declarer, contract, bids, taken = _after_bidding(view, seat, moves, hands, styles)

    def figures(taken: Array) -> Array:
        points = stakes.scores(ruleset, declarer, contract, bids, taken)
        worth = stakes.worth(view, seat, points, stakes.slams(ruleset, declarer, contract, taken))
        tricks = stakes.side_tricks(ruleset, taken)[:, seat]
        rivals = np.delete(points, ruleset.side_of(seat), axis=1).mean(axis=1)
        return np.array([points[:, seat], worth, tricks, rivals])

    found = figures(taken)
    if edge and ruleset.has_declarer:
        declaring = stakes.declaring_seats(ruleset, declarer)[:, seat]
        more = _with_a_trick_more(taken, ruleset.side_of(seat), declaring)
        found += edge * (figures(more) - found)
    return Appraisal(tuple(moves), *found.reshape(len(found), len(moves), -1)[..., which])


def _hedges(view: Perspective) -> bool:
    """Whether rivals play in many styles. That takes time, and gains a defender nothing."""
    players = players_of(view.ruleset)
    declaring = view.phase is Phase.PLAY and view.seat == view.declarer
    return declaring and isinstance(players, Players) and players.field is not None


def _with_a_trick_more(taken: Array, side: tuple[int, ...], where: Array) -> Array:
    """It comes from the rival who has most."""
    seats = np.arange(SEATS)
    rivals = taken * ~np.isin(seats, side)
    moved = (seats == side[0]).astype(int) - (seats == rivals.argmax(axis=1)[:, None])
    return np.asarray(taken + moved * (where & rivals.any(axis=1))[:, None])


def _after_bidding(
    view: Perspective, seat: int, moves: Sequence[Move], hands: Array, styles: Array | None
) -> _Ending:
    size, hands = len(hands), np.tile(hands, (len(moves), 1))
    declarer, contract = (np.full(len(hands), each) for each in (seat, view.contract or 0))
    if view.phase is Phase.TRUMP:
        trumps = np.repeat([SUITS.index(suit) for suit in moves], size)
        worlds = _declared(view, hands, declarer, contract, trumps)
    elif view.phase is Phase.BURY:
        buried = np.repeat([pack_cards([*view.buried, card]) for card in moves], size)
        trumps = np.full(len(hands), SUITS.index(view.trump))
        worlds = _declared(view, hands, declarer, contract, trumps, buried)
    else:
        worlds = Worlds.seen(view, [count := count_of(view)], hands)
        worlds.play(turned(np.repeat([pack_cards([card]) for card in moves], size), count.trump))
    if styles is not None:
        worlds.styles = np.tile(styles, (len(moves), 1))
    taken = players_of(view.ruleset).play_out(worlds, seat)
    return worlds.declarer, worlds.contract, bids_of(view), taken


def _after_calls(view: Perspective, seat: int, moves: Sequence[Move], hands: Array) -> _Ending:
    if steady.has_tables(view.ruleset):
        tricks = estimates.declaring(view.ruleset, hands)
        hopes = tricks.max(axis=0), estimates.defending(view.ruleset, hands)
        endings = [auction.finish_auction(view, seat, bid_of(move), *hopes) for move in moves]
        declarer, contract, bids = map(np.concatenate, zip(*endings, strict=True))
        trumps = tricks.argmax(axis=0)
    else:
        declarer, contract, trumps = calls.finish_auction(view, seat, [*map(bid_of, moves)], hands)
        bids = bids_of(view)
    places = np.tile(np.arange(len(hands)), len(moves)) * SEATS + declarer
    # One play-out serves every contract of a declarer's. It aims at the middle of them.
    places, which = np.unique(places, return_inverse=True)
    aim = np.rint(np.bincount(which, contract) / np.bincount(which)).astype(np.int64)
    worlds = _declared(view, hands[places // SEATS], places % SEATS, aim, trumps.take(places))
    return declarer, contract, bids, players_of(view.ruleset).play_out(worlds, seat)[which]


def _after_bids(view: Perspective, seat: int, moves: Sequence[Move], hands: Array) -> _Ending:
    """With no declarer, every seat plays for its own bid."""
    ruleset, size, hands = view.ruleset, len(hands), np.tile(hands, (len(moves), 1))
    bids = calls.finish_bids(view, np.repeat([int(move) for move in moves], size), hands)
    leader, contract, trumps = (
        np.full(len(hands), each)
        for each in (ruleset.seat_after(view.dealer), 0, SUITS.index(ruleset.fixed_trump))
    )
    worlds = Worlds.dealt(ruleset.duties.must_beat, hands, leader, contract, trumps, ruleset, bids)
    return leader, contract, bids, players_of(ruleset).play_out(worlds, seat)


def _declared(
    view: Perspective,
    hands: Array,
    declarer: Array,
    contract: Array,
    trumps: Array,
    buried: Array | None = None,
) -> Worlds:
    """Ready for the first lead. `buried` is what has been buried so far."""
    ruleset, kitty = view.ruleset, np.zeros(len(hands), np.int64)
    if ruleset.kitty_size:
        so_far = kitty if buried is None else buried
        kitty = kitty + pack_cards(view.kitty) if view.kitty else hands[:, -1]
        hands = burying.exchanged(ruleset, hands, declarer, trumps, kitty, so_far)
    strict = ruleset.duties.must_beat
    return Worlds.dealt(strict, hands, declarer, contract, trumps, ruleset, kitty=kitty)
