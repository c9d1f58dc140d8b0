"""Turns a stored spec into a PNG."""

from io import BytesIO
from threading import Lock

from PIL import Image

from bot.pictures.chart import draw_chart
from bot.pictures.colours import palette
from bot.pictures.specs import PictureSpec, rows_of
from bot.pictures.spread import draw_cards

Image.preinit()  # or the first picture would pay for importing the PNG writer

_FONT_IN_USE = Lock()  # a FreeType face serves one thread at a time


def draw(spec: PictureSpec) -> bytes:
    """May be called from any thread."""
    with _FONT_IN_USE:
        if spec["kind"] == "chart":
            image = draw_chart(spec["title"], spec["lines"])
        else:
            image = draw_cards(rows_of(spec))
        image = image.quantize(palette=palette(), dither=Image.Dither.NONE)
    png = BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()
