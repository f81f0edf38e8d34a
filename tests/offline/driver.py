"""What the tests of installing and of the offline table share."""

import json

from tests.browser.driver import Player

_READY = "navigator.serviceWorker.controller?.state === 'activated'"


class OfflinePlayer(Player):
    def await_worker(self):
        self.page.wait_for_function(f"() => {_READY}")
        return self

    def choose(self, variant):
        """Start a match, or continue the saved one."""
        self._answered = None
        self.press(f"[data-play-bots={variant}]")
        self.page.wait_for_selector("#table[data-seat]")
        return self

    def set_up(self, variant, **options):
        """Ask for a new match under these options."""
        self._answered = None
        self.press("[data-setup]")
        self.page.check(f"[name=variant][value={variant}]")
        for name, value in options.items():
            if name in ("deals", "target"):
                self.page.fill(f"[name={name}]", str(value))
            else:
                self.page.check(f"[name={name}][value='{str(value).lower()}']")
        self.press("#setup .primary")
        return self

    def replace_save(self):
        # The new match numbers its turns from 1 again.
        self._answered = None
        self.press("[data-replace]")
        return self

    def leave_table(self):
        self.press("[data-opens=menu]")
        self.press("#menu a[href='#']")
        self.page.wait_for_selector("#games")
        return self

    def play(self, moves):
        """The view at the turn after so many moves."""
        for _ in range(moves):
            self.move(self.await_turn())
        return self.await_turn()

    def saved_text(self, variant):
        return self.page.evaluate("key => localStorage.getItem(key)", f"batak:offline:{variant}")

    def saved(self, variant):
        return json.loads(self.saved_text(variant))

    def plant(self, variant, text):
        """Open the page with this as its saved match."""
        self.visit("/offline/")
        self.page.evaluate(
            "([k, v]) => localStorage.setItem(k, v)", [f"batak:offline:{variant}", text]
        )
        self.page.reload()
        return self

    def downloaded(self, link):
        with self.page.expect_download() as download:
            self.press(link)
        return download.value.path().read_text(encoding="utf-8")
