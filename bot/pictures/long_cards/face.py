"""A whole face: a mark at each end, a small index for learners, and the picture."""

from functools import lru_cache

from PIL import Image

from bot.pictures import colours
from bot.pictures.lettering import drawable, lettering, sign
from bot.pictures.long_cards import ends, honours, suits
from bot.pictures.long_cards.pen import HEIGHT, WIDTH, Pen
from bot.pictures.playing_cards import lattice
from games.presentation import Face
from games.scripts import to_simplified

_OVERSAMPLING = 3
_SUITS = {"条": suits.strings, "饼": suits.coins, "万": suits.myriads}
_SUIT_INKS = {"条": colours.GREEN, "饼": colours.BLUE, "万": colours.BLACK}
_SUIT_SIGNS = {"条": "‖", "饼": "●", "万": "万"}
_HONOUR_WORDS = {"千字": "1000", "红花": "red", "白花": "white"}
_SUITED = {
    numeral + suit: (suit, number)
    for suit in _SUITS
    for number, numeral in enumerate(suits.NUMERALS, 1)
}
_HONOURS = {
    "千字": (ends.thousand_end, honours.thousand),
    "红花": (ends.red_flower_end, honours.red_flower),
    "白花": (ends.white_flower_end, honours.white_flower),
}
_STAMP_HEIGHTS = {"千字": 103, "红花": 154, "白花": 154, "九条": 115}


def long_face(face: Face, width: int) -> Image.Image:
    name = to_simplified(face.name)
    image = _printed(face.name, width, face.raised).copy()
    scale = width / WIDTH
    ink = _SUIT_INKS.get(name[-1:], colours.RED)
    index = _index(
        _guessable_index(face, name) if face.corner else _chinese_index(face, name), scale
    )
    image.paste(ink, ((width - index.width) // 2, round(41 * scale - index.height / 2)), index)
    if name not in _SUITED | _HONOURS | honours.EMBLEMS:
        _write_name(image, drawable(face.name), ink)
    return image


def long_back(width: int) -> Image.Image:
    image = _printed("", width, False).copy()
    margin = width // 16
    image.paste(lattice(width - 2 * margin, image.height - 2 * margin), (margin, margin))
    return image


def _guessable_index(face: Face, name: str) -> str:
    """With the signs and words of English text. A card that is not known keeps its corner."""
    if name in _SUITED:
        suit, number = _SUITED[name]
        return f"{number}{_SUIT_SIGNS[suit]}"
    return "wild" if name in honours.EMBLEMS else _HONOUR_WORDS.get(name, face.corner)


def _chinese_index(face: Face, name: str) -> str:
    """In the script of the face's own name."""
    if name in _SUITED:
        return f"{_SUITED[name][1]}{face.name[-1]}"
    if name in honours.EMBLEMS:
        return "百搭" if face.mark == "wild" else "喜牌"
    return face.name[0] if name in _HONOURS else ""


def _index(text: str, scale: float) -> Image.Image:
    """Between the card's edges. A word is set smaller, and then narrowed."""
    size = 21 if len(text) > 2 or text in ("百搭", "喜牌") else 27
    return sign(text, round(size * scale), round(41 * scale))


@lru_cache(maxsize=256)
def _printed(written: str, width: int, raised: bool) -> Image.Image:
    name = to_simplified(written)
    size = (width * _OVERSAMPLING, width * HEIGHT // WIDTH * _OVERSAMPLING)
    image = Image.new("RGB", size, colours.BACKGROUND)
    pen = Pen(image)
    pen.box((0, HEIGHT / 2), (WIDTH - 1.5, HEIGHT), colours.CREAM, radius=6)
    _draw_end_and_picture(pen, name, written)
    end = image.crop((0, 0, image.width, image.width * ends.END_HEIGHT // WIDTH))
    image.paste(end.rotate(180), (0, image.height - end.height))
    if name in _STAMP_HEIGHTS:
        honours.stamp(pen, _STAMP_HEIGHTS[name])
    if raised:
        for inset in (1.5, 3.5, 5.5):
            pen.box((0, HEIGHT / 2), (WIDTH - inset, HEIGHT - inset), None, colours.GOLD, radius=6)
    return image.reduce(_OVERSAMPLING)


def _draw_end_and_picture(pen: Pen, name: str, written: str) -> None:
    if name in _SUITED:
        suit, number = _SUITED[name]
        ends.suited_end(pen, suit, number)
        _SUITS[suit](pen, number)
    elif name in _HONOURS:
        for draw in _HONOURS[name]:
            draw(pen)
    elif name in honours.EMBLEMS:
        ends.wild_end(pen)
        honours.wild(pen, name, written)
    else:
        ends.plain_end(pen)


def _write_name(image: Image.Image, name: str, ink: str) -> None:
    """In place of a picture, from top to bottom."""
    scale = image.width / WIDTH
    step = scale * min(38, 108 / max(len(name), 1))
    for place, character in enumerate(name):
        mask = lettering(character, max(round(0.9 * step), 1))
        down = 115 * scale + (place - (len(name) - 1) / 2) * step
        image.paste(ink, ((image.width - mask.width) // 2, round(down - mask.height / 2)), mask)
