"""The score sheet, and what is shown when a deal or a match ends."""

from collections.abc import Sequence

from tables.board.headlines import fortunes, headline, side_name, took_too_many, victory
from tables.board.pieces import Pieces, joined, keep_recent
from tables.perspective import Perspective
from tables.rules.match import slam_winners, totals_of
from tables.rules.ruleset import CLASSIC, Phase, Ruleset
from tables.rules.scoring import DealResult, has_upper_limits, side_tricks, terms_of


def sheet(
    pieces: Pieces,
    names: tuple[str, ...],
    results: tuple[DealResult, ...],
    ruleset: Ruleset = CLASSIC,
) -> str:
    """The default `ruleset` serves any game of four lone players."""
    totals, sides = totals_of(results, ruleset.seats), ruleset.sides
    return pieces.fill(
        "sheet",
        names=joined(pieces.fill("sheet_name", name=side_name(pieces, names, s)) for s in sides),
        rows=joined(_sheet_row(pieces, ruleset, *each) for each in enumerate(results, 1)),
        totals=joined(pieces.fill("sheet_total", total=totals[side[0]]) for side in sides),
    )


def outcome(
    pieces: Pieces, names: tuple[str, ...], match: Perspective, faces: Sequence[str] = ()
) -> str:
    """How the deal just finished went or, after the last, the podium. `faces` go by seat."""
    if match.phase is not Phase.SCORED:
        return ""
    ruleset, result, winners = match.ruleset, match.results[-1], match.winners
    faces = faces or [""] * ruleset.seats
    places = match.places
    fared = fortunes(result)
    rows, sums = [], []
    for side in sorted(ruleset.sides, key=lambda side: places[side[0]]):
        seat, *partners = side
        score, fortune = result.scores[seat], fared[seat]
        face = joined(faces[each] for each in side)
        slots = {
            **_verdict(pieces, ruleset, result, seat, fortune),
            "place": places[seat],
            "fortune": ("won" if seat in winners else "lost") if winners else fortune,
            "face": pieces.fill("side_faces", faces=face) if partners else face,
            "name": side_name(pieces, names, side),
            "sign": _sign(score),
            "score": f"{score:+}",
            "before": match.totals[seat] - score,
            "total": match.totals[seat],
        }
        line = pieces.fill("podium_line" if winners else "outcome_line", **slots)
        for partner in partners:
            line = pieces.fill("partners_result", seat=partner, line=line, **slots)
        rows.append(pieces.fill("result", seat=seat, line=line, **slots))
        working = arithmetic(ruleset, result, seat)
        working = "" if working == str(score) else f"{working} = "
        sums.append(pieces.fill("sum_row", working=working, **slots))
    news = headline(pieces, names, ruleset, result)
    slam = slam_winners(ruleset, result)
    return pieces.fill(
        "match_ending" if winners else "deal_ending",
        title=victory(pieces, names, winners)
        if winners
        else pieces.fill("deal_scored", number=match.deal_number),
        slam=pieces.fill("slam", tricks=ruleset.hand_size) if slam else "",
        mood=news.fortune,
        faces=joined(faces[seat] for seat in news.seats),
        headline=news.text,
        aside=news.aside,
        rows=joined(rows),
        sums=joined(sums),
    )


def arithmetic(ruleset: Ruleset, result: DealResult, seat: int) -> str:
    """The sum that gives a seat's score: "10×5 + 1×2", or "8 + 2" where a trick is a point."""
    terms = terms_of(ruleset, result, seat)
    if ruleset.scoring.points_per_bid_trick == 1 or result.bids[seat] == 0:
        return " + ".join(str(term.points_each * term.tricks) for term in terms)
    return " + ".join(f"{term.points_each}×{term.tricks}" for term in terms)


def _verdict(
    pieces: Pieces, ruleset: Ruleset, result: DealResult, seat: int, fortune: str
) -> dict[str, str]:
    """The slots that say how a side fared, and why."""
    bid, tricks = result.bids[seat], side_tricks(ruleset, result.tricks, seat)
    stamp, need = fortune, ruleset.scoring.defenders_need
    took = pieces.fill("took" if bid is None else "bid_and_took", bid=bid, tricks=tricks)
    count = _count(pieces, tricks, bid)
    if bid is None and fortune and need > 1:
        took = count = pieces.fill("took_and_needed", tricks=tricks, need=need)
    elif bid is not None and has_upper_limits(ruleset):
        count = took
        if fortune == "down":
            stamp = "too_many" if took_too_many(ruleset, result, seat) else "too_few"
    return {"stamp": pieces.markup[f"stamp_{stamp}"] if stamp else "", "count": count, "took": took}


def progress(tricks: int, bid: int | None) -> dict[str, object]:
    """The slots that show a side's tricks, beside its bid if it has one."""
    if bid is None:
        return {"tricks": tricks, "bid": "", "count": tricks}
    return {"tricks": tricks, "bid": bid, "count": f"{tricks}/{bid}"}


@keep_recent
def _sheet_row(pieces: Pieces, ruleset: Ruleset, number: int, result: DealResult) -> str:
    cells = []
    for side in ruleset.sides:
        bid, score = result.bids[side[0]], result.scores[side[0]]
        tricks = side_tricks(ruleset, result.tricks, side[0])
        cells.append(
            pieces.fill(
                "sheet_cell",
                sign=_sign(score),
                score=score,
                tricks=tricks,
                bid="" if bid is None else bid,
                count=_count(pieces, tricks, bid),
                badge=pieces.markup["badge_declarer"] if result.declarer in side else "",
            )
        )
    return pieces.fill(
        "sheet_row", number=number, trump=pieces.suits[result.trump], cells=joined(cells)
    )


def _count(pieces: Pieces, tricks: int, bid: int | None) -> str:
    """In words, because "2/5" can be read from either end in Arabic."""
    return pieces.fill("took" if bid is None else "took_of_bid", tricks=tricks, bid=bid)


def _sign(score: int) -> str:
    return "loss" if score < 0 else "gain"
