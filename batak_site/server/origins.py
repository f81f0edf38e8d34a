"""Web origins in the one form that browsers send them."""

import re
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]{1,253}|\[[0-9a-f:.]+\]")


def parse_origin(text: str) -> str:
    """Return `scheme://host[:port]` in lower case, without the scheme's default port.

    Raises ValueError for anything more or less than an HTTP origin.
    """
    parts = urlsplit(text.strip())
    host = (parts.hostname or "").encode("idna").decode()
    if ":" in host:
        host = f"[{host}]"
    has_extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or has_extras:
        raise ValueError(f"not an origin: {text!r}")
    if parts.port in (None, _DEFAULT_PORTS[parts.scheme]):
        return f"{parts.scheme}://{host}"
    return f"{parts.scheme}://{host}:{parts.port}"
