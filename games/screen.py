"""How tall a message is on a phone, in the pixels of `tools/phone.py`, with no need of its fonts.

The widths are rounded up, so a message that fits here fits there.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

ONE_SCREEN = 1250  # what the phone's own bars leave
LINE, BUTTON_ROW, PADDING = 40, 70, 40
TALLEST_PICTURE = 380  # a third of the screen. Only a freak, such as seven kongs, needs more

_ROOM = 680
_WIDTHS = {
    character: width
    for width, characters in {
        7: " ",
        10: "',.:;Iijl|·›",
        13: "!()-/[\\]frt{}",
        16: "*?csz»“”–",
        18: '"#$+0123456789<=>EFJLVYZ^_aegkvxy~−',
        20: "ABCKPRSTX`bdhnopqu",
        23: "&DGHNOQU",
    }.items()
    for character in characters
}
_FULL_WIDTH, _EMOJI_WIDTH = 30, 36
_EMOJI = re.compile("[\u23e9-\u23fa\u2b00-\u2bff\u2705\U0001f000-\U0001faff]")
_WORD = re.compile(r"[\u3000-\u9fff][，。：、！？）]?|[^\s·“”\u3000-\U0001faff]{1,32}|.")


def height(lines: Iterable[str], button_rows: int = 0, picture: int = 0) -> int:
    return picture + PADDING + sum(map(line_height, lines)) + button_rows * BUTTON_ROW


@lru_cache(maxsize=4096)
def line_height(line: str) -> int:
    """Of one line of text, which may wrap."""
    if not line:
        return LINE // 2
    if _width(line) <= _ROOM:
        return LINE
    rows, used = 1, 0
    for word in _WORD.findall(line):
        used += (width := _width(word))
        if used > _ROOM:
            rows, used = rows + 1, 0 if word.isspace() else width
    return rows * LINE


def _width(text: str) -> int:
    return sum(map(_character_width, text))


@lru_cache(maxsize=8192)
def _character_width(character: str) -> int:
    return _WIDTHS.get(character, _EMOJI_WIDTH if _EMOJI.match(character) else _FULL_WIDTH)
