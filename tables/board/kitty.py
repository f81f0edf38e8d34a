"""What a viewer knows of the kitty and the buried cards, from which js/table/kitty.js draws."""

from tables.board.pieces import Pieces
from tables.perspective import Perspective


def facts(match: Perspective | None, pieces: Pieces) -> str:
    if match is None:
        return ""
    return pieces.fill(
        "kitty",
        size=match.ruleset.kitty_size,
        blind="true" if match.ruleset.blind_bury else "false",
        cards=" ".join(match.kitty),
        buried=" ".join(match.buried),
        count=match.buried_count,
    )
