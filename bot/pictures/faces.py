"""One card, drawn on the cloth."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import colours
from bot.pictures.lettering import drawable, font
from games.presentation import Face

Size = tuple[int, int]

_OVERSAMPLING = 3  # Pillow smooths letters but not shapes
_SUIT_INKS = {"条": colours.GREEN, "饼": colours.BLUE, "万": colours.BLACK}
# A mark differs in its sign and in how its band is filled, so it survives without colour.
_MARKS = {
    "general": ("★", colours.RED, colours.PAPER),
    "family": ("☆", colours.STRAW, colours.BLACK),
    "wild": ("◆", colours.BLACK, colours.GOLD),
}


@lru_cache(maxsize=256)
def card(face: Face, size: Size) -> Image.Image:
    """The tile is shared between pictures: paste it, and never draw on it."""
    if face.shape == "back":
        return _back(size)
    tile = _blank(size, face.raised, face.mark).copy()
    pen = ImageDraw.Draw(tile)
    width, height = size
    if face.shape == "playing":
        _write_playing(pen, face, size)
    else:
        _write_long(pen, face, size)
    if face.mark:
        sign, _band, ink = _MARKS[face.mark]
        pen.text((width / 2, height * 0.885), sign, ink, font(round(height * 0.17)), anchor="mm")
    return tile


def _write_playing(pen: ImageDraw.ImageDraw, face: Face, size: Size) -> None:
    width, height = size
    ink = colours.RED if face.name in ("♥", "♦") else colours.BLACK
    rank, suit = font(round(width * 0.56)), font(round(width * 0.62))
    pen.text((width * 0.1, height * 0.41), drawable(face.corner), ink, rank, anchor="ls")
    pen.text((width * 0.6, height * 0.7), drawable(face.name), ink, suit, anchor="mm")


def _write_long(pen: ImageDraw.ImageDraw, face: Face, size: Size) -> None:
    width, height = size
    name = drawable(face.name)
    ink = _SUIT_INKS.get(name[-1:], colours.RED)
    index = font(round(width * 0.5))
    pen.text((width * 0.13, height * 0.19), drawable(face.corner), ink, index, anchor="ls")
    pen.line((width * 0.13, height * 0.235, width * 0.87, height * 0.235), ink)
    step = height * 0.51 / max(len(name), 2)
    letters = font(round(min(width * 0.72, step * 0.96)))
    for place, character in enumerate(name):
        middle = height * 0.505 + (place - (len(name) - 1) / 2) * step
        pen.text((width / 2, middle), character, ink, letters, anchor="mm")


@lru_cache(maxsize=64)
def _blank(size: Size, raised: bool, mark: str) -> Image.Image:
    width, height = (side * _OVERSAMPLING for side in size)
    image = Image.new("RGB", (width, height), colours.CLOTH)
    pen = ImageDraw.Draw(image)
    box, radius = (0, 0, width - 1, height - 1), width // 8
    pen.rounded_rectangle(box, radius, colours.PAPER)
    if mark:
        band = (0, height * 0.785, width - 1, height - 1)
        pen.rounded_rectangle(band, radius, _MARKS[mark][1], corners=(False, False, True, True))
    edge, thickness = (colours.GOLD, 4) if raised else (colours.PAPER, 2)
    pen.rounded_rectangle(box, radius, None, edge, thickness * _OVERSAMPLING)
    return image.reduce(_OVERSAMPLING)


def _back(size: Size) -> Image.Image:
    tile = _blank(size, False, "").copy()
    margin = size[0] // 12
    width, height = ((side - 2 * margin) * _OVERSAMPLING for side in size)
    lattice = Image.new("RGB", (width, height), colours.BLUE)
    pen = ImageDraw.Draw(lattice)
    for x in range(-height, width, width // 4):
        pen.line((x, 0, x + height, height), colours.PAPER, _OVERSAMPLING + 1)
        pen.line((width - x, 0, width - x - height, height), colours.PAPER, _OVERSAMPLING + 1)
    tile.paste(lattice.reduce(_OVERSAMPLING), (margin, margin))
    return tile
