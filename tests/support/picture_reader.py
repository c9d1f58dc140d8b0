"""Reads the cards off a picture, by finding what shows of each card in its pixels."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from io import BytesIO
from itertools import product

from PIL import Image

from bot.pictures.faces import card, outline
from bot.pictures.layout import SCALES
from bot.pictures.long_cards.honours import EMBLEMS
from games.cards import RANKS
from games.changpai.cards import NATURALS, WILD
from games.changpai.names import face
from games.doudizhu.deck import DECK, faces
from games.presentation import Face
from games.scripts import to_traditional


def cards_in(png):
    """Each card that lies face up, named as it is typed. A bare rank is no card."""
    return tuple(name for name, _face in _read(png) if name)


def faces_in(png):
    return [shown for _name, shown in _read(png)]


@lru_cache(maxsize=256)
def _read(png):
    picture = Image.open(BytesIO(png))
    pixels, found = picture.tobytes(), []
    for (top_edge, width, height), names in _tiles().items():
        for edge in re.finditer(re.escape(top_edge), pixels):
            y, x = divmod(edge.start(), picture.width)
            found.append(names.get(picture.crop((x, y, x + width, y + height)).tobytes()))
    return tuple(filter(None, found))


def _always_showing(shown, size):
    """In a fan only the left strip shows, and the card beneath is seen round its corners."""
    tile, mask = card(shown, size), outline(size)
    if mask is None:
        return tile
    left = mask.crop((0, 1, size.width, 2)).getbbox()[0]
    return tile.crop((left, 1, size.step, size.height - 3))


def named_faces():
    playing = {shown: shown.corner + shown.name for shown in faces(DECK)}
    playing |= {Face("playing", rank): "" for rank in RANKS}
    naturals = product([face(kind, ()) for kind in NATURALS], ("", "general", "family"))
    wilds = product([face(WILD, ())._replace(name=name) for name in EMBLEMS], ("", "wild"))
    long = {
        shown._replace(corner=corner, name=name, mark=mark): shown.corner
        for shown, mark in (*naturals, *wilds)
        for corner, name in ((shown.corner, shown.name), ("", shown.name), _in_traditional(shown))
    }
    dice = {Face("die", number): number for number in "123456"}
    return playing | long | dice


@cache
def _tiles():
    named, tiles = named_faces(), defaultdict(dict)
    for (shown, name), scale, raised in product(named.items(), SCALES, (False, True)):
        part = _always_showing(shown._replace(raised=raised), getattr(scale, shown.shape))
        pixels = part.tobytes()
        tiles[pixels[: part.width], *part.size][pixels] = name, shown
    return tiles


def _in_traditional(shown):
    return "", to_traditional(shown.name)
