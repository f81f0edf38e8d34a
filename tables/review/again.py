"""Where "Play again" leads from a review."""

from typing import NamedTuple

from django.urls import reverse

from tables.bots.levels import DEFAULT_LEVEL
from tables.kinds import Kind
from tables.pages.setup_form import SetupForm
from tables.pages.setups import Setup
from tables.state import TableState


class Again(NamedTuple):
    """A form to post."""

    action: str
    fields: dict[str, str]


def again_from(table: TableState) -> Again:
    game = {"variant": table.ruleset.key}
    if table.kind is Kind.QUICK:
        return Again(reverse("quick_play"), game)
    if table.policy.rematch is None:
        return Again(reverse("play_bots"), game)
    seated = [each for each in table.seats if each]
    if table.room_id or sum(not each.bot for each in seated) > 1:
        return Again(reverse("rematch", args=[table.code]), {})
    level = next((each.bot for each in seated if each.bot), DEFAULT_LEVEL)
    rules = SetupForm.giving(Setup.of(table)).changed_fields
    return Again(reverse("play_bots"), game | {"level": level} | rules)
