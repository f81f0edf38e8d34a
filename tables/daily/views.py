"""The daily page, and the way from it to a table."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.identity import current_player, ensure_player
from accounts.introductions import is_unnamed
from tables.board.words import BOT_LABELS, GAME_NAMES, first_game, listed_games
from tables.daily import comparison, days, services
from tables.daily.deals import BENCHMARKS, DEALS
from tables.daily.forms import DealsForm
from tables.daily.models import DailyDeals, DailyTry
from tables.daily.queries import tries
from tables.daily.queries.boards import average_scores, board_of
from tables.daily.queries.progress import Progress, Status, progress_of
from tables.pages.parameters import whole_number
from tables.pages.sharing import share_link
from tables.pages.table_limits import opens_table, require_no_older_process

PAGE_SIZE, LAST_PAGE = 20, 100_000
WEEKS_BEST = 10


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _play(request)
    if code := request.GET.get("table", "").strip().lower():
        return _to_the_day_of(request, code)
    player = current_player(request)
    player_id = player.pk if player else None
    progress = progress_of(player_id)
    form = DealsForm(request.GET, usual_game=tries.last_game(player_id) or first_game())
    if not form.is_valid():
        return _refuse(request, form)
    variant, day = form.cleaned_data["variant"], form.cleaned_data["day"]
    context = {
        "variant": variant,
        "game": GAME_NAMES[variant],
        "day": day,
        "is_today": day == progress.today,
        "progress": progress,
        "unnamed": player and is_unnamed(player),
        "deal_numbers": range(1, DEALS + 1),
        **_navigation(progress, variant, day),
        **_results(request, player_id, progress, variant, day),
        **_boards(request, player_id, variant, day),
    }
    return render(request, "daily/daily.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    form = DealsForm(request.POST)
    if not form.is_valid():
        return _refuse(request, form)
    variant, day = form.cleaned_data["variant"], form.cleaned_data["day"]
    player = current_player(request)
    # No limit on new tables keeps a player from the one that they have.
    if player and (code := tries.table_to_return_to(player, variant, day)):
        return redirect("table", code)
    return _open(request, variant, day)


@opens_table
def _open(request: HttpRequest, variant: str, day: date) -> HttpResponse:
    require_no_older_process()
    return redirect("table", services.open_table(ensure_player(request), variant, day))


def _refuse(request: HttpRequest, form: DealsForm) -> HttpResponse:
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    variant = form.cleaned_data.get("variant")
    return redirect(_address(variant, days.today()) if variant else "daily")


def _to_the_day_of(request: HttpRequest, code: str) -> HttpResponse:
    known = code.isascii() and code.isalnum()
    if known and (of_day := DailyDeals.objects.filter(tries__table__code=code).first()):
        return redirect(_address(of_day.variant, of_day.day))
    messages.error(request, _("That is not a table of the daily deals."))
    return redirect("daily")


def _address(variant: str, day: date, **more: int) -> str:
    """Today's names no day, so that a bookmark or an open page is still right tomorrow."""
    named = {} if day == days.today() else {"day": day.isoformat()}
    return reverse("daily", query={"variant": variant, **named, **more})


def _navigation(progress: Progress, variant: str, day: date) -> dict[str, Any]:
    earliest, statuses = tries.earliest_day(), progress.games if day == progress.today else {}

    def link(other: date) -> str:
        return _address(variant, other) if earliest <= other <= progress.today else ""

    # Seven days that end with today, or with a multiple of seven days before it.
    last = day + (progress.today - day).days % 7 * days.DAY
    strip = [last - before * days.DAY for before in reversed(range(7))]
    hours, seconds = divmod(max(0, int(days.time_left(progress.today).total_seconds())), 3600)
    return {
        "games": [
            {"key": key, "name": name, "href": _address(key, day), "status": statuses.get(key)}
            for key, name in listed_games().items()
        ],
        "strip": [(each, link(each), each in progress.days_played) for each in strip],
        "earlier": link(strip[0] - days.DAY),
        "later": link(last + days.DAY),
        "todays": link(progress.today),
        "hours_left": hours,
        "minutes_left": seconds // 60,
    }


def _results(
    request: HttpRequest, player_id: int | None, progress: Progress, variant: str, day: date
) -> dict[str, Any]:
    own = tries.tries_at(player_id, variant, day).select_related("table").order_by("-pk")
    counted, practice = own.filter(practice=False).first(), own.filter(practice=True)
    latest = counted if day == progress.today else own.first()
    context: dict[str, Any] = {"status": Status.at(latest.table.stage) if latest else ""}
    if not tries.is_open_to(player_id, variant, day):
        return context
    of_day = DailyDeals.objects.filter(variant=variant, day=day).only("bot_scores").first()
    bots = of_day.bot_scores if of_day else {}
    steadys = bots.get("steady")
    finished: list[DailyTry] = [
        each for each in (counted, practice.exclude(total=None).first()) if each and each.scores
    ]
    averages = average_scores(variant, day)
    context |= {
        "is_open": True,
        "results": [(each, comparison.cells(each.scores or (), steadys)) for each in finished],
        "bots": [
            (level, BOT_LABELS[level], level in bots and comparison.cells(bots[level]))
            for level in (BENCHMARKS if of_day else ())
        ],
        "average": averages and comparison.cells(averages),
    }
    if counted and counted.scores:
        streak = progress.streak if day == progress.today else 0
        context["shared"] = comparison.shared_lines(variant, day, counted.scores, steadys, streak)
        context["link"] = f"{share_link(request, reverse('daily'))}&variant={variant}"
    return context


def _boards(request: HttpRequest, player_id: int | None, variant: str, day: date) -> dict[str, Any]:
    page = whole_number(request.GET.get("page", ""), 1, LAST_PAGE) or 1
    board = board_of(variant, [day], player_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    last_page, week = max(1, -(-board.players // PAGE_SIZE)), days.week_of(day)
    if page > last_page:
        page = last_page
        board = board_of(variant, [day], player_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    return {
        "board": board,
        "higher": page > 1 and _address(variant, day, page=page - 1),
        "lower": page < last_page and _address(variant, day, page=page + 1),
        "week": week,
        "week_board": board_of(variant, week, player_id, 0, WEEKS_BEST),
    }
