"""A real `batak serve`, in a process of its own."""

import atexit
import functools
import os
import random
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from tests.harness.databases import POSTGRESQL, REDIS, new_database

BATAK = [sys.executable, "-m", "batak_site"]
_SITE_SETTINGS = (
    "SECRET_KEY",
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "EMAIL_FROM",
    "DJANGO_SETTINGS_MODULE",
)
_PATIENCE = 90
# Below those that the system hands out, and in steps that keep the workers apart.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = iter(range(random.randrange(12_000, 24_000, 8) + _WORKER % 8, 32_768, 8))
# Those whose logs may hold something that has not been checked for crashes.
SERVERS = []


def free_port():
    """A port that nobody else will be given while a server starts or restarts on it."""
    for port in _PORTS:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError("No port is free.")


def is_site_setting(name):
    return name.startswith("BATAK_") or name in _SITE_SETTINGS


def site_environment(data_dir, extra=None):
    """This process's environment, with none of the site's settings but those given."""
    inherited = {name: value for name, value in os.environ.items() if not is_site_setting(name)}
    # Without cached bytecode, every server would spend seconds compiling Django and Twisted.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    inherited.pop("PYTHONUNBUFFERED", None)  # It would hide a missing flush.
    chosen = {"BATAK_DATA_DIR": data_dir, "PYTHONFAULTHANDLER": 1, **(extra or {})}
    return inherited | {name: str(value) for name, value in chosen.items()}


class Server:
    """Serves on a free loopback port from a data folder of its own.

    `with Server(env={"BATAK_PAUSE_SCALE": 0}) as server:` starts it, and at the end stops it and
    deletes its data. After `stop` or `kill`, `start` resumes on the same port and data.

    `command` replaces `batak serve`; "{port}" in it is filled in. `fresh` starts from no data
    folder, as a new user does, instead of from a copy of a prepared one.

    Under `pytest --postgresql` it gets a database there, and Redis, unless `env` has a
    DATABASE_URL. An empty one means SQLite.
    """

    def __init__(self, env=None, *, command=None, fresh=False):
        self.env = dict(env or {})
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = command or [*BATAK, "serve", "--port", "{port}"]
        self._home = Path(tempfile.mkdtemp(prefix="batak-server-"))
        self._log_path = self._home / "server.log"
        self._log_path.touch()
        self._last_log, self._log_taken = None, 0
        self.data_dir = self._home / "data"
        SERVERS.append(self)
        atexit.register(self.close)
        if not fresh:
            shutil.copytree(_prepared_data_dir(), self.data_dir)
        if POSTGRESQL in os.environ and "DATABASE_URL" not in self.env:
            template = None if fresh else _prepared_database()
            self.env["DATABASE_URL"] = new_database(os.environ[POSTGRESQL], template)
            self.env.setdefault("REDIS_URL", os.environ[REDIS])

    def sql(self, statement):
        """Run one statement on the server's database, behind its back, and return the rows."""
        url = self.env.get("DATABASE_URL") or f"sqlite:///{self.data_dir}/batak.db"
        if url.startswith("sqlite:"):
            database = sqlite3.connect(
                url.removeprefix("sqlite:///"), timeout=20, isolation_level=None
            )
        else:
            database = psycopg.connect(url, autocommit=True)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else []

    @property
    def log(self):
        """All that the server has printed, over every start."""
        if self.is_closed:
            return self._last_log
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    @property
    def is_closed(self):
        return self._last_log is not None

    def take_new_log(self):
        """What it has printed since the last call."""
        new = self.log[self._log_taken :]
        self._log_taken += len(new)
        return new

    def wait_until_idle(self):
        """Let it finish with what it has been sent. Bots may play on, so this gives up soon."""
        deadline = time.monotonic() + 2
        while self._is_busy() and time.monotonic() < deadline:
            time.sleep(0.005)

    def start(self):
        """Return once the port accepts connections. No request is made."""
        assert self.process is None, "The server is already running."
        with self._log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [str(word).replace("{port}", str(self.port)) for word in self._command],
                env=site_environment(self.data_dir, self.env),
                cwd=self._home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + _PATIENCE
        while not self._is_listening():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        return self

    def stop(self):
        """Ask the server to end, as a service manager would."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(20)
            finally:
                self.kill()

    def kill(self):
        """End the server with no chance to tidy up."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def freeze(self):
        """Keep its connections open and answer nothing."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def close(self):
        self.stop()  # Not kill, which would orphan runserver's child process.
        self._last_log = self.log
        shutil.rmtree(self._home, ignore_errors=True)

    def _is_busy(self):
        """Whether a thread runs or waits for the disk. Only Linux tells."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/stat") if self.process else []
        with suppress(FileNotFoundError, ProcessLookupError):
            # Twice, since work can pass to a thread that has already been looked at.
            return any(path.read_text().rpartition(") ")[2][0] in "RD" for path in [*threads] * 2)
        return True

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        print(self.log)  # pytest shows this when a test fails.
        self.close()


@functools.cache
def _prepared_data_dir():
    """A migrated database and collected static files, made once for many servers to copy."""
    server = Server({"DATABASE_URL": ""}, fresh=True).start()
    server.stop()
    (server.data_dir / "secret_key").unlink()
    return server.data_dir


@functools.cache
def _prepared_database():
    url = new_database(os.environ[POSTGRESQL])
    settings = site_environment(_prepared_data_dir(), {"DATABASE_URL": url, "SECRET_KEY": "any"})
    subprocess.run([*BATAK, "migrate", "--verbosity=0"], env=settings, check=True)
    return url
