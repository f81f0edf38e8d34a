"""Throw-away PostgreSQL and Redis servers, each on a loopback port and in a folder of its own."""

import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.harness.databases import new_database
from tests.harness.server import free_port

_PATIENCE = 90


class _Service:
    """`with` starts it, and at the end stops it and deletes its data.

    After `stop` or `kill`, `start` resumes on the same port and data. Making one skips the test
    if the program is not installed.
    """

    stop_signal = signal.SIGTERM

    def __init__(self, owner=None):
        self.port = free_port()
        self.process = None
        self._home = Path(tempfile.mkdtemp(prefix=f"batak-{type(self).__name__.lower()}-"))
        self._log_path = self._home / "service.log"
        self._log_path.touch()
        self._owner = owner
        if owner:
            shutil.chown(self._home, owner)
        atexit.register(self.close)

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    def start(self):
        """Return once it answers."""
        assert self.process is None, "It is already running."
        self.process = self._launch(self._command())
        deadline = time.monotonic() + _PATIENCE
        while not self._is_answering():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.02)
        return self

    def stop(self):
        """Ask it to end, as a service manager would."""
        if self.process:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(_PATIENCE)
            finally:
                self.kill()

    def kill(self):
        """End it and its children with no chance to tidy up."""
        if self.process:
            # Frozen first, so that no child is born or orphaned before it is listed.
            children = self._signal_family(signal.SIGSTOP)
            self.process.kill()
            _signal_each(children, signal.SIGKILL)
            self.process.wait()
            self.process = None
            while any(map(_is_alive, children)):
                time.sleep(0.01)

    def freeze(self):
        """Keep its connections open and answer nothing."""
        self._signal_family(signal.SIGSTOP)

    def thaw(self):
        self._signal_family(signal.SIGCONT)

    def close(self):
        self.stop()
        shutil.rmtree(self._home, ignore_errors=True)

    def _launch(self, command):
        with self._log_path.open("ab") as log:
            return subprocess.Popen(
                [str(word) for word in command],
                cwd=self._home,
                user=self._owner,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def _signal_family(self, number):
        if self.process.poll() is not None:
            return []
        self.process.send_signal(number)
        children = psutil.Process(self.pid).children(recursive=True)
        _signal_each(children, number)
        return children

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.close()


class PostgreSQL(_Service):
    """`url` names an empty database. With `durable=False`, commits do not wait for the disk."""

    stop_signal = signal.SIGINT  # On SIGTERM it would wait for its clients to leave.

    def __init__(self, *, durable=True):
        self._programs = _postgresql_programs()
        super().__init__(owner="nobody" if os.geteuid() == 0 else None)  # It refuses root.
        self._durable = durable
        self.url = self.url_of("postgres")
        options = ["--username=batak", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        if self._launch([self._programs / "initdb", *options, "data"]).wait():
            raise RuntimeError(f"initdb failed:\n{self.log}")

    def url_of(self, database):
        return f"postgres://batak@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of=None):
        return new_database(self.url, copy_of)

    def _command(self):
        return [
            *(self._programs / "postgres", "-D", "data", f"--port={self.port}"),
            *("--listen_addresses=127.0.0.1", "--unix_socket_directories="),
            *("--max_connections=200", "--shared_buffers=64MB", f"--fsync={self._durable}"),
        ]

    def _is_answering(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(_Service):
    """It saves nothing, so a restart empties it."""

    def __init__(self):
        self._program = shutil.which("redis-server") or pytest.skip(
            "Redis is not installed: redis-server is not on PATH."
        )
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        return [self._program, "--port", self.port, "--bind", "127.0.0.1", "--save", ""]

    def _is_answering(self):
        with (
            suppress(redis.RedisError),
            redis.Redis.from_url(self.url, socket_timeout=5, retry=None) as client,
        ):
            return client.ping()
        return False


def _postgresql_programs():
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    # Debian keeps them off PATH.
    if found := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(found, key=lambda initdb: float(initdb.parts[-3])).parent
    return pytest.skip("PostgreSQL is not installed: initdb is not on PATH.")


def _signal_each(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
