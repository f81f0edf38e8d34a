from typing import Any

from django.urls import re_path

from tables.lobby.consumer import LobbyConsumer
from tables.quick_play.consumer import QueueConsumer
from tables.runtime.table_socket import TableConsumer

# Django's stubs know only HTTP views.
_table: Any = TableConsumer.as_asgi()
_lobby: Any = LobbyConsumer.as_asgi()
_queue: Any = QueueConsumer.as_asgi()

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/t/(?P<code>[0-9A-Za-z]{1,16})/$", _table),
    re_path(r"^ws/lobby/$", _lobby),
    re_path(r"^ws/queue/$", _queue),
]
