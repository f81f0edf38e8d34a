"""A proxy in front of a test's server, which can fail as proxies and networks do."""

import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Gateway:
    """Passes GET and HEAD on to `server`. `fault(path)` may give a status, or a float delay."""

    def __init__(self, server):
        self.server, self.fault = server, lambda path: None
        # The path and the bytes of each answer that was passed on.
        self.passed = []
        self._closing = threading.Event()
        gateway = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                gateway._answer(self)

            do_HEAD = do_GET

            def log_message(self, *_):
                pass

        self._listener = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._listener.server_port}"

    def _answer(self, request):
        fault = self.fault(request.path)
        if isinstance(fault, int):
            request.send_error(fault)
            return
        if fault and self._closing.wait(fault):
            return
        upstream = HTTPConnection("127.0.0.1", self.server.port, timeout=20)
        upstream.request(request.command, request.path, headers=dict(request.headers))
        response = upstream.getresponse()
        body = response.read()
        upstream.close()
        self.passed.append((request.path, len(str(response.headers)) + len(body)))
        request.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() != "transfer-encoding":
                request.send_header(name, value)
        request.end_headers()
        request.wfile.write(body)

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._listener.shutdown()
        self._listener.server_close()
