"""Folding a guest into the account that they have signed in to."""

from enum import Enum, auto

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import services
from accounts.models import Player
from accounts.signals import access_changed, player_merging


class Handover(Enum):
    COMPLETE = auto()
    # Something could not pass to the account, so the guest's row stays to give it a name.
    PARTIAL = auto()
    # Nothing has passed yet. The session goes on as the guest.
    WAITING = auto()


def merge(guest: Player, account: Player) -> None:
    Player.objects.filter(pk=guest.pk, user=None, merging_into=None).update(merging_into=account)
    if guest.chosen_face and not account.chosen_face:
        services.choose_face(account, guest.chosen_face)
    finish(guest.pk)


def waiting_guests() -> QuerySet[Player]:
    return Player.objects.filter(merging_into__isnull=False, merged_at=None)


def finish_waiting() -> None:
    for guest_id in waiting_guests().values_list("pk", flat=True):
        finish(guest_id)


@transaction.atomic
def finish(guest_id: int) -> None:
    """Does nothing if the merge is done or still has to wait, so any process may try."""
    guest = waiting_guests().select_for_update(no_key=True).filter(pk=guest_id).first()
    if guest is None:
        return
    replies = player_merging.send(Player, player=guest, account=guest.merging_into)
    answers: set[object] = {answer for _, answer in replies}
    if Handover.WAITING in answers:
        return
    access_changed.send(Player, player=guest)
    if Handover.PARTIAL in answers:
        guest.merged_at = timezone.now()
        guest.save(update_fields=["merged_at"])
    else:
        guest.delete()
