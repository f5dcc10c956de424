"""Where everything goes: a picture as shapes, discs and words, in pixels from the top left."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bayeslessons.pictures.axes import Axis
from bayeslessons.pictures.description import Bars, Cells, Dots, Label, Line, Mark, Panel, Picture
from bayeslessons.pictures.style import GREY, INK, PAPER

WIDE, NARROW = 760, 380  # a picture's width; when it is narrow, its panels are stacked
SIZE, LEADING = 13, 16
Point = tuple[float, float]
Scale = Callable[[float], float]


class Shape(NamedTuple):
    """Outlines that are filled or, given a thickness, stroked."""

    outlines: Sequence[Sequence[Point]]
    colour: str
    opacity: float = 1
    thickness: float = 0
    dash: tuple[int, ...] = ()


class Discs(NamedTuple):
    """Discs of one width."""

    centres: Sequence[Point]
    colour: str
    opacity: float
    size: float


class Words(NamedTuple):
    """One line of text, placed by its baseline and turned anticlockwise."""

    x: float
    y: float
    text: str
    anchor: str = "middle"
    size: float = SIZE
    bold: bool = False
    colour: str = INK
    turn: float = 0


Part = Shape | Discs | Words


@lru_cache(maxsize=1000)
def length(text: str) -> float:
    """Return about how many pixels a line takes in the widest font that may draw it."""
    return SIZE * sum(35 if c in " ijlftr.,:()" else 68 if c < "ⴰ" else 100 for c in text) / 100


@lru_cache(maxsize=200)
def _wrap(text: str, room: float) -> list[str]:
    letters = room * len(text) / (length(text) or 1)
    return textwrap.wrap(text, max(int(letters), 4), break_long_words=room > 100)


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]


def _parts(mark: Mark | Label, across: Scale, up: Scale) -> Iterator[Part]:
    if isinstance(mark, Label):
        x, y, lines = (
            across(mark.x) + mark.shift[0],
            up(mark.y) - mark.shift[1],
            mark.text.split("\n"),
        )
        for i, line in enumerate(lines):
            base = y + mark.size * (0.35 + 1.2 * (i - (len(lines) - 1) / 2))
            yield Words(x, base, line, mark.anchor, mark.size, mark.bold, mark.colour)
        return
    points = list(zip(map(across, mark.x), map(up, mark.y), strict=True))
    if isinstance(mark, Bars):
        half = max((across(mark.width) - across(0)) / 2, 0.6)  # never too thin to see
        boxes = [_box(x - half, y, x + half, up(0)) for x, y in points]
        yield Shape(boxes, mark.colour, mark.opacity, 1.8 * mark.hollow)
    elif isinstance(mark, Cells):
        dx, dy = (across(mark.width) - across(0)) / 2, (up(0) - up(mark.height)) / 2
        levels = defaultdict(list)
        for (x, y), shade in zip(points, mark.shades, strict=True):
            if level := round(shade * 24) / 24:
                levels[level].append(_box(x - dx, y - dy, x + dx, y + dy))
        yield from (Shape(b, mark.colour, level * mark.opacity) for level, b in levels.items())
    elif isinstance(mark, Dots):
        yield Discs(points, mark.colour, mark.opacity, mark.size)
        yield from [Discs(points, PAPER, 1, mark.size - 3.5)] * mark.hollow
    elif isinstance(mark, Line):
        yield Shape([points], mark.colour, mark.opacity, mark.thickness, mark.dash)
    else:
        yield Shape([points], mark.colour, mark.opacity)


def _tick_labels(axis: Axis, across: Scale, floor: float) -> tuple[list[Words], float]:
    """Return the labels along the bottom, and how deep they reach."""
    ticks = [(across(place), text) for place, text in axis.ticks]
    room = min((b[0] - a[0] for a, b in pairwise(ticks)), default=300)
    if not axis.names:
        longest = max(length(text) for _, text in ticks) + 7
        every = next(n * 10**k for k in range(9) for n in (1, 2, 5) if n * 10**k * room >= longest)
        return [Words(x, floor + 18, text) for x, text in ticks[::every]], 22
    wrapped = [(x, _wrap(text, room - 6)) for x, text in ticks]
    if all(len(lines) <= 4 and all(length(s) <= room for s in lines) for _, lines in wrapped):
        words = [
            Words(x, floor + 18 + LEADING * i, s) for x, ss in wrapped for i, s in enumerate(ss)
        ]
        return words, max((word.y for word in words), default=floor) - floor + 4
    # Names too long to stand side by side are set on end, where each needs only a line's height.
    short = [(x, text if len(text) <= 32 else f"{text[:15]}…{text[-16:]}") for x, text in ticks]
    size = min(SIZE, room * 0.95)
    words = [Words(x + size / 3, floor + 7, text, "end", size, turn=90) for x, text in short]
    return words, 12 + max(length(text) for _, text in short) * size / SIZE


def _panel(panel: Panel, left: float, top: float, width: float) -> tuple[list[Part], float]:
    """Return a panel's parts, and where it ends down the page."""
    x, y, parts = panel.x, panel.y, list[Part]()
    margin = max((length(text) + 9 for _, text in y.ticks), default=6) + 20 * bool(y.title)
    margin = max(
        margin, 68 * bool(y.ticks and y.lined)
    )  # so that the axis stays put as its numbers change
    spare = max(10, length(x.ticks[-1][1]) / 2) if x.ticks and not x.names else 8
    wide, high = width - margin - spare, panel.height
    if panel.aspect:
        high = min(high, wide / panel.aspect)
        left, wide = left + (wide - high * panel.aspect) / 2, high * panel.aspect
    left += margin
    for line in _wrap(panel.title, width - 10):
        parts.append(Words(left + wide / 2, (top := top + LEADING), line, bold=True))
    floor = top + 10 + high

    def across(value: float) -> float:
        return left + (value - x.low) / (x.high - x.low) * wide

    def up(value: float) -> float:
        return floor - (value - y.low) / (y.high - y.low) * high

    if y.ticks:
        rules = [[(left, up(place)), (left + wide, up(place))] for place, _ in y.ticks if y.lined]
        parts.append(Shape(rules, GREY, 0.25, 1))
        parts += [Words(left - 6, up(place) + 4.5, text, "end") for place, text in y.ticks]
        parts.append(Words(left - margin + 14, floor - high / 2, y.title, turn=90))
    parts += [part for mark in panel.marks for part in _parts(mark, across, up)]
    bottom = floor + 6
    if x.ticks:
        notches = [[(across(v), floor), (across(v), floor + 4)] for v, _ in x.ticks[:60]]
        parts.append(Shape([[(left, floor), (left + wide, floor)], *notches], GREY, 1, 1))
        labels, depth = _tick_labels(x, across, floor)
        parts, bottom = parts + labels, floor + depth
    for line in _wrap(x.title, width - margin):
        parts.append(Words(left + wide / 2, (bottom := bottom + LEADING) - 1, line))
    return parts, bottom + 4


def _sample(mark: Mark) -> Mark:
    """Return a mark as the key shows it, in a square from 0 to 1."""
    if isinstance(mark, Line):
        return replace(mark, x=[0, 1], y=[0.5, 0.5], opacity=max(mark.opacity, 0.4))
    if isinstance(mark, Dots):
        return replace(mark, x=[0.5], y=[0.5], size=min(max(mark.size, 6), 11))
    hollow = isinstance(mark, Bars) and mark.hollow
    return Bars([0.5], [1], mark.colour, opacity=mark.opacity, hollow=hollow)


def _key(picture: Picture, top: float, width: float) -> tuple[list[Part], float]:
    marks = (mark for panel in picture.panels for mark in panel.marks if isinstance(mark, Mark))
    named = {mark.name: mark for mark in marks if mark.name}
    parts, x, y = list[Part](), width, top
    for name, mark in named.items():
        lines = _wrap(name, width - 60)
        if x + (wide := 44 + max(map(length, lines), default=0)) > width or len(lines) > 1:
            x, y = 10, y + LEADING + 3
        parts += _parts(_sample(mark), lambda v: x + 24 * v, lambda v: y - 11 * v)  # noqa: B023
        parts += [Words(x + 30, y - 1 + LEADING * i, line, "start") for i, line in enumerate(lines)]
        x, y = width if len(lines) > 1 else x + wide, y + LEADING * (len(lines) - 1)
    return parts, y + 8


def lay_out(picture: Picture, width: float = WIDE) -> tuple[list[Part], float]:
    """Return all of a picture's parts, in the order of drawing, and its height."""
    title = _wrap(picture.title, (width - 12) / 1.27)
    parts: list[Part] = [Words(4, 18 + 19 * i, s, "start", 15, True) for i, s in enumerate(title)]
    left, top = 0.0, 19.0 * len(title) + 8
    bottom, shares = top, sum(panel.share for panel in picture.panels)
    for panel in picture.panels:
        room = width if width <= NARROW else width * panel.share / shares
        drawn, end = _panel(panel, left, top, room)
        parts, bottom = parts + drawn, max(bottom, end)
        left, top = (0, bottom + 6) if width <= NARROW else (left + room, top)
    key, height = _key(picture, bottom, width)
    return parts + key, height
