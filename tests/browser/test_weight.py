"""What a first visit costs, counted on a cold cache. `-s` prints the figures."""

import re

import pytest
from django.conf import settings

from tests.harness.client import Visitor

BUDGET = 250_000
_SHOW_A_KING = """async () => {
  document.querySelector("#hand .card").dataset.move = "SK";
  const drawn = () => performance.getEntriesByType("resource").some((e) => /courts/.test(e.name));
  while (!drawn()) await new Promise(requestAnimationFrame);
}"""
HASHED = re.compile(r"\.[0-9a-f]{12}\.\w+$")


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_first_visit_to_a_table_is_light_and_its_files_are_kept(site, new_page, language):
    # The heaviest table: a kitty, a waiting room's QR code, and a name that needs every font.
    host = Visitor(site.url)
    host.post("/accounts/name/", name="Işık نور")
    code = host.open_table("gommeli")

    page, requests, frames = new_page(language), [], []
    page.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.goto(f"{site.url}/t/{code}/")
    with host.connect(code).socket as socket:
        page.wait_for_selector("#table[data-seat='1']")
        socket.send('{"type": "start"}')
        page.wait_for_selector("#hand .card")
    # The court figures load only once one is dealt, and the heaviest visit has one.
    page.evaluate(_SHOW_A_KING)
    page.wait_for_load_state("networkidle")

    total = sum(len(frame.encode()) for frame in frames)
    for request in requests:
        sizes, headers = request.sizes(), request.response().all_headers()
        total += sizes["responseHeadersSize"] + sizes["responseBodySize"]
        assert request.response().ok, request.url
        if "/static/" in request.url:
            assert HASHED.search(request.url)
            assert "immutable" in headers["cache-control"], request.url
            assert int(re.search(r"max-age=(\d+)", headers["cache-control"])[1]) >= 365 * 86400
        if sizes["responseBodySize"] > 500 and request.resource_type != "font":
            assert headers.get("content-encoding") == "gzip", request.url
    assert any("/js/table/moves." in request.url for request in requests)
    assert page.get_attribute("html", "lang") == language
    print(f"\n{language}: {total:,} bytes in {len(requests)} requests and {len(frames)} frames")
    assert total < BUDGET

    page.reload()
    fetched = page.evaluate(
        "performance.getEntriesByType('resource').filter(e => e.transferSize).map(e => e.name)"
    )
    assert not [url for url in fetched if "/static/" in url]
