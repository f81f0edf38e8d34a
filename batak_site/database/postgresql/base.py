"""Django's PostgreSQL backend, with a pool that recovers from a restart at once."""

from typing import Any

import psycopg
from django.db import OperationalError
from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper
from django.utils.functional import cached_property


class _Errors(DatabaseErrorWrapper):
    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        # The server has closed the connection, which psycopg files under mistakes in transactions.
        if isinstance(error, psycopg.errors.IdleInTransactionSessionTimeout):
            self.wrapper.errors_occurred = True  # type: ignore[attr-defined]
            raise OperationalError(*error.args) from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _Errors(self)

    def get_new_connection(self, conn_params: Any) -> Any:
        # With CONN_HEALTH_CHECKS, the pool would sleep for 1, 2, 4… seconds between dead ones.
        connection = super().get_new_connection(conn_params)
        pool: Any = self.pool
        try:
            if pool:
                pool.check_connection(connection)
        except psycopg.Error:
            pool.drain()
            pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection
