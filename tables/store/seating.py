"""Opening tables and filling their seats."""

import secrets
from typing import Any

from django.db import transaction

from accounts.models import Player
from tables import storage
from tables.bots.levels import DEFAULT_LEVEL
from tables.kinds import POLICIES, Kind
from tables.models import Seat, Table
from tables.rules.card_sources import CardSource
from tables.rules.house_rules import changed, options_of, usual
from tables.rules.ruleset import Ruleset
from tables.state import LIVE_STAGES, Occupant, Rematch, Stage, TableState
from tables.steps import conduct, seating
from tables.steps.lineup import next_lineup
from tables.steps.refusals import Refusal, RefusedError, require_seat
from tables.store import live, waiting
from tables.store.clock import this_moment
from tables.store.live import as_occupant
from tables.store.writes import change, store_line, store_seats

# 31 symbols that are hard to confuse, twelve times: 59 bits.
CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
CODE_LENGTH = 12


def open_solo(
    player: Player,
    ruleset: Ruleset,
    level: str = DEFAULT_LEVEL,
    length: int | None = None,
    relaxed: bool = False,
    clock: int | None = None,
) -> TableState:
    seats = (as_occupant(player), *(Occupant(bot=level),) * (ruleset.seats - 1))
    length = length or ruleset.default_length
    return open_table(Kind.SOLO, ruleset, length, seats, relaxed=relaxed, clock=clock)


def open_private(
    player: Player,
    ruleset: Ruleset,
    length: int,
    relaxed: bool,
    listed: bool = False,
    level: str = DEFAULT_LEVEL,
    clock: int | None = None,
) -> TableState:
    seats = (as_occupant(player), *(None,) * (ruleset.seats - 1))
    kind = Kind.LISTED if listed else Kind.PRIVATE
    return open_table(kind, ruleset, length, seats, relaxed=relaxed, clock=clock, bot_level=level)


def open_table(
    kind: Kind,
    ruleset: Ruleset,
    length: int,
    seats: tuple[Occupant | None, ...],
    *,
    relaxed: bool = False,
    clock: int | None = None,
    rated: bool = False,
    host_seat: int = 0,
    code: str = "",
    bot_level: str = DEFAULT_LEVEL,
    follows: int = 0,
    cards: CardSource | None = None,
    latecomers: tuple[Occupant, ...] = (),
    room_id: int = 0,
) -> TableState:
    differs = bool(changed(ruleset)) or ruleset.length_option != usual(ruleset).length_option
    if rated and differs:
        raise ValueError("A rated match is played by the usual rules.")
    seed, ruleset = secrets.token_hex(32), POLICIES[kind].applied_to(ruleset)
    table = TableState(
        0, code or new_code(), kind, ruleset, length, relaxed, seed, rated, clock=clock
    ).with_empty_seats()
    table = table._replace(
        seats=seats, host_seat=host_seat, bot_level=bot_level, follows=follows, given_cards=cards
    )
    table = table._replace(latecomers=latecomers, room_id=room_id)
    table = seating.open_seating(table, this_moment())
    with transaction.atomic():
        row = Table.objects.create(
            code=table.code,
            kind=kind,
            variant=ruleset.key,
            length=length,
            options=options_of(ruleset, length) if differs else None,
            relaxed=relaxed,
            clock=clock,
            rated=rated,
            seed=table.seed,
            stage=table.stage,
            state=storage.dump(table),
            deadline=table.deadline,
        )
        table = table._replace(id=row.pk)
        store_seats(table, before=(None,) * ruleset.seats)
        store_line(table, before=())
    return table


def sit(known: TableState, player: Player, seat: int | None = None) -> TableState:
    return change(known, lambda table: seating.sit(table, as_occupant(player), this_moment(), seat))


def sit_or_wait(known: TableState, player: Player, seat: int | None = None) -> TableState:
    person = as_occupant(player)
    return change(known, lambda table: seating.sit_or_wait(table, person, this_moment(), seat))


def change_seat(known: TableState, player_id: int | None, seat: int, version: int) -> TableState:
    return change(known, lambda table: seating.change_seat(table, player_id, seat, version))


def add_bot(known: TableState, player_id: int | None, seat: int, level: str = "") -> TableState:
    return change(known, lambda table: seating.add_bot(table, player_id, seat, level))


def free_seat(
    known: TableState, player_id: int | None, seat: int, meant: int | None = None
) -> TableState:
    return change(known, lambda t: seating.free_seat(t, player_id, seat, this_moment(), meant))


def readmit(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: seating.readmit(table, player_id))


def start(known: TableState, player_id: int | None) -> TableState:
    def step(table: TableState) -> TableState:
        absent, at_hand = waiting.absent(table), waiting.latecomers_at_hand(table)
        return seating.start(table, player_id, this_moment(), absent, at_hand)

    return change(known, step)


def rematch(finished: TableState, player: Player) -> TableState:
    """The table that follows `finished`: the first to ask opens it, and the others join it."""
    if finished.stage is not Stage.OVER or (kind := finished.policy.rematch) is None:
        raise RefusedError(Refusal.NOT_OVER)
    if not finished.is_waiting(player.pk):
        require_seat(finished, player.pk)
    offered = live.load_by_code(finished.rematch_code)
    lapsed = None if offered and offered.stage in LIVE_STAGES else finished.rematch_code
    code = new_code()
    seats, latecomers, host_seat = next_lineup(finished, as_occupant(player), len(finished.seats))
    invited = frozenset(each.player_id for each in seats if each and each.player_id)

    def claim(table: TableState) -> TableState:
        if table.rematch_code != lapsed:
            return table
        return table._replace(rematch_code=code, rematch=Rematch(Stage.SEATING, invited))

    with transaction.atomic():
        finished = change(finished, claim)
        following = live.load_by_code(finished.rematch_code)
        if following is None:
            return open_table(
                kind,
                finished.ruleset,
                finished.length,
                seats,
                relaxed=finished.relaxed,
                clock=finished.clock,
                host_seat=host_seat,
                code=code,
                bot_level=finished.bot_level,
                follows=finished.id,
                latecomers=latecomers,
            )
    if following.stage is Stage.SEATING or seating.takes_latecomers(following):
        return sit_or_wait(following, player)
    return following


def reread_seats(known: TableState) -> TableState:
    """Show everyone at a table that its Seat rows, or their players' names, have changed."""
    return change(known, lambda table: live.with_people(table)._replace(roster=table.roster + 1))


def show_changed_player(player: Player, **_signal: Any) -> None:
    # A guest who signs up at a podium comes back to it, and others may still be there.
    latest = Seat.objects.filter(player=player).exclude(finished_at=None).order_by("-finished_at")
    unfinished = live.tables_of(player).values_list("pk", flat=True)
    awaited = live.awaited_tables(player)
    for table_id in [*unfinished, *awaited, *latest.values_list("table_id", flat=True)[:1]]:
        # A name or a face could be a signal too, so it waits for the end of such a deal.
        if not conduct.is_hushed(table := live.load(table_id)):
            reread_seats(table)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
