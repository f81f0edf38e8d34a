"""Where allauth defers to the site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import languages, services
from accounts.addresses import client_address
from accounts.models import User
from accounts.outbox import MailError
from accounts.redirects import is_on_this_site

logger = logging.getLogger(__name__)

_MESSAGES = {
    "account/messages/logged_out.txt": _("You have signed out."),
    "account/messages/password_changed.txt": _("Your password has been changed."),
}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("The name or the password is wrong."),
    }

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *_: Any, **__: Any
    ) -> None:
        if text := _MESSAGES.get(message_template):
            messages.add_message(request, level, text)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        with translation.override(languages.apply_at_sign_in(request, response, user)):
            messages.success(request, translation.gettext("You are signed in."))
        return response

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def is_safe_url(self, url: str) -> bool:
        """allauth's raises on an address that it cannot parse."""
        return is_on_this_site(self.request, url)

    def set_password(self, user: User, password: str) -> None:
        """allauth's saves the whole row as it was read, which could undo a rename or a deletion."""
        services.change_password(user, password)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return self.link_to("account_reset_password_from_key", *key.split("-", 1))

    def link_to(self, view_name: str, *arguments: str) -> str:
        """From no header, with which a stranger could have a key sent to them."""
        host, port = self.request.META["SERVER_NAME"], self.request.META["SERVER_PORT"]
        listening = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        path = reverse(view_name, args=arguments)
        return f"{settings.BATAK_URL or settings.LOCAL_NETWORK_URL or listening}{path}"

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """Not by allauth's `send_mail`, which hands the templates the request and its Host."""
        subject = render_to_string("accounts/reset_subject.txt").strip()
        body = render_to_string("accounts/reset_message.txt", context).strip()
        try:
            send_mail(subject, body, None, [email])
        except OSError as error:
            logger.error("A password reset could not be sent. Check EMAIL_URL. (%s)", error)
            raise MailError from error
