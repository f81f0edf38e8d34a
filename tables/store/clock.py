"""The real time and the configured pace, for steps that may read neither."""

import time

from django.conf import settings

from tables.steps.pace import Moment, Pace


def this_moment() -> Moment:
    return Moment(time.time(), Pace(settings.BATAK_PAUSE_SCALE, settings.BATAK_CLOCK_SCALE))
