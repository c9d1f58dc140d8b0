"""Turns a stored spec into a PNG."""

from bot.pictures.chart import draw_chart
from bot.pictures.colours import in_palette
from bot.pictures.png import png
from bot.pictures.specs import PictureSpec, rows_of
from bot.pictures.spread import WIDTH, spread


def draw(spec: PictureSpec) -> bytes:
    """For one thread at a time, as the font is."""
    if spec["kind"] == "chart":
        chart = draw_chart(spec["title"], spec["lines"])
        return png(*chart.size, [(0, 0, in_palette(chart))])
    return png(WIDTH, *spread(rows_of(spec)))
