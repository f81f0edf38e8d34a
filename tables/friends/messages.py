"""What friends ask of each other at a table, and their answers."""

from collections.abc import Callable

from tables.friends import services
from tables.runtime.messages import read_count
from tables.runtime.table_socket import Service, register_message
from tables.state import TableState
from tables.steps import tea
from tables.steps.pace import Moment
from tables.store.clock import this_moment
from tables.store.writes import change


def _stored(step: Callable[[TableState, int | None, Moment], TableState]) -> Service:
    return lambda known, player_id: change(known, lambda t: step(t, player_id, this_moment()))


register_message("tea", {}, _stored(tea.ask))
# Unlike `tea`, an answer that comes late asks for nothing.
register_message("tea_yes", {}, _stored(tea.agree))
register_message("tea_no", {}, _stored(tea.decline))
register_message("give_seat", {"player": read_count, "seat": read_count}, services.give_seat)
register_message("keep_seat", {"player": read_count, "seat": read_count}, services.keep_seat)
