from datetime import timedelta

from tables.rooms import limits


def room_kept_for(*, played: bool) -> timedelta:
    """After its members' last visit."""
    return limits.ROOMS_KEPT if played else limits.UNPLAYED_ROOMS_KEPT
