"""One version of a table, as the fragments that each viewer gets."""

from functools import cache
from typing import NamedTuple

from tables.board import attributes, claims, company, kitty, panels, personal
from tables.board.pieces import Pieces, pieces_in
from tables.board.public import PublicParts, public_parts
from tables.perspective import TableView, seated_view, table_view
from tables.state import TableState
from tables.steps.pace import Moment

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
        self._among_friends = table.policy.friends
        self._timed: tuple[Moment | None, str] = (None, "")
        self._hands: dict[tuple[int | None, str], tuple[object, str]] = (
            earlier._hands if earlier else {}
        )
        people = (table.seats, table.latecomers)
        same_people = earlier and (earlier._table.seats, earlier._table.latecomers) == people
        self._people: dict[tuple[int | None, str], str] = (
            earlier._people if earlier and same_people else {}
        )

    def fragments(self, player_id: int | None, language: str, moment: Moment) -> Fragments:
        table, pieces = self._table, pieces_in(language)
        public = self._public.get(language)
        if public is None:
            earlier = self._earlier.get(language)
            public = public_parts(self._spectators, pieces, earlier.backdrop if earlier else None)
            self._public[language] = public
        view = seated_view(table, self._spectators, table.seat_of(player_id))
        seat, game, names = view.seat, view.ruleset, public.backdrop.names
        if (seat, language) not in self._people:
            self._people[seat, language] = panels.people(view, pieces)
        edges = edges_of_seats(seat or 0, game.clockwise, game.seats)
        contents = {
            **public.fragments,
            "prompt": personal.prompt(view, pieces, names),
            "hand": self._hand(view, pieces),
            "choices": personal.choices(view, pieces),
            "people": self._people[seat, language],
            **claims.fragments(view, pieces, names),
            **self._panels_for(view, pieces, player_id),
        }
        parts = (*public.backdrop.plates, *public.tallies, *public.played)
        contents.update(zip(_seat_elements(edges), parts, strict=True))
        if game.open_hand:
            for number, edge in enumerate(edges):
                contents[f"open-{edge}"] = personal.open_hand(view, pieces, number)
        if game.kitty_size:
            contents["kitty"] = kitty.facts(view.match, pieces)
        if moment != self._timed[0]:
            self._timed = (moment, attributes.of_version(view) + attributes.of_time(view, moment))
        data = self._timed[1] + attributes.of_viewer(view, edges, public.marks)
        if self._among_friends:
            contents |= company.fragments(table, player_id, pieces, moment.now)
            data += attributes.of_tea(view, table.tea_votes)
        return Fragments(data, contents)

    def _hand(self, view: TableView, pieces: Pieces) -> str:
        """Most moves leave most hands as they were."""
        match, key = view.match, (view.seat, pieces.language)
        basis = (view.stage, match and (match.hand, personal.may_act(view) and match.legal))
        kept = self._hands.get(key)
        if kept is None or kept[0] != basis:
            kept = self._hands[key] = (basis, personal.hand(view, pieces))
        return kept[1]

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
