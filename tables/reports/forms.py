from django import forms
from django.utils.translation import gettext_lazy as _

REPORT_REASONS = {
    "name": _("An offensive name"),
    "conduct": _("Bad conduct: cheating, stalling or pestering"),
}


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=REPORT_REASONS.items(),
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a reason.")),
    )
