"""Turning away new tables when the process is full, or a player or an address has too many."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.identity import current_player
from accounts.limits import LimitError, address_may_create
from accounts.models import Player
from tables.rules.ruleset import CLASSIC, IHALELI, Ruleset
from tables.runtime import capacity
from tables.store import live, meters
from tables.store.signals import answers, older_process_sought

View: TypeAlias = Callable[..., HttpResponse]

RETRY_AFTER = 60
MOST_LIVE_TABLES = 20
_KNOWN_TO_EVERY_RELEASE = (CLASSIC, IHALELI)


def opens_table(view: View) -> View:
    """For a view whose POST leads to a new table."""

    @wraps(view)
    def within_limits(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if request.method == "POST":
            capacity.count_matches()
            if capacity.is_full():
                return _full_page(request)
            if player := current_player(request):
                require_under_table_limit(player)
            if not address_may_create(request, "table"):
                raise LimitError(
                    _(
                        "Too many tables have been opened from your network. "
                        "Join an open table, or try again in an hour."
                    )
                )
        return view(request, *arguments, **options)

    return within_limits


def require_under_table_limit(player: Player) -> None:
    # Those that wait have a bound of their own, which never refuses.
    if live.tables_of(player).exclude(live.SUSPENDED).count() >= MOST_LIVE_TABLES:
        raise LimitError(_("You are at too many unfinished tables. Finish or leave one first."))


def require_playable_everywhere(ruleset: Ruleset, clock: int | None = None) -> None:
    """In a deploy, an older process would close another game's table, and ignore house rules."""
    if clock or ruleset not in _KNOWN_TO_EVERY_RELEASE:
        require_no_older_process()


def require_no_older_process() -> None:
    if any(answers(older_process_sought)):
        raise LimitError(
            _(
                "The site is being updated, and this game or these rules have to wait for that. "
                "Try again in a minute."
            )
        )


def _full_page(request: HttpRequest) -> HttpResponse:
    meters.REFUSED_TABLES.inc()
    response = render(request, "pages/full.html", status=503)
    response["Retry-After"] = RETRY_AFTER
    # Django would log each refusal as an error.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
