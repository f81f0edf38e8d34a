"""The admin's pages for tables and matches. Importing a module registers its pages."""

from tables.admin import tables as tables
