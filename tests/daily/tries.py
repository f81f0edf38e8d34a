"""Tries at the daily deals, made through the services."""

import re
from datetime import UTC, datetime

from tables.daily import days, services
from tables.daily.models import DailyDeals, DailyTry
from tables.store import live, play
from tests.store.rows import played


def begun(player, variant="ihaleli", day=None):
    """At its first bid."""
    code = services.open_table(player, variant, day or days.today())
    return play.arrive(live.load_by_code(code), player.pk)


def finished(player, variant="ihaleli", day=None):
    return played(begun(player, variant, day))


def scored(player, scores, variant="ihaleli"):
    """A result for today, with no play."""
    table = begun(player, variant)
    tried = DailyTry.objects.filter(table_id=table.id)
    tried.update(scores=scores, total=sum(scores), minutes_late=0)
    return table


def seeded(seed, variant="ihaleli"):
    return DailyDeals.objects.create(day=days.today(), variant=variant, seed=seed, due_at=0)


def rows_in(page, section):
    """The words in each row of a section's table."""
    html = page.partition(f'id="{section}"')[2].partition("</section>")[0].partition("<tbody>")[2]
    rows = re.findall(r"<tr.*?</tr>", html, re.DOTALL)
    return [" ".join(re.sub(r"<.*?>", " ", row).split()) for row in rows]


def zones_a_day_apart():
    """Two zones whose clocks agree and whose dates do not, an hour or more from midnight."""
    west = 12 if datetime.now(UTC).hour in (9, 10) else 10
    return f"Etc/GMT+{west}", f"Etc/GMT-{24 - west}"
