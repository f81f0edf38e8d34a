from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import services, signals, signing_in

        user_logged_in.connect(signing_in.signed_in)
        user_logged_out.connect(signing_in.signing_out)
        signals.superuser_created.connect(services.open_superuser_account)
