"""/metrics: this process's figures, for a Prometheus that has the token."""

import asyncio
import hmac

from django.conf import settings
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Gauge, generate_latest

from batak_site.server.asgi_responses import Response
from tables.runtime import audiences, capacity, sockets, thinking
from tables.state import Lapse
from tables.store import meters

# Each is read when Prometheus asks, so keeping it costs a move nothing.
Gauge("batak_tables", "Tables watched from this process, but for those that wait.").set_function(
    lambda: sum(not audience.table.suspended for audience in audiences.watched.values())
)
Gauge("batak_sockets", "Open WebSockets.").set_function(lambda: len(sockets.open_sockets))
Gauge("batak_tasks", "Unfinished asyncio tasks.").set_function(lambda: len(asyncio.all_tasks()))
Gauge("batak_loop_lag_seconds", "The recent median wait for the event loop.").set_function(
    capacity.lag
)
Gauge("batak_full", "1 while new tables are refused.").set_function(capacity.is_full)
Gauge("batak_thinking_workers", "Processes ready to search.").set_function(
    lambda: thinking.pool().ready
)
for _effort in thinking.Effort:
    meters.EXPERT_MOVES.labels(_effort)  # So that each is reported from zero.
for _event in ("began", "resumed", *Lapse):
    meters.WAITS.labels(_event)


async def report(headers: dict[bytes, bytes]) -> Response:
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    expected = settings.BATAK_METRICS_TOKEN.encode(errors="surrogateescape")
    if scheme.lower() != b"bearer" or not hmac.compare_digest(token.strip(), expected):
        advice = b"Send BATAK_METRICS_TOKEN as a Bearer token.\n"
        return Response(401, advice, headers=(("WWW-Authenticate", "Bearer"),))
    return Response(200, generate_latest(), CONTENT_TYPE_PLAIN_0_0_4)
