"""axe-core on a page in both themes, and the contrast and broken words that axe misses."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve

from tests.harness.node import npm_package

_SCRIPT = Path(__file__).with_suffix(".js")


class Auditor:
    """Collects faults, so that one run reports them all."""

    def __init__(self, fit=False):
        """With `fit`, whatever does not fit the screen or a finger is a fault too."""
        self._audit = f"audit({{ fit: {str(fit).lower()} }})"
        self._axe = npm_package("axe-core") / "axe.min.js"
        self.faults, self.routes = [], set()

    def equip(self, page):
        for script in (self._axe, _SCRIPT):
            page.add_init_script(path=script)
        return page

    def check(self, page, state=""):
        path = urlsplit(page.url).path
        with suppress(Resolver404):
            self.routes.add(resolve(path).view_name)
        self.faults += [f"{path} {state}: {fault}" for fault in page.evaluate(self._audit)]

    def report(self):
        if self.faults:
            pytest.fail("\n".join(self.faults), pytrace=False)
