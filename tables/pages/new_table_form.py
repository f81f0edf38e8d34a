"""What a host chooses for a new table."""

from functools import cached_property
from typing import Any

from django import forms

from tables.board.notices import REFUSALS
from tables.bots.levels import DEFAULT_LEVEL, LEVELS
from tables.pages.forms import GameForm
from tables.pages.setup_form import SetupForm, written_for
from tables.steps.refusals import Refusal


class BotsForm(GameForm):
    level = forms.Field(required=False)

    def clean_level(self) -> str:
        level: str = (self.cleaned_data["level"] or "").strip().lower() or DEFAULT_LEVEL
        if level not in LEVELS:
            raise forms.ValidationError(REFUSALS[Refusal.UNKNOWN_LEVEL])
        return level


class NewTableForm(BotsForm):
    listed = forms.BooleanField(required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        """Its signature is the released one."""
        super().__init__(*arguments, **options)

    @cached_property
    def setup_form(self) -> SetupForm:
        """The chosen game's. The other games' fields are not judged."""
        return SetupForm(self.ruleset, written_for(self.ruleset, self.data, chosen=True))

    def clean(self) -> None:
        if "variant" in self.cleaned_data:
            for error in self.setup_form.errors.values():
                self.add_error(None, error)
            setup = self.setup_form.setup
            self.cleaned_data.update(length=setup.length, relaxed=setup.relaxed)
