"""Where a hint, faster bots or a break harm nobody."""

from tables.state import TableState


def is_alone_with_bots(table: TableState) -> bool:
    """One person and three bots, unrated. Someone who has left a match still holds their seat."""
    return not table.rated and sum(not (seat and seat.bot) for seat in table.seats) == 1
