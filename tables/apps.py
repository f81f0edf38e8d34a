"""The list of features, and how the site finds their parts."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

FEATURES = [
    "play",
    "talk",
    "hints",
    "claims",
    "friends",
    "rooms",
    "chat",
    "lobby",
    "quick_play",
    "ratings",
    "history",
    "review",
    "reports",
    "offline",
    "learn",
    "daily",
    "puzzles",
    "about",
    "bulletins",
    "search_engines",
]


def feature_modules(name: str) -> list[ModuleType]:
    """Import the module of this name from each feature that has one."""
    paths = [f"tables.{feature}.{name}" for feature in FEATURES]
    return [import_module(path) for path in paths if find_spec(path)]


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Games")

    def import_models(self) -> None:
        super().import_models()
        feature_modules("models")

    def ready(self) -> None:
        from accounts import signals
        from accounts.reserved import reserve
        from tables.board.words import ANONYMOUS, BOT_NAMES
        from tables.store import personal_data, players, seating, writes

        reserve(ANONYMOUS, *BOT_NAMES)
        signals.data_requested.connect(personal_data.matches_played)
        # Importing these registers what is in them.
        for name in ("admin", "consumer", "jobs", "messages", "receivers"):
            feature_modules(name)
        # Last, so that features hear of a player while the seats still name them.
        signals.player_changed.connect(seating.show_changed_player)
        signals.access_changed.connect(players.recheck_sockets)
        signals.player_withdrawn.connect(players.withdraw_from_tables)
        signals.player_reinstated.connect(players.reinstate)
        signals.player_deleting.connect(players.make_anonymous)
        signals.player_merging.connect(players.hand_over)
        writes.table_changed.connect(players.finish_merges_at)
