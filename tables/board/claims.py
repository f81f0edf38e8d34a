"""The offer to claim the remaining tricks, and the cards of whoever has."""

from tables.board.personal import arrange, may_act
from tables.board.pieces import Pieces, joined
from tables.certainty.claims import may_claim
from tables.perspective import TableView

_NO_CLAIM = {"claim": ""}


def fragments(view: TableView, pieces: Pieces, names: tuple[str, ...]) -> dict[str, str]:
    """By element id. They take the place of the viewer's usual prompt and hand."""
    if view.claimer is not None:
        faces = [pieces.faces[card] for card in arrange(view.claimed_cards)]
        cards = joined([pieces.fill("claimed_card", card=face) for face in faces])
        shown = pieces.fill("claimed", name=names[view.claimer], cards=cards)
        return {"claim": shown, "hand": ""} if view.seat == view.claimer else {"claim": shown}
    if view.match and may_act(view) and may_claim(view.match):
        return {"claim": "", "prompt": pieces.markup["claim_offer"]}
    return _NO_CLAIM
