"""How quickly a slow phone's table answers. docs/performance.md explains the figures."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.harness.browser import PHONE, chromium_path
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer

STOPWATCH = Path(__file__).parents[1] / "browser" / "stopwatch.js"
LONG_FRAME_MS = 50
# The browser reports no quicker tap, so those that it leaves out are counted as this.
QUICKEST_TAP_MS = 16
BETWEEN_TAPS_MS = 350
# Long enough for the last trick to be gathered, and for the result to appear.
LAST_TRICK_MS = 2500
TRACED = ["toplevel", "devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"]
# This is polled in the page that is being timed, so it reads no layout.
_ASKED = """(after) => {
  const { mine, turn, phase } = document.getElementById("table").dataset;
  const ready = mine !== undefined && turn !== after && !document.querySelector("[data-paused]");
  return ready || phase === "scored" || phase === "over";
}"""


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.responsiveness", description=__doc__)
    parser.add_argument("--tricks", type=int, choices=range(1, 14), default=13, metavar="1..13")
    parser.add_argument("--slowdown", type=int, choices=range(1, 21), default=4, metavar="1..20")
    parser.add_argument("--language", choices=("ar", "en", "tr"), default="ar")
    parser.add_argument("--offline", action="store_true", help="play at the offline table")
    parser.add_argument("--trace", type=Path, help="save a trace for Chrome's performance panel")
    parser.add_argument("--json", action="store_true")
    return parser.parse_args()


def play(player, tricks):
    """Selects and confirms each move at a person's pace. Returns the number of taps."""
    page, answered, taps, cards = player.page, None, 0, 0
    while True:
        page.wait_for_function(_ASKED, arg=answered, polling=200)
        if cards == tricks:
            page.wait_for_timeout(LAST_TRICK_MS)
            return taps
        view = player.look()
        for _ in ("select", "confirm"):
            page.wait_for_timeout(BETWEEN_TAPS_MS)
            page.touchscreen.tap(*view["spot"])
            taps += 1
        answered = view["turn"]
        cards += view["phase"] == "play"


def figures_of(timings, taps):
    answers = timings["taps"] + [QUICKEST_TAP_MS] * (taps - len(timings["taps"]))
    figures = {"taps": taps, "tap_median_ms": median(answers), "tap_worst_ms": max(answers)}
    for part, frames in timings["frames"].items():
        figures[f"{part}_frames"] = len(frames)
        figures[f"{part}_longest_frame_ms"] = round(max(frames))
        figures[f"{part}_long_frames"] = sum(round(each) > LONG_FRAME_MS for each in frames)
    figures["trick_slow_updates"] = len(timings["slowUpdates"])
    figures["trick_slowest_update_ms"] = round(max(timings["slowUpdates"], default=0))
    return figures


def measure(browser, url, options):
    page = browser.new_page(locale=options.language, service_workers="block", **PHONE)
    page.add_init_script(path=STOPWATCH)
    player = OfflinePlayer(page, url)
    if options.offline:
        player.visit("/offline/").choose("ihaleli")
    else:
        player.play_bots("ihaleli")
    page.wait_for_selector("#hand .card")
    throttle = page.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
    if options.trace:
        browser.start_tracing(page=page, path=options.trace, categories=TRACED)
    page.evaluate("startStopwatch()")
    taps = play(player, options.tricks)
    timings = page.evaluate("readStopwatch()")
    if options.trace:
        browser.stop_tracing()
    return figures_of(timings, taps)


def main():
    options = read_arguments()
    # The server prints its log as it stops.
    with redirect_stdout(sys.stderr), sync_playwright() as playwright, Server({}) as server:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        figures = measure(browser, server.url, options)
        browser.close()
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:28}{value:>6g}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
