"""Many ids in one query, for those that are run every second."""

from collections.abc import Iterable

from django.db.models.expressions import RawSQL


def id_list(ids: Iterable[int]) -> RawSQL:
    """For an `__in` filter. The ORM would spend some microseconds on preparing each id."""
    return RawSQL(",".join([f"{each:d}" for each in ids]) or "NULL", ())
