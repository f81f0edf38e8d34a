import logging

from django.conf import settings


def explain_wrong_host(record: logging.LogRecord) -> bool:
    """Replace Django's traceback, and its advice about a setting that operators do not have."""
    record.msg = "Refused a request for the host %r (BATAK_URL is %s)."
    host = record.request.headers.get("Host")  # type: ignore[attr-defined]
    record.args = (host, settings.BATAK_URL or "not set")
    record.exc_info = None
    return True
