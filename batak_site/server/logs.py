import logging
import sys
import threading
import traceback
from types import TracebackType

from django.conf import settings

from batak_site.server.redaction import redacted


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            # A refused request is no crash, and its sender must not choose how much is logged.
            record.msg, record.args = redacted(record.getMessage())[:300], None
            record.exc_info = record.exc_text = None
        return redacted(super().format(record))


def redact_uncaught_errors() -> None:
    """Python prints these itself, past the log's formatter."""
    sys.excepthook = _print_error
    threading.excepthook = lambda crash: _print_error(*crash[:3])


def _print_error(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    text = "".join(traceback.format_exception(kind, error, trace))
    print(redacted(text.rstrip()), file=sys.stderr)


def explain_wrong_host(record: logging.LogRecord) -> bool:
    """Replace Django's traceback, and its advice about a setting that operators do not have."""
    record.msg = "Refused a request for the host %r (BATAK_URL is %s)."
    host = record.request.headers.get("Host")  # type: ignore[attr-defined]
    record.args = (host, settings.BATAK_URL or "not set")
    record.exc_info = None
    return True
