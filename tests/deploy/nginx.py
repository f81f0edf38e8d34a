"""docs/deploy/nginx.conf, run with only its ports, domain and folders changed."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness.client import Visitor
from tests.harness.server import free_port

DOCS = Path(__file__).parents[2] / "docs"
DOCUMENTED = DOCS / "deploy/nginx.conf"
# A test gives a visitor's address in this header, as if nginx had seen it on the connection.
ADDRESS = "Test-Address"


def make_certificate(folder):
    """A self-signed one for 127.0.0.1, and its key."""
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        " -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        " -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


class Nginx:
    def __init__(self, folder):
        self._program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
        if not (self._program and shutil.which("openssl")):
            pytest.skip("nginx or openssl is not installed.")
        self.folder, self.plain_port, self.port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate, _ = make_certificate(folder)

    @property
    def log(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    @property
    def tls(self):
        # The socket client reads in one thread while it writes in another. Under TLS 1.3 it would
        # be reading session tickets as it writes its handshake, which OpenSSL does not allow.
        context = ssl.create_default_context(cafile=self.certificate)
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        return context

    def visitor(self):
        visitor = Visitor(self.url)
        visitor._opener.addheaders.append(("Origin", self.url))  # As a browser does with a form.
        return visitor

    @contextmanager
    def serving(self, first, second):
        site = DOCUMENTED.read_text(encoding="utf-8")
        site = re.sub(r" *listen \[::\].*\n", "", site)  # A host may lack IPv6.
        for documented, local in {
            "127.0.0.1:8001 ": f"127.0.0.1:{first.port} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{second.port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/batak.example": str(self.folder),
            "/var/lib/nginx": str(self.folder),
            "https://batak.example": self.url,
            "batak.example": "127.0.0.1",
        }.items():
            assert documented in site
            site = site.replace(documented, local)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        manual = (DOCS / "deploying.md").read_text(encoding="utf-8")
        (connections,) = re.findall(r"(?s)```nginx\n(.*?)```", manual)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; error_log error.log; {connections}"
            f"http {{ set_real_ip_from 127.0.0.1; real_ip_header {ADDRESS};"
            f"access_log access.log; {folders}\n{site}}}",
            encoding="utf-8",
        )
        options = ["-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen([self._program, *options]) as process:
            try:
                self._wait_for(process)
                yield
            finally:
                process.kill()

    def _wait_for(self, process):
        deadline = time.monotonic() + 30
        while process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise RuntimeError(f"nginx did not start:\n{self.log}")
