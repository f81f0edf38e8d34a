"""A finished match: its result, and its replay. Any other table's visitor is sent to the table."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from tables.board import headlines, rule_words, scores, words
from tables.board.pieces import Pieces, joined, pieces_in
from tables.board.scene import edges_of_seats
from tables.history.queries import Result, finish_time, results_at
from tables.history.replay import Frame, frames_of, packed
from tables.pages.parameters import whole_number
from tables.pages.sharing import table_preview
from tables.pages.shown_records import record_for
from tables.pages.table_codes import table_or_404
from tables.review.queries import findings_at, marks_in
from tables.rules.match import slam_winners
from tables.state import TableState
from tables.store.records import former_occupants


@require_safe
@never_cache
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    record = record_for(request, table)
    if record is None or table.match is None:
        return redirect("table", table.code)
    pieces, names = pieces_in(request.LANGUAGE_CODE), _names(request, table)
    results, own_seat = results_at([table.id])[table.id], _own_seat(request, table)
    slam = slam_winners(table.ruleset, table.match.results[-1])
    sheet = scores.sheet(pieces, tuple(names), table.match.results, table.ruleset)
    context = {
        "code": table.code,
        "kind": table.kind,
        "rated": table.rated,
        "game": words.GAME_NAMES[table.ruleset.key],
        "length": words.match_length(table.ruleset, table.length),
        "house_rules": rule_words.differences(table.ruleset),
        "finished_at": finish_time(table.id),
        "places": _places(table, results, names, pieces),
        "slam": pieces.fill("slam", tricks=table.ruleset.hand_size) if slam else "",
        "victory": headlines.victory(pieces, names, table.match.winners),
        "own_seat": own_seat,
        "findings": findings_at(table, own_seat),
        "has_leaver": any(result.leaver for result in results),
        "reportable": [
            (result.number, result.name)
            for result in results
            if own_seat not in (None, result.number) and result.player_id is not None
        ],
        "takeovers": _takeovers(table, pieces),
        "sheet": sheet,
        "deal_numbers": range(1, len(record.deals) + 1),
        "shuffle": record.shuffle,
        "shared_cards": table.policy.shared_cards,
        "ruleset": table.ruleset,
        "preview": table_preview(request, table),
    }
    return render(request, "history/match.html", context)


@require_safe
@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    """The page, or with `format=json` only the deal's frames, which the page fetches ahead."""
    table, as_json = table_or_404(code), request.GET.get("format") == "json"
    record = record_for(request, table)
    if record is None:
        if as_json:
            raise Http404
        return redirect("table", table.code)
    own_seat, pieces = _own_seat(request, table), pieces_in(request.LANGUAGE_CODE)
    deal = whole_number(request.GET.get("deal", ""), 1, len(record.deals)) or 1
    bottom, findings = own_seat or 0, findings_at(table, own_seat)
    mistakes = sorted((m.deal, m.number - 1) for m in findings.mistakes) if findings else []
    marks = (
        marks_in(deal, findings, table, record, bottom, pieces) if findings and mistakes else None
    )
    frames = frames_of(table, record, deal, bottom, pieces, former_occupants(table), marks)
    if as_json:
        return JsonResponse(packed(frames), json_dumps_params={"ensure_ascii": False})
    move = whole_number(request.GET.get("move", ""), 0, len(frames) - 1) or 0
    parts = {element: joined(html) for element, html in frames[move].contents.items()}
    edges = edges_of_seats(bottom, table.ruleset.clockwise, table.ruleset.seats)
    lengths = [len(recorded.moves) + 1 for recorded in record.deals]
    context = {
        "preview": table_preview(request, table),
        "code": table.code,
        "game": words.GAME_NAMES[table.ruleset.key],
        "ruleset": table.ruleset,
        "deal": deal,
        "move": move,
        "last_move": len(frames) - 1,
        "data": frames[move].data,
        "parts": parts,
        "kitty": parts.get("kitty-cards"),
        "buried": parts.get("buried-cards"),
        "chairs": [
            {"edge": edge, "name": name}
            | {part: parts[f"{part}-{edge}"] for part in ("seat", "tally", "hand", "played")}
            for edge, name in zip(edges, _names(request, table), strict=True)
        ],
        "steps": _steps(frames, lengths, deal, move, mistakes),
        "marked": bool(mistakes),
        "script": {
            "lengths": lengths,
            "deal": deal,
            "move": move,
            "frames": packed(frames),
            "mistakes": mistakes,
        },
    }
    return render(request, "history/replay.html", context)


class _Place(NamedTuple):
    # Of the side's first seat, and of all its seats.
    result: Result
    side: list[Result]
    name: str
    faces: str


def _places(
    table: TableState, results: list[Result], names: list[str], pieces: Pieces
) -> list[_Place]:
    """One for each side, from first to last."""
    linked, places = names.copy(), []
    for each in results:
        if each.user_id:
            profile = reverse("profile", args=[each.player_id])
            linked[each.number] = format_html('<a href="{}">{}</a>', profile, names[each.number])
    for result in results:
        side = table.ruleset.side_of(result.number)
        if result.number == side[0]:
            faces = joined(pieces.avatar(seat, table.seats[seat]) for seat in side)
            members = [each for each in results if each.number in side]
            places.append(_Place(result, members, headlines.side_name(pieces, linked, side), faces))
    return places


def _takeovers(table: TableState, pieces: Pieces) -> list[dict[str, object]]:
    """In order, each with who had the seat before it and after it."""
    holders, listed = list(table.seats), list[dict[str, object]]()
    for takeover, former in reversed(former_occupants(table).items()):
        seat = takeover.seat
        names = [pieces.plain_name(seat, each) for each in (former, holders[seat])]
        listed.append({"takeover": takeover, "former": names[0], "name": names[1]})
        holders[seat] = former
    return listed[::-1]


def _steps(
    frames: list[Frame], lengths: list[int], deal: int, move: int, mistakes: list[tuple[int, int]]
) -> dict[str, str]:
    """Where each button leads before the script has loaded, or without it."""
    landmarks = [at for at, frame in enumerate(frames) if frame.landmark]
    behind = (deal - 1, lengths[deal - 2]) if deal > 1 else (deal, 0)
    ahead = (deal + 1, 0) if deal < len(lengths) else (deal, lengths[-1])
    first, last = move == 0, move == lengths[deal - 1]
    targets = {
        "previous_deal": (max(1, deal - 1) if first else deal, 0),
        "previous_trick": behind if first else (deal, max(at for at in landmarks if at < move)),
        "previous": behind if first else (deal, move - 1),
        "next": ahead if last else (deal, move + 1),
        "next_trick": ahead if last else (deal, min(at for at in landmarks if at > move)),
        "next_deal": ahead,
        "next_mistake": [*(at for at in mistakes if at > (deal, move)), *mistakes, ahead][0],
    }
    return {name: "?deal={}&move={}".format(*target) for name, target in targets.items()}


def _names(request: HttpRequest, table: TableState) -> list[str]:
    pieces = pieces_in(request.LANGUAGE_CODE)
    return [pieces.plain_name(seat, occupant) for seat, occupant in enumerate(table.seats)]


def _own_seat(request: HttpRequest, table: TableState) -> int | None:
    """Unlike `seat_of`, this counts a seat that the visitor left."""
    player = current_player(request)
    for seat, occupant in enumerate(table.seats):
        if player and occupant and occupant.player_id == player.pk:
            return seat
    return None
