"""The `batak` command: its own few commands, or any of Django's."""

import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured

USAGE = """\
usage: batak [serve] [--host HOST] [--port PORT]   serve the site
       batak verify FILE                           check the record of a match
       batak hint [--level LEVEL] FILE             print a bot's move for each record
       batak arena                                 measure the bots
       batak puzzles --count N --seed S            print puzzles, one to a line
       batak backup FILE                           copy the database of a running site
       batak import_sqlite FILE                    move a site to PostgreSQL
       batak COMMAND                               run a Django command (see: batak help)"""

# Django's commands that read or write the site's rows.
_NEED_TABLES = {
    *("createsuperuser", "changepassword", "clearsessions", "dumpdata", "loaddata", "flush"),
    *("remove_stale_contenttypes", "account_unsetmultipleprimaryemails"),
}


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    match words:
        case ["verify", *arguments]:
            from batak_site.commands import verify

            return verify.main(arguments)
        case ["hint", *arguments]:
            from batak_site.commands import hint

            return hint.main(arguments)
        case ["arena", *arguments]:
            from batak_site.commands import arena

            return arena.main(arguments)
        case ["puzzles", *arguments]:
            from batak_site.commands import puzzles

            return puzzles.main(arguments)
        case ["-h" | "--help"]:
            print(USAGE)
            return 0
        case ["--version"]:
            print(f"batak {version('batak')}")
            return 0
    if not words or words[0].startswith("-"):
        words = ["serve", *words]
    from batak_site.server.logs import redact_uncaught_errors
    from batak_site.server.redaction import redacted

    redact_uncaught_errors()
    try:
        _run_django_command(words)
    except ImproperlyConfigured as error:
        print(redacted(f"batak: {error}"), file=sys.stderr)
        return 1
    except (OSError, EOFError) as error:
        # A mail server that refuses, a file that cannot be written, or a question with no answer.
        if "--traceback" in words:
            raise
        print(redacted(f"batak {words[0]}: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run_django_command(words: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError, connection

    from batak_site.assets.catalogues import compile_stale_catalogues
    from batak_site.assets.paths import LOCALE_DIR

    # Not setdefault: the variable may be left over from another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
    compile_stale_catalogues(LOCALE_DIR)
    # Left to itself, Django would swallow a bad setting and report an unknown command.
    django.setup()
    try:
        if words[0] in _NEED_TABLES and not {"-h", "--help"} & {*words}:
            from batak_site.database.startup import migrate_database

            migrate_database()
        execute_from_command_line(["batak", *words])
    except DatabaseError as error:
        if "--traceback" in words:
            raise
        # The pool's own message does not say which server it could not reach.
        place = "{HOST}:{PORT}" if connection.vendor == "postgresql" else "{NAME}"
        server = place.format_map(connection.settings_dict)
        reason = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"Cannot use the database at {server}: {reason}") from error
