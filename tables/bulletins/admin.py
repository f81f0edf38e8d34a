"""Posting a notice, and withdrawing it."""

from datetime import MAXYEAR, datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import get_language, gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts.admin.lists import ListAdmin, moment
from tables.bulletins import showing
from tables.bulletins.models import LONGEST_TEXT, Bulletin

_TEXT_FIELDS = {f"text_{code}": code for code, _name in settings.LANGUAGES}


class _BulletinForm(forms.ModelForm):  # type: ignore[type-arg]
    ends_at = forms.DateTimeField(
        label=_("Ends at (UTC)"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name, code in _TEXT_FIELDS.items():
            self.initial[name] = self.instance.texts.get(code)
        self.fields["ends_at"].help_text = format_html(
            gettext("It is now {now}. Leave this empty to show the notice until you withdraw it."),
            now=moment(timezone.now()),
        )

    def clean_ends_at(self) -> datetime | None:
        ends_at: datetime | None = self.cleaned_data["ends_at"]
        # With an offset, the calendar's last year can overflow on its way to the database.
        if ends_at and ends_at.year == MAXYEAR:
            raise forms.ValidationError(self.fields["ends_at"].error_messages["invalid"])
        if ends_at and ends_at <= timezone.now():
            raise forms.ValidationError(_("That time has passed, so nobody would see the notice."))
        return ends_at

    def clean(self) -> None:
        typed = {code: self.cleaned_data.get(name, "") for name, code in _TEXT_FIELDS.items()}
        texts = {code: " ".join(text.split()) for code, text in typed.items() if text}
        if texts:
            self.instance.texts = texts
        elif not self.errors:
            raise forms.ValidationError(_("Write the notice in at least one language."))


def _text_field(code: str, label: str) -> forms.CharField:
    box = forms.Textarea({"rows": 3, "cols": 60, "lang": code, "dir": "auto"})
    return forms.CharField(label=label, max_length=LONGEST_TEXT, required=False, widget=box)


@admin.register(Bulletin)
class BulletinAdmin(ListAdmin):
    form = type(
        "BulletinForm",
        (_BulletinForm,),
        {f"text_{code}": _text_field(code, name) for code, name in settings.LANGUAGES},
    )
    fieldsets = (
        (
            None,
            {
                "fields": (*_TEXT_FIELDS, "ends_at"),
                "description": _(
                    "Everyone sees it within seconds, in place of any earlier notice. "
                    "A language that you leave empty shows the first that you fill in."
                ),
            },
        ),
    )
    list_display = ("is_showing", "text", "ends")
    list_display_links = ("text",)
    actions = ("withdraw",)

    @admin.display(description=_("notice"))
    def text(self, bulletin: Bulletin) -> str:
        return format_html(
            "<bdi>{}</bdi>", bulletin.texts[bulletin.language_for(get_language() or "")]
        )

    @admin.display(description=_("showing"), boolean=True)
    def is_showing(self, bulletin: Bulletin) -> bool:
        return not bulletin.has_ended

    @admin.display(description=_("Ends at (UTC)"))
    def ends(self, bulletin: Bulletin) -> str:
        return moment(bulletin.ends_at)

    def save_model(self, request: HttpRequest, obj: Bulletin, form: Any, change: bool) -> None:
        obj.save()
        # Or withdrawing this one would bring an older one back.
        showing.in_force().exclude(pk=obj.pk).update(ends_at=timezone.now())
        showing.refresh()

    @admin.action(description=_("Withdraw the notice"), permissions=["change"])
    def withdraw(self, request: HttpRequest, rows: QuerySet[Bulletin]) -> None:
        withdrawn = list(showing.in_force().filter(pk__in=rows))
        for bulletin in withdrawn:
            Bulletin.objects.filter(pk=bulletin.pk).update(ends_at=timezone.now())
            self.log_change(request, bulletin, gettext_noop("Notice withdrawn"))
            messages.success(request, _("Notice withdrawn"))
        if not withdrawn:
            messages.warning(request, _("There was nothing to change."))
        showing.refresh()
