"""What must hold after any fault. Each check yields a sentence for every breach that it finds."""

import json
import subprocess
import time
from itertools import pairwise

from tables.rules.deal import Deal
from tables.rules.record import read_record
from tables.state import Stage
from tests.faults.cards import cards_known, cards_named
from tests.faults.history import query, read_history
from tests.faults.pages import Position
from tests.faults.workers import PACE
from tests.harness.client import Visitor
from tests.harness.server import BATAK

LONGEST_WAIT = 2
# So that a wait of over 10 s fails on any machine.
MOST_EXCUSED = 0.8
# The pulse cannot show an outage that starts this near a deadline (docs/operating.md).
LAST_MOMENT = 2


class Evidence:
    def __init__(self, site, crowd, starvation):
        self.site, self.crowd, self.starvation = site, crowd, starvation
        self.taken_at = time.time()
        self.histories = {code: read_history(site.database_url, code) for code in crowd.codes}
        reader = Visitor(next(worker.url for worker in site.workers if worker.process))
        self.records = {
            code: reader.record(code)
            for code, history in self.histories.items()
            if history[-1].table.stage is Stage.OVER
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
        """The part of this time for which the site was up and, if lenient, had a core to run on."""
        for began, ended in self.site.downtime:
            if start < end and began < end and start < ended:
                return max(self.blame(start, began, lenient), self.blame(ended, end, lenient))
        excused = self.starvation.between(start, end) if lenient else 0
        return max(0, end - start - min(excused, MOST_EXCUSED * (end - start)))

    def waits(self, lenient=True):
        for code, history in self.histories.items():
            times = [version.at for version in history[1:]] + [self.taken_at]
            for (at, table), next_at in zip(history, times, strict=True):
                if table.deadline is not None:
                    yield code, table.version, self.blame(max(at, table.deadline), next_at, lenient)

    def timeouts(self, code):
        """The table before each timeout."""
        for (_, before), (_, after) in pairwise(self.histories[code]):
            if before.to_act is not None and _timeouts(after, before) > _timeouts(before, before):
                yield before

    def fresh_clocks(self, code):
        for (_, before), (at, after) in pairwise(self.histories[code]):
            if before.to_act is not None and before.turn == after.turn and at >= before.deadline:
                yield before, after


def _timeouts(table, before):
    return table.attendance[before.to_act].timeouts_in_deal


def _recorded_moves(record, seat):
    """Each of a seat's moves by its position, with whether it was automatic."""
    record, moves = read_record(record), {}
    for number, recorded in enumerate(record.deals, 1):
        deal = Deal.start(record.ruleset, recorded.dealer, recorded.hands)
        for count, move in enumerate(recorded.moves, 1):
            if deal.to_act == seat:
                position = Position(number, deal.phase.value, len(deal.hands[seat]))
                moves[position] = move, count in recorded.automatic
            deal = deal.apply(move)
    return moves


def _players_and_their_records(evidence):
    for page in evidence.crowd.pages:
        if page.seat is not None and page.code in evidence.records:
            yield page, _recorded_moves(evidence.records[page.code], page.seat)


def no_move_is_lost(evidence):
    for page, recorded in _players_and_their_records(evidence):
        if not page.acknowledged:
            yield f"No move of {page} was acknowledged."
        for position, move in page.acknowledged:
            # Taking it out also catches a move that was forgotten and had to be made again.
            found = recorded.pop(position, None)
            # After a deal's last card, no frame need say whether a timeout came first.
            if found != (move, False) and (found != (move, True) or position.cards_held > 1):
                yield f"{move} by {page} was acknowledged at {position}; the record has {found}."


def no_move_is_doubled(evidence):
    for page, recorded in _players_and_their_records(evidence):
        for position, (move, automatic) in recorded.items():
            if not automatic and (position, move) not in page.sent:
                yield f"The record has {move} at {position}, which {page} never sent."


def every_match_ends(evidence):
    for code in evidence.histories.keys() - evidence.records.keys():
        yield f"{code} stopped at version {evidence.histories[code][-1].table.version}."
    for page in evidence.crowd.pages:
        if page.code != evidence.crowd.unwatched and page.screen.attributes.get("phase") != "over":
            yield f"The page of {page} never showed the end."


def every_record_verifies(evidence):
    lines = "\n".join(map(json.dumps, evidence.records.values()))
    verify = subprocess.run(
        [*BATAK, "verify", "--json", "-"], input=lines, capture_output=True, text=True, check=False
    )
    if verify.returncode or len(verify.stdout.splitlines()) != len(evidence.records):
        yield f"batak verify exited with {verify.returncode}: {verify.stdout}{verify.stderr}"


def every_rated_match_is_rated_once(evidence):
    rows = query(
        evidence.site.database_url,
        "SELECT code, matches, shown = rating_after FROM tables_rating"
        " JOIN tables_seat USING (player_id) JOIN tables_table t ON t.id = table_id",
    )
    if rows != [(evidence.crowd.rated, 1, True)] * 4:
        yield f"Each rating's table, its matches, and whether it is as the seat says: {rows}"


def no_frame_holds_a_hidden_card(evidence):
    for page in evidence.crowd.pages:
        tables = {table.version: table for _, table in evidence.histories[page.code]}
        for frame in page.frames:
            table, allowed = tables.get(frame.version), set()
            if table is None:
                yield f"Version {frame.version} reached {page} and was never stored."
                continue
            if table.match:
                allowed = cards_known(table.match.deal, page.seat)
            if hidden := cards_named(frame.text, page.visitor.language) - allowed:
                yield f"Version {frame.version} showed {sorted(hidden)} to {page}."
            if table.seed in frame.text and table.stage is not Stage.OVER:
                yield f"Version {frame.version} showed the seed to {page}."


def no_table_waits_past_its_deadline(evidence):
    for code, version, wait in evidence.waits():
        if wait > LONGEST_WAIT:
            yield f"{code} waited {wait:.1f} s past the deadline of version {version}."


def an_outage_gives_a_fresh_clock(evidence):
    for began, workers in evidence.site.outages:
        for page in evidence.crowd.pages:
            heard = [frame.worker for frame in page.frames if frame.at < began]
            if page.code == evidence.crowd.unwatched or not heard or heard[-1] not in workers:
                continue
            for table in evidence.timeouts(page.code):
                spanned = table.opens_at < began < table.deadline - LAST_MOMENT
                if table.to_act == page.seat and spanned:
                    yield f"The turn of {page} spanned an outage and timed out."
    for code in evidence.histories:
        for _, after in evidence.fresh_clocks(code):
            whole = PACE.clock(after.match.deal.phase, relaxed=False)
            if not after.attendance[after.to_act].away and after.deadline - after.opens_at < whole:
                yield f"Version {after.version} of {code} has less than a whole clock."


CHECKS = (
    no_move_is_lost,
    no_move_is_doubled,
    every_match_ends,
    every_record_verifies,
    every_rated_match_is_rated_once,
    no_frame_holds_a_hidden_card,
    no_table_waits_past_its_deadline,
    an_outage_gives_a_fresh_clock,
)


def pages_keep_pace(evidence):
    """For faults that leave a worker and the database up: each version is soon on every page."""
    for page in evidence.crowd.pages:
        if page.code == evidence.crowd.unwatched:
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
