"""Where a hint harms nobody."""

from tables.state import TableState


def offers_hints(table: TableState) -> bool:
    """One person and three bots, unrated. Someone who has left a match still holds their seat."""
    return not table.rated and sum(not (seat and seat.bot) for seat in table.seats) == 1
