"""The parts of a table that are one viewer's own: their hand, choices and prompt."""

from functools import cache

from tables.board import partners, ranges
from tables.board.pieces import Pieces, joined, keep_recent
from tables.perspective import Perspective, TableView
from tables.rules.bidding import legal_calls
from tables.rules.cards import DECK, SUITS, Hand
from tables.rules.notation import Move
from tables.rules.ruleset import Phase, Ruleset
from tables.rules.scoring import has_upper_limits
from tables.rules.tricks import duties
from tables.state import Stage

_SUIT_ORDERS = ("SHCD", "HSDC", "SDCH")
_RED = "HD"


def may_act(view: TableView) -> bool:
    return view.seat is not None and view.seat == view.chooser and view.on_the_clock


def hand(view: TableView, pieces: Pieces) -> str:
    if view.match is None or view.stage is not Stage.PLAYING:
        return ""
    return _held(pieces, view.match.hand, view.match.legal if may_act(view) else ())


def open_hand(view: TableView, pieces: Pieces, seat: int) -> str:
    """What `seat` has laid open for the others. The declarer, who plays it, gets buttons."""
    match = view.match
    if match is None or seat != match.open_seat or seat == view.seat:
        return ""
    if view.seat == match.declarer:
        return _held(pieces, match.open_hand, match.legal if may_act(view) else ())
    return "".join([pieces.faces[card] for card in arrange(match.open_hand)])


def _held(pieces: Pieces, cards: Hand, legal: tuple[Move, ...]) -> str:
    playable, idle = pieces.legal_cards, pieces.idle_cards
    return "".join([(playable if card in legal else idle)[card] for card in arrange(cards)])


def hand_to_play(match: Perspective) -> Hand:
    """For the seat that chooses the next move."""
    return match.hand if match.to_act == match.seat else match.open_hand


def arrange(cards: Hand) -> list[str]:
    """High to low within each suit, with red and black suits alternating where they can."""
    return sorted(cards, key=_alternating(frozenset("".join(cards)[::2])).__getitem__)


@cache
def _alternating(suits: frozenset[str]) -> dict[str, int]:
    """For each card, the place of its suit."""

    def neighbours_alike(order: list[str]) -> int:
        return sum((order[at] in _RED) == (order[at - 1] in _RED) for at in range(1, len(order)))

    best = min(([s for s in order if s in suits] for order in _SUIT_ORDERS), key=neighbours_alike)
    return {card: best.index(card[0]) for card in DECK if card[0] in suits}


def choices(view: TableView, pieces: Pieces) -> str:
    match = view.match
    if match is None or view.seat is None or view.stage is not Stage.PLAYING:
        return ""
    if view.attendance[view.seat].away:
        return pieces.markup["away"]
    if not may_act(view) or match.phase in (Phase.BURY, Phase.PLAY):
        return ""
    if match.phase is Phase.TRUMP:
        buttons = [pieces.fill("trump_button", suit=s, name=pieces.inline[s]) for s in SUITS]
        return pieces.fill("trump_choices", buttons=joined(buttons))
    return _bid_choices(pieces, match.ruleset, match.legal)


@keep_recent
def _bid_choices(pieces: Pieces, ruleset: Ruleset, legal: tuple[Move, ...]) -> str:
    ranged = has_upper_limits(ruleset)
    buttons = [
        ranges.bid_button(pieces, ruleset, int(move))
        if ranged and move.isdigit() and move in legal
        else pieces.fill(
            "bid_button",
            move=move,
            label=pieces.move(move),
            disabled="false" if move in legal else "true",
        )
        for move in legal_calls(ruleset, ())
    ]
    word = pieces.bid_word("own_bid_word", ruleset)
    return pieces.fill("bid_choices", word=word, buttons=joined(buttons))


def prompt(view: TableView, pieces: Pieces, names: tuple[str, ...]) -> str:
    if view.stage is Stage.SHUFFLING:
        return pieces.markup["shuffling"]
    if view.on_break:
        return pieces.markup["on_break"]
    if view.match is None or view.chooser is None:
        return ""
    if may_act(view):
        usual: str = pieces.markup[f"your_{view.match.phase}"]
    else:
        usual = _their_turn(pieces, view.match.phase, names[view.chooser])
    if view.ruleset.seats_per_side == 1:
        return usual
    return partners.prompt(view, view.match, pieces, names, usual)


@keep_recent
def _their_turn(pieces: Pieces, phase: Phase, name: str) -> str:
    return pieces.fill(f"their_{phase}", name=name)


def limits(match: Perspective) -> str:
    """The rules that narrow this turn, so that the page can say at once why a choice is barred."""
    if match.phase is Phase.BID:
        lowest = next(move for move in match.legal if move.isdigit())
        return f"BID_TOO_LOW:{lowest}"
    if match.trump is None or match.phase is Phase.BURY:
        return ""
    cards = hand_to_play(match)
    binding = duties(match.ruleset, cards, match.trick, match.trump, match.trump_played)
    return " ".join([f"{duty.reason.name}:{duty.about}" for duty in binding])
