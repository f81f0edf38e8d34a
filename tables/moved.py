"""Keeps every released import working, wherever its module or name is today."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import resolve_name
from types import CodeType
from typing import Any

# By old package, then by new one: the modules that went there, as `name` or `old_name=new_name`.
_MOVES = {
    "accounts": {"accounts": "entrance=allauth_views"},
    "batak_site": {
        "batak_site.assets": """catalogues formats formats.ar formats.ar.formats paths
            static_storage""",
        "batak_site.commands": "arena hint record_commands record_files score_sheet verify",
        "batak_site.database": "backup peers postgresql postgresql.base sqlite_import startup",
        "batak_site.server": """addresses cache environment health logs metrics origins proxies
            redaction replies=asgi_responses security socket_protocol=adapter.socket_protocol""",
        "tables.offline": "installing=views static_references=needed_files",
    },
    "tables": {"tables.pages": "forms"},
    "tables.admin": {"tables.reports": "reports=admin"},
    "tables.consumers": {
        "tables.runtime": """allowance capacity database events experts holders=socket_counts pool
            pruner relay rooms=audiences sockets sweeper table=table_socket tasks thinking timer
            worker""",
        "tables": """lobby=lobby.consumer messages=released.messages queue=quick_play.consumer
            reviewer=review.jobs""",
    },
    "tables.fragments": {
        "tables.board": """engine=engine_numbers frames notices panels personal pieces public
            scores spoken table=scene words""",
        "tables": """hints=hints.fragments lobby=lobby.fragments offline=offline.page
            previews=pages.previews rating_graph=ratings.graph reasons=hints.reasons
            replay=history.replay review=review.fragments talk=talk.fragments""",
    },
    "tables.policy": {
        "tables.steps": "conduct pace",
        "tables": "matchmaking=quick_play.matchmaking rating=ratings.skill talk=talk.phrases",
    },
    "tables.queries": {
        "tables.store": "live personal_data records",
        "tables.quick_play.queries": "conduct=leaving queue=standing",
        "tables.ratings.queries": "leaderboard profiles ratings=seats",
        "tables": "history=history.queries lobby=lobby.queries",
    },
    "tables.services": {
        "tables.store": """clock closing events finish meters outages play players probe pruning
            seating writes""",
        "tables": """hints=hints.services queue=quick_play.services reports=reports.services
            reviews=review.services talk=talk.services""",
    },
    "tables.training": {"tables": "blunders=review.blunders ratings=ratings.simulation"},
    "tables.views": {
        "tables.pages": "crowding=table_limits parameters sharing",
        "tables.history.views": "history=past_matches match",
        "tables": """home=lobby.views queue=quick_play.views ratings=ratings.views
            report=reports.views review=review.views rules=learn.views.rules
            table=play.views""",
    },
}
MODULES = {
    f"{old}.{module.split('=')[0]}": f"{new}.{module.split('=')[-1]}"
    for old, destinations in _MOVES.items()
    for new, modules in destinations.items()
    for module in modules.split()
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
    "tables.forms:BotsForm": "tables.pages.new_table_form:BotsForm",
    "tables.forms:NewTableForm": "tables.pages.new_table_form:NewTableForm",
    "tables.forms:ReportForm": "tables.reports.forms:ReportForm",
    "tables.fragments.words:REPORT_REASONS": "tables.reports.forms:REPORT_REASONS",
    "tables.fragments.lobby:standing_html": "tables.quick_play.fragments:standing_html",
    "tables.fragments.previews:of_rules": "tables.search_engines.listings:_rules",
    "tables.views.home:LAST_LEVEL": "tables.lobby.remembering:LAST_LEVEL",
    "tables.views.crowding:require_room_for_a_seat": (
        "tables.pages.table_limits:require_under_table_limit"
    ),
    "tables.consumers.holders:Holders": "tables.runtime.socket_counts:SocketCounts",
    "tables.consumers.rooms:Room": "tables.runtime.audiences:Audience",
    "tables.consumers.rooms:rooms": "tables.runtime.audiences:watched",
    "tables.consumers.rooms:depart": "tables.released.calls:depart",
    "tables.consumers.rooms:Viewer.hear": "tables.released.calls:hear",
    "tables.consumers.table:TableConsumer.hear": "tables.released.calls:hear",
    "tables.consumers.table:TableConsumer.room": "tables.released.calls:room",
    "tables.queries.personal_data:personal_data": "tables.released.calls:personal_data",
    "tables.services.players:withdraw": "tables.released.calls:withdraw",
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
