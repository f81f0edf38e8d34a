"""The few of allauth's views that the site offers, in its own templates."""

from typing import Any

from allauth.account import views
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from accounts.adapter import MailError


class SignupView(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as taken_meanwhile:
            form.add_error("username", taken_meanwhile)
            return self.form_invalid(form)


class ResetView(views.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/reset_by_admin.html")
        return super().dispatch(request, *args, **options)

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except MailError:
            form.add_error(None, _("The email could not be sent. Try later, or ask an admin."))
            return self.form_invalid(form)


sign_up = SignupView.as_view(template_name="accounts/sign_up.html")
sign_in = views.LoginView.as_view(template_name="accounts/sign_in.html")
sign_out = views.LogoutView.as_view(template_name="accounts/sign_out.html")
change_password = views.PasswordChangeView.as_view(template_name="accounts/password.html")
reset = ResetView.as_view(template_name="accounts/reset.html")
reset_sent = views.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html")
reset_from_key = views.PasswordResetFromKeyView.as_view(
    template_name="accounts/reset_from_key.html", success_url=reverse_lazy("account_login")
)
