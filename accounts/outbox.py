"""Mail is written and sent by a few threads of its own, so that no reply depends on it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from threading import Lock, Thread

from django.db import connection
from django.utils import translation

logger = logging.getLogger(__name__)

SENDERS = 4
MOST_WAITING = 200

waiting: Queue[tuple[Callable[[], None], str | None]] = Queue(MOST_WAITING)
_started = Lock()


class MailError(Exception):
    """The mail server could not be reached, or refused the message. The log has been told."""


def post(send: Callable[[], None]) -> None:
    """Have `send` called soon, in the active language. Only the log learns of a failure."""
    if _started.acquire(blocking=False):
        for _number in range(SENDERS):
            # Daemons, or a silent mail server would hold up a restart.
            Thread(target=_send_for_ever, name="outbox", daemon=True).start()
    try:
        waiting.put_nowait((send, translation.get_language()))
    except Full:
        logger.error("A password reset was dropped, because too many wait. Check EMAIL_URL.")


def _send_for_ever() -> None:
    while True:
        send, language = waiting.get()
        try:
            with translation.override(language), suppress(MailError):
                send()
        except Exception:
            logger.exception("A password reset could not be written.")
        finally:
            connection.close()
            waiting.task_done()
