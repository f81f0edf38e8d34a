"""Asking for a review, and sharing the work between processes so that one does each."""

import time
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from accounts.prepared import Slot, prepared
from tables.review.findings import Findings
from tables.review.models import Review

# In seconds. A review whose process has been silent this long is anyone's to take up.
LEASE = 20
MOST_TRIES = 5


class Claim(NamedTuple):
    review_id: int
    tries: int
    table_id: int
    seat: int


def ask(seat_id: int) -> None:
    """Changes nothing unless the seat has no review, or one that was given up."""
    Review.objects.get_or_create(seat_id=seat_id, defaults={"due_at": time.time()})
    given_up = Review.objects.filter(seat_id=seat_id, due_at=None, findings__isnull=True)
    given_up.update(due_at=time.time(), tries=0, progress=0)


def claim_next() -> Claim | None:
    """The review that has waited longest, now this caller's alone."""
    now = time.time()
    while rows := _longest_due(now):
        last = Claim(*rows[0])
        unclaimed = Review.objects.filter(pk=last.review_id, tries=last.tries, due_at__lte=now)
        if last.tries >= MOST_TRIES:
            unclaimed.update(due_at=None)
        elif unclaimed.update(tries=last.tries + 1, due_at=time.time() + LEASE):
            return last._replace(tries=last.tries + 1)
    return None


@prepared
def _longest_due(now: Slot) -> QuerySet[Review, Any]:
    due = Review.objects.filter(due_at__lte=now).order_by("due_at")
    return due.values_list("pk", "tries", "seat__table_id", "seat__number")[:1]


def note_progress(claim: Claim, percent: int) -> bool:
    """Renews the lease. False if the review has been taken over or deleted."""
    return bool(_held(claim).update(progress=percent, due_at=time.time() + LEASE))


def finish(claim: Claim, findings: Findings) -> None:
    _held(claim).update(findings=findings.as_data(), progress=100, due_at=None)


def forget(player: Player, **_signal: Any) -> None:
    Review.objects.filter(seat__player=player).delete()


def _held(claim: Claim) -> QuerySet[Review]:
    return Review.objects.filter(pk=claim.review_id, tries=claim.tries, findings__isnull=True)
