"""Opening a room, and what only its owner or an admin does to it."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import LimitError
from accounts.models import Player
from tables.bots.levels import DEFAULT_LEVEL
from tables.models import Seat, Table
from tables.pages.setup_form import SetupForm
from tables.rooms import limits
from tables.rooms.models import Member, Room, RoomTable
from tables.rooms.queries.membership import belonging
from tables.rooms.services import playing
from tables.rooms.services.membership import locked, pass_on, require_under_room_limit
from tables.state import Stage, TableState
from tables.store import live
from tables.store.seating import new_code
from tables.store.writes import change

SHORT_CODE_DIGITS = 8
# Of a private table's earlier and later matches, each way.
MOST_ADOPTED = 20


@transaction.atomic
def open_room(owner: Player, name: str, form: SetupForm, level: str) -> Room:
    """Raises LimitError."""
    Player.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()
    _require_under_ownership_limit(
        owner.pk, _("You own %(most)d rooms, which is the most. Delete one or hand it over first.")
    )
    require_under_room_limit(owner.pk)
    room = Room.objects.create(
        name=name,
        owner=owner,
        variant=form.game.key,
        choices=form.changed_fields,
        level=level,
        **_new_codes(),
    )
    Member.objects.create(room=room, player=owner)
    return room


@transaction.atomic
def adopt(owner: Player, name: str, form: SetupForm, table: TableState) -> None:
    """Open a room with this private table, its rematches and their players, unless one has them.

    Raises LimitError.
    """
    series = _series(table, owner.pk)
    ids = [each.id for each in series]
    list(Table.objects.filter(pk__in=ids).order_by("pk").select_for_update().values("pk"))
    taken = set(RoomTable.objects.filter(table_id__in=ids).values_list("table_id", flat=True))
    if table.id in taken:
        return
    series = [each for each in series if each.id not in taken]
    room = open_room(owner, name, form, table.bot_level or DEFAULT_LEVEL)
    Room.objects.filter(pk=room.pk).update(table_id=series[-1].id)
    for known in series:
        RoomTable.objects.create(table_id=known.id, room=room)
        each = change(known, lambda t: t._replace(room_id=room.pk))
        for person in (*each.seats, *each.latecomers):
            if person and person.player_id:
                Member.objects.get_or_create(room=room, player_id=person.player_id)
        if each.stage is Stage.OVER:
            playing.record(each, list(Seat.objects.filter(table_id=each.id).order_by("number")))


def rename(room: Room, name: str) -> None:
    Room.objects.filter(pk=room.pk).update(name=name)


@transaction.atomic
def replace_link(room: Room) -> None:
    """Unless `room` was read before another replacement, so that asking twice replaces it once."""
    if Room.objects.filter(pk=room.pk, code=room.code).update(**_new_codes()):
        RoomTable.objects.filter(room=room, admits=True).update(admits=False)


@transaction.atomic
def hand_over(room: Room, player_id: int) -> bool:
    """False if they are no member. Raises LimitError."""
    locked(room.pk)
    if not belonging().filter(room=room, player_id=player_id, player__banned_at=None).exists():
        return False
    _require_under_ownership_limit(player_id, _("They own %(most)d rooms, which is the most."))
    return bool(Room.objects.filter(pk=room.pk, owner=room.owner_id).update(owner=player_id))


@transaction.atomic
def combine(room: Room, guest_id: int, player_id: int) -> bool:
    """For a guest who has changed browser between matches. False unless both are members."""
    locked(room.pk)
    members = Player.objects.filter(memberships__in=belonging().filter(room=room))
    guest = members.filter(pk=guest_id, user=None).exclude(pk=room.owner_id or 0).first()
    heir = members.filter(pk=player_id).exclude(pk=guest_id).first()
    if guest and heir:
        pass_on(room.pk, guest, heir, with_ownership=False)
    return bool(guest and heir)


def _require_under_ownership_limit(player_id: int, reason: str) -> None:
    if Room.objects.filter(owner_id=player_id).count() >= limits.MOST_OWNED:
        raise LimitError(reason % {"most": limits.MOST_OWNED})


def _new_codes() -> dict[str, str]:
    """The short one has only digits, which are read aloud alike in every language."""
    while True:
        short = f"{secrets.randbelow(10**SHORT_CODE_DIGITS):0{SHORT_CODE_DIGITS}}"
        if not Room.objects.filter(short_code=short).exists():
            return {"code": new_code(), "short_code": short}


def _series(table: TableState, player_id: int) -> list[TableState]:
    """The private tables that the player had before this one and after it, oldest first."""

    def is_theirs(other: TableState) -> bool:
        return other.policy.friends and other.person(player_id) is not None

    series = [table]
    for _step in range(MOST_ADOPTED):
        if series[0].follows and is_theirs(earlier := live.load(series[0].follows)):
            series.insert(0, earlier)
        if (later := live.load_by_code(series[-1].rematch_code)) and is_theirs(later):
            series.append(later)
    return series
