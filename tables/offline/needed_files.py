"""Which static files a page needs, found by following its links, imports and url()s."""

import re
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders

from tables.pages.static_contents import CONTENTS

# No page draws a PNG: those are for home screens and link previews.
_REFERENCE = re.compile(r"""["']((?:\.\.?/|/static/)[\w./-]+\.(?:css|js|json|svg|woff2))["']""")
_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)


def files_needed_by(html: str) -> list[str]:
    """Their addresses, sorted."""
    found: set[str] = set()
    unread = _REFERENCE.findall(html)
    while unread:
        url = unread.pop()
        if url not in found and url.endswith((".css", ".js")):
            unread += [urljoin(url, each) for each in _REFERENCE.findall(_code_at(url))]
        found.add(url)
    return sorted(found)


def _code_at(url: str) -> str:
    """Without JSDoc, whose imports no browser follows."""
    name = url.removeprefix(settings.STATIC_URL)
    # A hashed name exists only among the collected files.
    path = finders.find(name) or str(Path(settings.STATIC_ROOT) / name)
    return _COMMENT.sub("", (CONTENTS.get(path) or Path(path).read_bytes()).decode())
