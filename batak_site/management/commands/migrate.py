from typing import Any

from django.core.management.commands import migrate

from batak_site.database.startup import database_turn


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with database_turn():
            super().handle(*args, **options)
