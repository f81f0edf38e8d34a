"""Who made it, who went down, and who won, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from tables.board.pieces import Pieces
from tables.rules.ruleset import Ruleset
from tables.rules.scoring import DealResult, safe_tricks, side_tricks

_DRAW = gettext_lazy("It’s a draw")


class Headline(NamedTuple):
    # The seats that it is about, and their fortune.
    seats: list[int]
    fortune: str
    text: str
    # A second line about other seats, if there is news of them.
    aside: str = ""


def fortunes(result: DealResult) -> list[str]:
    """By seat: "made", "down", or nothing for a defender who took enough."""
    return [
        "down" if score < 0 else "" if bid is None else "made"
        for bid, score in zip(result.bids, result.scores, strict=True)
    ]


def took_too_many(ruleset: Ruleset, result: DealResult, seat: int) -> bool:
    bid, tricks = result.bids[seat], side_tricks(ruleset, result.tricks, seat)
    return bid is not None and tricks > safe_tricks(ruleset, bid)[-1]


def headline(
    pieces: Pieces, names: Sequence[str], ruleset: Ruleset, result: DealResult
) -> Headline:
    """Bidders come before defenders, and a fall before a success."""

    def about(piece: str, seats: list[int]) -> str:
        return pieces.fill(piece, name=_listed(pieces, names, seats)) if seats else ""

    fared = list(enumerate(fortunes(result)))
    made = [seat for seat, fortune in fared if fortune == "made"]
    fallen = [seat for seat, fortune in fared if fortune == "down"]
    down = [seat for seat in fallen if result.bids[seat] is not None]
    caught = [seat for seat in fallen if result.bids[seat] is None]
    if len(made) == len(fared):
        return Headline(made, "made", pieces.markup["all_made_it"])
    if len(fallen) == len(fared):
        return Headline(fallen, "down", pieces.markup["all_went_down"])
    took_some = any(side_tricks(ruleset, result.tricks, seat) for seat in caught)
    aside = about("took_too_few" if took_some else "took_none", caught)
    if down:
        too_many = all(took_too_many(ruleset, result, seat) for seat in down)
        text = about("took_too_many" if too_many else "went_down", down)
        return Headline(down, "down", text, about("made_it", made) or aside)
    return Headline(made, "made", about("made_it", made), aside)


def victory(pieces: Pieces, names: Sequence[str], winners: Sequence[int]) -> str:
    if len(winners) == len(names):
        return pieces.sentence(_DRAW)
    if len(winners) == 1:
        return pieces.fill("match_won", name=names[winners[0]])
    return pieces.fill("side_won", name=_listed(pieces, names, winners))


def side_name(pieces: Pieces, names: Sequence[str], side: Sequence[int]) -> str:
    """A lone player's name as text, or the partners' names as markup."""
    return names[side[0]] if len(side) == 1 else _listed(pieces, names, side)


def _listed(pieces: Pieces, names: Sequence[str], seats: Sequence[int]) -> str:
    """Their names, as in "Selim, Kemal and Leyla"."""
    text, *others = (pieces.fill("one_name", name=names[seat]) for seat in seats)
    for count, name in enumerate(others, 1):
        text = pieces.fill(
            "more_names" if count < len(others) else "last_name", first=text, last=name
        )
    return text
