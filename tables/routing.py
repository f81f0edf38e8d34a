from typing import Any

from django.urls import re_path

from tables.apps import feature_modules

# Django's stubs know only HTTP views.
websocket_urlpatterns: list[Any] = [
    re_path(pattern, consumer.as_asgi())
    for urls in feature_modules("urls")
    for pattern, consumer in getattr(urls, "sockets", {}).items()
]
