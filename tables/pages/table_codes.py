"""The table that an address names."""

from django.http import Http404

from tables.state import TableState
from tables.store import live
from tables.store.writes import set_aside

CODE = "(?P<code>[0-9A-Za-z]{1,16})"


def table_or_404(code: str) -> TableState:
    table = live.load_by_code(code)
    if table is None:
        raise Http404
    return set_aside(table) if table.unreadable else table
