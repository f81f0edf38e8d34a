import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from batak_site.database.backup import BackupError, back_up


class Command(BaseCommand):
    help = "Copies the SQLite database to FILE. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        key_file = settings.BATAK_DATA_DIR / "secret_key"
        file = file.expanduser()
        if file.resolve() == key_file.resolve():
            raise CommandError(f"{file} is the site's secret key. Choose another name.")
        try:
            back_up(Path(connection.settings_dict["NAME"]), file, overwrite=overwrite)
        except BackupError as error:
            raise CommandError(error) from error
        key = "SECRET_KEY" if os.environ.get("SECRET_KEY", "").strip() else key_file
        self.stdout.write(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")
        self.stdout.write(f"Keep {key} too: without it, every guest loses their name and seat.")
