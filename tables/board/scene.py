"""One version of a table, as the fragments that each viewer gets."""

from functools import cache
from typing import NamedTuple

from tables.board import claims, company, kitty, panels, personal
from tables.board.pieces import Pieces, pieces_in
from tables.board.public import PublicParts, public_parts
from tables.perspective import TableView, seated_view, table_view
from tables.state import LIVE_STAGES, Stage, TableState
from tables.steps.pace import MOST_BREAKS, Moment

# By the number of seats: the edges at which the others are drawn, clockwise from the viewer.
_OTHER_EDGES = {3: ("left", "right"), 4: ("left", "top", "right")}
_NO_PANELS = {"room": "", "next": ""}


class Fragments(NamedTuple):
    # The attributes of #table.
    attributes: str
    # What goes inside each element, by its id.
    contents: dict[str, str]


class Scene:
    """Renders a version for any number of viewers, and its public parts once a language."""

    def __init__(self, table: TableState, earlier: "Scene | None" = None) -> None:
        """An `earlier` version of the same table lends the parts that have not changed."""
        self.version = table.version
        self._table = table
        self._spectators = table_view(table, None)
        self._public: dict[str, PublicParts] = {}
        self._earlier = earlier._public if earlier else {}
        self._panels: dict[tuple[int | None, str], dict[str, str]] = {}
        people = (table.seats, table.latecomers)
        same_people = earlier and (earlier._table.seats, earlier._table.latecomers) == people
        self._people: dict[tuple[int | None, str], str] = (
            earlier._people if earlier and same_people else {}
        )

    def fragments(self, player_id: int | None, language: str, moment: Moment) -> Fragments:
        pieces = pieces_in(language)
        public = self._public.get(language)
        if public is None:
            earlier = self._earlier.get(language)
            public = public_parts(self._spectators, pieces, earlier.backdrop if earlier else None)
            self._public[language] = public
        view = seated_view(self._table, self._spectators, self._table.seat_of(player_id))
        if (view.seat, language) not in self._people:
            self._people[view.seat, language] = panels.people(view, pieces)
        edges = edges_of_seats(view.seat or 0, view.ruleset.clockwise, len(view.seats))
        contents = {
            **public.fragments,
            "prompt": personal.prompt(view, pieces, public.backdrop.names),
            "hand": personal.hand(view, pieces),
            "choices": personal.choices(view, pieces),
            "people": self._people[view.seat, language],
            **claims.fragments(view, pieces, public.backdrop.names),
            **self._panels_for(view, pieces, player_id),
        }
        parts = (*public.backdrop.plates, *public.tallies, *public.played)
        contents.update(zip(_seat_elements(edges), parts, strict=True))
        if view.ruleset.open_hand:
            for seat, edge in enumerate(edges):
                contents[f"open-{edge}"] = personal.open_hand(view, pieces, seat)
        if view.ruleset.kitty_size:
            contents["kitty"] = kitty.facts(view.match, pieces)
        attributes = _attributes(view, edges, public, moment)
        if self._table.policy.friends:
            contents |= company.fragments(self._table, player_id, pieces, moment.now)
            attributes += _tea_attribute(self._table, view.seat)
        return Fragments(attributes, contents)

    def _panels_for(self, view: TableView, pieces: Pieces, player_id: int | None) -> dict[str, str]:
        """Their templates are slow, so a crowd of strangers to this table shares one rendering."""
        if view.to_act is not None:
            return _NO_PANELS
        invited = view.rematch and player_id in view.rematch.player_ids
        if not (self._table.person(player_id) or self._table.parting_of(player_id) or invited):
            player_id = None
        if (key := (player_id, pieces.language)) not in self._panels:
            self._panels[key] = {
                "room": panels.waiting_room(view, pieces, player_id),
                "next": panels.next_steps(view, pieces, player_id),
            }
        return self._panels[key]


@cache
def _seat_elements(edges: tuple[str, ...]) -> list[str]:
    return [f"{part}-{edge}" for part in ("seat", "tally", "played") for edge in edges]


@cache
def edges_of_seats(bottom: int, clockwise: bool, seats: int = 4) -> tuple[str, ...]:
    """Where each seat is drawn."""
    edges = ("bottom", *_OTHER_EDGES[seats][:: 1 if clockwise else -1])
    return edges[-bottom:] + edges[:-bottom]


def _phase(view: TableView) -> str:
    if view.stage not in LIVE_STAGES:
        return "over"
    return view.match.phase if view.match else "waiting"


def _attributes(
    view: TableView, edges: tuple[str, ...], public: PublicParts, moment: Moment
) -> str:
    """Times are milliseconds from now, so that the device's own clock does not matter."""
    match = view.match
    data: dict[str, object] = {"version": view.version, "phase": _phase(view), "turn": view.turn}
    if view.seat is not None:
        data["seat"] = view.seat
        # After a cut, this tells the page whether its last move arrived.
        attendance = view.attendance[view.seat]
        data["own-moves"] = attendance.moves - attendance.automatic_moves
    if view.suspended:
        data["suspended"] = ""
    elif view.owes_nonce:
        data["owes-nonce"] = ""
    for mark, seat in public.marks:
        data[mark] = edges[seat]
    if view.opens_at > moment.now:
        # Any longer, and the server's clock has been set back.
        longest = moment.pace.longest_pause(view.ruleset)
        data["pause"] = round(min(view.opens_at - moment.now, longest) * 1000)
    if view.alone_with_bots and view.seat is not None and view.stage is Stage.PLAYING:
        data["bots"] = "fast" if view.fast_bots else "usual"
    if view.on_break and view.deadline:
        data["break"] = max(0, round((view.deadline - moment.now) * 1000))
        data["breaks-left"] = MOST_BREAKS - view.breaks_taken
    elif view.chooser is not None:
        data["active"] = edges[view.chooser]
    if match and match.open_seat is not None and match.to_act is not None:
        data["open"], data["to-play"] = edges[match.open_seat], edges[match.to_act]
    if match and view.on_the_clock and view.deadline:
        left = view.deadline - moment.pace.lag_allowance - moment.now
        data["left"] = max(0, round(left * 1000))
        data["clock"] = round(moment.pace.clock(match.phase, view.relaxed, view.clock) * 1000)
    if match and personal.may_act(view):
        data["mine"] = personal.limits(match)
        if view.selection in match.legal:
            data["selection"] = view.selection
    return _attributes_named(*data) % tuple(data.values())


def _tea_attribute(table: TableState, seat: int | None) -> str:
    if table.alone_with_bots or table.stage is not Stage.PLAYING:
        return ""
    return f' data-tea="{"voted" if seat in table.tea_votes else ""}"'


@cache
def _attributes_named(*names: str) -> str:
    return " ".join(f'data-{name}="%s"' for name in names)
