"""Admin lists that do not slow as the site grows, and answer only the questions they offer."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db import connection
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, spelt_like
from accounts.names import name_key, spelling_key

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

PAGES_COUNTED = 40
LONGEST_SEARCH = 100


def whole_number(typed: str) -> int | None:
    """A number, in any script's digits, that every database can hold."""
    return int(typed) if typed.isdecimal() and len(typed) < 16 else None


def start_of_today() -> datetime:
    return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)


def moment(when: datetime | None) -> str:
    """Short, and the same in every language."""
    return format_html('<bdi dir="ltr">{}</bdi>', f"{when:%Y-%m-%d %H:%M}") if when else "-"


def named(typed: str) -> QuerySet[Player]:
    return Player.objects.filter(spelt_like(typed))


def name_starts_with(typed: str) -> Q:
    key = spelling_key(typed)
    if connection.vendor == "sqlite":
        # Its LIKE ignores case, and so cannot use the index.
        starts = Q(spelling_key__gte=key, spelling_key__lt=key + "\U0010ffff")
    else:
        starts = Q(spelling_key__startswith=key)
    return starts | Q(name_key=name_key(typed))


def link_to(row: Model | None, model: type[Model] | None = None) -> str | None:
    if row is None:
        return None
    meta = (model or row)._meta
    url = reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, row)


class ChoiceFilter(admin.SimpleListFilter):
    """Fixed choices, so that offering them takes no query."""

    # By the value in the address: a label and a condition.
    options: Mapping[str, tuple[Any, Q]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(value, label) for value, (label, _condition) in self.options.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        if value is None:
            return queryset
        if value not in self.options:
            raise IncorrectLookupParameters
        return queryset.filter(self.options[value][1])


def since_filter(column: str, heading: Any) -> type[ChoiceFilter]:
    class Since(ChoiceFilter):
        title, parameter_name = heading, column.removesuffix("_at")

        def __init__(self, *arguments: Any) -> None:
            periods = {"today": (_("Today"), 0), "week": (_("Past 7 days"), 7)}
            self.options = {
                value: (label, Q((f"{column}__gte", start_of_today() - timedelta(days))))
                for value, (label, days) in periods.items()
            }
            super().__init__(*arguments)

    return Since


class PlayerFilter(admin.SimpleListFilter):
    """`?player=7`, which a player's page links to. It shows only while it applies."""

    title = _("player")
    parameter_name = "player"
    column = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        value = self.value()
        if value is None:
            return []
        player = Player.objects.filter(pk=whole_number(value) or 0).first()
        return [(value, player.name if player else "-")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(Q((self.column, whole_number(self.value() or "") or 0)))


class _Pages(Paginator):  # type: ignore[type-arg]
    """Counts only as far as `most`."""

    def __init__(self, rows: QuerySet[Any], per_page: int, most: int) -> None:
        super().__init__(rows, per_page)
        found = rows.order_by().values("pk")[: most + 1].count()
        self.count, self.has_more = min(found, most), found > most


class _List(ChangeList):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.title = str(self.opts.verbose_name_plural).capitalize()

    def get_filters(self, request: HttpRequest) -> Any:
        filters = super().get_filters(request)
        # Django would obey any other parameter, and `?seed__startswith=` would spell out a seed.
        if filters[2]:
            raise IncorrectLookupParameters
        return filters

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Django obeys `?o=` even for a column that is not sortable."""
        return list(self.model_admin.get_ordering(request))


class ListAdmin(ModelAdmin):
    list_per_page = list_max_show_all = 25
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)

    def matching(self, rows: QuerySet[Any], typed: str) -> QuerySet[Any]:
        """The rows that a search finds. `search_fields` only makes the box appear."""
        return rows.none()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if len(search_term) > LONGEST_SEARCH or "\0" in search_term:
            return queryset.none(), False
        typed = search_term.strip()
        return self.matching(queryset, typed) if typed else queryset, False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        found = whole_number(object_id) is not None
        return super().get_object(request, object_id, from_field or None) if found else None

    def response_action(self, request: HttpRequest, *others: Any, **options: Any) -> Any:
        """Django hands the chosen ids to the database unchecked."""
        if any(whole_number(pk) is None for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest("A chosen row's id is not a number.")
        return super().response_action(request, *others, **options)

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return _List

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *others: Any, **options: Any
    ) -> _Pages:
        earlier = (whole_number(request.GET.get(PAGE_VAR, "")) or 1) - 1
        return _Pages(queryset, per_page, (earlier + PAGES_COUNTED) * per_page)
