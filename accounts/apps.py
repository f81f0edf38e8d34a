from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import signing_in

        user_logged_in.connect(signing_in.signed_in)
        user_logged_out.connect(signing_in.signing_out)
