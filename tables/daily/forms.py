"""Which game's deals, of which day, a visitor asks for."""

from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tables.daily import days
from tables.daily.queries.tries import earliest_day
from tables.pages.forms import GameForm


class DealsForm(GameForm):
    day = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": _("Write the day as year-month-day, such as 2027-03-21.")},
    )

    def __init__(self, asked: QueryDict, usual_game: str = "") -> None:
        typed: dict[str, Any] = {name: asked.get(name, "").strip().lower() for name in asked}
        digits = (str(int(each)) if each.isdecimal() else each for each in typed.get("day", ""))
        super().__init__({"variant": typed.get("variant") or usual_game, "day": "".join(digits)})

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"] or days.today()
        if day > days.today():
            raise forms.ValidationError(_("That day has not begun, so it has no deals yet."))
        if day < days.today() and day < earliest_day():
            raise forms.ValidationError(_("The daily deals do not go back that far."))
        return day
