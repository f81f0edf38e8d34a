"""What must hold after any fault. Each check yields a sentence for every breach that it finds."""

import json
import subprocess
import time
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import psycopg
from psycopg.rows import namedtuple_row

from tables.rules.deal import Deal
from tables.rules.record import read_record
from tables.rules.ruleset import Phase
from tables.state import Stage
from tables.steps.pace import MOST_FRESH_CLOCKS
from tables.steps.suspension import UNCLAIMED_AFTER
from tests.faults.cards import cards_known, cards_named
from tests.faults.history import read_history
from tests.faults.witness import CLAIM, position_in
from tests.faults.workers import PACE
from tests.harness.client import Visitor
from tests.harness.server import BATAK

LONGEST_WAIT = 2
# So that a wait of over 10 s fails on any machine.
MOST_EXCUSED = 0.8
# The pulse cannot show an outage that starts this near a deadline (docs/operating.md).
LAST_MOMENT = 2


# Each seat's result, and for a rated person the rating before it and their rating now.
_SEATS = """
SELECT code, s.number, total, place, deals, rated AND bot = '' AS is_rated, rating_before,
    rating_after, earlier.ratings, matches, shown, later.matches_since
FROM tables_seat s JOIN tables_table t ON t.id = table_id
LEFT JOIN tables_rating r ON r.player_id = s.player_id AND r.variant = t.variant,
LATERAL (SELECT array_agg(rating_after ORDER BY o.finished_at) AS ratings {others} < s.finished_at)
    earlier,
LATERAL (SELECT count(*) AS matches_since {others} > s.finished_at) later
WHERE code = ANY(%s)
""".format(
    others="FROM tables_seat o JOIN tables_table u ON u.id = o.table_id"
    " WHERE o.player_id = s.player_id AND u.rated AND u.variant = t.variant AND o.finished_at"
)


class Recorded(NamedTuple):
    move: str
    automatic: bool
    # The seat whose turn it was to choose.
    chooser: int


class Evidence:
    """A `crowd` is anything with the `codes` of tables and the `pages` that were open at them."""

    def __init__(self, site, crowd, starvation, records=None):
        self.site, self.crowd, self.starvation = site, crowd, starvation
        self.taken_at = time.time()
        with psycopg.connect(site.database_url, autocommit=True) as database:
            self.histories = {code: read_history(database, code) for code in crowd.codes}
            over = [code for code in crowd.codes if self.ending(code).stage is Stage.OVER]
            self.seats = (
                database.cursor(row_factory=namedtuple_row).execute(_SEATS, [over]).fetchall()
            )
        if records is None:
            reader = Visitor(next(worker.url for worker in site.workers if worker.process))
            records = {code: reader.record(code) for code in over}
        self.records = records

    def ending(self, code):
        return self.histories[code][-1].table

    @cached_property
    def moves(self):
        """For each match that has ended, every move of its record by its position."""
        return {
            code: dict(_recorded_moves(read_record(record), self.ending(code)))
            for code, record in self.records.items()
        }

    def __str__(self):
        return (
            f"{sum(len(page.acknowledged) for page in self.crowd.pages)} acknowledged moves, "
            f"{sum(len(page.frames) for page in self.crowd.pages)} frames, "
            f"{sum(len(list(self.timeouts(code))) for code in self.histories)} timeouts. "
            f"Longest wait past a deadline: {max(wait for *_, wait in self.waits(False)):.2f} s, "
            f"or {max(wait for *_, wait in self.waits()):.2f} s allowing for a busy machine."
        )

    def blame(self, start, end, lenient=True):
        """The longest part of this time in which the site was up and, if lenient, had a core."""
        longest = 0
        for began, ended in self.site.uptimes(start, end) if start < end else ():
            excused = self.starvation.between(began, ended) if lenient else 0
            longest = max(longest, ended - began - min(excused, MOST_EXCUSED * (ended - began)))
        return longest

    def waits(self, lenient=True):
        for code, history in self.histories.items():
            times = [version.at for version in history[1:]] + [self.taken_at]
            for (at, table), next_at in zip(history, times, strict=True):
                if table.deadline is not None:
                    # A lone player's match is suspended only this long after their page has gone.
                    due = table.deadline + table.needs_sight * UNCLAIMED_AFTER
                    yield code, table.version, self.blame(max(at, due), next_at, lenient)

    def timeouts(self, code):
        """The table before each timeout."""
        for (_, before), (_, after) in pairwise(self.histories[code]):
            if before.waits_for_person and _timeouts(after, before) > _timeouts(before, before):
                yield before

    def fresh_clocks(self, code):
        for (_, before), (_, after) in pairwise(self.histories[code]):
            if after.fresh_clocks > before.fresh_clocks:
                yield before, after


def _timeouts(table, before):
    return table.attendance[before.chooser].timeouts_in_deal


def _recorded_moves(record, table):
    for number, recorded in enumerate(record.deals, 1):
        deal = Deal.start(record.ruleset, recorded.dealer, recorded.hands)
        for count, move in enumerate(recorded.moves, 1):
            by_partner = (number, count) in table.chosen_by_partner or table.seats[deal.chooser].bot
            chooser = deal.to_act if by_partner else deal.chooser
            position = position_in(deal, number, move)
            if count == recorded.claimed_from:
                yield position, Recorded(CLAIM, False, chooser)
                break
            yield position, Recorded(move, count in recorded.automatic, chooser)
            deal = deal.apply(move)


def no_move_is_lost(evidence):
    for page in evidence.crowd.pages:
        recorded = dict(evidence.moves.get(page.code, {}))
        for position, move in page.acknowledged if recorded else ():
            # Taking it out also catches a move that was forgotten and had to be made again.
            found = recorded.pop(position, None)
            if found != (move, False, page.seat):
                yield f"{move} by {page} was acknowledged at {position}; the record has {found}."


def no_move_is_doubled(evidence):
    sent = {(page.code, page.seat, *each) for page in evidence.crowd.pages for each in page.sent}
    for code, recorded in evidence.moves.items():
        seats = evidence.ending(code).seats
        for position, (move, automatic, seat) in recorded.items():
            if not (automatic or seats[seat].bot or (code, seat, position, move) in sent):
                yield f"The record has {move} at {position}, never sent by seat {seat} at {code}."


def no_version_is_undone(evidence):
    """Every version that is shown must be stored, so this covers bots' moves and timeouts too."""
    for code, history in evidence.histories.items():
        for (_, before), (_, after) in pairwise(history):
            if after.version != before.version + 1:
                yield f"Version {after.version} of {code} followed version {before.version}."
        deals = read_record(evidence.records[code]).deals if code in evidence.records else ()
        for _, table in history if deals else ():
            # A buried card may be taken back.
            if (match := table.match) and match.deal.phase is not Phase.BURY:
                moves = match.deal.moves
                if deals[match.deal_number - 1].moves[: len(moves)] != moves:
                    yield f"The record of {code} lacks the moves of version {table.version}."


def every_match_ends(evidence):
    for code in evidence.histories.keys() - evidence.records.keys():
        yield f"{code} stopped at version {evidence.ending(code).version}."
    for page in evidence.crowd.pages:
        if not page.deserted and page.screen.attributes.get("phase") != "over":
            yield f"The page of {page} never showed the end."


def every_record_verifies(evidence):
    if not evidence.records:
        return
    lines = "\n".join(map(json.dumps, evidence.records.values()))
    verify = subprocess.run(
        [*BATAK, "verify", "--json", "-"], input=lines, capture_output=True, text=True, check=False
    )
    if verify.returncode or len(verify.stdout.splitlines()) != len(evidence.records):
        yield f"batak verify exited with {verify.returncode}: {verify.stdout}{verify.stderr}"


def every_result_is_written(evidence):
    for seat in evidence.seats:
        match, written = evidence.ending(seat.code).match, (seat.total, seat.place, seat.deals)
        if written != (match.totals[seat.number], match.places[seat.number], len(match.results)):
            yield f"Seat {seat.number} at {seat.code} has the total, place and deals {written}."


def every_rated_match_is_rated_once(evidence):
    for seat in evidence.seats:
        earlier = seat.ratings or []
        if seat.is_rated:
            holds = (
                seat.matches == len(earlier) + 1 + seat.matches_since
                and earlier[-1:] in ([], [seat.rating_before])
                and (seat.matches_since or seat.shown == seat.rating_after)
            )
        else:
            holds = seat.rating_after is None
        if not holds:
            yield f"A rating at {seat.code} does not follow from its player's matches: {seat}"


def no_frame_holds_a_hidden_card(evidence):
    for page in evidence.crowd.pages:
        tables = {table.version: table for _, table in evidence.histories[page.code]}
        for frame in page.frames:
            table, allowed = tables.get(frame.version), set()
            if table is None:
                yield f"Version {frame.version} reached {page} and was never stored."
                continue
            if table.match:
                allowed = cards_known(table.match.deal, page.seat, table.claim and table.claim.seat)
            if hidden := cards_named(frame.text, page.visitor.language) - allowed:
                yield f"Version {frame.version} showed {sorted(hidden)} to {page}."
            if table.seed in frame.text and table.stage is not Stage.OVER:
                yield f"Version {frame.version} showed the seed to {page}."


def no_table_waits_past_its_deadline(evidence):
    for code, version, wait in evidence.waits():
        if wait > LONGEST_WAIT:
            yield f"{code} waited {wait:.1f} s past the deadline of version {version}."


def an_outage_gives_a_fresh_clock(evidence):
    for page in evidence.crowd.pages:
        for table in () if page.deserted else evidence.timeouts(page.code):
            if table.chooser != page.seat or table.fresh_clocks >= MOST_FRESH_CLOCKS:
                continue
            for began, workers in evidence.site.outages:
                if table.opens_at < began < table.deadline - LAST_MOMENT:
                    heard = [frame.worker for frame in page.frames if frame.at < began]
                    if heard and heard[-1] in workers:
                        yield f"The turn of {page} spanned an outage and timed out."
    for code in evidence.histories:
        for _, after in evidence.fresh_clocks(code):
            whole = PACE.clock(after.match.deal.phase, relaxed=False)
            if after.deadline - after.opens_at < whole:
                yield f"Version {after.version} of {code} has less than a whole clock."


CHECKS = (
    no_move_is_lost,
    no_move_is_doubled,
    no_version_is_undone,
    every_match_ends,
    every_record_verifies,
    every_result_is_written,
    every_rated_match_is_rated_once,
    no_frame_holds_a_hidden_card,
    no_table_waits_past_its_deadline,
    an_outage_gives_a_fresh_clock,
)


def pages_keep_pace(evidence):
    """For faults that leave a worker and the database up: each version is soon on every page."""
    for page in evidence.crowd.pages:
        if page.deserted:
            continue
        for at, table in evidence.histories[page.code]:
            seen = (frame.at for frame in page.frames if frame.version >= table.version)
            delay = evidence.blame(at, next(seen, evidence.taken_at))
            if at > evidence.crowd.gathered_at and delay > LONGEST_WAIT:
                yield f"Version {table.version} took {delay:.1f} s to reach {page}."


def breaches(evidence, *more_checks, most=3):
    """The first `most` of each check that has any, by its name."""
    found = {check.__name__: list(check(evidence))[:most] for check in (*CHECKS, *more_checks)}
    return {name: sentences for name, sentences in found.items() if sentences}
