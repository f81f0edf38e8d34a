from django import forms

from accounts.names import clean_name


class NameField(forms.Field):
    """Leaves every refusal, that of an empty name too, to `clean_name`."""

    def to_python(self, value: str | None) -> str:
        return clean_name(value or "")


class RenameForm(forms.Form):
    name = NameField(
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "autofocus": True, "dir": "auto"})
    )
