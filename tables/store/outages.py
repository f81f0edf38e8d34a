"""When players last could not reach their tables, as every process must agree.

A process with players at tables beats in the database. Whether it dies, hangs or loses the
database, its pulse falls silent, and whoever meets a deadline can see that.
"""

import secrets
import time
from typing import Any

from django.db.models import Max, Min, QuerySet

from accounts.prepared import Slot, prepared
from tables.models import Pulse
from tables.steps.pace import SILENCE

# Far longer than any turn.
REMEMBERED = 24 * 60 * 60


def up_since() -> float:
    """The end of the last outage, which is now if one has not yet been noted."""
    pulses = Pulse.objects.aggregate(oldest=Min("beat_at"), outage=Max("outage_at"))
    now = time.time()
    if pulses["oldest"] is not None and now - pulses["oldest"] > SILENCE:
        return now
    return float(pulses["outage"] or 0)


def serving_processes() -> int:
    """Those with people at tables, and at least one."""
    return len(_beating_since(time.time() - SILENCE)) or 1


@prepared
def _silent_since(moment: Slot) -> QuerySet[Pulse, Any]:
    return Pulse.objects.filter(beat_at__lt=moment).values_list("pk")


@prepared
def _beating_since(moment: Slot) -> QuerySet[Pulse, Any]:
    return Pulse.objects.filter(beat_at__gt=moment).values_list("pk")


class Heart:
    """One process's pulse. With nobody to serve it rests, so that an idle site writes nothing."""

    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self._last_beat: float | None = None
        self._resting = True

    def beat(self, serving: bool) -> None:
        """Call this well within every SILENCE."""
        began = time.time()
        interrupted = False
        if self._last_beat is None:
            Pulse.objects.filter(beat_at=None, outage_at__lt=began - REMEMBERED).delete()
            # A process that joins a running site has cost nobody anything.
            interrupted = not Pulse.objects.filter(beat_at__gte=began - SILENCE).exists()
        if _silent_since(began - SILENCE):
            silent = Pulse.objects.filter(beat_at__lt=began - SILENCE)
            silent.update(beat_at=None, outage_at=time.time())

        now = time.time()
        if self._last_beat is not None and now - self._last_beat > SILENCE:
            interrupted = True
        fields = {"beat_at": now if serving else None} | ({"outage_at": now} if interrupted else {})
        if interrupted or serving or not self._resting:
            self._resting = False  # Until it is known to be stored.
            if not Pulse.objects.filter(name=self.name).update(**fields):
                Pulse.objects.create(name=self.name, **fields)
        self._last_beat, self._resting = now, not serving
