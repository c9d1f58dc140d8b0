"""One card, drawn on the background."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import colours
from bot.pictures.dice import die
from bot.pictures.long_cards.face import long_back, long_face
from bot.pictures.marks import add_mark
from bot.pictures.playing_cards import corner_radius, playing_back, playing_face
from games.presentation import Face

LIFT = 12  # of a raised card
_RAIL = 7


class Size(NamedTuple):
    width: int
    height: int  # a long card is cut off here, as if it stood in a rack
    step: int  # from one card to the next. Below `width` they overlap, and this much shows

    @property
    def overlaps(self) -> bool:
        return self.step < self.width


@lru_cache(maxsize=1024)
def card(face: Face, size: Size) -> Image.Image:
    width, height, step = size
    if face.shape == "die":
        image = die(face.corner, width, face.raised)
    elif face.shape == "playing":
        image = playing_face(face, width, height, step)
    elif size.overlaps:
        image = playing_back(width, height)
    else:
        image = _long(face, width, height + LIFT * face.raised)
    return colours.in_palette(image)


def _long(face: Face, width: int, most_height: int) -> Image.Image:
    image = long_face(face, width) if face.shape == "long" else long_back(width)
    foot = image.height
    if foot > most_height:
        image, foot = image.crop((0, 0, width, most_height)), most_height - _RAIL
        image.paste(colours.WOOD, (0, foot, width, most_height))
    if face.mark:
        add_mark(image, face.mark, (1, foot - width * 4 // 9, width - 1, foot))
    return image


@lru_cache(maxsize=16)
def outline(size: Size) -> Image.Image | None:
    """The mask of a card that may lie on another, which shows round its corners."""
    if not size.overlaps:
        return None
    mask = Image.new("1", (size.width, size.height))
    box = (0, 0, size.width - 1, size.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, corner_radius(size.width), 1)
    return mask
