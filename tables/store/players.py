"""What happens at the tables when a player is banned, unbanned, deleted or merged."""

from typing import Any

from django.db.models import QuerySet

from accounts import merging
from accounts.merging import Handover
from accounts.models import Player
from tables.models import Latecomer, Seat, Table
from tables.state import LIVE_STAGES, RUNNING_STAGES, TableState
from tables.steps import presence
from tables.store import events, live, seating, signals
from tables.store.clock import this_moment
from tables.store.writes import change


def recheck_sockets(player: Player, **_signal: Any) -> None:
    events.publish("access_changed", player_id=player.pk)


def withdraw_from_tables(player: Player, **_signal: Any) -> None:
    seated = live.tables_of(player).values_list("pk", flat=True)
    for table_id in [*seated, *live.awaited_tables(player)]:
        change(live.load(table_id), lambda t: presence.withdraw(t, player.pk, this_moment()))


def reinstate(player: Player, **_signal: Any) -> None:
    lost = Seat.objects.filter(
        player=player, finished_at=None, left=True, table__stage__in=RUNNING_STAGES
    )
    for table_id in lost.values_list("table_id", flat=True):
        change(live.load(table_id), lambda t: presence.reinstate(t, player.pk, this_moment()))


def make_anonymous(player: Player, **_signal: Any) -> None:
    _reassign(Seat.objects.filter(player=player), None)
    signals.seats_made_anonymous.send(None, player=player)


def hand_over(player: Player, account: Player, **_signal: Any) -> Handover:
    shared = Table.objects.filter(seats__player=player).filter(seats__player=account)
    if shared.filter(stage__in=LIVE_STAGES).exists():
        return Handover.WAITING
    _reassign(Seat.objects.filter(player=player).exclude(table__in=shared), account)
    _hand_over_places_in_line(player, account)
    complete = not Seat.objects.filter(player=player).exists()
    signals.seats_handed_over.send(None, guest=player, account=account, complete=complete)
    return Handover.COMPLETE if complete else Handover.PARTIAL


def finish_merges_at(table: TableState, **_signal: Any) -> None:
    if table.stage not in LIVE_STAGES:
        waiting = merging.waiting_guests().filter(seats__table_id=table.id)
        for guest_id in waiting.values_list("pk", flat=True):
            merging.finish(guest_id)


def _hand_over_places_in_line(guest: Player, account: Player) -> None:
    for table_id in sorted({*live.awaited_tables(guest), *live.awaited_tables(account)}):
        Table.objects.select_for_update().values("pk").get(pk=table_id)
        places = Latecomer.objects.filter(table_id=table_id, player__in=[guest, account])
        seated = Seat.objects.filter(table_id=table_id, player=account, left=False).exists()
        kept = [] if seated else list(places.order_by("pk").values_list("pk", flat=True)[:1])
        places.exclude(pk__in=kept).delete()
        places.update(player=account)
        seating.reread_seats(live.load(table_id))


def _reassign(seats: QuerySet[Seat], player: Player | None) -> None:
    # A finished table may still be on a screen, with its rematch button.
    latest = seats.exclude(finished_at=None).order_by("-finished_at")[:1]
    in_view = [*seats.filter(table__stage__in=LIVE_STAGES), *latest]
    table_ids = sorted({seat.table_id for seat in in_view})
    # Tables before seats, the order in which a move locks them.
    list(Table.objects.filter(pk__in=table_ids).order_by("pk").select_for_update().values("pk"))
    seats.update(player=player)
    for table_id in table_ids:
        seating.reread_seats(live.load(table_id))
