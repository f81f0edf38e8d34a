"""The parts of a table that look the same to everyone who reads one language."""

from functools import cache
from typing import NamedTuple

from tables.board import ranges, scores
from tables.board.pieces import Pieces, joined, keep_recent
from tables.perspective import Perspective, TableView
from tables.rules.bidding import binding_bids
from tables.rules.cards import RANK, Suit
from tables.rules.notation import PASS
from tables.rules.ruleset import Phase, Ruleset
from tables.rules.scoring import side_tricks
from tables.rules.tricks import Trick


class Backdrop(NamedTuple):
    """What changes only a few times in a deal."""

    # All that the rest depends on, at one table and in one language.
    basis: tuple[object, ...]
    # By seat.
    names: tuple[str, ...]
    plates: list[str]
    # By element id.
    fragments: dict[str, str]


class PublicParts(NamedTuple):
    backdrop: Backdrop
    # By seat.
    tallies: list[str]
    played: list[str]
    # The seat that took the trick on the table, if that trick is complete.
    taker: int | None
    # By element id, the backdrop's included.
    fragments: dict[str, str]
    # The seats that "led" the trick on the table, have its "best" card, and are its "taker".
    marks: tuple[tuple[str, int], ...] = ()


def public_parts(view: TableView, pieces: Pieces, earlier: Backdrop | None = None) -> PublicParts:
    """`view` is a spectator's. The `earlier` backdrop of this table is kept if it still holds."""
    match, played, taker = view.match, [""] * len(view.seats), None
    basis = (
        view.seats,
        [attendance.away for attendance in view.attendance],
        match and (match.deal_number, match.phase),
    )
    backdrop = earlier if earlier and earlier.basis == basis else _backdrop(view, pieces, basis)
    marks: tuple[tuple[str, int], ...] = ()
    if match and (trick := _trick_on_table(match)):
        for seat, card in trick.plays():
            played[seat] = pieces.played[card]
        best = trick.winner(match.trump)
        marks = (("led", trick.leader), ("best", best))
        if trick.complete:
            taker, marks = best, (*marks, ("taker", best))
    fragments = {
        **backdrop.fragments,
        "news": _news(view, pieces, backdrop.names),
        "last-trick": pieces.markup["no_last_trick"],
    }
    if match and match.tricks:
        fragments["last-trick"] = _last_trick(pieces, match.tricks[-1], match.trump)
    tallies = _tallies(match, pieces) if match else [""] * len(view.seats)
    return PublicParts(backdrop, tallies, played, taker, fragments, marks)


def _backdrop(view: TableView, pieces: Pieces, basis: tuple[object, ...]) -> Backdrop:
    names = tuple(pieces.plain_name(seat, occupant) for seat, occupant in enumerate(view.seats))
    avatars = tuple(pieces.avatar(seat, occupant) for seat, occupant in enumerate(view.seats))
    match = view.match
    # By seat, once the bidding is over: the bid that binds its side.
    bids: tuple[int | None, ...] = (None,) * len(names)
    if match and match.phase is not Phase.BID:
        bids = binding_bids(match.ruleset, match.calls, match.declarer, match.contract)
    plates = [
        _plate(view, pieces, seat, names[seat], avatars[seat], bid) for seat, bid in enumerate(bids)
    ]
    fragments = {
        "deal": _deal_summary(match, pieces, view.rated) if match else "",
        "trump": _trump(pieces, match.trump) if match and match.trump else "",
        "sheet": scores.sheet(pieces, names, match.results if match else (), view.ruleset),
        "outcome": scores.outcome(pieces, names, match, avatars) if match else "",
    }
    return Backdrop(basis, names, plates, fragments)


def _trick_on_table(match: Perspective) -> Trick | None:
    """A finished trick lies there until the next is led."""
    if match.trick.cards:
        return match.trick
    return match.tricks[-1] if match.tricks else None


def _plate(
    view: TableView, pieces: Pieces, seat: int, name: str, avatar: str, bid: int | None
) -> str:
    occupant, match, markup = view.seats[seat], view.match, pieces.markup
    if occupant is None:
        return ""
    if occupant.bot:
        tag: str = pieces.bot_tags[occupant.bot]
    elif occupant.left:
        tag = markup["tag_left"]
    else:
        tag = markup["tag_away"] if view.attendance[seat].away else ""
    if (rating := occupant.rating) and not tag:
        tag = pieces.fill("seat_rating", rating=rating.shown, doubt="?" * rating.provisional)
    calls = dict(match.calls) if match and match.phase is not Phase.BID else {}
    call = calls.get(seat, "")
    badges = {"badge_dealer": match.dealer, "badge_declarer": match.declarer} if match else {}
    safe = ranges.safe_range(view.ruleset, bid) if match and match.phase is not Phase.BID else ""
    return pieces.fill(
        "plate",
        seat=seat,
        side=view.ruleset.side_of(seat)[0],
        safe=safe,
        avatar=avatar,
        name=name,
        call=PASS if call is None else call,
        bid="" if bid is None else bid,
        tag=tag,
        badges=joined(markup[badge] for badge, wearer in badges.items() if wearer == seat),
        total=match.totals[seat] if match else 0,
    )


def _tallies(match: Perspective, pieces: Pieces) -> list[str]:
    if match.phase in (Phase.PLAY, Phase.SCORED):
        return _in_play(pieces, match.ruleset, match.taken)
    calls = dict(match.calls)
    if match.declarer is not None:
        calls[match.declarer] = match.contract
    word = pieces.bid_word("bid_word", match.ruleset)
    return [
        _call(pieces, word, calls[seat]) if seat in calls else ""
        for seat in range(match.ruleset.seats)
    ]


def _in_play(pieces: Pieces, game: Ruleset, taken: tuple[int, ...]) -> list[str]:
    if game.seats_per_side == 1:
        return [_tricks(pieces, won, won) for won in taken]
    return [_tricks(pieces, side_tricks(game, taken, seat), won) for seat, won in enumerate(taken)]


@cache
def _call(pieces: Pieces, word: str, bid: int | None) -> str:
    return pieces.fill("tally_passed" if bid is None else "tally_bid", word=word, bid=bid)


@cache
def _tricks(pieces: Pieces, by_side: int, won: int) -> str:
    return pieces.fill("tally_tricks", tricks=by_side, won=won)


def _deal_summary(match: Perspective, pieces: Pieces, rated: bool) -> str:
    if match.ruleset.length_option == "target":
        piece = "deal_to_target"
    else:
        piece = "deal_of" if match.deal_number <= match.length else "deal_extra"
    summary = pieces.fill(piece, number=match.deal_number, length=match.length)
    return pieces.fill("rated_deal", deal=summary) if rated else summary


def _trump(pieces: Pieces, suit: Suit) -> str:
    return pieces.fill("trump", code=suit, suit=pieces.suits[suit], named=pieces.inline[suit])


def _news(view: TableView, pieces: Pieces, names: tuple[str, ...]) -> str:
    if view.last_timeout is None or view.match is None or view.match.winner is not None:
        return ""
    seat, move = view.last_timeout
    if not move:
        return pieces.fill("timed_out_bury", name=names[seat])
    piece = "timed_out_card" if move in RANK else "timed_out_call"
    return pieces.fill(piece, name=names[seat], code=move, move=pieces.move(move))


@keep_recent
def _last_trick(pieces: Pieces, trick: Trick, trump: Suit | None) -> str:
    plays = " ".join([f"{seat}:{card}" for seat, card in trick.plays()])
    return pieces.fill("last_trick", plays=plays, winner=trick.winner(trump))
