"""One deal of a finished match, drawn after each of its moves with every hand open."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tables.board.personal import arrange
from tables.board.pieces import Pieces
from tables.board.public import public_parts
from tables.board.scene import edges_of_seats
from tables.perspective import table_view
from tables.review.queries import Mark
from tables.rules.cards import sort_hand, undealt
from tables.rules.deal import Deal
from tables.rules.match import Match
from tables.rules.notation import PASS
from tables.rules.record import Record, RecordedDeal
from tables.rules.ruleset import Phase
from tables.state import Attendance, Occupant, TableState, Takeover


class Frame(NamedTuple):
    # The data attributes of #replay.
    data: dict[str, str]
    # What goes inside each element, by its id, in parts that recur from frame to frame.
    contents: dict[str, list[str]]
    # Skipping a trick stops here: at the deal, the start of burying and of play, a complete trick
    # and the score.
    landmark: bool


def frames_of(
    table: TableState,
    record: Record,
    number: int,
    bottom: int,
    pieces: Pieces,
    formers: Mapping[Takeover, Occupant] | None = None,
    marks: Mapping[int, Mark] | None = None,
) -> list[Frame]:
    """Frame n shows deal `number` after n moves, and one more frame shows its score.

    The hands come from a Record, which exists only once the match is over. `formers` are those
    who had a seat until it was taken over. `marks` are the viewer's mistakes in this deal, if they
    made any in the match.
    """
    recorded = record.deals[number - 1]
    earlier = table.match.results[: number - 1] if table.match else ()
    deal = Deal.start(record.ruleset, recorded.dealer, recorded.hands)
    edges = edges_of_seats(bottom, record.ruleset.clockwise, record.ruleset.seats)
    artist = _Artist(table, recorded, edges, pieces, formers or {})
    match = Match(record.length, deal, earlier)
    frames = [artist.frame(match, None)]
    for move in recorded.moves:
        before, match = match, match.apply(move)
        frames.append(artist.frame(match, before))
    frames.append(artist.score(match))
    return frames if marks is None else _marked(frames, marks, pieces)


def _marked(frames: list[Frame], marks: Mapping[int, Mark], pieces: Pieces) -> list[Frame]:
    """A mistake shows while its choice is still to be made, and is named again once it is."""
    for at, frame in enumerate(frames):
        contents, mark = frame.contents, marks.get(at)
        contents["mark"] = [mark.actions] if mark else []
        if mark:
            frame.data["mistake"], contents["caption"] = "", [mark.verdict]
            signed: dict[str, str] = {
                pieces.faces[card]: pieces.fill("replay_sign", sign=sign, card=pieces.faces[card])
                for sign, card in (("made", mark.made), ("better", mark.better))
                if card in pieces.faces
            }
            hand = f"hand-{frame.data['active']}"
            contents[hand] = [signed.get(face, face) for face in contents[hand]]
        elif at - 1 in marks:
            contents["caption"].insert(1, pieces.markup["replay_mistake"])
    return frames


def packed(frames: list[Frame]) -> dict[str, Any]:
    """The frames as JSON data, with each part spelled out once."""
    parts: dict[str, int] = {}
    ids = list(frames[0].contents)
    rows = [
        {
            "data": frame.data,
            "landmark": frame.landmark,
            "contents": [
                [parts.setdefault(part, len(parts)) for part in frame.contents[element]]
                for element in ids
            ],
        }
        for frame in frames
    ]
    return {"ids": ids, "parts": list(parts), "frames": rows}


class _Artist:
    def __init__(
        self,
        table: TableState,
        recorded: RecordedDeal,
        edges: tuple[str, ...],
        pieces: Pieces,
        formers: Mapping[Takeover, Occupant],
    ) -> None:
        # Who was away or had left, and the new ratings, belong to the match's end.
        seats = tuple(who._replace(left=False, rating=None) if who else None for who in table.seats)
        self.table = table._replace(seats=seats, attendance=(Attendance(),) * len(seats))
        self.edges, self.pieces, self.automatic = edges, pieces, recorded.automatic
        self.claimed_from, self.formers = recorded.claimed_from, formers
        self.automatic_cards = {recorded.moves[at - 1] for at in recorded.automatic}
        # Arranged once, so that no card jumps when a suit runs out.
        kitty = undealt(recorded.hands)
        self.dealt = [arrange(sort_hand((*hand, *kitty))) for hand in recorded.hands]

    def frame(self, match: Match, before: Match | None) -> Frame:
        pieces, deal = self.pieces, match.deal
        public = public_parts(table_view(self._table_at(before or match, match), None), pieces)
        on_table = deal.trick if deal.trick.cards or not deal.tricks else deal.tricks[-1]
        marked = {seat for seat, card in on_table.plays() if card in self.automatic_cards}
        contents: dict[str, list[str]] = {
            "deal": [public.fragments["deal"]],
            "trump": [public.fragments["trump"]],
            "caption": self._caption(deal, before, public.backdrop.names, public.taker),
            "outcome": [public.fragments["outcome"]],
        }
        for seat, edge in enumerate(self.edges):
            held = [card for card in self.dealt[seat] if card in deal.hands[seat]]
            automatic = [pieces.markup["automatic_mark"]] if seat in marked else []
            contents[f"seat-{edge}"] = [public.backdrop.plates[seat]]
            contents[f"tally-{edge}"] = [public.tallies[seat]]
            contents[f"hand-{edge}"] = [pieces.faces[card] for card in held]
            contents[f"played-{edge}"] = [public.played[seat], *automatic]
        data = {mark: self.edges[seat] for mark, seat in public.marks}
        for mark, marked_seat in (("active", deal.to_act), ("open", deal.open_seat)):
            if marked_seat is not None:
                data[mark] = self.edges[marked_seat]
        if deal.kitty:
            contents["kitty-cards"] = [pieces.faces[card] for card in arrange(deal.kitty)]
            contents["buried-cards"] = [pieces.faces[card] for card in deal.buried]
        if deal.kitty_taken:
            data["kitty"] = "taken"
        begins = before is None or (before.deal.phase is not deal.phase is not Phase.TRUMP)
        return Frame(data, contents, begins or "taker" in data)

    def score(self, match: Match) -> Frame:
        contents = self.frame(match, None).contents
        caption: list[str] = [self.pieces.markup["replay_scored"]]
        return Frame({"scored": ""}, contents | {"caption": caption}, landmark=True)

    def _table_at(self, position: Match, match: Match) -> TableState:
        """With those who sat there when the move after `position` was made."""
        seats = list(self.table.seats)
        for seat in range(len(seats)):
            if takeover := self.table.taken_after(position, seat):
                seats[seat] = self.formers.get(takeover, Occupant(bot=takeover.bot))
        return self.table._replace(match=match, seats=tuple(seats))

    def _caption(
        self, deal: Deal, before: Match | None, names: tuple[str, ...], taker: int | None
    ) -> list[str]:
        pieces = self.pieces
        if before is None or (seat := before.deal.to_act) is None:
            return [pieces.fill("replay_dealt", name=names[deal.dealer])]
        move = deal.moves[-1]
        piece = "replay_pass" if move == PASS else f"replay_{before.deal.phase}"
        claimed = self.claimed_from and len(deal.moves) >= self.claimed_from
        if not claimed and (chooser := self.table.who_chose(before)) not in (seat, None):
            piece, seat = "replay_open", chooser or 0
        parts: list[str] = [pieces.fill(piece, name=names[seat], move=pieces.move(move))]
        if len(deal.moves) in self.automatic:
            parts.append(pieces.markup["replay_automatic"])
        if claimed:
            parts.append(pieces.markup["replay_claimed"])
        if deal.kitty_taken and not before.deal.kitty_taken:
            parts.append(pieces.fill("replay_kitty", name=names[seat]))
        if taker is not None:
            parts.append(pieces.fill("replay_taken", name=names[taker]))
        return parts
