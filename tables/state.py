"""A table at one version, secrets included. Immutable; `steps` make the next one."""

from enum import StrEnum
from typing import NamedTuple

from tables.kinds import POLICIES, Kind, Policy
from tables.moved import forward
from tables.rules.card_sources import CardSource, Seeded
from tables.rules.cards import SEATS
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import Ruleset
from tables.rules.shuffle import salt_from

forward(__name__)


class Stage(StrEnum):
    SEATING = "seating"
    # The seats are final and the server waits for each person's nonce.
    SHUFFLING = "shuffling"
    PLAYING = "playing"
    OVER = "over"
    # Ended without a result.
    CLOSED = "closed"


RUNNING_STAGES = (Stage.SHUFFLING, Stage.PLAYING)
LIVE_STAGES = (Stage.SEATING, *RUNNING_STAGES)


class SeatRating(NamedTuple):
    shown: int
    provisional: bool
    # Once the match is over; `shown` then includes it.
    change: int | None = None


class Occupant(NamedTuple):
    player_id: int | None = None
    name: str = ""
    # A bot's level; empty for a person.
    bot: str = ""
    # Kept for someone who has not yet accepted a rematch.
    reserved: bool = False
    left: bool = False
    # Only at a rated table.
    rating: SeatRating | None = None
    # Empty unless the person has chosen one.
    face: str = ""
    # They can sign in anywhere, so their seat is never given to another browser.
    has_account: bool = False


class Attendance(NamedTuple):
    """How present a seat's person has been."""

    arrived: bool = False
    away: bool = False
    timeouts_in_row: int = 0
    timeouts_in_deal: int = 0
    moves: int = 0
    automatic_moves: int = 0
    # Has read the last deal's score and wants the next.
    ready: bool = False


class Timeout(NamedTuple):
    seat: int
    move: Move


class Claim(NamedTuple):
    """A true claim of the remaining tricks, while the claimer's cards are on show."""

    seat: int
    # The rest of the deal, which is secret until it is played.
    moves: tuple[Move, ...]


class Parting(StrEnum):
    """How someone lost their seat before the start."""

    LEFT = "left"
    REMOVED = "removed"
    # Their page was closed.
    ABSENT = "absent"


class Lapse(StrEnum):
    """Why a match stopped waiting for its player."""

    EXPIRED = "expired"
    # Newer matches of the same player took its place.
    CROWDED_OUT = "crowded_out"


class Rematch(NamedTuple):
    """How the table that follows a finished one stands."""

    stage: Stage
    # Those who have a seat there, or one kept for them.
    player_ids: frozenset[int]


class Takeover(NamedTuple):
    """A latecomer took a seat that a bot was playing."""

    seat: int
    # The first move that could be theirs, counted from 1.
    deal: int
    move: int
    # Whose seat it was: a bot's of this level, or a person's who had left.
    bot: str
    player_id: int | None


class SeatRequest(NamedTuple):
    """One player says that they are a seated guest, in another browser."""

    asker_id: int
    holder_id: int
    refused: bool = False


class Happening(StrEnum):
    JOINED_LINE = "joined_line"
    TOOK_SEAT = "took_seat"
    REGAINED_SEAT = "regained_seat"
    DECLINED_TEA = "declined_tea"


class Announcement(NamedTuple):
    what: Happening
    player_id: int | None
    at: float


class TableState(NamedTuple):
    id: int
    code: str
    kind: Kind
    ruleset: Ruleset
    length: int
    relaxed: bool
    seed: str
    rated: bool = False
    version: int = 0
    stage: Stage = Stage.SEATING
    host_seat: int = 0
    seats: tuple[Occupant | None, ...] = (None,) * SEATS
    # Goes up whenever `seats` changes, so that readers reload them only then.
    roster: int = 0
    attendance: tuple[Attendance, ...] = (Attendance(),) * SEATS
    # None until that seat's nonce has come, or has been given up on.
    nonces: tuple[str | None, ...] = (None,) * SEATS
    match: Match | None = None
    # The moves of this deal, counted from 1, that were made for a person.
    automatic: tuple[int, ...] = ()
    last_timeout: Timeout | None = None
    # The version at which this turn began. A rename, say, changes the version but not the turn.
    turn: int = 0
    # Times are seconds since the epoch. The turn's clock starts at `opens_at`, after any pause.
    opens_at: float = 0.0
    deadline: float | None = None
    # How often this turn's clock has started again after an outage.
    fresh_clocks: int = 0
    selection: Move | None = None
    rematch_code: str = ""
    # The level that the host chose for bots in empty seats, if any.
    bot_level: str = ""
    fast_bots: bool = False
    # Nobody moves, and `deadline` is when the break ends by itself.
    on_break: bool = False
    breaks_taken: int = 0
    # By player id, for those who have not sat down again.
    partings: tuple[tuple[int, Parting], ...] = ()
    # The seats whose person was banned in this match, and has not played since.
    excused: tuple[int, ...] = ()
    # The id of the table whose rematch this is.
    follows: int = 0
    # Read from the rematch's own row.
    rematch: Rematch | None = None
    # The row is damaged, so this is only a closed table with the same seats.
    unreadable: bool = False
    # None where the cards follow from this table's own seed and salt.
    given_cards: CardSource | None = None
    # Since when it has waited for its player's page. It is then on a break with no deadline.
    suspended_at: float | None = None
    # While it is suspended: when the break that its player had taken would have ended.
    break_ends: float | None = None
    lapse: Lapse | None = None
    claim: Claim | None = None
    # For each deal that was claimed: its number, and that of the first move played out.
    claimed_from: tuple[tuple[int, int], ...] = ()
    # Seconds for every move, where the host chose neither the usual clock nor the relaxed one.
    clock: int | None = None
    # The deal and move of each open card that its own seat chose, as a declaring person was gone.
    chosen_by_partner: tuple[tuple[int, int], ...] = ()
    # How many buried cards have been taken back in this deal.
    unburied: int = 0
    # Those who wait for a seat, first in line first. They are read and counted with the `roster`.
    latecomers: tuple[Occupant, ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    seat_requests: tuple[SeatRequest, ...] = ()
    # The id and seat of each guest whose seat went to their new browser once cards were dealt.
    old_browsers: tuple[tuple[int, int], ...] = ()
    announcement: Announcement | None = None
    # The seats that want a tea break, its asker first. During one, those that are back from it.
    tea_votes: tuple[int, ...] = ()
    tea_asked_at: float = 0.0
    # The room that decides who may sit here, and what follows. 0 for none.
    room_id: int = 0

    def __repr__(self) -> str:
        """Without the seed, the nonces or a card, because an error may carry it into a log."""
        return f"<TableState {self.id}, {self.stage} at version {self.version}>"

    @property
    def salt(self) -> str:
        return salt_from(nonce or "" for nonce in self.nonces)

    @property
    def cards(self) -> CardSource:
        return self.given_cards or Seeded(self.seed, self.salt)

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def to_act(self) -> int | None:
        """The seat whose bid or card is next."""
        return self.match.deal.to_act if self.match and self.stage is Stage.PLAYING else None

    @property
    def chooser(self) -> int | None:
        """The seat that chooses the next move, on its own clock. No bot chooses for another."""
        if self.match is None or self.stage is not Stage.PLAYING or self.claim:
            return None
        deal = self.match.deal
        chooser = deal.chooser
        return deal.to_act if chooser is None or self.bot_plays(chooser) else chooser

    @property
    def waits_for_person(self) -> bool:
        """Whether a person, and not a bot or a stand-in, chooses the next move."""
        return (chooser := self.chooser) is not None and not self.bot_plays(chooser)

    @property
    def alone_with_bots(self) -> bool:
        """One person and only bots, unrated: a hint, faster bots or a break harm nobody.

        Someone who has left a match still holds their seat.
        """
        return not self.rated and sum(not (seat and seat.bot) for seat in self.seats) == 1

    @property
    def suspended(self) -> bool:
        return self.suspended_at is not None

    @property
    def needs_sight(self) -> bool:
        """Whether it is running, and only for as long as its one player's page is in sight."""
        running = self.stage in RUNNING_STAGES and not self.suspended
        return running and self.alone_with_bots and bool(self.people())

    def seat_of(self, player_id: int | None) -> int | None:
        """Where this player sits. Someone who has left, or not yet accepted, only watches."""
        if player_id is not None:
            for seat, occupant in enumerate(self.seats):
                if occupant and occupant.player_id == player_id:
                    return None if occupant.left or occupant.reserved else seat
        return None

    def people(self) -> list[int]:
        """The seats in which a person sits, away or not."""
        return [
            seat
            for seat, occupant in enumerate(self.seats)
            if occupant and not (occupant.bot or occupant.left or occupant.reserved)
        ]

    def bot_plays(self, seat: int) -> bool:
        occupant = self.seats[seat]
        return not occupant or bool(occupant.bot) or occupant.left or self.attendance[seat].away

    def who_chose(self, earlier: Match) -> int | None:
        """The seat that chose the move which followed an earlier position of this match."""
        deal, chooser = earlier.deal, earlier.deal.chooser
        holder = None if chooser is None else self.taken_after(earlier, chooser)
        holder_then = holder or (None if chooser is None else self.seats[chooser])
        noted = (earlier.deal_number, len(deal.moves) + 1) in self.chosen_by_partner
        return deal.to_act if noted or (holder_then and holder_then.bot) else chooser

    def whose_choice(self, earlier: Match) -> int | None:
        """Like `who_chose`, but None if someone else has had that seat since."""
        seat = self.who_chose(earlier)
        return None if seat is None or self.taken_after(earlier, seat) else seat

    def taken_after(self, earlier: Match, seat: int) -> Takeover | None:
        """The next takeover of a seat after a position, which says who had it then."""
        position = (earlier.deal_number, len(earlier.deal.moves) + 1)
        later = (each for each in self.takeovers if (each.deal, each.move) > position)
        return next((each for each in later if each.seat == seat), None)

    def is_waiting(self, player_id: int | None) -> bool:
        return any(each.player_id == player_id for each in self.latecomers)

    def person(self, player_id: int | None) -> Occupant | None:
        """Whoever has a seat here, has had one kept or has left one, or waits for one."""
        everyone = (*self.seats, *self.latecomers) if player_id else ()
        return next((each for each in everyone if each and each.player_id == player_id), None)

    def parting_of(self, player_id: int | None) -> Parting | None:
        return next((how for who, how in self.partings if who == player_id), None)

    def with_empty_seats(self) -> "TableState":
        """As many as its game has."""
        nobody = (None,) * self.ruleset.seats
        return self._replace(seats=nobody, nonces=nobody, attendance=(Attendance(),) * len(nobody))

    def with_excuse(self, seat: int, excused: bool) -> "TableState":
        others = tuple(each for each in self.excused if each != seat)
        return self._replace(excused=(*others, seat) if excused else others)

    def with_occupant(self, seat: int, occupant: Occupant | None) -> "TableState":
        seats = (*self.seats[:seat], occupant, *self.seats[seat + 1 :])
        return self._replace(seats=seats, roster=self.roster + 1)

    def with_latecomers(self, latecomers: tuple[Occupant, ...]) -> "TableState":
        if latecomers == self.latecomers:
            return self
        return self._replace(latecomers=latecomers, roster=self.roster + 1)

    def without_latecomer(self, player_id: int | None) -> "TableState":
        return self.with_latecomers(tuple(p for p in self.latecomers if p.player_id != player_id))

    def with_attendance(self, seat: int, attendance: Attendance) -> "TableState":
        return self._replace(
            attendance=(*self.attendance[:seat], attendance, *self.attendance[seat + 1 :])
        )
