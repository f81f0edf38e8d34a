"""The admin's pages for tables, matches and reports. Importing a module registers its pages."""

from tables.admin import tables
from tables.reports import admin as reports

__all__ = ["reports", "tables"]
