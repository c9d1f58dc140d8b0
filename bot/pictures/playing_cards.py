"""Playing cards. All that tells them apart is in the strip at the left, which shows in a fan."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import colours
from bot.pictures.lettering import sign
from bot.pictures.marks import add_mark
from games.presentation import Face

_OVERSAMPLING = 3  # Pillow smooths letters but not shapes
_RED = ("♥", "♦", "★")
_JOKERS = ("★", "☆")  # the big one and the small one
# A jester's cap, on a square of 100: the right half of its outline, and its bells.
_CAP = ((50, 14), (58, 34), (61, 56), (70, 39), (82, 34), (91, 46), (81, 50), (76, 62), (75, 78))
_BELLS = ((50, 10), (9, 52), (91, 52))


def corner_radius(width: int) -> int:
    return width // 10


def playing_face(face: Face, width: int, height: int, strip: int) -> Image.Image:
    image = _blank(width, height, face.raised).copy()
    ink = colours.RED if face.name in _RED else colours.BLACK
    middle, room = strip / 2 + 1, strip * 4 // 5
    beside = width - strip - width // 8
    if face.name in _JOKERS:
        pitch = (height - room - 14) / 5
        for place, letter in enumerate("JOKER"):
            mask = sign(letter, round(pitch * 1.15), room)
            _centre(image, mask, ink, middle, room + 8 + pitch * (place + 0.5))
        _centre(image, _cap(room, face.name == "★"), ink, middle, 7 + room / 2)
        picture = _cap(beside, face.name == "★")
    else:
        size, top = min(strip * 5 // 4, height * 3 // 8), height // 15
        rank = sign(face.corner, size, room)
        _centre(image, rank, ink, middle, top + rank.height / 2)
        _centre(image, sign(face.name, room, room), ink, middle, top + size * 0.98 + room / 2)
        picture = sign(face.name, beside, beside) if face.name else _seal(face.corner, beside)
    _centre(image, picture, ink, width - 7 - beside / 2, height - 9 - beside / 2)
    if face.mark:
        add_mark(image, face.mark, (4, height - height // 5 - 4, strip, height - 6))
    return image


def playing_back(width: int, height: int) -> Image.Image:
    image = _blank(width, height, False).copy()
    margin = width // 12 + 1
    image.paste(lattice(width - 2 * margin, height - 2 * margin), (margin, margin))
    return image


def lattice(width: int, height: int) -> Image.Image:
    """The pattern on the back of a card."""
    image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), colours.BLUE)
    pen, (right, bottom) = ImageDraw.Draw(image), image.size
    for x in range(-bottom, right, right // 4):
        pen.line((x, 0, x + bottom, bottom), colours.PAPER, _OVERSAMPLING + 1)
        pen.line((right - x, 0, right - x - bottom, bottom), colours.PAPER, _OVERSAMPLING + 1)
    return image.reduce(_OVERSAMPLING)


def _centre(image: Image.Image, mask: Image.Image, ink: str, x: float, y: float) -> None:
    image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def _seal(rank: str, side: int) -> Image.Image:
    """It stands in for the suit, which a play may not name."""
    large = side * _OVERSAMPLING
    mask = Image.new("L", (large, large))
    ImageDraw.Draw(mask).ellipse((0, 0, large - 1, large - 1), 255)
    _centre(mask, sign(rank, large * 2 // 3, large * 3 // 5), "black", large / 2, large / 2)
    return mask.reduce(_OVERSAMPLING)


def _cap(side: int, is_filled: bool) -> Image.Image:
    """Filled for the big joker and hollow for the small one, so that they need no colour."""
    mask = Image.new("L", (200, 200))
    pen, fill, line = ImageDraw.Draw(mask), 255 * is_filled, max(7, 300 // side)
    outline = [(2 * x, 2 * y) for x, y in (*_CAP, *((100 - x, y) for x, y in reversed(_CAP)))]
    pen.polygon(outline, fill, 255, line)
    pen.rounded_rectangle((42, 164, 158, 192), 10, fill, 255, line)
    for x, y in _BELLS:
        pen.circle((2 * x, 2 * y), 17, 255)
    return mask.resize((side, side), Image.Resampling.BOX)


@lru_cache(maxsize=32)
def _blank(width: int, height: int, raised: bool) -> Image.Image:
    """With a thin rim of the background, which parts it from the card beneath."""
    image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), colours.BACKGROUND)
    box = (4, 4, image.width - 5, image.height - 5)
    radius = corner_radius(width) * _OVERSAMPLING - 3
    edge = colours.GOLD if raised else colours.PAPER
    ImageDraw.Draw(image).rounded_rectangle(box, radius, colours.PAPER, edge, 4 * _OVERSAMPLING)
    return image.reduce(_OVERSAMPLING)
