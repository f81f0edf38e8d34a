"""The first release's real code, and people who play on while a site is upgraded from it."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.cluster.workers import at
from tests.harness.server import BATAK, site_environment
from tests.release.frozen import FOLDER


def check_out_release(folder):
    """Returns the command that runs it, on today's libraries."""
    archive = subprocess.run(
        ["git", "archive", FOLDER.name], cwd=Path(__file__).parents[2], capture_output=True
    )
    if archive.returncode:
        # Not a skip, which would fail in CI, where nothing can be installed to mend it.
        pytest.xfail("This checkout's history lacks the first release.")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return ["env", f"PYTHONPATH={folder}", *BATAK]


def run(server, *command):
    """With the server's settings, and outside the checkout, whose code would be imported."""
    settings = site_environment(server.data_dir, server.env)
    subprocess.run(command, env=settings, cwd=server.data_dir, check=True)


class Match:
    def __init__(self, code, *people):
        self.code, self.people, self.pages = code, people, []

    def connect(self, *servers):
        """The people spread over the servers. Whoever was here before finds the same cards."""
        hands = [page.hand for page in self.pages]
        self.close()
        self.pages = [
            at(servers[number % len(servers)], person).connect(self.code)
            for number, person in enumerate(self.people)
        ]
        assert not hands or hands == [page.hand for page in self.pages]
        return self

    def play(self, cards=None):
        """Until people have played so many cards and it is the turn of one, or else to the end."""
        first, played = self.pages[0], 0
        while first.phase != "over":
            for page in self.pages:
                if "owes-nonce" in page.attributes:
                    page.send("nonce", nonce="c0ffee")
                elif page.phase in ("bid", "trump", "play") and page.legal:
                    if played == cards:
                        return self
                    played += page.phase == "play"
                    page.move()
            first.wait_for(lambda page, seen=first.version: page.version > seen)
            while len({page.version for page in self.pages}) > 1:
                min(self.pages, key=lambda page: page.version).receive()
        assert cards is None, "The match ended too soon."
        return self

    def finish(self, server):
        """Plays to the end, which `batak verify` must confirm."""
        self.play().close()
        record = at(server, self.people[0]).record(self.code)
        command = [*BATAK, "verify", "--json", "-"]
        verdict = json.loads(subprocess.check_output(command, input=json.dumps(record), text=True))
        assert verdict["winner"] is not None
        assert all(page.totals == verdict["totals"] for page in self.pages)

    def close(self):
        for page in self.pages:
            page.close()
