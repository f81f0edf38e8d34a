"""A replayed match as plain text, for a terminal."""

from collections.abc import Iterable, Iterator

from tables.rules.house_rules import options_of
from tables.rules.match import Match
from tables.rules.record import Record

_LONGEST_NAME = 40


def score_sheet(record: Record, match: Match, players: object) -> Iterator[str]:
    """The sheet's lines. `players` is whatever the record holds under that key."""
    checked = "checked" if record.shuffle else "not checked (no seed)"
    options = options_of(record.ruleset, record.length)
    rules = (f"{name} {value}".lower() for name, value in options.items())
    yield ", ".join([record.ruleset.key, *rules, f"shuffle {checked}"])
    yield from _names(players, match.ruleset.seats)
    yield _row(
        "Deal  Declarer  Contract  Trump", (f"Seat {seat}" for seat in range(match.ruleset.seats))
    )
    for number, deal in enumerate(match.results, 1):
        declarer, contract = ("-", "-") if deal.declarer is None else (deal.declarer, deal.contract)
        yield _row(
            f"{number:>4}  {declarer!s:>8}  {contract!s:>8}  {deal.trump:>5}",
            (
                f"{score:+} ({tricks})"
                for score, tricks in zip(deal.scores, deal.tricks, strict=True)
            ),
        )
    yield _row("Total", map(str, match.totals))
    yield _outcome(match)


def _row(heading: str, cells: Iterable[str]) -> str:
    return heading.ljust(31) + "".join(cell.rjust(11) for cell in cells)


def _names(players: object, seats: int) -> Iterator[str]:
    # Each name ends a line of its own, where right-to-left text cannot reorder the columns.
    for seat, player in enumerate(players[:seats] if isinstance(players, list) else []):
        if not isinstance(player, dict):
            continue
        name, bot = player.get("name"), player.get("bot")
        if isinstance(name, str):
            yield f"Seat {seat}{' (bot)' if bot else ''}: {name[:_LONGEST_NAME]}"
        elif bot and isinstance(bot, str):
            yield f"Seat {seat} (bot): {bot[:_LONGEST_NAME]}"


def _outcome(match: Match) -> str:
    if len(match.winners) > 1:
        return f"Seats {' and '.join(map(str, match.winners))} win."
    if match.winner is not None:
        return f"Seat {match.winner} wins."
    if match.deal.to_act is None:
        return f"Unfinished: deal {match.deal_number + 1} comes next."
    legal = " ".join(match.deal.legal())
    return f"Unfinished: seat {match.deal.to_act} is to act in deal {match.deal_number}: {legal}"
