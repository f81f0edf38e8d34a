"""Keeping rooms right when a match ends, or a player is merged, deleted or pruned."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import data_requested, player_deleting
from tables.models import Seat
from tables.rooms import limits
from tables.rooms.models import Member, Room, RoomResult
from tables.rooms.queries.membership import belonging, has_played
from tables.rooms.services import membership, playing
from tables.state import TableState
from tables.store import signals
from tables.store.personal_data import with_former_guests
from tables.store.pruning import BATCH, delete_in_batches


@receiver(signals.match_ended)
def _record(table: TableState, seats: list[Seat], **_signal: Any) -> None:
    # Not `room_id`: a room may have adopted the table since this state was read.
    if table.policy.friends:
        playing.record(table, seats)


@receiver(signals.seats_handed_over)
def _hand_over(guest: Player, account: Player, **_signal: Any) -> None:
    for room_id in Member.objects.filter(player=guest).values_list("room_id", flat=True):
        membership.pass_on(room_id, guest, account, with_ownership=True)


@receiver(player_deleting)
def _pass_rooms_on(player: Player, **_signal: Any) -> None:
    for room in Room.objects.filter(owner=player):
        membership.find_new_owner(room)


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    rows = Member.objects.filter(player__in=with_former_guests(player)).order_by("pk")
    owns = Exists(Room.objects.filter(pk=OuterRef("room"), owner=OuterRef("player")))
    return {"rooms": list(rows.values("belongs", "seen_at", name=F("room__name"), owner=owns))}


@receiver(signals.clock_set_back)
def _bring_forward(**_signal: Any) -> None:
    now = timezone.now()
    Member.objects.filter(seen_at__gt=now).update(seen_at=now, idle_at=None)


@receiver(signals.keepers_requested, sender=Player)
def _keep_members(**_signal: Any) -> Exists:
    """A removed guest is kept too, or their results would lose their name."""
    return Exists(Member.objects.filter(Q(belongs=True) | has_played(), player=OuterRef("pk")))


@receiver(signals.pruning_starts)
def _prune(**_signal: Any) -> Iterator[int]:
    now, members = timezone.now(), Member.objects.filter(room=OuterRef("pk"))
    played = Exists(RoomResult.objects.filter(match__room=OuterRef("pk")))
    unused = Room.objects.filter(
        ~Exists(members.filter(seen_at__gt=now - limits.UNPLAYED_ROOMS_KEPT)),
        ~played | ~Exists(members.filter(seen_at__gt=now - limits.ROOMS_KEPT)),
    )
    nobody = Member.objects.filter(player=None)
    return chain(
        delete_in_batches(unused, among=Room.objects.all()),
        delete_in_batches(nobody.filter(~has_played()), among=nobody),
        _replace_absent_owners(),
    )


def _replace_absent_owners() -> Iterator[int]:
    """So that a lost cookie does not leave a room with nobody to look after it."""
    coming = belonging().filter(
        room=OuterRef("pk"),
        player__banned_at=None,
        seen_at__gt=timezone.now() - limits.OWNER_AWAITED,
    )
    ownerless = Room.objects.filter(
        Exists(coming), ~Exists(coming.filter(player=OuterRef("owner")))
    )
    for room in ownerless[:BATCH]:
        membership.find_new_owner(room)
        yield 0
