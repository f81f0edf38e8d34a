"""Fragments as the frames of one socket."""

from tables.board.scene import Fragments


class Screen:
    """What one page is showing, so that it is sent only what has changed."""

    def __init__(self) -> None:
        self.version = -1
        self._shown: dict[str, str] = {}

    def frame(self, version: int, fragments: Fragments) -> str:
        """The first frame is the whole view."""
        shown, self._shown, self.version = self._shown, fragments.contents, version
        changed = [
            swap(element, html)
            for element, html in fragments.contents.items()
            if shown.get(element) != html
        ]
        # The page tells htmx to morph only the attributes of #table, not its children.
        changed.append(f'<div id="table" hx-swap-oob="outerMorph" {fragments.attributes}></div>')
        return "".join(changed)


def swap(element_id: str, html: str) -> str:
    """Morphing, unlike replacing, keeps focus and running animations."""
    return f'<div id="{element_id}" hx-swap-oob="innerMorph">{html}</div>'
