"""What the forms on a table's page have in common."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.limits import LimitError
from accounts.views import refused_name_page
from tables.board.notices import REFUSALS
from tables.pages.parameters import whole_number
from tables.pages.table_codes import table_or_404
from tables.state import TableState
from tables.steps.refusals import Refusal, RefusedError


def answer_form(
    request: HttpRequest, code: str, act: Callable[[HttpRequest, TableState], object]
) -> HttpResponse:
    """Lead back to the table with any refusal, or give that to a script as JSON."""
    table, refusal = table_or_404(code), ""
    try:
        act(request, table)
    except LimitError as error:
        refusal = str(error.message)
    except ValidationError as error:
        return refused_name_page(request, error, reverse("table", args=[table.code]))
    except RefusedError as error:
        refusal = str(REFUSALS[error.refusal])
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    return redirect("table", table.code)


def chosen_seat(request: HttpRequest, table: TableState) -> int | None:
    if not (text := request.POST.get("seat", "").strip()):
        return None
    seat = whole_number(text, -1, table.ruleset.seats)
    if seat not in range(table.ruleset.seats):
        raise RefusedError(Refusal.NO_SUCH_SEAT)
    return seat
