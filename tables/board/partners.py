"""What the prompt says in a game of partners: whose bid stands, and who plays which hand."""

from django.utils.safestring import SafeString

from tables.board.pieces import Pieces, joined
from tables.perspective import Perspective, TableView
from tables.rules.bidding import highest_call
from tables.rules.ruleset import Phase


def prompt(
    view: TableView, match: Perspective, pieces: Pieces, names: tuple[str, ...], usual: str
) -> str:
    """`usual` is the prompt that a lone player would get."""
    mine = view.seat == view.chooser and view.on_the_clock
    if mine and match.phase is Phase.BID:
        seat, bid = highest_call(match.calls) or (None, None)
        if seat is not None and view.seat in match.ruleset.side_of(seat):
            return joined([usual, pieces.fill("partner_bids_highest", bid=bid)])
    if match.open_seat is None or match.declarer is None:
        return usual
    declarer, for_partner = names[match.declarer], view.chooser != match.to_act
    if view.seat == match.open_seat:
        return _with_hand_open(view, match.declarer, pieces, declarer, usual)
    if mine and view.seat == match.declarer:
        return pieces.markup["your_open_play" if for_partner else "your_own_play"]
    return pieces.fill("their_open_play", name=declarer) if for_partner else usual


def _with_hand_open(
    view: TableView, declarer: int, pieces: Pieces, name: str, usual: str
) -> SafeString:
    occupant = view.seats[declarer]
    if not occupant or occupant.bot or occupant.left or view.attendance[declarer].away:
        return joined([usual, pieces.markup["choosing_own_cards"]])
    if view.chooser != view.to_act:
        usual = pieces.fill("their_play_for_you", name=name)
    return joined([usual, pieces.markup["hand_is_played"]])
