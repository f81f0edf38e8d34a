"""Reads the operator's settings. A bad one raises ImproperlyConfigured, in one line."""

import hmac
import math
import os
import re
import secrets
import tempfile
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from email.headerregistry import Address
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, available_timezones

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from redis import ConnectionPool, RedisError

from batak_site.server.origins import parse_origin

_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_LARGEST_SCALE = 1000
_MAIL_OVER_TLS = 465

# Files in the static folder: what it was collected from, and that no process needs it once started.
STATIC_STAMP, STATIC_DISPOSABLE = "sources.sha256", "disposable"


def _read(name: str) -> str:
    # Not environ.Env, which takes a value that starts with "$" for another variable's name.
    return os.environ.get(name, "").strip()


def _read_url(name: str) -> str:
    """Refuses a password that would be read as a host and a path, which errors then quote."""
    url = _read(name)
    if re.match(r"[^:]*://[^/?#:]*:[^/?#]*[/?#].*@", url):
        raise ImproperlyConfigured(
            f"{name} has an @ after a /, ? or #. In a password, write these as %2F, %3F and %23."
        )
    return url


def data_dir() -> Path:
    """The folder for the database, the secret key and the static files, made if missing."""
    chosen = _read("BATAK_DATA_DIR") or platformdirs.user_data_dir("batak", appauthor=False)
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ImproperlyConfigured(
            f"Cannot keep data in {folder} ({reason}). Set BATAK_DATA_DIR to a writable folder."
        ) from error
    return folder


def static_root(folder: Path) -> Path:
    """The first release reads its static files at each request, so it keeps its folder."""
    usual = folder / "static"
    taken = (usual / STATIC_STAMP).exists() and not (usual / STATIC_DISPOSABLE).exists()
    return folder / "static-2" if taken else usual


@contextmanager
def exclusive_use(folder: Path) -> Iterator[None]:
    """Make processes that start together on one data folder take turns."""
    with (folder / "startup.lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


def secret_key(folder: Path) -> str:
    """SECRET_KEY, or else the data folder's own key, made on first use."""
    if key := _read("SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            _create_secret_key(path)
        key = path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path} ({error.strerror}).") from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to have a new key made.")
    return key


def _create_secret_key(path: Path) -> None:
    with exclusive_use(path.parent):
        if path.exists():
            return
        descriptor, draft = tempfile.mkstemp(dir=path.parent)  # Mode 600.
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(48) + "\n")
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)


def metrics_token() -> str:
    return _read("BATAK_METRICS_TOKEN")


def public_origin() -> str:
    text = _read("BATAK_URL")
    try:
        return parse_origin(text) if text else ""
    except ValueError:
        raise ImproperlyConfigured(
            f"BATAK_URL must be an address with no path, like https://batak.example, not {text!r}."
        ) from None


def line(name: str, *, longest: int) -> str:
    """Text that is fit for a page's title and a mail's header."""
    text = _read(name)
    # Controls, bytes that were not UTF-8, and Unicode's own line breaks.
    if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text):
        raise ImproperlyConfigured(f"{name} must be one line of text in UTF-8, not {text!a}.")
    if len(text) > longest:
        raise ImproperlyConfigured(
            f"{name} can have at most {longest} characters, and has {len(text)}."
        )
    return text


def contact() -> str:
    text = line("BATAK_CONTACT", longest=200)
    if text.lower().startswith("mailto:"):
        return text[len("mailto:") :]
    is_web_address = re.fullmatch(r"https?://[^\s/?#\\]+\S*", text, re.IGNORECASE)
    if re.match(r"https?:", text, re.IGNORECASE) and not is_web_address:
        raise ImproperlyConfigured(
            "BATAK_CONTACT must be an email address, one whole web address like "
            f"https://batak.example/contact, or plain words, not {text!r}."
        )
    return text


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    networks = []
    for entry in _read("BATAK_TRUSTED_PROXIES").replace(",", " ").split():
        try:
            networks.append(ip_network(entry, strict=False))
        except ValueError:
            raise ImproperlyConfigured(
                "BATAK_TRUSTED_PROXIES must list addresses or networks, "
                f"like 127.0.0.1,10.0.0.0/8, not {entry!r}."
            ) from None
        if networks[-1].prefixlen == 0:
            raise ImproperlyConfigured(
                f"BATAK_TRUSTED_PROXIES must name only your proxies: {entry} would let any "
                "visitor choose their own address."
            )
    return networks


def scale(name: str, *, may_be_zero: bool) -> float:
    """A multiplier for durations; 1 when unset."""
    text = _read(name)
    try:
        value = float(text or 1)
    except ValueError:
        value = math.nan
    if 0 < value <= _LARGEST_SCALE or (may_be_zero and value == 0):
        return value
    lowest = "from 0" if may_be_zero else "above 0 and up"
    raise ImproperlyConfigured(
        f"{name} must be a number {lowest} to {_LARGEST_SCALE}, not {text!r}."
    )


def count(name: str, *, default: int) -> int:
    text = _read(name) or str(default)
    if text.isdecimal() and len(text) <= 9 and int(text) > 0:
        return int(text)
    raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {text!r}.")


def switch(name: str, *, default: bool) -> bool:
    text = _read(name)
    if text.lower() in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        return text.lower() in ("on", "true", "yes", "1")
    if text:
        raise ImproperlyConfigured(f"{name} must be on or off, not {text!r}.")
    return default


def time_zone(name: str, *, default: str) -> ZoneInfo:
    """Letter case does not matter, and a space may stand for "_"."""
    if not (text := _read(name)):
        return ZoneInfo(default)
    known = {key.lower(): key for key in available_timezones()}
    if key := known.get(text.lower().replace(" ", "_")):
        return ZoneInfo(key)
    raise ImproperlyConfigured(
        f"{name} must name a time zone, like {default} or UTC, not {text!r}."
    )


def database(folder: Path) -> dict[str, Any]:
    """DATABASE_URL, or else an SQLite file in the data folder."""
    url = _read_url("DATABASE_URL")
    default: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": folder / "batak.db"}
    config = _parse_database_url(url) if url else default
    if config["ENGINE"] == _SQLITE:
        config["CONN_MAX_AGE"] = None  # A thread that draws pages keeps its connection.
        config["OPTIONS"] = {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: a move that players have seen survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            **config.get("OPTIONS", {}),
        }
    else:
        _require_libpq()
        config["ENGINE"] = "batak_site.database.postgresql"
        config["CONN_MAX_AGE"] = 0  # The pool keeps them instead.
        config["OPTIONS"] = {
            "application_name": "batak",
            "connect_timeout": 3,
            # A server that has vanished without closing its connections is noticed in 10 s.
            "keepalives_idle": 4,
            "keepalives_interval": 2,
            "keepalives_count": 3,
            "tcp_user_timeout": 10_000,
            # For pages. Its retries back off without limit, so it gives up early and starts anew.
            "pool": {"min_size": 1, "max_size": 8, "timeout": 10, "reconnect_timeout": 3},
            **config.get("OPTIONS", {}),
        }
    return config


def _require_libpq() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose client library is missing. Install libpq "
            "(on Debian: libpq5), or unset DATABASE_URL to use SQLite."
        ) from None


def _parse_database_url(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            config: dict[str, Any] = environ.Env.db_url_config(url)
    except (ValueError, ImproperlyConfigured):
        config = {}
    in_memory = config.get("NAME") == ":memory:"
    if config.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or not config.get("NAME") or in_memory:
        # The value is not repeated, because it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name "
            "or sqlite:////path/to/batak.db."
        )
    return config


def redis_url() -> str:
    url = _read_url("REDIS_URL")
    try:
        if url:
            parts = urlsplit(url)
            if not (parts.path if parts.scheme == "unix" else _is_redis_address(parts)):
                raise ValueError
            ConnectionPool.from_url(url).make_connection()  # It does not connect yet.
    except (ValueError, TypeError, RedisError):
        # The value is not repeated, because it may hold a password.
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://:password@host:6379/0, with rediss:// for TLS, "
            "or unix:///path/to/redis.sock."
        ) from None
    return url


def _is_redis_address(parts: SplitResult) -> bool:
    # The client would take a missing host for localhost, and a mistyped number for 0.
    return bool(parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path))


def site_prefix(secret_key: str, database: dict[str, Any], origin: str) -> str:
    """Keeps apart the sites that share a Redis."""
    site = os.fsencode(f"{database['NAME']} {origin}")
    return "batak-" + hmac.new(os.fsencode(secret_key), site, "sha256").hexdigest()[:12]


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings from EMAIL_URL; none when the site has no mail server."""
    url = _read_url("EMAIL_URL")
    if not url:
        return {}
    try:
        config: dict[str, Any] = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        config = {}
    if not config or (".smtp." in config["EMAIL_BACKEND"] and not config["EMAIL_HOST"]):
        # The value is not repeated, because it may hold a password.
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587, "
            "or smtp+ssl://user:password@host:465."
        )
    # django-environ takes smtps:// for STARTTLS, which this port never speaks.
    if urlsplit(url).scheme == "smtps" and config["EMAIL_PORT"] == _MAIL_OVER_TLS:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    if config.get("EMAIL_USE_SSL"):
        config["EMAIL_PORT"] = config["EMAIL_PORT"] or _MAIL_OVER_TLS  # Not Django's 25.
    return {name: value for name, value in config.items() if value and name.startswith("EMAIL_")}


def mail_sender(host: str | None, site_name: str = "") -> str:
    usual = Address(site_name, username="batak", domain=host or "localhost")
    return _read("EMAIL_FROM") or str(usual)
