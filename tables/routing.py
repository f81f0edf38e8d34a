from typing import Any

from django.urls import re_path

from tables.consumers.table import TableConsumer

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/t/(?P<code>[0-9A-Za-z]{1,16})/$", TableConsumer.as_asgi()),
]
