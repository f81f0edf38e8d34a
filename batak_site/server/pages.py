"""Django behind ASGI, with one crossing between threads for each request.

Django's own handler starts a thread and opens the database for every request, and then crosses to
that thread twice for each middleware. That cost more than drawing most pages.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted, SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.http.multipartparser import MultiPartParserError

from batak_site.assets.static_serving import FILES
from batak_site.server.screening import UNREADABLE_HEADER, refusal_page

# A request never waits for a thread, so those that wait for a password's hash delay no other.
MOST_IDLE_THREADS = 4


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            if scope["path"] in FILES:
                # It is answered from memory, before any middleware that could wait.
                response = self._response_to(scope, body)
            else:
                response = await self._on_a_thread(lambda: self._page(scope, body))
        await self.send_response(response, send)

    async def _on_a_thread(self, work: Callable[[], HttpResponseBase]) -> HttpResponseBase:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "page")
        # An empty context, so that no request finds the language or anything else of the last.
        job = thread.submit(Context().run, work)
        try:
            return await asyncio.wrap_future(job)
        finally:
            if job.done() and len(self._idle) < MOST_IDLE_THREADS:
                self._idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)

    def _page(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        response = self._response_to(scope, body)
        if isinstance(response, StreamingHttpResponse):
            # Its source may be a cursor of this thread's. Django's handler reads it all first too.
            response.streaming_content = _one_by_one(list(response))
        response.close()  # This gives PostgreSQL's connection back to the pool.
        return response

    def _response_to(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request, refusal = self.create_request(scope, body)
        if request is None:
            return refusal  # type: ignore[return-value]
        try:
            # Django's error pages read the form too, and would fail on it again.
            if request.method == "POST":
                request.POST  # noqa: B018
        except (*UNREADABLE_HEADER, MultiPartParserError, SuspiciousOperation):
            page = refusal_page(400, scope)
            return HttpResponse(page.body, status=page.status, headers=dict(page.headers))
        return self.get_response(request)


async def _one_by_one(parts: list[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
