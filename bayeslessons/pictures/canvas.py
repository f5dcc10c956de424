"""A picture that is drawn once, and then only has its moving marks repainted."""

import io
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from bayeslessons.pictures import style

# A scene draws the fixed parts on a figure, and makes its moving marks with animated=True. It
# returns a function that moves them to the controls' values and describes the result in words.
Scene = Callable[[Figure], Callable[..., str]]


@cache
def _palette() -> Image.Image:
    """Return the course's colours, each fading to white, and their blends with one another."""
    colours = np.array([to_rgb(colour) for colour in style.COLOURS])
    fades = [1 + (colours - 1) * strength for strength in np.linspace(1, 0, 15, endpoint=False)]
    blends = (colours[:, None] + colours).reshape(-1, 3) / 2
    levels = np.rint(255 * np.vstack([np.ones((1, 3)), *fades, blends])).astype(np.uint8)
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels.tobytes())
    return palette


class Canvas:
    """A scene on a kept figure, with a copy of the pixels that never move."""

    def __init__(self, scene: Scene) -> None:
        with style.look():
            self._figure = style.new_figure()
            self._agg: Any = self._figure.canvas
            self.show = scene(self._figure)
        moving = self._figure.findobj(Artist.get_animated)
        self._moving = sorted(moving, key=Artist.get_zorder)
        self._backgrounds: dict[Any, Any] = {}  # one for each scale that the axes have had

    def png(self, *, empty: bool = False) -> bytes:
        """Return the current picture, or the bare axes."""
        figure, canvas = self._figure, self._agg
        limits = tuple(axes.viewLim.bounds for axes in figure.axes)
        if limits not in self._backgrounds:
            with style.look():
                canvas.draw()
            figure.set_layout_engine("none")
            self._backgrounds[limits] = canvas.copy_from_bbox(figure.bbox)
        canvas.restore_region(self._backgrounds[limits])
        for mark in [] if empty else self._moving:
            figure.draw_artist(mark)
        pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        # A PNG with a palette takes a third of the time to write, and less to send and decode.
        indexed = pixels.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)
        file = io.BytesIO()
        indexed.save(file, format="png", compress_level=1)
        return file.getvalue()
