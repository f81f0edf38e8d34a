from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from accounts.signals import player_changed
        from tables.services.seating import show_changed_player

        player_changed.connect(show_changed_player)
