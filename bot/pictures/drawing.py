"""Turns a stored spec into a PNG."""

from threading import Lock

from bot.pictures.chart import draw_chart
from bot.pictures.colours import in_palette
from bot.pictures.png import png
from bot.pictures.specs import PictureSpec, rows_of
from bot.pictures.spread import WIDTH, spread

_FONT_IN_USE = Lock()  # a FreeType face serves one thread at a time


def draw(spec: PictureSpec) -> bytes:
    """May be called from any thread."""
    with _FONT_IN_USE:
        if spec["kind"] == "chart":
            chart = draw_chart(spec["title"], spec["lines"])
            return png(*chart.size, [(0, 0, in_palette(chart))])
        return png(WIDTH, *spread(rows_of(spec)))
