"""Finished matches with something to find in them, at a real server."""

from tests.harness.client import Visitor


def badly_played(site, game, visitor=None, deals=1, seat=0, **rules):
    """A visitor who made the highest bid and then the first legal moves, and asked for a review."""
    visitor = visitor or Visitor(site.url)
    code = visitor.open_table(game, deals=deals, **rules)
    table = visitor.connect(code)
    if seat:
        waiting = table.wait_for(lambda table: table.phase == "waiting").version
        table.send("swap", seat=seat, version=waiting)
        table.wait_for(lambda table: table.version > waiting)
    table.send("start")
    version = table.play_until(lambda table: table.legal).version
    table.move(max((move for move in table.legal if move.isdigit()), key=int))
    table.wait_for(lambda table: table.version > version).play_until().close()
    visitor.post(f"/m/{code}/review/")
    return visitor, code


def as_visitor(page, visitor):
    page.context.add_cookies(
        [{"name": each.name, "value": each.value, "url": visitor.url} for each in visitor.cookies]
    )
    return page
