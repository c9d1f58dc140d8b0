"""Words in pictures. What the font lacks is respelled or left out, never drawn as a box."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONT = Path(__file__).parent / "font" / "cards.otf"

_MOST_CHARACTERS = 80
_UNASSIGNED = "\U0010ffff"
# Letters that Unicode does not take apart into a plain letter and an accent.
_STROKED = str.maketrans("łŁıħĦ", "lLihH")


@lru_cache(maxsize=48)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


def has_glyph(character: str) -> bool:
    return " " <= character <= "~" or _probe(character) != _missing_glyph()


def drawable(text: str) -> str:
    """The text without unknown accents and emoji, and with `…` for each run of unknown letters."""
    composed = unicodedata.normalize("NFC", text[:_MOST_CHARACTERS])
    return " ".join(re.sub("…( ?…)+", "…", "".join(map(_respell, composed))).split())


@lru_cache(maxsize=512)
def fit(text: str, size: int, most_width: int) -> tuple[str, int]:
    """A drawable line and its width. It is shortened in the middle: both ends carry meaning."""
    whole = shown = drawable(text)
    kept = len(whole)
    while kept and (width := font(size).getlength(shown)) > most_width:
        kept = min(kept - 1, int(kept * most_width / width) + 1)
        shown = whole[: (kept + 1) // 2].rstrip() + "…" + whole[len(whole) - kept // 2 :].lstrip()
    return shown, round(font(size).getlength(shown))


@lru_cache(maxsize=512)
def lettering(text: str, size: int, most_width: int = 720) -> Image.Image:
    """One line as a mask."""
    shown, width = fit(text, size, most_width)
    mask = Image.new("L", (width, line_height(size)))
    ImageDraw.Draw(mask).text((0, size), shown, 255, font(size), anchor="ls")
    return mask


@lru_cache(maxsize=256)
def sign(text: str, size: int, room: int) -> Image.Image:
    """The ink alone. What is too wide, as 10 is, is made narrower and keeps its height."""
    mask = lettering(text, size)
    mask = mask.crop(mask.getbbox())
    return mask.resize((room, mask.height)) if mask.width > room else mask


def line_height(size: int) -> int:
    return size * 13 // 10


@cache
def _missing_glyph() -> bytes:
    return _probe(_UNASSIGNED)


def _probe(character: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((0, 0), character, 255, font(16))
    return image.tobytes()


def _respell(character: str) -> str:
    if character.isspace():
        return " "
    if character.isprintable() and has_glyph(character):
        return character
    parts = unicodedata.normalize("NFKD", character).translate(_STROKED)
    known = "".join(part for part in parts if part.isalnum() and has_glyph(part))
    return known or ("…" if character.isalnum() else "")
