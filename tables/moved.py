"""Keeps every released import working, wherever its module or name is today."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import resolve_name
from types import CodeType
from typing import Any

MODULES = {
    "accounts.entrance": "accounts.allauth_views",
    "batak_site.addresses": "batak_site.server.addresses",
    "batak_site.arena": "batak_site.commands.arena",
    "batak_site.backup": "batak_site.database.backup",
    "batak_site.cache": "batak_site.server.cache",
    "batak_site.catalogues": "batak_site.assets.catalogues",
    "batak_site.environment": "batak_site.server.environment",
    "batak_site.formats": "batak_site.assets.formats",
    "batak_site.formats.ar": "batak_site.assets.formats.ar",
    "batak_site.formats.ar.formats": "batak_site.assets.formats.ar.formats",
    "batak_site.health": "batak_site.server.health",
    "batak_site.hint": "batak_site.commands.hint",
    "batak_site.installing": "tables.offline.views",
    "batak_site.logs": "batak_site.server.logs",
    "batak_site.metrics": "batak_site.server.metrics",
    "batak_site.origins": "batak_site.server.origins",
    "batak_site.paths": "batak_site.assets.paths",
    "batak_site.peers": "batak_site.database.peers",
    "batak_site.postgresql": "batak_site.database.postgresql",
    "batak_site.postgresql.base": "batak_site.database.postgresql.base",
    "batak_site.proxies": "batak_site.server.proxies",
    "batak_site.record_commands": "batak_site.commands.record_commands",
    "batak_site.record_files": "batak_site.commands.record_files",
    "batak_site.redaction": "batak_site.server.redaction",
    "batak_site.replies": "batak_site.server.asgi_responses",
    "batak_site.score_sheet": "batak_site.commands.score_sheet",
    "batak_site.security": "batak_site.server.security",
    "batak_site.socket_protocol": "batak_site.server.adapter.socket_protocol",
    "batak_site.sqlite_import": "batak_site.database.sqlite_import",
    "batak_site.startup": "batak_site.database.startup",
    "batak_site.static_references": "tables.offline.needed_files",
    "batak_site.static_storage": "batak_site.assets.static_storage",
    "batak_site.verify": "batak_site.commands.verify",
    "tables.admin.reports": "tables.reports.admin",
    "tables.consumers.allowance": "tables.runtime.allowance",
    "tables.consumers.capacity": "tables.runtime.capacity",
    "tables.consumers.database": "tables.runtime.database",
    "tables.consumers.events": "tables.runtime.events",
    "tables.consumers.experts": "tables.runtime.experts",
    "tables.consumers.holders": "tables.runtime.socket_counts",
    "tables.consumers.lobby": "tables.lobby.consumer",
    "tables.consumers.messages": "tables.runtime.messages",
    "tables.consumers.pool": "tables.runtime.pool",
    "tables.consumers.pruner": "tables.runtime.pruner",
    "tables.consumers.queue": "tables.quick_play.consumer",
    "tables.consumers.relay": "tables.runtime.relay",
    "tables.consumers.reviewer": "tables.review.jobs",
    "tables.consumers.rooms": "tables.runtime.audiences",
    "tables.consumers.sockets": "tables.runtime.sockets",
    "tables.consumers.sweeper": "tables.runtime.sweeper",
    "tables.consumers.table": "tables.runtime.table_socket",
    "tables.consumers.tasks": "tables.runtime.tasks",
    "tables.consumers.thinking": "tables.runtime.thinking",
    "tables.consumers.timer": "tables.runtime.timer",
    "tables.consumers.worker": "tables.runtime.worker",
    "tables.forms": "tables.pages.forms",
    "tables.fragments.engine": "tables.board.engine_numbers",
    "tables.fragments.frames": "tables.board.frames",
    "tables.fragments.hints": "tables.hints.fragments",
    "tables.fragments.lobby": "tables.lobby.fragments",
    "tables.fragments.notices": "tables.board.notices",
    "tables.fragments.offline": "tables.offline.page",
    "tables.fragments.panels": "tables.board.panels",
    "tables.fragments.personal": "tables.board.personal",
    "tables.fragments.pieces": "tables.board.pieces",
    "tables.fragments.previews": "tables.pages.previews",
    "tables.fragments.public": "tables.board.public",
    "tables.fragments.rating_graph": "tables.ratings.graph",
    "tables.fragments.reasons": "tables.board.reasons",
    "tables.fragments.replay": "tables.history.replay",
    "tables.fragments.review": "tables.review.fragments",
    "tables.fragments.scores": "tables.board.scores",
    "tables.fragments.spoken": "tables.board.spoken",
    "tables.fragments.table": "tables.board.scene",
    "tables.fragments.talk": "tables.talk.fragments",
    "tables.fragments.words": "tables.board.words",
    "tables.policy.conduct": "tables.steps.conduct",
    "tables.policy.matchmaking": "tables.quick_play.matchmaking",
    "tables.policy.pace": "tables.steps.pace",
    "tables.policy.rating": "tables.ratings.skill",
    "tables.policy.talk": "tables.talk.phrases",
    "tables.queries.conduct": "tables.quick_play.queries.leaving",
    "tables.queries.history": "tables.history.queries",
    "tables.queries.leaderboard": "tables.ratings.queries.leaderboard",
    "tables.queries.live": "tables.store.live",
    "tables.queries.lobby": "tables.lobby.queries",
    "tables.queries.personal_data": "tables.store.personal_data",
    "tables.queries.profiles": "tables.ratings.queries.profiles",
    "tables.queries.queue": "tables.quick_play.queries.standing",
    "tables.queries.ratings": "tables.ratings.queries.seats",
    "tables.queries.records": "tables.store.records",
    "tables.services.clock": "tables.store.clock",
    "tables.services.closing": "tables.store.closing",
    "tables.services.events": "tables.store.events",
    "tables.services.finish": "tables.store.finish",
    "tables.services.hints": "tables.hints.services",
    "tables.services.meters": "tables.store.meters",
    "tables.services.outages": "tables.store.outages",
    "tables.services.play": "tables.store.play",
    "tables.services.players": "tables.store.players",
    "tables.services.probe": "tables.store.probe",
    "tables.services.pruning": "tables.store.pruning",
    "tables.services.queue": "tables.quick_play.services",
    "tables.services.reports": "tables.reports.services",
    "tables.services.reviews": "tables.review.services",
    "tables.services.seating": "tables.store.seating",
    "tables.services.talk": "tables.talk.services",
    "tables.services.writes": "tables.store.writes",
    "tables.training.blunders": "tables.review.blunders",
    "tables.training.ratings": "tables.ratings.simulation",
    "tables.views.crowding": "tables.pages.table_limits",
    "tables.views.history": "tables.history.views.past_matches",
    "tables.views.home": "tables.lobby.views",
    "tables.views.match": "tables.history.views.match",
    "tables.views.parameters": "tables.pages.parameters",
    "tables.views.queue": "tables.quick_play.views",
    "tables.views.ratings": "tables.ratings.views",
    "tables.views.report": "tables.reports.views",
    "tables.views.review": "tables.review.views",
    "tables.views.rules": "tables.learn.views",
    "tables.views.sharing": "tables.pages.sharing",
    "tables.views.table": "tables.play.views",
}

# Names that were renamed, or that did not go where the rest of their module went.
NAMES = {
    "tables.fragments.table:sides_of_seats": "tables.board.scene:edges_of_seats",
    "tables.state:PUBLIC_KINDS": "tables.kinds:PUBLIC_KINDS",
    "batak_site.replies:Reply": "batak_site.server.asgi_responses:Response",
    "batak_site.replies:DirectReplies": "batak_site.server.asgi_responses:MonitorRouter",
    "batak_site.server:BACKLOG": "batak_site.server.adapter.daphne_server:BACKLOG",
    "batak_site.server:GOING_AWAY": "batak_site.server.adapter.daphne_server:GOING_AWAY",
    "batak_site.server:GRACE": "batak_site.server.adapter.daphne_server:GRACE",
    "batak_site.server:Server": "batak_site.server.adapter.daphne_server:Server",
    "tables.models:Review": "tables.review.models:Review",
    "tables.models:Rating": "tables.ratings.models:Rating",
    "tables.models:Ticket": "tables.quick_play.models:Ticket",
    "tables.models:Report": "tables.reports.models:Report",
    "tables.forms:BotsForm": "tables.lobby.forms:BotsForm",
    "tables.forms:NewTableForm": "tables.lobby.forms:NewTableForm",
    "tables.forms:ReportForm": "tables.reports.forms:ReportForm",
    "tables.fragments.lobby:standing_html": "tables.quick_play.fragments:standing_html",
    "tables.fragments.previews:of_rules": "tables.learn.views:rules_preview",
    "tables.views.crowding:require_room_for_a_seat": (
        "tables.pages.table_limits:require_under_table_limit"
    ),
    "tables.consumers.holders:Holders": "tables.runtime.socket_counts:SocketCounts",
    "tables.consumers.rooms:Room": "tables.runtime.audiences:Audience",
    "tables.consumers.rooms:rooms": "tables.runtime.audiences:watched",
    "tables.consumers.rooms:depart": "tables.released:depart",
    "tables.consumers.rooms:Viewer.hear": "tables.released:hear",
    "tables.consumers.table:TableConsumer.hear": "tables.released:hear",
    "tables.consumers.table:TableConsumer.room": "tables.released:room",
    "tables.queries.personal_data:personal_data": "tables.released:personal_data",
    "tables.services.players:withdraw": "tables.released:withdraw",
    "tables.services.pruning:TICKETS_KEPT": "tables.quick_play.receivers:TICKETS_KEPT",
}

_EMPTIED_PACKAGES = {
    f"tables.{name}"
    for name in ("consumers", "fragments", "policy", "queries", "services", "views")
}


def forward(path: str) -> None:
    """Let the module imported as `path`, and its classes, answer to the names they have lost."""
    module = sys.modules[path]

    def find(name: str) -> Any:
        if target := NAMES.get(f"{path}:{name}"):
            return resolve_name(target)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find
    for name, target in NAMES.items():
        where, _, inner = name.partition(":")
        owner, _, member = inner.rpartition(".")
        if where == path and owner:
            setattr(getattr(module, owner), member, resolve_name(target))


class _OldPaths:
    """An old path gives the very module that the new one does, so its state exists once."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        if name in _EMPTIED_PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        loader: Any = self
        return ModuleSpec(name, loader, origin=name) if name in MODULES else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: Any) -> None:
        sys.modules[stand_in.__name__] = import_module(MODULES[stand_in.__name__])
        forward(stand_in.__name__)

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        spec: Any = find_spec(MODULES[name])
        code: CodeType = spec.loader.get_code(spec.name)
        return code


# First, or a module inside a moved package would be found there and loaded a second time.
sys.meta_path.insert(0, _OldPaths())
