"""Gathering the nonces, and dealing each deal."""

from tables.rules.match import Match
from tables.state import Stage, TableState
from tables.steps import conduct
from tables.steps.pace import NONCE_WAIT, Moment
from tables.steps.refusals import Refusal, RefusedError, require_seat
from tables.steps.turns import open_turn


def ask_for_nonces(table: TableState, moment: Moment, pages_open: bool) -> TableState:
    """Cards that were given need none, and wait only for the pages."""
    people = table.people()
    asked = () if table.given_cards else people
    loading = 0 if pages_open else moment.pace.arrival_wait(len(people))
    return table._replace(
        stage=Stage.SHUFFLING,
        nonces=tuple(None if seat in asked else "" for seat in range(len(table.seats))),
        attendance=tuple(each._replace(arrived=pages_open) for each in table.attendance),
        deadline=moment.now + NONCE_WAIT + loading,
    )


def arrive(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """A person's page has the commitment. Once all have it, they get two seconds to answer."""
    seat = table.seat_of(player_id)
    if table.stage is not Stage.SHUFFLING or seat is None or table.attendance[seat].arrived:
        return table
    table = table.with_attendance(seat, table.attendance[seat]._replace(arrived=True))
    if table.deadline and all(table.attendance[each].arrived for each in table.people()):
        if None not in table.nonces:
            return deal_next(table, moment)
        return table._replace(deadline=min(table.deadline, moment.now + NONCE_WAIT))
    return table


def give_nonce(table: TableState, player_id: int | None, nonce: str, moment: Moment) -> TableState:
    """A seat's first nonce stands. One that is early, late or repeated changes nothing."""
    seat = require_seat(table, player_id)
    if table.stage is not Stage.SHUFFLING or table.suspended or table.nonces[seat] is not None:
        return table
    table = table._replace(nonces=(*table.nonces[:seat], nonce, *table.nonces[seat + 1 :]))
    return table if None in table.nonces else deal_next(table, moment)


def ask_for_next_deal(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """The score stays up for its whole pause unless everyone present has read it."""
    seat = require_seat(table, player_id)
    if table.on_break:
        raise RefusedError(Refusal.ON_BREAK)
    if table.stage is not Stage.PLAYING or table.to_act is not None or table.attendance[seat].ready:
        return table
    table = table.with_attendance(seat, table.attendance[seat]._replace(ready=True))
    if all(table.attendance[each].ready or table.bot_plays(each) for each in table.people()):
        return table._replace(deadline=max(moment.now, table.opens_at))
    return table


def deal_next(table: TableState, moment: Moment) -> TableState:
    if before := table.match:
        match = before.next_deal(table.cards.deal(table.ruleset, before.deal_number + 1).hands)
    else:
        match = Match(table.length, table.cards.deal(table.ruleset, 1))
    table = table._replace(
        stage=Stage.PLAYING,
        match=match,
        attendance=tuple(map(conduct.for_new_deal, table.attendance)),
        automatic=(),
        last_timeout=None,
        unburied=0,
    )
    return open_turn(table, match, moment)
