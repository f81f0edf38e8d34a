"""What a latecomer does. These are forms, since the visitor may have no identity yet."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.identity import current_player
from accounts.introductions import introduce
from accounts.rates import Rate
from tables.friends import services
from tables.pages.parameters import LARGEST_ID, whole_number
from tables.pages.seat_forms import answer_form, chosen_seat
from tables.pages.table_limits import require_no_older_process, require_under_table_limit
from tables.rooms.services.membership import admit_to_table
from tables.runtime import capacity
from tables.state import TableState
from tables.steps.refusals import Refusal, RefusedError, require_friends

# Each puts a question over someone's table.
SEAT_REQUESTS = Rate("seat-request", most=5, seconds=600)


@require_POST
def take_seat(request: HttpRequest, code: str) -> HttpResponse:
    return answer_form(request, code, _take_seat)


@require_POST
def ask_for_seat(request: HttpRequest, code: str) -> HttpResponse:
    return answer_form(request, code, _ask_for_seat)


@require_POST
def only_watch(request: HttpRequest, code: str) -> HttpResponse:
    return answer_form(request, code, _only_watch)


def _take_seat(request: HttpRequest, table: TableState) -> None:
    require_friends(table)
    require_no_older_process()
    if table.suspended and capacity.is_full():
        raise RefusedError(Refusal.NO_ROOM)
    seat, player = chosen_seat(request, table), introduce(request)
    require_under_table_limit(player)
    admit_to_table(table, player)
    services.take_seat(table, player, seat)


def _ask_for_seat(request: HttpRequest, table: TableState) -> None:
    require_friends(table)
    holder_id = whole_number(request.POST.get("player", ""), 0, LARGEST_ID) or 0
    player = introduce(request)
    limits.count(request, SEAT_REQUESTS, player.pk)
    admit_to_table(table, player)
    services.ask_for_seat(table, player, holder_id)


def _only_watch(request: HttpRequest, table: TableState) -> None:
    if player := current_player(request):
        services.only_watch(table, player.pk)
