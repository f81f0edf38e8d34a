from django import forms

from accounts.names import clean_name
from tables.rooms.limits import LONGEST_NAME


class RoomNameField(forms.Field):
    """A room's name is tidied and judged as a player's is, but may be longer."""

    def to_python(self, value: str | None) -> str:
        return clean_name(value or "", LONGEST_NAME)


class NameForm(forms.Form):
    name = RoomNameField(widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}))
