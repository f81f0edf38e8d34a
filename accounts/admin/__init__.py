"""The admin's pages for players, staff and the log. Importing a module registers its pages."""

from accounts.admin import log, players, staff

__all__ = ["log", "players", "staff"]
