"""Django's PostgreSQL backend, with a pool that recovers from a restart at once."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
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
