from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection


class Command(BaseCommand):
    help = "Copies a stopped SQLite site into the empty PostgreSQL database of DATABASE_URL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="batak.db, or a backup")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move into.")
        # It needs libpq, which a site on SQLite may lack.
        from batak_site.database.sqlite_import import CannotImportError, import_site

        try:
            counts = import_site(file.expanduser())
        except CannotImportError as error:
            raise CommandError(error) from error
        for table, count in sorted(counts.items()):
            if count:
                self.stdout.write(f"{count:>12,} {table}")
        self.stdout.write(
            f"Imported {sum(counts.values()):,} rows. Serve with this DATABASE_URL and the old "
            "site's secret key: with another key, every guest loses their name and seat."
        )
