"""The parts of a table that look the same to everyone who reads one language."""

from html import escape
from typing import NamedTuple

from tables.fragments import scores
from tables.fragments.pieces import Pieces
from tables.perspective import Perspective, TableView
from tables.rules.cards import RANK, SEATS
from tables.rules.deal import Phase
from tables.rules.tricks import Trick


class PublicParts(NamedTuple):
    # By seat.
    names: tuple[str, ...]
    plates: list[str]
    played: list[str]
    # The seat that took the trick on the table, if that trick is complete.
    taker: int | None
    # By element id.
    fragments: dict[str, str]


def public_parts(view: TableView, pieces: Pieces) -> PublicParts:
    """`view` is a spectator's."""
    plain = [pieces.plain_name(seat, occupant) for seat, occupant in enumerate(view.seats)]
    names = tuple(map(escape, plain))
    plates = [_plate(view, pieces, seat, names[seat], plain[seat][:1]) for seat in range(SEATS)]
    match, played, taker = view.match, [""] * SEATS, None
    if match and (trick := _trick_on_table(match)):
        for seat, card in trick.plays():
            played[seat] = pieces.played[card]
        taker = trick.winner(match.trump) if len(trick.cards) == SEATS else None
    fragments = {
        "deal": _deal_summary(match, pieces, view.rated) if match else "",
        "news": _news(view, pieces, names),
        "last-trick": _last_trick(match, pieces, names),
        "sheet": scores.sheet(pieces, names, match.results if match else ()),
        "outcome": scores.outcome(pieces, names, match) if match else "",
    }
    return PublicParts(names, plates, played, taker, fragments)


def _trick_on_table(match: Perspective) -> Trick | None:
    """A finished trick lies there until the next is led."""
    if match.trick.cards:
        return match.trick
    return match.tricks[-1] if match.tricks else None


def _plate(view: TableView, pieces: Pieces, seat: int, name: str, initial: str) -> str:
    occupant, match, markup = view.seats[seat], view.match, pieces.markup
    if occupant is None:
        return ""
    if occupant.bot:
        tag = markup["tag_bot"]
    elif occupant.left:
        tag = markup["tag_left"]
    else:
        tag = markup["tag_away"] if view.attendance[seat].away else ""
    if (rating := occupant.rating) and not tag:
        tag = pieces.fill("seat_rating", rating=rating.shown, doubt="?" * rating.provisional)
    badges = ""
    if match:
        badges += markup["badge_dealer"] if seat == match.dealer else ""
        badges += markup["badge_declarer"] if seat == match.declarer else ""
    return pieces.fill(
        "plate",
        seat=seat,
        initial=escape(initial.upper()),
        name=name,
        tag=tag,
        badges=badges,
        tally=_tally(match, pieces, seat) if match else "",
        total=match.totals[seat] if match else 0,
    )


def _tally(match: Perspective, pieces: Pieces, seat: int) -> str:
    calls = dict(match.calls)
    bid = match.contract if seat == match.declarer else calls.get(seat)
    if match.trump is None:
        if bid is not None:
            return pieces.fill("tally_bid", bid=bid)
        return pieces.markup["tally_passed"] if seat in calls else ""
    taken = match.taken[seat]
    if bid is None or (match.ruleset.auction and seat != match.declarer):
        return pieces.fill("tally_tricks", tricks=taken, standing="")
    standing = "made" if taken >= bid else ""
    return pieces.fill("tally_tricks", tricks=f"{taken}/{bid}", standing=standing)


def _deal_summary(match: Perspective, pieces: Pieces, rated: bool) -> str:
    if match.ruleset.length_option == "target":
        piece = "deal_to_target"
    else:
        piece = "deal_of" if match.deal_number <= match.length else "deal_extra"
    summary = pieces.fill(piece, number=match.deal_number, length=match.length)
    if rated:
        summary = pieces.fill("rated_deal", deal=summary)
    return summary + (pieces.fill("trump", suit=pieces.inline[match.trump]) if match.trump else "")


def _news(view: TableView, pieces: Pieces, names: tuple[str, ...]) -> str:
    if view.last_timeout is None or view.match is None or view.match.winner is not None:
        return ""
    seat, move = view.last_timeout
    piece = "timed_out_card" if move in RANK else "timed_out_call"
    return pieces.fill(piece, name=names[seat], move=pieces.move(move))


def _last_trick(match: Perspective | None, pieces: Pieces, names: tuple[str, ...]) -> str:
    if match is None or match.phase is Phase.BID or not match.tricks:
        return pieces.markup["no_last_trick"]
    trick = match.tricks[-1]
    winner = trick.winner(match.trump)
    cards = "".join(
        pieces.fill(
            "last_card_won" if seat == winner else "last_card",
            card=pieces.faces[card],
            name=names[seat],
        )
        for seat, card in trick.plays()
    )
    return pieces.fill("last_trick", cards=cards)
