# /// script
# dependencies = ["numpy", "svgelements==1.9.6"]
# ///
"""Makes the sprite of court figures from `dist/index.esm.js` in @letele/playing-cards 0.1.0.

Each figure is cropped to a bust, loses what is too small to see, and is traced again with as few
lines and curves as will do. Lengths are in the source's units, where a figure is 1300 by 2000.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import svgelements
from numpy.typing import NDArray

Points = NDArray[np.float64]

WHOLE = np.array([1300, 2000])
WIDTH, HEIGHT, MARGIN = 1020, 1464, 45
# Where each bust's left edge lies, which leaves room for the index beside the head.
LEFT = {
    **{"SK": 20, "SQ": 190, "SJ": 30, "HK": -14, "HQ": 30, "HJ": 0},
    **{"CK": 10, "CQ": 130, "CJ": 100, "DK": -14, "DQ": 90, "DJ": -14},
}
MIRRORED = {"SQ", "DQ", "CK", "CQ", "CJ"}
COLOURS = {"#FC4": "#e9b949", "red": "#c9261f", "#44F": "#2456a6", "": "#1d1c2b"}
# The source has outlines, 6 wide, and hatching, 3 wide. Only heads keep their hatching.
LINE_WIDTHS = {"6": 2.2, "3": 1.2}
SEAM = 'fill="none" stroke="#1d1c2b" stroke-width=".8"'
CHIN = 600
SMALLEST_ON_HEAD = 13
SMALLEST_ON_BODY = dict.fromkeys(COLOURS, 44) | {"6": 170, "3": np.inf}
# The frame round a figure, with a bay for the index.
WINDOW = (
    "M510 14H946q60 0 60 60V1390q0 60-60 60H74q-60 0-60-60V930"
    "q0-60 60-60H270q160 0 160-160V94q0-80 80-80z"
)
FILL_GRID, LINE_GRID = 8, 4


def layers(module: str, card: str) -> Iterator[tuple[str, str]]:
    """Each layer's colour, or else the width of its lines, and its path. The lowest comes first."""
    source = module.split(f"const Svg{card} =")[1].split("const Svg")[0]
    for symbol in reversed(source.split('viewBox: "0 0 1300 2000"')[1:]):
        path = symbol.split("})")[0]
        paint = re.findall(r"strokeWidth: (\d+)", path) or re.findall(r'fill: "(.*?)"', path)
        yield "".join(paint), re.findall(r'\bd: "(.*?)"', path)[0]


def outlines(path: str) -> Iterator[Points]:
    for subpath in svgelements.Path(path).as_subpaths():
        parts = [
            np.array(
                part.npoint(np.linspace(0, 1, 2 + int(part.length(error=0.1, min_depth=2) / 5)))
            )
            for part in subpath
            if not isinstance(part, svgelements.Move)
        ]
        if parts:
            yield np.concatenate([parts[0][:1], *(part[1:] for part in parts)])


def strays(points: Points, start: Points, control: Points, end: Points) -> float:
    """How far the points lie from a quadratic curve."""
    t = np.linspace(0, 1, 16)[:, None]
    curve = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
    chords, offsets = np.diff(curve, axis=0), points[:, None] - curve[:-1]
    along = ((offsets * chords).sum(2) / ((chords**2).sum(1) + 1e-9)).clip(0, 1)
    return float(np.linalg.norm(offsets - along[..., None] * chords, axis=2).min(1).max())


def stroke(points: Points, tolerance: float) -> list[Points] | None:
    """One line or curve through the points, on the grid, if any is near enough."""
    start, end = points[0].round(), points[-1].round()
    if len(points) == 2 or strays(points, start, (start + end) / 2, end) < tolerance:
        return [end - start]
    run = np.cumsum(np.linalg.norm(np.diff(points, axis=0, prepend=points[:1]), axis=1))
    t = (run / run[-1])[:, None]
    weight = 2 * t * (1 - t)
    pull = points - (1 - t) ** 2 * start - t**2 * end
    control = ((weight * pull).sum(0) / ((weight**2).sum() + 1e-9)).round()
    fits = strays(points, start, control, end) < tolerance
    return [control - start, end - start] if fits else None


def strokes(points: Points, tolerance: float) -> Iterator[list[Points]]:
    while len(points) > 1:
        reach, best = 1, [points[1].round() - points[0].round()]
        for end in range(2, len(points)):
            if found := stroke(points[: end + 1], tolerance):
                reach, best = end, found
            elif end > reach + 6:
                break
        yield best
        points = points[reach:]


def traced(shapes: list[Points], grid: int, tolerance: float) -> str:
    text, pen, last = "", np.zeros(2), ""
    for shape in shapes:
        steps = [("m", [(shape[0] / grid).round() - pen])]
        steps += [("lq"[len(each) - 1], each) for each in strokes(shape / grid, tolerance / grid)]
        for command, points in steps:
            text += " " if command == last else command
            text += " ".join(str(int(number)) for number in np.concatenate(points))
            pen, last = pen + points[-1], command.replace("m", "l")
    return text.replace(" -", "-")


def bust(module: str, card: str) -> str:
    def placed(shape: Points) -> Points:
        return (shape * [-1, 1] + [1300, 0] if card in MIRRORED else shape) - [LEFT[card], 0]

    def seen(shape: Points) -> bool:
        x, y = placed(shape).T
        return bool(((x > 0) & (x < WIDTH) & (y < HEIGHT) & ((x > 380) | (y > 800))).any())

    fills, lines = "", ""
    for paint, path in layers(module, card):
        head: list[Points] = []
        body: list[Points] = []
        for shape in outlines(path):
            size = np.ptp(shape, axis=0).max()
            if seen(shape) and shape[:, 1].mean() < CHIN:
                if size > SMALLEST_ON_HEAD:
                    head.append(shape)
            elif size > SMALLEST_ON_BODY[paint] and (seen(shape) or seen(WHOLE - shape)):
                body.append(shape)
        if paint in COLOURS:
            fills += f'<path fill="{COLOURS[paint]}" d="{traced(head + body, FILL_GRID, 9)}"/>'
        else:
            width = LINE_WIDTHS[paint]
            lines += f'<path stroke-width="{width}" d="{traced(head, LINE_GRID, 5)}"/>'
            if body:
                fills += f'<path {SEAM} d="{traced(body, FILL_GRID, 11)}"/>'
    flip = " translate(1300) scale(-1 1)" if card in MIRRORED else ""
    return (
        f'<g transform="translate({-LEFT[card]}){flip}"><g id="{card}">'
        f'<g transform="scale({FILL_GRID})">{fills}</g>'
        f'<g transform="scale({LINE_GRID})" fill="none" stroke="#1d1c2b">{lines}</g>'
        f'</g><use href="#{card}" transform="rotate(180 650 1000)"/></g>'
    )


def sprite(module: str) -> str:
    across, down = WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN
    cells = "\n".join(
        f'<g transform="translate({column * across + MARGIN} {row * down + MARGIN})">'
        f'<use href="#window" fill="#fffdf7"/>'
        f'<g clip-path="url(#clip)">{bust(module, suit + rank)}</g>'
        '<use href="#window" fill="none" stroke="#c8962f" stroke-width="15"/></g>'
        for row, suit in enumerate("SHCD")
        for column, rank in enumerate("JQK")
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {3 * across} {4 * down}" '
        f'width="{across}" height="{4 * down // 3}" stroke-linecap="round" stroke-linejoin="round">'
        f'\n<clipPath id="clip"><path id="window" d="{WINDOW}"/></clipPath>'
        f"\n{cells}\n</svg>"
    )


if __name__ == "__main__":
    print(sprite(Path(sys.argv[1]).read_text(encoding="utf-8")))
