import os
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.utils.autoreload import BaseReloader, autoreload_started

from batak_site.assets.paths import LOCALE_DIR, PACKAGE_DIR
from batak_site.database.startup import migrate_database
from batak_site.server.adapter.daphne_server import RunserverCommand


class Command(RunserverCommand):
    help = "Serves the site like `serve`, and restarts when a source file changes."

    def handle(self, *args: Any, **options: Any) -> None:
        autoreload_started.connect(_watch_built_files)
        super().handle(*args, **options)

    def inner_run(self, *args: Any, **options: Any) -> None:
        try:
            migrate_database()
            super().inner_run(*args, **options)
        except ImproperlyConfigured as error:
            self.stderr.write(f"batak: {error}")
            os._exit(1)  # This is not the main thread, so sys.exit would leave the process up.


def _watch_built_files(sender: BaseReloader, **kwargs: Any) -> None:
    """Static files and catalogues are built at start-up, so changing one needs a restart."""
    sender.watch_dir(PACKAGE_DIR / "static", "**/*.*")
    sender.watch_dir(LOCALE_DIR, "**/*.po")
