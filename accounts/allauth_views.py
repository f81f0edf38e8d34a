"""The few of allauth's views that the site offers, in its own templates.

Each form may arrive twice. The repeat of one that set a password is known by that password.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib.auth import authenticate, login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import base36_to_int
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts import names
from accounts.hashing import BusyError
from accounts.limits import address_may_create
from accounts.models import User
from accounts.notices import say_once
from accounts.redirects import next_url

# In a session that has changed its password.
_CHANGED = "changed_password"


class _ShowsLateRefusals:
    """Saving can be refused too. The form then shows why, and keeps what was typed."""

    def form_valid(self: Any, form: Any) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except ValidationError as refusal:
            form.add_error(None, refusal)
            return self.form_invalid(form)


class SignupView(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as refusal:
            form.add_error(None if isinstance(refusal, BusyError) else "username", refusal)
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        if list(form.errors) == ["username"] and form.has_error("username", "taken"):
            name = names.clean_name(form.data["username"])
            same = User.objects.filter(username=name, email=form.cleaned_data["email"])
            if same.exists() and (user := _owner(self.request, name, form.data["password1"])):
                return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)


class ChangePasswordView(_ShowsLateRefusals, views.PasswordChangeView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        if request.method == "POST" and not request.user.is_authenticated:
            # The change has ended the session that the repeat was sent with.
            done = self._finish_repeat(request.POST.get("username", ""))
            if done:
                return done
        return super().dispatch(request, *args, **options)

    def form_valid(self, form: Any) -> Any:
        self.request.session[_CHANGED] = True
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> Any:
        user = self.request.user
        if list(form.errors) == ["oldpassword"] and (
            _CHANGED in self.request.session or not user.is_current()
        ):
            return self._finish_repeat(user.username) or super().form_invalid(form)
        return super().form_invalid(form)

    def _finish_repeat(self, name: str) -> HttpResponse | None:
        user = _owner(self.request, name, self.request.POST.get("password1", ""))
        if user is None:
            return None
        login(self.request, user)
        return _changed(self.request, "account")


class ResetView(views.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/reset_by_admin.html")
        return super().dispatch(request, *args, **options)

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        # Only a mail that could not list every account leads to the box for a name.
        if self.request.GET.get("by") != "name":
            form.fields.pop("name", None)
        return form


class ResetFromKeyView(_ShowsLateRefusals, views.PasswordResetFromKeyView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, uidb36: str, key: str, **options: Any) -> Any:
        # Opening a link stores its key in a session.
        if key != self.reset_url_key and not address_may_create(request, "reset"):
            return render(request, "429.html", status=429)
        response = super().dispatch(request, uidb36, key, **options)
        if request.method == "POST" and getattr(self, "reset_user", True) is None:
            user = User.objects.filter(pk=base36_to_int(uidb36)).first()
            if user and _owner(request, user.username, request.POST.get("password1", "")):
                return _changed(request, "account_login")
        return response


def _owner(request: HttpRequest, name: str, password: str) -> User | None:
    """The account, if this is its password. It counts as a try at signing in."""
    try:
        return authenticate(request, username=name, password=password) if name else None
    except BusyError:
        raise
    except ValidationError:
        return None


def _changed(request: HttpRequest, view_name: str) -> HttpResponse:
    say_once(request, _("Your password has been changed."))
    return redirect(view_name)


def _unless_signed_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Signing in changes the CSRF token, so a repeat has to be sent on before that is checked."""
    checked = csrf_protect(view)

    @csrf_exempt
    @never_cache
    @wraps(view)
    def for_signed_out(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            return HttpResponseRedirect(next_url(request))
        return checked(request)

    return for_signed_out


sign_up = _unless_signed_in(SignupView.as_view(template_name="accounts/sign_up.html"))
sign_in = _unless_signed_in(views.LoginView.as_view(template_name="accounts/sign_in.html"))
sign_out = views.LogoutView.as_view(template_name="accounts/sign_out.html")
change_password = ChangePasswordView.as_view(template_name="accounts/password.html")
reset = ResetView.as_view(template_name="accounts/reset.html")
reset_sent = views.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html")
reset_from_key = ResetFromKeyView.as_view(
    template_name="accounts/reset_from_key.html", success_url=reverse_lazy("account_login")
)
