"""Django's sessions in the database, with keys checked before they reach it."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can hold a NUL byte, on which PostgreSQL raises.
        return bool(key and len(key) >= 8 and key.isalnum() and key.isascii())
