"""A fact in plain view that sets two moves apart, and points the way that the play-outs went."""

from enum import StrEnum, auto
from typing import NamedTuple

from tables.perspective import Perspective
from tables.rules.cards import DECK, RANK, Card, Hand, Suit, of_suit
from tables.rules.notation import Move
from tables.rules.ruleset import Phase

LOWEST_HONOUR = RANK["SJ"]


class Fact(StrEnum):
    # Why the better move takes more tricks.
    LONGER_TRUMP = auto()
    STRONGER_TRUMP = auto()
    KEEPS_TRUMP = auto()
    BURIES_LOWER = auto()
    EMPTIES_SUIT = auto()
    TAKES_TRICK = auto()
    BEATS = auto()
    LOSES_CHEAPLY = auto()
    WINS_CHEAPLY = auto()
    AVOIDS_RUFF = auto()
    DRAWS_TRUMPS = auto()
    HARDER_TO_BEAT = auto()
    GUARDS_HONOUR = auto()
    # Why it takes fewer.
    UNLOADS = auto()
    EASIER_TO_BEAT = auto()


class Contrast(NamedTuple):
    fact: Fact
    # What is counted for the move made, and for the better one.
    made: int = 0
    better: int = 0
    # The card that was winning the trick, or the seat that has none of a suit.
    card: Card = ""
    seat: int | None = None


def contrast(view: Perspective, made: Move, better: Move, more_tricks: bool) -> Contrast | None:
    """`more_tricks` is whether the better move gains by taking more of them, or fewer."""
    if view.phase is Phase.PLAY and not more_tricks:
        return _shedding(view, made, better)
    if view.phase is Phase.BID or not more_tricks:
        return None
    if view.phase is Phase.TRUMP:
        return _trumps(view.hand, made, better)
    if view.phase is Phase.BURY:
        return _burials(view, made, better)
    return (_following if view.trick.cards else _leads)(view, made, better)


def _trumps(hand: Hand, made: Suit, better: Suit) -> Contrast | None:
    chosen, other = of_suit(hand, made), of_suit(hand, better)
    if len(other) > len(chosen):
        return Contrast(Fact.LONGER_TRUMP, len(chosen), len(other))
    few, many = (sum(RANK[card] >= LOWEST_HONOUR for card in suit) for suit in (chosen, other))
    return Contrast(Fact.STRONGER_TRUMP, few, many) if many > few else None


def _burials(view: Perspective, made: Card, better: Card) -> Contrast | None:
    if made[0] == view.trump != better[0]:
        return Contrast(Fact.KEEPS_TRUMP)
    if _dearer(view, made, better):
        return Contrast(Fact.BURIES_LOWER)
    return _emptying(view, made, better)


def _following(view: Perspective, made: Card, better: Card) -> Contrast | None:
    trick, wins = view.trick, (wins_so_far(view, made), wins_so_far(view, better))
    best, last = trick.best_card(view.trump), len(trick.cards) == trick.seats - 1
    partners = trick.winner(view.trump) in view.ruleset.side_of(view.seat or 0)
    if wins == (False, True):
        return None if partners else Contrast(Fact.TAKES_TRICK if last else Fact.BEATS, card=best)
    if wins == (False, False):
        cheap = _dearer(view, made, better)
        return Contrast(Fact.LOSES_CHEAPLY, card=best) if cheap else _emptying(view, made, better)
    if made[0] == view.trump != better[0]:
        return Contrast(Fact.KEEPS_TRUMP)
    if last:
        return Contrast(Fact.WINS_CHEAPLY) if wins[1] and _dearer(view, made, better) else None
    return _by_cards_above(view, made, better)


def _leads(view: Perspective, made: Card, better: Card) -> Contrast | None:
    if made[0] == view.trump != better[0]:
        return Contrast(Fact.KEEPS_TRUMP)
    if _may_trump(view, better[0]):
        return _emptying(view, made, better)
    if ruffers := _may_trump(view, made[0]):
        return Contrast(Fact.AVOIDS_RUFF, seat=ruffers[0])
    if better[0] == view.trump != made[0] and _may_hold_trumps(view):
        return Contrast(Fact.DRAWS_TRUMPS)
    return _by_cards_above(view, made, better) or _emptying(view, made, better)


def _shedding(view: Perspective, made: Card, better: Card) -> Contrast | None:
    if not view.trick.cards:
        few, many = _above(view, made), _above(view, better)
        return Contrast(Fact.EASIER_TO_BEAT, few, many) if many > few else None
    alike = wins_so_far(view, made) == wins_so_far(view, better)
    return Contrast(Fact.UNLOADS) if alike and _dearer(view, better, made) else None


def _by_cards_above(view: Perspective, made: Card, better: Card) -> Contrast | None:
    over_made, over_better = _above(view, made), _above(view, better)
    # Between two small cards of different suits, the count says nothing.
    if over_better < over_made and (made[0] == better[0] or not over_better):
        return Contrast(Fact.HARDER_TO_BEAT, over_made, over_better)
    exposed = over_made and RANK[made] >= LOWEST_HONOUR > RANK[better]
    return Contrast(Fact.GUARDS_HONOUR) if exposed else None


def _emptying(view: Perspective, made: Card, better: Card) -> Contrast | None:
    hand = view.hand if view.to_act == view.seat else view.open_hand
    empties = len(of_suit(hand, better[0])) == 1 < len(of_suit(hand, made[0]))
    can_trump = better[0] != view.trump and of_suit(hand, view.trump)
    return Contrast(Fact.EMPTIES_SUIT) if empties and can_trump else None


def wins_so_far(view: Perspective, card: Card) -> bool:
    return view.trick.with_card(card).winner(view.trump) == view.to_act


def _dearer(view: Perspective, card: Card, other: Card) -> bool:
    """Between plain suits, only an honour is worth keeping for its rank."""
    if card[0] == other[0]:
        return RANK[card] > RANK[other]
    if view.trump in (card[0], other[0]):
        return card[0] == view.trump
    return RANK[card] > RANK[other] and RANK[card] >= LOWEST_HONOUR


def _out(view: Perspective, suit: Suit | None) -> list[Card]:
    """Those of a suit that are unplayed, and that the viewer does not know to be their side's."""
    own_side = view.open_seat in view.ruleset.side_of(view.seat or 0)
    gone = {card for trick in (*view.tricks, view.trick) for card in trick.cards}
    gone.update(view.hand, view.buried, view.open_hand if own_side else ())
    return [card for card in of_suit(DECK, suit) if card not in gone]


def _above(view: Perspective, card: Card) -> int:
    return sum(RANK[other] > RANK[card] for other in _out(view, card[0]))


def _lacks(view: Perspective, seat: int, suit: Suit | None) -> bool:
    if seat == view.open_seat:
        return not of_suit(view.open_hand, suit)
    # Where one must trump, throwing a plain card shows that there is no trump either.
    bound = suit == view.trump and view.ruleset.duties.must_trump
    return any(
        card[0] not in (trick.cards[0][0], suit) and (bound or trick.cards[0][0] == suit)
        for trick in view.tricks
        for player, card in trick.plays()
        if player == seat
    )


def _may_hold_trumps(view: Perspective) -> list[int]:
    own_side = view.ruleset.side_of(view.seat or 0)
    rivals = [seat for seat in range(view.ruleset.seats) if seat not in own_side]
    return [
        seat for seat in rivals if _out(view, view.trump) and not _lacks(view, seat, view.trump)
    ]


def _may_trump(view: Perspective, suit: Suit) -> list[int]:
    return [seat for seat in _may_hold_trumps(view) if _lacks(view, seat, suit)]
