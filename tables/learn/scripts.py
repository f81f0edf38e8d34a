"""What a lesson is made of, and its form for js/learn/lesson.js."""

from dataclasses import dataclass
from typing import TypeAlias

from django.utils.functional import Promise

from tables.board.pieces import Pieces
from tables.rules.notation import read_hand


@dataclass(frozen=True)
class Say:
    """The table waits until this has been read. `%(HA)s` is a card, and `%(H)s` a suit."""

    words: Promise


@dataclass(frozen=True)
class Ask:
    """The player's turn. It takes any of these moves, or enough of these cards to bury."""

    moves: str
    words: Promise


@dataclass(frozen=True)
class Others:
    """The other seats' next moves."""

    moves: str


@dataclass(frozen=True)
class PlayOn:
    """The player makes any moves until the deal is scored, and the others play low cards."""

    words: Promise


@dataclass(frozen=True)
class Skip:
    """Once this has been read, steady plays the rest of the deal for every seat."""

    words: Promise


Step: TypeAlias = Say | Ask | Others | PlayOn | Skip


@dataclass(frozen=True)
class Script:
    """One deal, which ends with its last step. The player has seat 0, and hands may be short."""

    dealer: int
    hands: str
    steps: tuple[Step, ...]
    # Made before the player arrives. Bids and scores are then kept out of sight.
    opening: str = ""


def for_the_page(script: Script, pieces: Pieces) -> dict[str, object]:
    return {
        "dealer": script.dealer,
        "hands": [read_hand(hand) for hand in script.hands.split()],
        "opening": script.opening.split(),
        "steps": [each for step in script.steps for each in _written(step, pieces)],
    }


def _written(step: Step, pieces: Pieces) -> list[dict[str, object]]:
    if isinstance(step, Others):
        return [{"kind": "other", "moves": [move], "words": ""} for move in step.moves.split()]
    moves = step.moves.split() if isinstance(step, Ask) else []
    words = pieces.sentence(step.words, **pieces.inline)
    return [{"kind": type(step).__name__.lower(), "moves": moves, "words": words}]
