"""The puzzle page, and the report of a try, whose reply brings the next puzzle."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import current_player, ensure_player
from accounts.limits import LimitError
from tables.pages.pasted_links import shareable
from tables.puzzles import services
from tables.puzzles.page import IDEA_WORDS, page_context
from tables.puzzles.puzzle import Puzzle
from tables.puzzles.queries.serving import matching, next_puzzle, tried_by
from tables.puzzles.queries.standing import puzzle_standing
from tables.puzzles.shipped import shipped
from tables.rules.errors import UnreadableError
from tables.rules.notation import read_move
from tables.rules.ruleset import RULESETS


class _Wish(NamedTuple):
    """The kind of puzzle that the address asks for, less any part that cannot be met."""

    variant: str
    idea: str
    problem: str = ""


@require_safe
@never_cache
@shareable
def puzzles(request: HttpRequest, puzzle_id: str = "") -> HttpResponse:
    player, wish = current_player(request), _wish_in(request)
    rating, tried = puzzle_standing(player).rating, tried_by(player)
    if wish.problem:
        messages.warning(request, wish.problem)
    puzzle = _named(puzzle_id) if puzzle_id else next_puzzle(matching(*wish[:2]), rating, tried)
    served = {"puzzle": puzzle._asdict(), "rating": rating, "repeat": puzzle.id in tried}
    context = page_context(request.LANGUAGE_CODE) | {"served": served, "wish": wish}
    return render(request, "puzzles/online.html", context)


@require_POST
@shareable
def report(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle = _named(puzzle_id)
    try:
        cards = map(read_move, request.POST.get("cards", "").split())
        solved = services.solves(puzzle, list(cards))
    except (UnreadableError, KeyError):
        return JsonResponse(
            {"refusal": _("Those cards cannot be played in this puzzle.")}, status=400
        )
    player, refusal = None, ""
    try:
        player = ensure_player(request)
        services.keep_if_first(player, puzzle, solved)
    except LimitError as error:
        refusal = error.messages[0]
    rating, tried = puzzle_standing(player).rating, [*tried_by(player), puzzle.id]
    following = next_puzzle(matching(*_wish_in(request)[:2]), rating, tried)
    served = {"puzzle": following._asdict(), "rating": rating, "repeat": following.id in tried}
    return JsonResponse(served | {"refusal": refusal}, status=429 if refusal else 200)


def _named(puzzle_id: str) -> Puzzle:
    if puzzle := shipped().get(puzzle_id.lower()):
        return puzzle
    raise Http404


def _wish_in(request: HttpRequest) -> _Wish:
    variant, idea = (request.GET.get(name, "").lower().split() for name in ("variant", "idea"))
    wish = _Wish("".join(variant), "-".join(idea).replace("_", "-"))
    if wish.variant not in ("", *RULESETS):
        return _Wish("", "", _("There is no such game, so these puzzles are from all of them."))
    if wish.idea not in ("", *IDEA_WORDS):
        return _Wish(wish.variant, "", _("There is no such idea, so these puzzles have any."))
    if not matching(wish.variant, wish.idea):
        return _Wish(
            wish.variant, "", _("This game has no puzzles with that idea. Here are its others.")
        )
    return wish
