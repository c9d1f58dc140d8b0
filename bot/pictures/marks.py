"""The band on a card that counts for more. Its sign and its filling tell it without colour."""

from PIL import Image

from bot.pictures import colours
from bot.pictures.lettering import sign

_MARKS = {
    "general": ("★", colours.RED, colours.PAPER),
    "family": ("☆", colours.GOLD, colours.BLACK),
    "wild": ("◆", colours.BLACK, colours.GOLD),
}


def add_mark(image: Image.Image, mark: str, box: tuple[int, int, int, int]) -> None:
    text, ground, ink = _MARKS[mark]
    left, top, right, bottom = box
    image.paste(ground, box)
    mask = sign(text, min(bottom - top, right - left) - 2, right - left)
    image.paste(ink, ((left + right - mask.width) // 2, (top + bottom - mask.height) // 2), mask)
