"""Several visitors at one table."""

from tests.harness.client import Visitor


def gather(visitors, **options):
    """Start a private table for these visitors, and return its code and their pages."""
    code = visitors[0].open_table(**{"deals": 1, **options})
    pages = [visitor.sit(code).connect(code) for visitor in visitors]
    pages[0].send("start")
    for page in pages:
        page.wait_for(lambda page: "owes-nonce" in page.attributes or page.phase != "waiting")
        page.send("nonce", nonce="c0ffee")
    for page in pages:
        page.wait_for(lambda page: page.phase != "waiting")
    return code, pages


def four_visitors(url):
    return [Visitor(url) for _ in range(4)]


def to_act(pages):
    return next(page for page in pages if page.legal)


def settle(pages, version):
    for page in pages:
        page.wait_for(lambda page: page.version >= version)
