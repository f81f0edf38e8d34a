"""Queries that most pages make. Building a query's SQL costs ten times as much as running it.

    @prepared
    def _seats_of(player_id: Slot) -> QuerySet[Seat]:
        return Seat.objects.filter(player_id=player_id)

`_seats_of(7)` then gives a list: of whole models, or of tuples for a `values_list`. The function
runs once for each number of arguments, so whatever can change must be an argument, and not None.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.query import ModelIterable


class Slot(Expression):
    """Where an argument goes."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Compiled(NamedTuple):
    sql: str
    parameters: tuple[Any, ...]
    # By column, as Django's compiler gives them.
    converters: dict[int, tuple[list[Callable[..., Any]], Any]]
    model: Any

    def run(self, arguments: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_datetimefield_value
        values = [adapt(each) if isinstance(each, datetime) else each for each in arguments]
        filled = [values[p.position] if isinstance(p, Slot) else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = list(map(list, cursor.fetchall()))
        for column, (converters, expression) in self.converters.items():
            for convert in converters:
                for row in rows:
                    row[column] = convert(row[column], expression, connection)
        if self.model:
            return [self.model.from_db(DEFAULT_DB_ALIAS, None, row) for row in rows]
        return list(map(tuple, rows))


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    @cache
    def compiled(arguments: int) -> _Compiled:
        rows: Any = build(*map(Slot, range(arguments)))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        model = rows.model if rows._iterable_class is ModelIterable else None
        if model and len(columns) != len(model._meta.concrete_fields):
            raise TypeError("A prepared query gives whole models, and nothing joined to them.")
        return _Compiled(sql, parameters, compiler.get_converters(columns), model)

    return lambda *arguments: compiled(len(arguments)).run(arguments)
