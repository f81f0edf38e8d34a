import asyncio
import re

import pytest

from batak_site.server.stale_pages import LONGEST_WAIT, ReloadStalePages
from tables.templatetags.release import release_name

BROWSER = b"Mozilla/5.0 (Linux; Android 10)"


async def two_frames(scope, receive, send):
    await send({"type": "websocket.accept"})
    for text in ("view", "move"):
        await send({"type": "websocket.send", "text": text})


async def frames_for(site, query, agent=BROWSER):
    frames = []

    async def send(message):
        frames.append(message.get("text"))

    await site({"query_string": query.encode(), "headers": [(b"user-agent", agent)]}, None, send)
    return frames[1:]


@pytest.mark.parametrize("query", ["lang=ar", "lang=ar&release=another"])
def test_a_page_of_another_release_is_told_once_to_reload_and_is_served_meanwhile(query):
    view, reload, move = asyncio.run(frames_for(ReloadStalePages(two_frames), query))
    assert (view, move) == ("view", "move")
    assert '<meta http-equiv="refresh" content="1">' in reload


def test_this_releases_page_and_a_script_are_left_alone():
    site = ReloadStalePages(two_frames)
    assert asyncio.run(frames_for(site, f"release={release_name()}")) == ["view", "move"]
    assert asyncio.run(frames_for(site, "lang=en", b"Python/3.11")) == ["view", "move"]


def test_a_crowd_reloads_ten_pages_a_second_for_a_bounded_time(monkeypatch):
    monkeypatch.setattr("batak_site.server.stale_pages.time.monotonic", lambda: 1000.0)
    site = ReloadStalePages(two_frames)

    async def crowd():
        return [(await frames_for(site, ""))[1] for _ in range(2000)]

    waits = [int(re.search(r'content="(\d+)"', frame)[1]) for frame in asyncio.run(crowd())]
    assert waits == sorted(waits)
    assert (waits[5], waits[105], waits[-1]) == (1, 11, LONGEST_WAIT + 1)
