"""docs/deploy/nginx.conf, run with only its ports, domain and certificate changed."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness.server import free_port

DOCUMENTED = Path(__file__).parents[2] / "docs/deploy/nginx.conf"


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

    @contextmanager
    def serving(self, first, second):
        site = re.sub(r" *listen \[::\].*\n", "", DOCUMENTED.read_text())  # A host may lack IPv6.
        for documented, local in {
            "127.0.0.1:8001 ": f"127.0.0.1:{first.port} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{second.port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/batak.example": str(self.folder),
            "https://batak.example": self.url,
            "batak.example": "127.0.0.1",
        }.items():
            assert documented in site
            site = site.replace(documented, local)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}\n"
            f"http {{ access_log access.log; {folders}\n{site}}}"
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
