"""The ASGI application: pages go to Django, sockets to the tables' consumers."""

import gc
import os
import sys
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import re_path

from batak_site.assets.catalogues import compile_stale_catalogues
from batak_site.assets.paths import LOCALE_DIR
from batak_site.database.startup import collect_changed_static_files, join_other_processes
from batak_site.server.adapter import channels_loop
from batak_site.server.asgi_responses import Answer, MonitorRouter, refuse_socket
from batak_site.server.proxies import TrustedProxies
from batak_site.server.security import HttpsUnlessTold, SameOriginSockets

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
compile_stale_catalogues(LOCALE_DIR)
django.setup(set_prefix=False)
collect_changed_static_files()

# These import models, so Django has to be set up first.
from batak_site.server import health, metrics  # noqa: E402
from batak_site.server.pages import Pages  # noqa: E402
from batak_site.server.repeats import FormsOnce  # noqa: E402
from batak_site.server.screening import Screening  # noqa: E402
from batak_site.server.stale_pages import ReloadStalePages  # noqa: E402
from tables.routing import websocket_urlpatterns  # noqa: E402
from tables.runtime import sockets, sweeper  # noqa: E402

channels_loop.install(sockets.PageSocket)

# Without a last route, a socket to an unknown path would be logged as a crash.
_routes: list[Any] = [*websocket_urlpatterns, re_path("", refuse_socket)]  # type: ignore[arg-type]
_sockets = ReloadStalePages(URLRouter(_routes))

_answers: dict[str, Answer] = {"/healthz": health.report}
if settings.BATAK_METRICS_TOKEN:
    _answers["/metrics"] = metrics.report
_pages = MonitorRouter(_answers, FormsOnce(Pages()))

_site = ProtocolTypeRouter(
    {"http": _pages, "websocket": SameOriginSockets(CookieMiddleware(_sockets))}
)
application = HttpsUnlessTold(TrustedProxies(Screening(_site), settings.BATAK_TRUSTED_PROXIES))

# daphne sends no lifespan events, but it has made its event loop before it imports this module.
if "daphne.server" in sys.modules:
    from batak_site.server.adapter import daphne_server

    _loop = daphne_server.install()
    join_other_processes(_loop)
    _loop.call_soon_threadsafe(sweeper.ensure_running)
    # A full collection stops every table, so keep what was imported out of it, and run it seldom.
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
