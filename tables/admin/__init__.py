"""The admin's pages for tables, matches and reports. Importing a module registers its pages."""

from tables.admin import reports, tables

__all__ = ["reports", "tables"]
