"""Takes secrets and cards out of text that is bound for a log.

It goes by kind, since an error's message may quote anything that the failing code held.
"""

import os
import re
from urllib.parse import unquote

from django.conf import settings

HIDDEN = "[hidden]"

_URL_SETTINGS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
_PASSWORD_IN_URL = re.compile(r"://[^:/]*:(.+)@|[?&]password=([^&]+)")
# A shorter one, such as "batak", would be hidden in so many paths as to give itself away.
_SHORTEST_SOUGHT = 6

# Each keeps its first group, and hides the rest of what it matches.
_KINDS = [
    re.compile(pattern)
    for pattern in (
        # PostgreSQL quoting a row, a statement or a value, as far as the next traceback.
        r"(?ms)^((?:DETAIL|CONTEXT|QUERY|LINE \d+): +).*?"
        r"(?=\n\n(?:The above exception|During handling)|\nTraceback \(|\Z)",
        r'(invalid input \w+ for [\w ]+: |value out of range: )".*',
        r"(://[^\s:/]*:)\S{1,256}(?=@)",
        r"(?i)(password=)[^\s&]+",
        r"(/password/reset/key/)[^\s'\"]+",
        r"()argon2\$[\w$=,+/]+",
        # A seed, a session's key or a CSRF token.
        r"()(?<![A-Za-z0-9])[A-Za-z0-9]{32,}",
        r"()(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}\b",
        # A card, in the record's notation.
        r"()\b[SHDC][2-9TJQKA]\b",
    )
]


def redacted(text: str) -> str:
    for secret in _own_secrets():
        text = text.replace(secret, HIDDEN)
    for kind in _KINDS:
        text = kind.sub(rf"\1{HIDDEN}", text)
    return text


def _own_secrets() -> list[str]:
    """Longest first. Most come from the environment, because the settings may have failed."""
    found = {os.environ.get(name, "").strip() for name in ("SECRET_KEY", "BATAK_METRICS_TOKEN")}
    if settings.configured:
        found.add(settings.SECRET_KEY)
    for name in _URL_SETTINGS:
        for groups in _PASSWORD_IN_URL.findall(os.environ.get(name, "")):
            found.update(groups, map(unquote, groups))
    return sorted((each for each in found if len(each) >= _SHORTEST_SOUGHT), key=len, reverse=True)
