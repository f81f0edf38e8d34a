"""The score sheet, and the arithmetic at the end of a deal."""

from tables.board.pieces import Pieces, joined, keep_recent
from tables.perspective import Perspective
from tables.rules.match import places_of, totals_of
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


def outcome(pieces: Pieces, names: tuple[str, ...], match: Perspective) -> str:
    """How the deal just finished was scored and, after the last, everyone's place."""
    if match.phase is not Phase.SCORED:
        return ""
    ruleset, result = match.ruleset, match.results[-1]
    places = places_of(match.totals, ruleset.seats_per_side)
    rows = joined(
        pieces.fill(
            "outcome_row",
            seat=seat,
            place=places[seat],
            name=names[seat],
            took=pieces.fill(
                "took" if result.bids[seat] is None else "bid_and_took",
                bid=result.bids[seat],
                tricks=side_tricks(ruleset, result.tricks, seat),
            ),
            sign=_sign(result.scores[seat]),
            arithmetic=arithmetic(ruleset, result, seat),
            score=f"{result.scores[seat]:+}",
            total=match.totals[seat],
        )
        for seat in sorted(range(ruleset.seats), key=places.__getitem__)
    )
    if match.winner is None:
        title = pieces.fill("deal_scored", number=match.deal_number)
    else:
        title = pieces.fill("match_won", name=" & ".join(names[seat] for seat in match.winners))
    return pieces.fill("outcome", title=title, rows=rows)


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
    cells = joined(
        pieces.fill(
            "sheet_cell",
            sign=_sign(score),
            score=score,
            **progress(side_tricks(ruleset, result.tricks, seat), result.bids[seat]),
            badge=pieces.markup["badge_declarer"] if seat == result.declarer else "",
        )
        for seat, score in enumerate(result.scores)
    )
    return pieces.fill("sheet_row", number=number, trump=pieces.suits[result.trump], cells=cells)


def _sign(score: int) -> str:
    return "loss" if score < 0 else "gain"
