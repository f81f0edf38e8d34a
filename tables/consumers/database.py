"""Calling services from the event loop.

`database_sync_to_async` shares one thread with everything else and reopens its connection around
each call. These threads are the tables' own and keep their connections, so there are few of both.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

DATABASE_DOWN = (OperationalError, InterfaceError)

# SQLite has one writer, so more threads would only wait for each other.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "tables-database")


def in_database(
    function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> asyncio.Future[Result]:
    def call() -> Result:
        try:
            return function(*arguments)
        except DATABASE_DOWN:
            # The connection may have dropped. The version check makes a second try safe.
            connection.close()
            return function(*arguments)

    return asyncio.get_running_loop().run_in_executor(_threads, call)
