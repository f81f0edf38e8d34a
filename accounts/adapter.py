"""Where allauth defers to the site."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import languages
from accounts.addresses import client_address
from accounts.models import User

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

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Never from the Host header, with which a stranger could have the key sent to them."""
        path = urlsplit(super().get_reset_password_from_key_url(key)).path
        host, port = self.request.META["SERVER_NAME"], self.request.META["SERVER_PORT"]
        listening = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        return f"{settings.BATAK_URL or settings.LOCAL_NETWORK_URL or listening}{path}"

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        try:
            self.send_mail("accounts/reset", email, context)
        except OSError as error:
            logger.error("A password reset could not be sent. Check EMAIL_URL. (%s)", error)
            raise MailError from error


class MailError(Exception):
    """The mail server could not be reached, or refused the message."""
