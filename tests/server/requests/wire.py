"""Requests written byte by byte, since a well-behaved client would mend or refuse them."""

import re
import socket
from http.client import HTTPResponse
from urllib.parse import urlencode

from django.http import parse_cookie

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def written(server, method, path, headers=None, body=b""):
    """A header whose value is None is left out."""
    usual = {"Host": f"127.0.0.1:{server.port}", "Content-Length": len(body) or None}
    lines = [f"{k}: {v}" for k, v in (usual | (headers or {})).items() if v is not None]
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode("latin-1") + body


def reply_on(connection, method="GET"):
    reply = HTTPResponse(connection, method=method)
    reply.begin()
    reply.text = reply.read().decode(errors="replace")
    return reply


def ask(server, method, path, headers=None, body=b""):
    with connect(server) as connection:
        connection.sendall(written(server, method, path, headers, body))
        return reply_on(connection, method)


def handshake(server):
    return {
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Origin": server.url,
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    }


class Tab:
    """A browser with no scripts, whose cookies change only when a reply is `taken`."""

    def __init__(self, server):
        self.server, self.cookies = server, {}

    @property
    def headers(self):
        return FORM | {"Cookie": "; ".join(f"{k}={v}" for k, v in self.cookies.items() if v)}

    def taken(self, reply):
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= parse_cookie(line.partition(";")[0])
        return reply

    def get(self, path):
        return self.taken(ask(self.server, "GET", path, self.headers))

    def form(self, page, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page).text)[1]
        return urlencode({"csrfmiddlewaretoken": token, **fields}).encode()

    def tap(self, path, form):
        """The connection, on which the reply may be read or not."""
        connection = connect(self.server)
        connection.sendall(written(self.server, "POST", path, self.headers, form))
        return connection

    def send(self, path, form):
        return ask(self.server, "POST", path, self.headers, form)

    def submit(self, path, form):
        """Where it leads."""
        return self.taken(self.send(path, form)).getheader("Location")

    def sign_up_form(self, name, **fields):
        passwords = dict.fromkeys(("password1", "password2"), "thirteen tricks")
        return self.form("/accounts/signup/", username=name, **passwords, **fields)
