"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

`with Firefox() as browser:` opens one page as a new visitor. At the end it stops every process
that it started, and fails the test if a script went wrong.
"""

import base64
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from websockets.sync.client import connect

from tests.harness.server import free_port

_PATIENCE = 120
_FIREFOX_PREFERENCES = {
    # With no name to look up, its updates, telemetry and block lists reach nobody.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    # As for any visitor, each failed handshake delays the next.
    "network.websocket.delay-failed-reconnects": True,
    "dom.ipc.processPrelaunch.enabled": False,
}
# Without it, the toolbar would keep the window wider than a phone.
_WEBKIT_SCALE = 2
_KEEP_FAULTS = """
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(type, ({ message, reason, blockedURI }) => {
    const fault = `${type}: ${message ?? reason ?? blockedURI}\\n`;
    localStorage.faults = (localStorage.faults ?? "") + fault;
  });
}
"""


class DriverError(Exception):
    pass


class _Engine:
    """Each has `visit(url)`, `evaluate(expression)`, `click(x, y)`, `screenshot(path)` and
    `faults`. An expression may give a promise, and its value must suit JSON.
    """

    programs = ()

    def __init__(self, size=(360, 640)):
        if missing := [name for name in self.programs if not shutil.which(name)]:
            pytest.skip(f"{type(self).__name__} needs {' and '.join(missing)} on PATH.")
        self.size = size

    @staticmethod
    def watch(server):
        """Call it before the server starts, or a script error on its pages may go unnoticed."""
        return server

    @property
    def log(self):
        return (self._home / "browser.log").read_text(encoding="utf-8", errors="replace")

    def evaluate(self, expression):
        return json.loads(
            self._run(f"(async () => JSON.stringify(await ({expression}) ?? null))()")
        )

    def wait_for(self, expression, seconds=40):
        """The expression's first true value. The page may be replaced meanwhile."""
        return self._poll(lambda: self.evaluate(expression), expression, seconds)

    def press(self, selector):
        """Click the middle of the first match, once it lies still and nothing covers it."""
        self.click(
            *self.wait_for(f"""(async () => {{
              // A page starts its animations just before it paints, so until then all looks still.
              await new Promise(requestAnimationFrame);
              const target = document.querySelector({json.dumps(selector)});
              const moves = ({{ effect, playState }}) => playState === "running" &&
                effect.target.contains(target) && effect.getTiming().iterations < Infinity;
              if (!target || document.getAnimations().some(moves)) return null;
              target.scrollIntoView({{ block: "nearest" }});
              const box = target.getBoundingClientRect();
              const spot = [box.x + box.width / 2, box.y + box.height / 2];
              return target.contains(document.elementFromPoint(...spot)) && spot;
            }})()""")
        )

    def _poll(self, question, what, seconds=_PATIENCE):
        deadline, last_error = time.monotonic() + seconds, None
        while time.monotonic() < deadline and self._process.poll() is None:
            try:
                if answer := question():
                    return answer
            except (DriverError, OSError) as error:
                last_error = error
            time.sleep(0.03)
        raise TimeoutError(f"Waited in vain for {what}") from last_error

    def _launch(self, *command, **settings):
        # It is given no proxy, desktop or folder of the user's.
        environment = {"PATH": os.environ["PATH"], "HOME": self._home, "TMPDIR": self._home}
        with (self._home / "browser.log").open("wb") as log:
            self._process = subprocess.Popen(
                command,
                env={**environment, "LANG": "C.UTF-8", **settings},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _close(self):
        if self._process:
            family = []
            with suppress(psutil.NoSuchProcess):
                family = psutil.Process(self._process.pid).children(recursive=True)
            # Xvfb removes its lock only if it is asked to end.
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(10)
            self._process.kill()
            self._process.wait()
            for straggler in psutil.wait_procs(family, timeout=2)[1]:
                with suppress(psutil.NoSuchProcess):
                    straggler.kill()
        print(self.log)  # pytest shows this when a test fails.
        shutil.rmtree(self._home, ignore_errors=True)

    def __enter__(self):
        self._home, self._process = Path(tempfile.mkdtemp(prefix="batak-browser-")), None
        try:
            self._start()
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(self, *exception):
        try:
            faults = self.faults
        finally:
            self._close()
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox(_Engine):
    """Headless, over WebDriver BiDi."""

    programs = ("firefox-esr",)
    failed_handshakes = 0

    def visit(self, url):
        self._ask("browsingContext.navigate", context=self._page, url=url, wait="complete")

    def click(self, x, y):
        self._ask("input.performActions", context=self._page, actions=_click_at(x, y))

    def screenshot(self, path):
        picture = self._ask("browsingContext.captureScreenshot", context=self._page)
        Path(path).write_bytes(base64.b64decode(picture["data"]))

    @property
    def faults(self):
        self._ask("session.status")  # Events are read on the way to an answer.
        return self._faults

    def _run(self, script):
        target = {"context": self._page}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        if answer["type"] != "success":
            raise DriverError(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def _start(self):
        self._numbers, self._faults, self._socket = itertools.count(), [], None
        (self._home / "user.js").write_text(
            "".join(
                f'user_pref("{key}", {json.dumps(to)});\n'
                for key, to in _FIREFOX_PREFERENCES.items()
            )
        )
        options = ("--headless", "--no-remote", "--remote-debugging-port=0")
        self._launch("firefox-esr", *options, "--profile", self._home)
        address = self._poll(lambda: re.search(r"listening on (ws:\S+)\n", self.log), "Firefox")[1]
        self._socket = connect(
            f"{address}/session",
            proxy=None,
            open_timeout=_PATIENCE,
            ping_interval=None,
            max_size=None,
            max_queue=None,
        ).__enter__()
        self._ask("session.new", capabilities={})
        self._page = self._ask("browsingContext.create", type="tab")["context"]
        viewport = dict(zip(("width", "height"), self.size, strict=True))
        self._ask("browsingContext.setViewport", context=self._page, viewport=viewport)
        self._ask("session.subscribe", events=["log.entryAdded"], contexts=[self._page])

    def _ask(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv(_PATIENCE))).get("id") != number:
            entry = answer.get("params", {})
            if (entry.get("type"), entry.get("level")) != ("javascript", "error"):
                continue
            if "establish a connection to the server at ws:" in entry["text"]:
                self.failed_handshakes += 1
            elif "was interrupted while the page was loading" not in entry["text"]:
                self._faults.append(f"Script error: {entry['text']} {entry.get('stackTrace')}")
        if answer["type"] == "error":
            raise DriverError(f"{method}: {answer['message']}")
        return answer["result"]

    def _close(self):
        if self._socket:
            self._socket.close()
        super()._close()


class WebKit(_Engine):
    """WebKitGTK's MiniBrowser on a virtual screen, over WebDriver. It has no traffic of its own."""

    programs = ("WebKitWebDriver", "xvfb-run", "xauth", "dbus-run-session")

    @staticmethod
    def watch(server):
        """Its driver has no console, so the first script of every page is made to keep faults."""
        for script in server.data_dir.glob("static/**/js/theme.*js"):
            script.write_text(_KEEP_FAULTS + script.read_text(encoding="utf-8"), encoding="utf-8")
            script.with_suffix(".js.gz").unlink(missing_ok=True)
        for manifest in server.data_dir.glob("static/**/staticfiles.json"):
            # It would go on serving each file at its old size.
            manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "stats": {}}))
        return server

    def visit(self, url):
        self.evaluate("window.left = true")
        self._ask("/url", url=url)
        self.wait_for("!window.left && document.readyState === 'complete'")

    def click(self, x, y):
        self._ask("/actions", actions=_click_at(_WEBKIT_SCALE * x, _WEBKIT_SCALE * y))

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._ask("/screenshot", "GET")))

    @property
    def faults(self):
        kept = "location.protocol === 'http:' && localStorage.faults || ''"
        return self.evaluate(kept).splitlines()

    def _run(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[], seconds=15)

    def _start(self):
        self._port, self._session = free_port(), ""
        self._launch(
            *("xvfb-run", "--auto-servernum", "--server-args=-screen 0 2800x2000x24"),
            *("dbus-run-session", "WebKitWebDriver", f"--port={self._port}"),
            GDK_DPI_SCALE=str(_WEBKIT_SCALE),
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        )
        self._poll(lambda: self._ask("/status", "GET"), "WebKitWebDriver")
        options = {
            "binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))),
            "args": ["--automation"],
        }
        # The driver can miss the end of a load, and would then wait for it before every command.
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options, "pageLoadStrategy": "none"}}
        self._session = f"/session/{self._ask('/session', capabilities=wanted)['sessionId']}"
        width, height = (_WEBKIT_SCALE * each for each in self.size)
        toolbar = self.evaluate(f"outerHeight - {_WEBKIT_SCALE} * innerHeight")
        self._ask("/window/rect", width=width, height=height + toolbar)

    def _ask(self, path, method="POST", seconds=_PATIENCE, **parameters):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=seconds)) as driver:
            body = json.dumps(parameters) if method == "POST" else None
            driver.request(method, self._session + path, body)
            response = driver.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(f"{path}: {value}")
        return value
