"""Serves static files from memory, so that another release may replace them on the disk."""

import re
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from servestatic.middleware import ServeStaticMiddleware  # type: ignore[import-untyped]

from batak_site.database.startup import own_static_files
from tables.pages.static_contents import CONTENTS

# ServeStatic's record of each file, by its address.
FILES: dict[str, Any] = {}


class StaticFilesInMemory:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        storage: Any = staticfiles_storage
        with own_static_files():
            storage.hashed_files, storage.manifest_hash = storage.load_manifest()
            # It only lists the files, because it would serve them from the disk and only in async.
            FILES.update(ServeStaticMiddleware(sync_to_async(get_response)).files)
            # Most files are the same under their plain and their hashed name.
            distinct: dict[bytes, bytes] = {}
            for file in FILES.values():
                for _encoding, path, _headers in file.alternatives:
                    content = Path(path).read_bytes()
                    CONTENTS[path] = distinct.setdefault(content, content)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        file = FILES.get(request.path_info)
        return _serve(file, request) if file else self.get_response(request)


def _serve(static_file: Any, request: HttpRequest) -> HttpResponse:
    wants_body = request.method == "GET"
    # For HEAD, ServeStatic chooses the status and the headers and opens no file.
    head = static_file.get_response("HEAD" if wants_body else request.method, request.META)
    response = HttpResponse(status=head.status)
    del response["Content-Type"]
    for name, value in head.headers:
        # The ETag is enough, and a table's many files make each header cost kilobytes.
        if value is not None and name != "Last-Modified":
            response[name] = value
    if wants_body and head.status in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        content = CONTENTS[static_file.get_path_and_headers(request.META)[0]]
        if part := re.match(r"bytes (\d+)-(\d+)", response.get("Content-Range", "")):
            content = content[int(part[1]) : int(part[2]) + 1]
        response.content = content
    return response
