"""Who belongs to which room."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tables.rooms.models import Member, Room, RoomResult


def belonging() -> QuerySet[Member]:
    return Member.objects.filter(belongs=True, player__isnull=False)


def member_ids(room_id: int) -> set[int]:
    """The players' ids."""
    members = belonging().filter(room_id=room_id, player__banned_at=None)
    return set(members.values_list("player_id", flat=True))


def room_for_member(room_id: int, player_id: int | None) -> Room | None:
    """None for anyone else, who must not learn its link."""
    if not (room_id and player_id):
        return None
    rooms = Room.objects.filter(members__player_id=player_id, members__belongs=True)
    return rooms.filter(pk=room_id).first()


def has_played() -> Exists:
    """A condition on members."""
    return Exists(RoomResult.objects.filter(Q(member=OuterRef("pk")) | Q(partner=OuterRef("pk"))))
