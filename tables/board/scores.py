"""The score sheet, and what is shown when a deal or a match ends."""

from collections.abc import Sequence

from tables.board.headlines import fortunes, headline, victory
from tables.board.pieces import Pieces, joined, keep_recent
from tables.perspective import Perspective
from tables.rules.match import totals_of
from tables.rules.ruleset import CLASSIC, Phase, Ruleset
from tables.rules.scoring import DealResult, side_tricks, terms_of


def sheet(
    pieces: Pieces,
    names: tuple[str, ...],
    results: tuple[DealResult, ...],
    ruleset: Ruleset = CLASSIC,
) -> str:
    """The default `ruleset` serves any game of four lone players."""
    totals = totals_of(results, ruleset.seats)
    return pieces.fill(
        "sheet",
        names=joined(pieces.fill("sheet_name", name=name) for name in names),
        rows=joined(_sheet_row(pieces, ruleset, *each) for each in enumerate(results, 1)),
        totals=joined(pieces.fill("sheet_total", total=total) for total in totals),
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
    for seat in sorted(range(ruleset.seats), key=places.__getitem__):
        bid, tricks = result.bids[seat], side_tricks(ruleset, result.tricks, seat)
        score, fortune = result.scores[seat], fared[seat]
        slots = {
            "seat": seat,
            "place": places[seat],
            "fortune": ("won" if seat in winners else "lost") if winners else fortune,
            "face": faces[seat],
            "name": names[seat],
            "stamp": pieces.markup[f"stamp_{fortune}"] if fortune else "",
            "count": _count(pieces, tricks, bid),
            "took": pieces.fill("took" if bid is None else "bid_and_took", bid=bid, tricks=tricks),
            "arithmetic": arithmetic(ruleset, result, seat),
            "sign": _sign(score),
            "score": f"{score:+}",
            "before": match.totals[seat] - score,
            "total": match.totals[seat],
        }
        rows.append(pieces.fill("podium_row" if winners else "outcome_row", **slots))
        sums.append(pieces.fill("sum_row", **slots))
    news = headline(pieces, names, ruleset, result)
    return pieces.fill(
        "match_ending" if winners else "deal_ending",
        title=victory(pieces, names, winners)
        if winners
        else pieces.fill("deal_scored", number=match.deal_number),
        mood=news.fortune,
        faces=joined(faces[seat] for seat in news.seats),
        headline=news.text,
        aside=news.aside,
        rows=joined(rows),
        sums=joined(sums),
    )


def arithmetic(ruleset: Ruleset, result: DealResult, seat: int) -> str:
    """The sum that gives a seat's score, such as "10×5 + 1×2"."""
    terms = terms_of(ruleset, result, seat)
    return " + ".join(f"{term.points_each}×{term.tricks}" for term in terms)


def progress(tricks: int, bid: int | None) -> dict[str, object]:
    """The slots that show a side's tricks, beside its bid if it has one."""
    if bid is None:
        return {"tricks": tricks, "bid": "", "count": tricks}
    return {"tricks": tricks, "bid": bid, "count": f"{tricks}/{bid}"}


@keep_recent
def _sheet_row(pieces: Pieces, ruleset: Ruleset, number: int, result: DealResult) -> str:
    cells = []
    for seat, (bid, score) in enumerate(zip(result.bids, result.scores, strict=True)):
        tricks = side_tricks(ruleset, result.tricks, seat)
        cells.append(
            pieces.fill(
                "sheet_cell",
                sign=_sign(score),
                score=score,
                tricks=tricks,
                bid="" if bid is None else bid,
                count=_count(pieces, tricks, bid),
                badge=pieces.markup["badge_declarer"] if seat == result.declarer else "",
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
