"""What a password must be, in the site's own words."""

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import spelling_key

SHORTEST = 8


class PasswordRules(CommonPasswordValidator):
    def validate(self, password: str, user: User | None = None) -> None:
        if len(password) < SHORTEST:
            raise ValidationError(
                _("This password is too short: use at least %(shortest)d characters."),
                code="password_too_short",
                params={"shortest": SHORTEST},
            )
        if user and spelling_key(password) == spelling_key(user.username or ""):
            raise ValidationError(_("Your password cannot be your name."), code="password_is_name")
        super().validate(password, user)

    def get_error_message(self) -> str:
        return _("This password is too easy to guess. Choose another.")

    def get_help_text(self) -> str:
        return _("At least %(shortest)d characters.") % {"shortest": SHORTEST}
