"""The part of a TableState that changes with play, as the JSON text in its row.

Hands are not stored: they follow from the card source. Only the current deal's moves are, so a
move costs the same in the last deal as in the first.
"""

import json
from typing import Any

from tables.rules.card_sources import CardSource, Fixed, Seeded
from tables.rules.match import Match
from tables.rules.scoring import DealResult
from tables.state import (
    Announcement,
    Attendance,
    Claim,
    Happening,
    Lapse,
    Parting,
    SeatRequest,
    TableState,
    Takeover,
    Timeout,
)

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def dump(table: TableState) -> str:
    match = table.match
    return _encode(
        {
            "host_seat": table.host_seat,
            "roster": table.roster,
            "attendance": table.attendance,
            "nonces": table.nonces,
            "deal": match.deal_number if match else 0,
            "moves": " ".join(match.deal.moves) if match else "",
            "results": match.results if match else (),
            "automatic": table.automatic,
            "last_timeout": table.last_timeout,
            "turn": table.turn,
            "opens_at": table.opens_at,
            "fresh_clocks": table.fresh_clocks,
            "rematch_code": table.rematch_code,
            "bot_level": table.bot_level,
            "fast_bots": table.fast_bots,
            "on_break": table.on_break,
            "breaks_taken": table.breaks_taken,
            "partings": table.partings,
            "excused": table.excused,
            "follows": table.follows,
            "cards": table.given_cards,
            "break_ends": table.break_ends,
            "lapse": table.lapse,
            "claim": table.claim,
            "claimed_from": table.claimed_from,
            "unburied": table.unburied,
            "by_partner": table.chosen_by_partner,
            "takeovers": table.takeovers,
            "requests": table.seat_requests,
            "browsers": table.old_browsers,
            "told": table.announcement,
            "tea": table.tea_votes,
            "tea_at": table.tea_asked_at,
            "room": table.room_id,
        }
    )


def restore(earlier: TableState, text: str) -> TableState:
    """`earlier`, any older version of this table, brought up to what `text` holds."""
    stored = json.loads(text)
    if stored.get("unburied", 0) != earlier.unburied:
        # The moves that were known may no longer be the first of the deal's.
        earlier = earlier._replace(match=None)
    table = earlier._replace(
        host_seat=stored["host_seat"],
        roster=int(stored["roster"]),
        attendance=tuple(Attendance(*fields) for fields in stored["attendance"]),
        nonces=tuple(stored["nonces"]),
        automatic=tuple(stored["automatic"]),
        last_timeout=Timeout(*stored["last_timeout"]) if stored["last_timeout"] else None,
        turn=int(stored["turn"]),
        opens_at=float(stored["opens_at"]),
        fresh_clocks=stored.get("fresh_clocks", 0),
        rematch_code=stored["rematch_code"],
        bot_level=stored.get("bot_level", ""),
        fast_bots=stored.get("fast_bots", False),
        on_break=stored.get("on_break", False),
        breaks_taken=stored.get("breaks_taken", 0),
        partings=tuple((who, Parting(how)) for who, how in stored.get("partings", ())),
        excused=tuple(stored.get("excused", ())),
        follows=stored.get("follows", 0),
        break_ends=stored.get("break_ends"),
        lapse=Lapse(lapse) if (lapse := stored.get("lapse")) else None,
        claim=Claim(claim[0], tuple(claim[1])) if (claim := stored.get("claim")) else None,
        claimed_from=tuple((deal, move) for deal, move in stored.get("claimed_from", ())),
        chosen_by_partner=tuple((deal, move) for deal, move in stored.get("by_partner", ())),
        unburied=int(stored.get("unburied", 0)),
        takeovers=tuple(Takeover(*fields) for fields in stored.get("takeovers", ())),
        seat_requests=tuple(SeatRequest(*fields) for fields in stored.get("requests", ())),
        old_browsers=tuple((who, seat) for who, seat in stored.get("browsers", ())),
        announcement=_restore_announcement(*told) if (told := stored.get("told")) else None,
        tea_votes=tuple(stored.get("tea", ())),
        tea_asked_at=float(stored.get("tea_at", 0)),
        room_id=int(stored.get("room", 0)),
        given_cards=_restore_cards(*cards) if (cards := stored.get("cards")) else None,
    )
    if not len(table.attendance) == len(table.nonces) == len(table.seats) > table.host_seat:
        raise ValueError("The state is for another number of seats.")
    return table._replace(match=_restore_match(table, stored) if stored["deal"] else None)


def was_dealt(text: str) -> bool:
    """True also if the text is too damaged to tell."""
    try:
        return bool(json.loads(text)["deal"])
    except (ValueError, KeyError, TypeError):
        return True


def _restore_announcement(what: str, player_id: int, at: float) -> Announcement:
    return Announcement(Happening(what), player_id, at)


def _restore_cards(first: str | int, second: Any) -> CardSource:
    if isinstance(first, str):
        return Seeded(first, second)
    return Fixed(first, tuple(map(tuple, second)))


def _restore_match(table: TableState, stored: dict[str, Any]) -> Match:
    number, known = stored["deal"], table.match
    if known and known.deal_number == number:
        deal = known.deal
    else:
        deal = table.cards.deal(table.ruleset, number)
    results = known.results if known else ()
    results += tuple(
        DealResult(declarer, contract, trump, tuple(bids), tuple(tricks), tuple(scores))
        for declarer, contract, trump, bids, tricks, scores in stored["results"][len(results) :]
    )
    return Match(table.length, deal.apply_all(stored["moves"].split()[len(deal.moves) :]), results)
