"""Asking the database whether it would take a move."""

from tables.models import Table


def try_writing() -> None:
    """Matches no row. Unlike a read, it fails on a locked file and on a read-only server."""
    Table.objects.filter(pk=0).update(version=0)
