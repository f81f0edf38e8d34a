"""What a host chooses for a new table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.board.notices import REFUSALS
from tables.bots.levels import DEFAULT_LEVEL, LEVELS
from tables.pages.forms import GameForm
from tables.rules.ruleset import RULESETS
from tables.steps.refusals import Refusal

_LENGTH_LABELS = {"target": _("Points to win"), "deals": _("Number of deals")}
_OUT_OF_RANGE = _("Enter a whole number from 1 to %(most)d.")


class BotsForm(GameForm):
    level = forms.Field(required=False)

    def clean_level(self) -> str:
        level: str = (self.cleaned_data["level"] or "").strip().lower() or DEFAULT_LEVEL
        if level not in LEVELS:
            raise forms.ValidationError(REFUSALS[Refusal.UNKNOWN_LEVEL])
        return level


class NewTableForm(BotsForm):
    """Has a length field for each game; only the chosen game's is read."""

    relaxed = forms.BooleanField(required=False)
    listed = forms.BooleanField(required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""
        for ruleset in RULESETS.values():
            self.fields[ruleset.length_option] = forms.CharField(
                label=_LENGTH_LABELS[ruleset.length_option],
                initial=ruleset.default_length,
                required=False,
                # A number input would refuse Arabic digits.
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )

    def clean(self) -> None:
        if "variant" not in self.cleaned_data:
            return
        ruleset = self.ruleset
        written = self.cleaned_data.get(ruleset.length_option) or ruleset.default_length
        number = forms.IntegerField(min_value=1, max_value=ruleset.longest_length)
        try:
            self.cleaned_data["length"] = number.clean(written)
        except forms.ValidationError:
            self.add_error(ruleset.length_option, _OUT_OF_RANGE % {"most": ruleset.longest_length})
