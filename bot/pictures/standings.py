"""The final standings: a row for each player, with the winner's in gold."""

from collections.abc import Sequence
from math import ceil

from PIL import Image, ImageDraw

from bot.pictures import colours
from bot.pictures.layout import WIDTH
from bot.pictures.lettering import lettering

Line = tuple[int, str, int, bool]  # the place, name and score, and whether it has won

_MARGIN, _TOP = 16, 66
_ROW, _GAP, _SIZE = 54, 6, 32
_PLACE_WIDTH, _SCORE_WIDTH = 60, 130
_IN_A_COLUMN, _MOST_LINES = 5, 10


def draw_standings(title: str, all_lines: Sequence[Line]) -> Image.Image:
    lines = all_lines[:_MOST_LINES]
    columns = max(ceil(len(lines) / _IN_A_COLUMN), 1)
    rows, step = ceil(len(lines) / columns), (WIDTH - _MARGIN) // columns
    height = _TOP + rows * (_ROW + _GAP) - _GAP + _MARGIN
    image = Image.new("RGB", (WIDTH, height), colours.BACKGROUND)
    image.paste(colours.WHITE, (_MARGIN, 12), lettering(title, _SIZE, WIDTH - 2 * _MARGIN))
    for position, line in enumerate(lines):
        column, row = divmod(position, rows)
        left = _MARGIN + column * step
        _draw_line(image, left, left + step - _MARGIN, _TOP + row * (_ROW + _GAP), line)
    return image


def _draw_line(image: Image.Image, left: int, right: int, top: int, line: Line) -> None:
    place, name, score, has_won = line
    ground, ink = (colours.GOLD, colours.BLACK) if has_won else (colours.GRID, colours.PALE)
    ImageDraw.Draw(image).rounded_rectangle((left, top, right, top + _ROW), 12, ground)
    rank = lettering("★" if has_won else str(place), _SIZE)
    figure = lettering(str(score).replace("-", "−"), _SIZE, _SCORE_WIDTH)
    name_left, figure_left = left + _PLACE_WIDTH, right - _MARGIN - figure.width
    for x, words in (
        (left + (_PLACE_WIDTH - rank.width) // 2, rank),
        (name_left, lettering(name, _SIZE, figure_left - _MARGIN - name_left)),
        (figure_left, figure),
    ):
        image.paste(ink, (x, top + (_ROW - words.height) // 2), words)
