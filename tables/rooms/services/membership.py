"""Joining a room, leaving it, and one member's becoming another."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import LimitError
from accounts.models import Player
from tables.models import Table
from tables.rooms import limits
from tables.rooms.models import Member, Room, RoomResult, RoomTable
from tables.rooms.queries.membership import belonging, has_played, room_for_member
from tables.rooms.queries.standings import finished_tables
from tables.state import LIVE_STAGES, TableState
from tables.steps import presence
from tables.steps.refusals import Refusal, RefusedError
from tables.store import live
from tables.store.clock import this_moment
from tables.store.writes import change


def locked(room_id: int) -> Room:
    """Changes to a room take turns. Its lock comes before a table's. Raises RefusedError."""
    room = Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
    if room is None:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    return room


def join(room_id: int, player_id: int) -> None:
    """Raises LimitError, or RefusedError for someone who was removed."""
    own = belonging().filter(room_id=room_id, player_id=player_id)
    if own.update(seen_at=timezone.now()):
        return
    with transaction.atomic():
        locked(room_id)
        if own.exists():
            return
        if Member.objects.filter(room_id=room_id, player_id=player_id, removed=True).exists():
            raise RefusedError(Refusal.NOT_A_MEMBER)
        require_under_room_limit(player_id)
        _make_space(room_id)
        fields = {"belongs": True, "seen_at": timezone.now()}
        Member.objects.update_or_create(room_id=room_id, player_id=player_id, defaults=fields)


def require_under_room_limit(player_id: int) -> None:
    if belonging().filter(player_id=player_id).count() >= limits.MOST_JOINED:
        reason = _("You are in %(most)d rooms, which is the most. Leave one first.")
        raise LimitError(reason % {"most": limits.MOST_JOINED})


def admit_to_table(table: TableState, player: Player) -> None:
    """Whoever comes to a room's table joins the room, unless its link has been replaced since.

    A finished table admits nobody, because its code is in every shared replay.
    """
    link = RoomTable.objects.filter(table_id=table.id).first() if table.room_id else None
    if link:
        admits = link.admits and table.stage in LIVE_STAGES
        if not (admits or room_for_member(link.room_id, player.pk)):
            raise RefusedError(Refusal.NOT_A_MEMBER)
        join(link.room_id, player.pk)


@transaction.atomic
def part(room_id: int, player_id: int, *, removed: bool = False) -> None:
    """Their results stay. They leave the room's table, and an owner's room passes on."""
    room = locked(room_id)
    members = belonging().filter(room=room, player_id=player_id)
    if not members.update(belongs=False, removed=removed):
        return
    if room.table_id:
        change(live.load(room.table_id), lambda t: presence.eject(t, player_id, this_moment()))
    if room.owner_id == player_id:
        find_new_owner(room)


def readmit(room_id: int, player_id: int) -> None:
    """They can come back by the link."""
    Member.objects.filter(room_id=room_id, player_id=player_id).update(removed=False)


def find_new_owner(room: Room) -> None:
    """The longest-standing member who still comes, or else any. With nobody, the room goes."""
    others = belonging().filter(room=room, player__banned_at=None).exclude(player=room.owner_id)
    coming = others.filter(seen_at__gt=timezone.now() - limits.OWNER_AWAITED)
    if heir := coming.order_by("joined_at").first() or others.order_by("joined_at").first():
        Room.objects.filter(pk=room.pk).update(owner=heir.player_id)
    else:
        dissolve(room)


@transaction.atomic
def dissolve(room: Room) -> bool:
    """Its matches stay in their players' histories, and its tables go on as private ones."""
    latest = Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()
    unfinished = Table.objects.filter(in_room__room=room, stage__in=LIVE_STAGES)
    for tables in (unfinished, finished_tables(room.pk)[:1]):
        for table_id in tables.values_list("pk", flat=True):
            change(live.load(table_id), lambda table: table._replace(room_id=0))
    return bool(latest and latest.delete())


@transaction.atomic
def pass_on(room_id: int, old: Player, new: Player, *, with_ownership: bool) -> None:
    """`new` gets the results of `old`, who stays a member only while the room is still theirs."""
    members = Member.objects.filter(room_id=room_id)
    if (former := members.filter(player=old).first()) is None:
        return
    standing = {"belongs": former.belongs, "removed": former.removed, "seen_at": former.seen_at}
    heir, _made = members.get_or_create(room_id=room_id, player=new, defaults=standing)
    members.filter(pk=heir.pk).update(joined_at=min(heir.joined_at, former.joined_at))
    _move_results(former, heir)
    owned = Room.objects.filter(pk=room_id, owner=old)
    inherits = with_ownership and owned.update(owner=new)
    if inherits or (former.belongs and not heir.removed):
        members.filter(pk=heir.pk).update(belongs=True, removed=False)
    if not owned.exists():
        former.delete()


@transaction.atomic
def note_here(present: Collection[tuple[int, int]], idle: Collection[tuple[int, int]]) -> None:
    """Each is a room's id and a player's. Those who are `idle` have the room's own page open."""
    now = timezone.now()
    _unlocked(present).update(seen_at=now)
    _unlocked(idle).update(seen_at=now, idle_at=now)


def _move_results(former: Member, heir: Member) -> None:
    """A match in which both had a seat counts once, as the heir's own seat."""
    played = RoomResult.objects.filter(Q(member=heir) | Q(partner=heir))
    shared = RoomResult.objects.filter(match__in=list(played.values_list("match", flat=True)))
    shared.filter(member=former, partner=None).delete()
    shared.filter(member=former).update(member=F("partner"), partner=None)
    shared.filter(partner=former).update(partner=None)
    RoomResult.objects.filter(member=former).update(member=heir)
    RoomResult.objects.filter(partner=former).update(partner=heir)


def _unlocked(pairs: Collection[tuple[int, int]]) -> QuerySet[Member]:
    """Another process may be noting the same people, and waiting for it could deadlock."""
    members = belonging().filter(player_id__in={player_id for _room, player_id in pairs})
    rows = members.select_for_update(skip_locked=True).values_list("pk", "room_id", "player_id")
    return Member.objects.filter(pk__in=[pk for pk, *pair in rows if tuple(pair) in pairs])


def _make_space(room_id: int) -> None:
    members = belonging().filter(room_id=room_id)
    if members.count() < limits.MOST_MEMBERS:
        return
    visitors = members.filter(~has_played(), seen_at__lt=timezone.now() - limits.VISITORS_KEPT)
    if visitor := visitors.exclude(player__owned_rooms=room_id).order_by("seen_at").first():
        visitor.delete()
    else:
        reason = _("This room has %(most)d members, which is the most. Its owner can remove one.")
        raise LimitError(reason % {"most": limits.MOST_MEMBERS})
