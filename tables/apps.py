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
    "lobby",
    "quick_play",
    "ratings",
    "history",
    "review",
    "reports",
    "offline",
    "learn",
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
        from accounts.signals import player_changed
        from tables.store.seating import show_changed_player

        player_changed.connect(show_changed_player)
        _follow_players()
        _reserve_names()
        feature_modules("admin")


def _reserve_names() -> None:
    from accounts.reserved import reserve
    from tables.board.words import ANONYMOUS, BOT_NAMES

    reserve(ANONYMOUS, *BOT_NAMES)


def _follow_players() -> None:
    from accounts import signals
    from tables.review import services
    from tables.store import players
    from tables.store.personal_data import personal_data
    from tables.store.writes import table_changed

    signals.access_changed.connect(players.recheck_sockets)
    signals.player_withdrawn.connect(players.withdraw)
    signals.player_reinstated.connect(players.reinstate)
    # First, while the seats still name the player.
    signals.player_deleting.connect(services.forget)
    signals.player_deleting.connect(players.make_anonymous)
    signals.player_merging.connect(players.hand_over)
    signals.data_requested.connect(personal_data)
    table_changed.connect(players.finish_merges_at)
