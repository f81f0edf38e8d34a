"""The list of lessons, each lesson, and the real match in which it ends."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.identity import ensure_player
from tables.board.pieces import pieces_in
from tables.board.supplies import browser_table
from tables.board.words import GAME_NAMES, match_length
from tables.learn.lessons import FIRST, LESSONS
from tables.learn.scripts import for_the_page
from tables.pages.table_limits import opens_table, require_playable_everywhere
from tables.rules.ruleset import RULESETS
from tables.store import seating


@require_safe
def lessons(request: HttpRequest) -> HttpResponse:
    context = {
        "first": FIRST,
        "others": [
            (variant, GAME_NAMES[variant], lesson.teaches)
            for variant, lesson in LESSONS.items()
            if variant != FIRST
        ],
    }
    return render(request, "learn/lessons.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@opens_table
def lesson(request: HttpRequest, variant: str) -> HttpResponse:
    if variant not in LESSONS:
        raise Http404
    ruleset, language = RULESETS[variant], request.LANGUAGE_CODE
    if request.method == "POST":
        require_playable_everywhere(ruleset)
        # A newcomer's first bid should not race a clock.
        table = seating.open_solo(ensure_player(request), ruleset, "easy", relaxed=True)
        return redirect("table", table.code)
    scripts = [for_the_page(script, pieces_in(language)) for script in LESSONS[variant].scripts]
    context = {
        "variant": variant,
        "ruleset": ruleset,
        "game": GAME_NAMES[variant],
        "length": match_length(ruleset, ruleset.default_length),
        "lesson": {"variant": variant, "scripts": scripts},
        **browser_table(language, bots=[] if variant == FIRST else [variant]),
    }
    return render(request, "learn/lesson.html", context)
