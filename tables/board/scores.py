"""The score sheet, and the arithmetic at the end of a deal."""

from tables.board.pieces import Pieces
from tables.perspective import Perspective
from tables.rules.cards import SEATS
from tables.rules.match import places_of, totals_of
from tables.rules.ruleset import Phase, Ruleset
from tables.rules.scoring import DealResult


def sheet(pieces: Pieces, names: tuple[str, ...], results: tuple[DealResult, ...]) -> str:
    rows = "".join(
        pieces.fill(
            "sheet_row",
            number=number,
            trump=pieces.suits[result.trump],
            cells="".join(_sheet_cell(pieces, result, seat) for seat in range(SEATS)),
        )
        for number, result in enumerate(results, 1)
    )
    return pieces.fill(
        "sheet",
        names="".join(pieces.fill("sheet_name", name=name) for name in names),
        rows=rows,
        totals="".join(pieces.fill("sheet_total", total=total) for total in totals_of(results)),
    )


def outcome(pieces: Pieces, names: tuple[str, ...], match: Perspective) -> str:
    """How the deal just finished was scored and, after the last, everyone's place."""
    if match.phase is not Phase.SCORED:
        return ""
    result, places = match.results[-1], places_of(match.totals)
    rows = "".join(
        pieces.fill(
            "outcome_row",
            seat=seat,
            place=places[seat],
            name=names[seat],
            took=pieces.fill(
                "took" if result.bids[seat] is None else "bid_and_took",
                bid=result.bids[seat],
                tricks=result.tricks[seat],
            ),
            sign=_sign(result.scores[seat]),
            arithmetic=arithmetic(match.ruleset, result, seat),
            score=f"{result.scores[seat]:+}",
            total=match.totals[seat],
        )
        for seat in sorted(range(SEATS), key=places.__getitem__)
    )
    if match.winner is None:
        title = pieces.fill("deal_scored", number=match.deal_number)
    else:
        title = pieces.fill("match_won", name=names[match.winner])
    return pieces.fill("outcome", title=title, rows=rows)


def arithmetic(ruleset: Ruleset, result: DealResult, seat: int) -> str:
    """The sum that gives a seat's score, such as "10×5 + 1×2"."""
    bid, tricks = result.bids[seat], result.tricks[seat]
    per_bid, per_extra = (
        ruleset.scoring.points_per_bid_trick,
        ruleset.scoring.points_per_extra_trick,
    )
    if result.scores[seat] < 0:
        return f"-{per_bid}×{bid or result.contract}"
    if bid is None:
        return f"{per_extra}×{tricks}"
    return f"{per_bid}×{bid}" + (f" + {per_extra}×{tricks - bid}" if tricks > bid else "")


def progress(tricks: int, bid: int | None) -> dict[str, object]:
    """The slots that show a side's tricks, beside its bid if it has one."""
    if bid is None:
        return {"tricks": tricks, "bid": "", "count": tricks}
    return {"tricks": tricks, "bid": bid, "count": f"{tricks}/{bid}"}


def _sheet_cell(pieces: Pieces, result: DealResult, seat: int) -> str:
    bid, tricks, score = result.bids[seat], result.tricks[seat], result.scores[seat]
    return pieces.fill(
        "sheet_cell",
        sign=_sign(score),
        score=score,
        **progress(tricks, bid),
        badge=pieces.markup["badge_declarer"] if seat == result.declarer else "",
    )


def _sign(score: int) -> str:
    return "loss" if score < 0 else "gain"
