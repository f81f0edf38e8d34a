"""The site's own forms, and allauth's in the site's own words."""

from functools import partial
from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import password_validators_help_texts
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts import names, outbox, resets, services
from accounts.adapter import AccountAdapter
from accounts.identity import current_player
from accounts.models import User

_LONGEST_EMAIL = 254


class NameField(forms.Field):
    """Leaves every refusal, that of an empty name too, to `clean_name`."""

    def to_python(self, value: str | None) -> str:
        return names.clean_name(value or "")


def _name_input(autocomplete: str) -> forms.TextInput:
    return forms.TextInput(
        {"autocomplete": autocomplete, "autocapitalize": "none", "autofocus": True, "dir": "auto"}
    )


def _email_field(*, required: bool) -> forms.EmailField:
    return forms.EmailField(
        label=_("Email") if required else _("Email (optional)"),
        required=required,
        max_length=_LONGEST_EMAIL,
        widget=forms.EmailInput({"autocomplete": "email", "dir": "ltr"}),
        error_messages={"invalid": _("This is not an email address.")},
    )


def _email_hint() -> str:
    if settings.SENDS_MAIL:
        return str(_("Used only to reset a forgotten password."))
    return str(_("This site sends no email. If you forget your password, an admin can reset it."))


class PlainForm(forms.Form):
    """Gives fields the `labels` here, and drops allauth's placeholders and help."""

    labels: dict[str, Any] = {}

    def __init__(self, *args: Any, **options: Any) -> None:
        options["label_suffix"] = ""
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.label, field.help_text = self.labels.get(name, field.label), ""
            field.widget.attrs.pop("placeholder", None)
        if "password1" in self.fields:
            # Django keeps its validators. A new one would read 20,000 common passwords again.
            self.fields["password1"].help_text = " ".join(password_validators_help_texts())

    def add_error(self, field: str | None, error: Any) -> None:
        # allauth reports a mismatch as bare text, in words of its own.
        if field == "password2" and isinstance(error, str | Promise):
            error = _("The two passwords differ.")
        super().add_error(field, error)


class RenameForm(forms.Form):
    name = NameField(widget=_name_input("nickname"))


class SignupForm(PlainForm, allauth.SignupForm):  # type: ignore[misc]
    labels = {"password1": _("Password"), "password2": _("Password again")}
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"] = NameField(label=_("Name"), widget=_name_input("username"))
        self.fields["username"].help_text = _(
            "Others see it at the table, and you sign in with it."
        )
        self.fields["email"] = _email_field(required=False)
        self.fields["email"].help_text = _email_hint()
        # A name that is taken should not cost the passwords too.
        for name in self.labels:
            self.fields[name].widget.render_value = True

    def clean_username(self) -> str:
        return services.free_name(self.cleaned_data["username"])

    def save(self, request: HttpRequest) -> User:
        # Hashing is slow, and others wait for the transaction: on SQLite, every move does.
        password = make_password(self.cleaned_data.pop("password1"))
        with services.claiming_a_name():
            services.free_name(self.cleaned_data["username"])
            user: User = super().save(request)
            user.password = password
            user.save(update_fields=["password"])
            services.open_account(user, current_player(request))
        return user


class LoginForm(PlainForm, allauth.LoginForm):  # type: ignore[misc]
    labels = {"password": _("Password")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["login"] = forms.CharField(label=_("Name"), widget=_name_input("username"))


def _require_password(request: HttpRequest, password: str) -> str:
    """Through the backend, so that these guesses count towards the limits on signing in."""
    name = request.user.get_username()
    if authenticate(request, username=name, password=password) != request.user:
        raise ValidationError(_("This is not your password."), code="wrong_password")
    return password


class ChangePasswordForm(PlainForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("Password again"),
    }

    def clean_oldpassword(self) -> str:
        return _require_password(context.request, self.cleaned_data["oldpassword"])


class ResetPasswordForm(PlainForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    """Looks nothing up, so that nothing in the reply can depend on who has the address."""

    email = _email_field(required=True)
    name = forms.CharField(
        label=_("Name"),
        required=False,
        max_length=names.LONGEST_TYPED,
        widget=_name_input("username"),
    )
    field_order = ["name", "email"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"])

    def save(self, request: HttpRequest, **options: Any) -> str:
        email: str = self.cleaned_data["email"]
        name = self.cleaned_data.get("name", "")
        outbox.post(partial(resets.mail_links, AccountAdapter(), email, name))
        return email


class ResetPasswordKeyForm(PlainForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = {"password1": _("New password"), "password2": _("Password again")}


class ConfirmedForm(PlainForm):
    """For what someone who has only borrowed the phone must not do."""

    password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request

    def clean_password(self) -> str:
        return _require_password(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = _email_field(required=False)
    field_order = ["email", "password"]

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        self.fields["email"].help_text = _email_hint()
