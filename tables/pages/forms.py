"""The choice of a game, with which every way to a new table starts."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.board.words import GAME_NAMES, first_game
from tables.rules.ruleset import RULESETS, Ruleset


class GameForm(forms.Form):
    variant = forms.ChoiceField(
        choices=GAME_NAMES.items(),
        initial=first_game,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose one of the games.")),
    )

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.cleaned_data["variant"]]
