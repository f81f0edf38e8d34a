"""The fields of a new table, as a room's forms show them."""

from django.http import HttpRequest

from tables.board.words import LEVEL_NAMES, listed_games
from tables.bots.levels import DEFAULT_LEVEL
from tables.pages.new_table_form import NewTableForm
from tables.pages.setup_form import SetupForm, written_for
from tables.rooms.models import Room
from tables.rooms.queries.glances import setup_of
from tables.rules.ruleset import RULESETS


def game_fields(request: HttpRequest, form: NewTableForm, room: Room | None) -> dict[str, object]:
    """For house_rules/fields.html. An unsent form starts from what the room plays."""
    games, chosen = listed_games(), form["variant"].value()
    setups = {
        key: SetupForm(
            RULESETS[key], written_for(RULESETS[key], request.POST, chosen=key == chosen)
        )
        for key in games
    }
    if room and not form.is_bound:
        setups[room.variant] = setup_of(room)
    return {
        "form": form,
        "games": games,
        "setups": setups,
        "rules_open": chosen in setups and setups[chosen].has_bad_rule,
        "levels": LEVEL_NAMES,
        "chosen_level": getattr(form, "cleaned_data", form.initial).get("level", DEFAULT_LEVEL),
    }
