from django import forms
from django.utils.translation import gettext_lazy as _

from tables.board.words import REPORT_REASONS


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=REPORT_REASONS.items(),
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a reason.")),
    )
