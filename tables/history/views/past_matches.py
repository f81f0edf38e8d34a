"""A player's finished matches."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from accounts.models import Player
from tables.board.words import GAME_NAMES, listed_games, occupant_name
from tables.history.queries import Bookmark, Entry, Filters, Page, page_of
from tables.pages.parameters import LARGEST_ID, whole_number
from tables.pages.unfinished import unfinished_tables
from tables.rules.ruleset import RULESETS

MOST_RUNNING_SHOWN = 20
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LATEST = (datetime.max.replace(tzinfo=UTC) - _EPOCH) // _MICROSECOND


class _Option(NamedTuple):
    meaning: Any
    label: object


# By parameter and then by value, in the order of Filters.
_FILTERS = {
    "variant": {key: _Option(key, name) for key, name in GAME_NAMES.items()},
    "rated": {
        "yes": _Option(True, pgettext_lazy("matches", "Rated")),
        "no": _Option(False, pgettext_lazy("matches", "Unrated")),
    },
    "result": {
        "won": _Option(True, pgettext_lazy("matches", "Won")),
        "lost": _Option(False, pgettext_lazy("matches", "Lost")),
    },
}


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    asked = {name: value.strip().lower() for name, value in request.GET.dict().items()}
    viewer = current_player(request)
    subject = _subject(asked.get("player", ""), viewer)
    whose = {"player": str(subject.pk)} if subject and subject != viewer else {}
    chosen = {name: asked[name] for name in _FILTERS if asked.get(name) in _FILTERS[name]}
    bookmarks = {name: _read_bookmark(asked.get(name, "")) for name in ("before", "after")}
    page = Page([], has_newer=False, has_older=False)
    if subject:
        meanings = (_FILTERS[n][chosen[n]].meaning if n in chosen else None for n in _FILTERS)
        page = page_of(subject.pk, viewer.pk if viewer else None, Filters(*meanings), **bookmarks)
    paged = any(bookmarks.values())
    running = [] if whose or paged else unfinished_tables(viewer)[:MOST_RUNNING_SHOWN]
    context = {
        "other": subject if whose else None,
        "running": running,
        "complaints": _complaints(asked, {**chosen, **bookmarks}),
        "filters": _filter_links(whose, chosen),
        "filtered": bool(chosen),
        "paged": paged,
        "rows": [_row(entry) for entry in page.entries],
        "unfiltered": _address(whose),
        "latest": _address(whose | chosen),
        **_page_links(page, whose | chosen),
    }
    return render(request, "history/history.html", context)


def _subject(asked: str, viewer: Player | None) -> Player | None:
    """A guest's history is theirs alone, as they have no profile."""
    if not asked:
        return viewer
    player_id = whole_number(asked, 0, LARGEST_ID)
    if player_id is None:
        raise Http404
    if viewer and viewer.pk == player_id:
        return viewer
    return get_object_or_404(Player, pk=player_id, user__isnull=False)


def _complaints(asked: Mapping[str, str], understood: Mapping[str, object]) -> list[str]:
    return [
        _("The address has an unknown value for “%(name)s”, so that part was ignored.")
        % {"name": name}
        for name in (*_FILTERS, "before", "after")
        if asked.get(name) and not understood.get(name)
    ]


def _row(entry: Entry) -> dict[str, object]:
    side = RULESETS[entry.variant].side_of(entry.own.number)
    others = [
        (occupant_name(seat.number, seat.name, seat.bot), seat.bot, seat.number in side)
        for seat in sorted(entry.others, key=lambda seat: seat.number not in side)
    ]
    return {"entry": entry, "own": entry.own, "game": GAME_NAMES[entry.variant], "others": others}


def _filter_links(whose: dict[str, str], chosen: dict[str, str]) -> list[list[dict[str, object]]]:
    """Each link turns its filter on, or off again, and keeps the others."""

    def link(name: str, value: str, label: object) -> dict[str, object]:
        on = chosen.get(name) == value
        return {
            "label": label,
            "on": on,
            "href": _address(whose | chosen | {name: "" if on else value}),
        }

    games = {key: _FILTERS["variant"][key] for key in listed_games()}
    return [
        [link(name, value, option.label) for value, option in options.items()]
        for name, options in (_FILTERS | {"variant": games}).items()
    ]


def _page_links(page: Page, kept: dict[str, str]) -> dict[str, str]:
    links = {}
    if page.entries and page.has_newer:
        links["newer"] = _address(kept | {"after": write_bookmark(page.entries[0].bookmark)})
    if page.entries and page.has_older:
        links["older"] = _address(kept | {"before": write_bookmark(page.entries[-1].bookmark)})
    return links


def _address(parameters: dict[str, str]) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return reverse("history") + (f"?{query}" if query else "")


def write_bookmark(bookmark: Bookmark) -> str:
    return f"{(bookmark.finished_at - _EPOCH) // _MICROSECOND}-{bookmark.seat_id}"


def _read_bookmark(text: str) -> Bookmark | None:
    time, _dash, seat = text.partition("-")
    microseconds, seat_id = whole_number(time, 0, _LATEST), whole_number(seat, 0, LARGEST_ID)
    if microseconds is None or seat_id is None:
        return None
    return Bookmark(_EPOCH + microseconds * _MICROSECOND, seat_id)
