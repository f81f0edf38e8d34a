"""Finding puzzles in the endings of deals that bots have played."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import count
from random import Random

from tables.bots import easy, steady
from tables.certainty.knowledge import CARD, downwards
from tables.certainty.search import Verdict, is_sure
from tables.perspective import perspective
from tables.puzzles.ideas import Position, ideas_of
from tables.puzzles.layouts import refutation
from tables.puzzles.puzzle import Puzzle
from tables.puzzles.rating import difficulty
from tables.puzzles.solutions import BUDGET, Turn, UnfitError, answers_in, solution
from tables.rules.bidding import binding_bids
from tables.rules.cards import DECK, Card, Hand, sort_hand
from tables.rules.deal import Deal
from tables.rules.match import Match
from tables.rules.notation import write_hand
from tables.rules.record import Record, RecordedDeal, write_record
from tables.rules.ruleset import RULESETS, Phase, Ruleset
from tables.rules.scoring import score, side_tricks
from tables.rules.shuffle import deal_hands

_LENGTHS = (3, 4, 2, 3, 4, 3, 5, 3, 4, 3, 3)
# Among four lone players, an ending of five tricks that is fit takes ten times as long to find.
_LONG_ONES_APART = 3
# Unseen cards, each counted once for every hand that may hold it. More are too much to think about.
_MOST_UNKNOWNS = 32


def puzzle_number(seed: str, number: int) -> Puzzle:
    """It depends on nothing else, so any process may make it. Games and lengths take turns."""
    games = list(RULESETS.values())
    ruleset, tricks = games[number % len(games)], _LENGTHS[number % len(_LENGTHS)]
    if tricks == 5 and len(ruleset.sides) == 4 and number % _LONG_ONES_APART:
        tricks = 4
    for deal_number in count():
        hands = deal_hands(seed, str(number), deal_number, ruleset.seats, ruleset.hand_size)
        for match in _turns(ruleset, hands, tricks):
            # Left to itself, drawing trumps would be the idea of every other puzzle.
            if number % 2 and tricks > 2 and _could_draw_trumps(match):
                continue
            with suppress(UnfitError):
                return _puzzle_at(match, tricks)
    raise AssertionError


def _turns(ruleset: Ruleset, hands: tuple[Hand, ...], tricks: int) -> Iterator[Match]:
    """Each choice in the trick with so many left, turned so that it is seat 0's."""
    match, rng = Match.start(ruleset, ruleset.default_length, 0, hands), Random(str(hands))
    while (left := ruleset.hand_size - len(match.deal.tricks)) >= tricks:
        deal = match.deal
        seat = deal.to_act or 0
        # A hidden partner may play any card, so a defender's puzzle would be against them too.
        in_charge = ruleset.seats_per_side == 1 or seat == deal.declarer
        if left == tricks and deal.phase is Phase.PLAY and in_charge and len(deal.legal()) > 1:
            yield Match(match.length, _turned(deal, seat))
        # `easy` is quick, and leaves more to be done at the end.
        bot = easy if deal.phase is Phase.PLAY else steady
        match = match.apply(bot.choose(perspective(match, deal.chooser), rng))


def _turned(deal: Deal, by: int) -> Deal:
    """Much quicker than playing it again from other seats."""

    def seat(old: int) -> int:
        return deal.ruleset.seat_after(old, -by)

    *tricks, trick = [
        each._replace(leader=seat(each.leader)) for each in (*deal.tricks, deal.trick)
    ]
    return replace(
        deal,
        dealer=seat(deal.dealer),
        declarer=None if deal.declarer is None else seat(deal.declarer),
        to_act=0,
        calls=tuple(call._replace(seat=seat(call.seat)) for call in deal.calls),
        hands=deal.hands[by:] + deal.hands[:by],
        taken=deal.taken[by:] + deal.taken[:by],
        tricks=tuple(tricks),
        trick=trick,
    )


def _replayed(
    ruleset: Ruleset, dealer: int, hands: tuple[Hand, ...], moves: tuple[str, ...]
) -> Match:
    start = Match.start(ruleset, ruleset.default_length, dealer, hands)
    return Match(start.length, start.deal.apply_all(moves))


def _could_draw_trumps(match: Match) -> bool:
    position = Position(Turn(match, 0))
    return any(map(position.draws_trumps, position.view.legal))


def _puzzle_at(match: Match, tricks: int) -> Puzzle:
    position = Position(Turn(match, 0))
    turn, natural = _trap(position, tricks)
    # The puzzle is played in a layout that beats the natural card, so that the danger is real.
    if not (layout := refutation(turn.ending, position.known, natural, turn.need)):
        raise UnfitError
    held = [[CARD[card] for card in downwards(hand)] for hand in layout.hands]
    dealt, moves = _dealt_so(match, held)
    turn = Turn(_replayed(match.ruleset, match.deal.dealer, dealt, moves), turn.need)
    tree = solution(turn)
    if not (ideas := ideas_of(turn, tree)):
        raise UnfitError
    hands = [write_hand(hand) for hand in dealt]
    deal = RecordedDeal(match.deal.dealer, dealt, moves)
    return Puzzle(
        record=write_record(Record(match.ruleset, match.length, (deal,))),
        need=turn.need,
        answers=answers_in(tree),
        id=sha256(f"{hands}{moves}".encode()).hexdigest()[:8],
        variant=match.ruleset.key,
        tricks=tricks,
        natural=natural,
        ideas=ideas,
        rating=difficulty(position, tree, natural == _steadys_card(position)),
        tree=tree,
    )


def _trap(position: Position, tricks: int) -> tuple[Turn, Card]:
    """The turn with the most tricks that are sure, and a natural card that is not sure of them."""
    match, known = position.turn.match, position.known
    places = zip(map(int.bit_count, known.possible), known.sizes, strict=True)
    if sum(possible for possible, held in places if possible > held) > _MOST_UNKNOWNS:
        raise UnfitError
    ending = position.turn.ending
    tempting: Hand = ()
    for need in _goals(match.deal, tricks):
        # Cashing every trick from the top is the commonest ending by far, and dull when it is long.
        dull = need == tricks > 3 and position.leading and not position.view.open_hand
        # No more are sure than can be taken as the cards lie, which is quicker to find.
        if not ending.takes(need):
            continue
        turn = Turn(match, need)
        tempting = tempting or (_steadys_card(position), *position.natural_cards())
        natural = next(
            (card for card in dict.fromkeys(tempting) if not turn.answers((card,))), None
        )
        if natural is None:
            break
        if (sure := is_sure(position.view, need, BUDGET)) and not dull:
            return turn, natural
        if sure is not Verdict.NO:
            break
    raise UnfitError


def _steadys_card(position: Position) -> Card:
    return steady.choose(position.view, Random(0))


def _goals(deal: Deal, left: int) -> list[int]:
    """From the most down: each number of tricks from which on the score beats that of fewer."""
    bid = binding_bids(deal.ruleset, deal.calls, deal.declarer, deal.contract)[0]
    taken = side_tricks(deal.ruleset, deal.taken, 0)
    points = [score(deal.ruleset, bid, taken + more, deal.contract) for more in range(left + 1)]
    return [need for need in range(left, 0, -1) if max(points[:need]) < min(points[need:])]


def _dealt_so(match: Match, held: list[list[str]]) -> tuple[tuple[Hand, ...], tuple[str, ...]]:
    """The hands as dealt and the moves, had the seats been left with the cards `held`."""
    deal = match.deal
    hands = [set(hand) for hand in held]
    for trick in (*deal.tricks, deal.trick):
        for seat, card in trick.plays():
            hands[seat].add(card)
    moves = deal.moves
    if deal.buried and deal.declarer is not None:
        buried = sort_hand(set(DECK).difference(*hands))
        hands[deal.declarer] = hands[deal.declarer].union(buried).difference(deal.kitty)
        at = len(deal.calls) + 1
        moves = (*moves[:at], *buried, *moves[at + len(buried) :])
    return tuple(map(sort_hand, hands)), moves
