"""Tables in memory. The person in seat n is player n + 1, and time starts at 0."""

from tables.kinds import Kind
from tables.perspective import perspective
from tables.rules.ruleset import CLASSIC
from tables.state import Occupant, TableState
from tables.steps import deadlines, dealing, turns
from tables.steps.pace import Moment


def occupants(people, seats=4):
    return tuple(
        Occupant(seat + 1, f"Player {seat + 1}") if seat < people else Occupant(bot="steady")
        for seat in range(seats)
    )


def unstarted(ruleset=CLASSIC, people=4, seed=0, **fields):
    table = TableState(
        1, "code", Kind.PRIVATE, ruleset, ruleset.default_length, False, f"{seed:064x}"
    )
    return table.with_empty_seats()._replace(
        **{"seats": occupants(people, ruleset.seats), **fields}
    )


def stored(table):
    """What the write path does to every step."""
    return table._replace(version=table.version + 1)


def dealt(ruleset=CLASSIC, people=4, seed=0, **fields):
    return stored(dealing.deal_next(unstarted(ruleset, people, seed, **fields), Moment(0)))


def moved(table, move=None):
    move = move or perspective(table.match, table.to_act).legal[0]
    return stored(turns.play(table, table.chooser + 1, move, table.version, Moment(table.opens_at)))


def expired(table, late=0):
    return stored(deadlines.meet_deadline(table, Moment(table.deadline + late), up_since=-100))


def advanced(table, until):
    """People who are present move in time; everything else waits for its deadline."""
    while not until(table):
        in_person = table.to_act is not None and not table.bot_plays(table.chooser)
        table = moved(table) if in_person else expired(table)
    return table


def every_version(table):
    yield table
    while table.deadline is not None:
        table = advanced(table, lambda later, version=table.version: later.version > version)
        yield table
