from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandParser

from batak_site.database.startup import migrate_database
from batak_site.server.adapter.daphne_server import serve
from batak_site.server.addresses import announcement, local_network_origin


class Command(BaseCommand):
    help = "Prepares the data folder and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in your network (default: 127.0.0.1)"
        )
        parser.add_argument("--port", default="8000", help="0 picks a free one (default: 8000)")

    def handle(self, *args: Any, host: str, port: str, **options: Any) -> None:
        if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
            raise ImproperlyConfigured(f"--port must be a number from 0 to 65535, not {port!r}.")
        host = host.strip("[] ")
        if not host:
            raise ImproperlyConfigured("--host must be an address, like 127.0.0.1 or 0.0.0.0.")
        migrate_database()

        from batak_site.asgi import application

        def announce(bound_port: int) -> None:
            settings.LOCAL_NETWORK_URL = local_network_origin(host, bound_port)
            encoding = self.stdout.encoding or "ascii"
            self.stdout.write(announcement(host, bound_port, settings.BATAK_URL, encoding))
            self.stdout.write(f"Data is kept in {settings.BATAK_DATA_DIR}. Press Ctrl+C to stop.")
            self.stdout.flush()

        serve(application, host, int(port), announce)
