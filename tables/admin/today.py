"""The figures on the admin's first page. Each is counted on an index."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.admin.lists import start_of_today
from accounts.models import Player
from tables.admin.tables import stuck
from tables.models import FinishedMatch, Table
from tables.state import RUNNING_STAGES
from tables.store.signals import answers

# Receivers answer with a label, the rows to count, their list's query, and whether any is too many.
figures_requested = Signal()


class Figure(NamedTuple):
    label: str
    number: int
    url: str
    needs_attention: bool


def figures(request: HttpRequest) -> list[Figure]:
    """Only those whose list this admin may open."""
    today, players, tables = start_of_today(), Player.objects, Table.objects
    matches = FinishedMatch.objects.filter(finished_at__gte=today)
    running = tables.filter(deadline__gt=0, stage__in=RUNNING_STAGES)
    counted: list[tuple[str, QuerySet[Any], str, bool]] = [
        (_("Players today"), players.filter(last_seen_at__gte=today), "last_seen=today", False),
        (_("New players today"), players.filter(created_at__gte=today), "created=today", False),
        (_("Matches finished today"), matches, "finished=today", False),
        (_("Matches being played"), running, "stage=playing", False),
        (_("Stuck tables"), tables.filter(stuck()), "stage=stuck", True),
        *answers(figures_requested),
    ]
    shown = []
    for label, rows, query, should_be_none in counted:
        if admin.site.get_model_admin(rows.model).has_view_permission(request):
            meta, number = rows.model._meta, rows.count()
            url = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
            shown.append(Figure(label, number, f"{url}?{query}", should_be_none and number > 0))
    return shown
