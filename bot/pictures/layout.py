"""Lays out rows of cards as people hold them, low enough to leave a screen to words and buttons."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from bot.pictures import colours
from bot.pictures.faces import LIFT, Size, card, outline
from bot.pictures.lettering import fit, lettering, line_height
from games.presentation import Face, Group, Row
from games.screen import TALLEST_PICTURE

WIDTH = 720

_MARGIN = 16
_ROOM = WIDTH - 2 * _MARGIN
_LINE_GAP = LIFT + 4  # a raised card stands in the gap above its line
_LABEL_GAP = 8
_COLUMN_GAP = 20
_MOST_LINES = 2
_LEAST_LABEL, _MOST_SIDE_LABEL = 150, 170


class Scale(NamedTuple):
    playing: Size
    long: Size
    die: Size
    words: int
    group_gap: int


SCALES = (
    Scale(Size(116, 156, 54), Size(56, 231, 57), Size(112, 112, 120), 30, 28),
    Scale(Size(100, 140, 36), Size(54, 112, 54), Size(88, 88, 94), 28, 12),
    Scale(Size(92, 128, 31), Size(50, 108, 50), Size(60, 60, 64), 26, 11),
    Scale(Size(64, 88, 28), Size(44, 84, 44), Size(52, 52, 56), 26, 10),
    Scale(Size(52, 74, 23), Size(38, 68, 38), Size(38, 38, 41), 24, 7),
)
# The scales to try, each with that of the labelled rows which lie beside a hand.
_TRIED = [(SCALES[main], SCALES[side]) for main, side in ((0, 3), (1, 3), (1, 4), (2, 4), (3, 4))]
_TRIED.append((SCALES[4], SCALES[4]))


class _Words(NamedTuple):
    text: str
    size: int
    ink: str
    room: int

    def block(self) -> "_Block":
        _shown, width = fit(self.text, self.size, self.room)
        return _Block(width, line_height(self.size), [_Piece(0, 0, self)])


class _Fan(NamedTuple):
    cards: Sequence[tuple[Face, Size]]


class _Piece(NamedTuple):
    x: int
    y: int
    content: "_Fan | _Words | _Block"


class _Block(NamedTuple):
    width: int
    height: int
    pieces: Sequence[_Piece]
    is_tidy: bool = True  # no group is cut, and no row takes more than two lines


def draw_rows(rows: Sequence[Row]) -> Image.Image:
    """A row with no label is a hand. Labelled rows that come with one are drawn smaller."""
    is_long = any(f.shape == "long" for row in rows for group in row.groups for f in group.faces)
    has_hand = not all(row.label for row in rows)
    for main, side in _TRIED:
        blocks: list[_Block] = []
        for is_aside, run in groupby(rows, lambda row: has_hand and bool(row.label)):
            if is_aside:
                blocks.append(_Layout(side, is_long).side_rows(run))
            else:
                blocks += map(_Layout(main, is_long).row, run)
        bands = [_beside(band, _COLUMN_GAP) for band in _wrap(blocks, _COLUMN_GAP)]
        page = _stack(blocks if has_hand else bands, _LINE_GAP, centred=has_hand)
        if page.is_tidy and page.height + 2 * _MARGIN <= TALLEST_PICTURE:
            break
    image = colours.blank((WIDTH, page.height + 2 * _MARGIN))
    _paste(image, page, (WIDTH - page.width) // 2, _MARGIN)
    return image


class _Layout(NamedTuple):
    scale: Scale
    is_long: bool  # then the backs are long too

    def row(self, row: Row) -> _Block:
        cards = self._lines(self._parts(row.groups, _ROOM))
        if not row.label:
            return cards
        label = self._label(row, max(cards.width, _LEAST_LABEL))
        block = _stack([label, cards], _LABEL_GAP)
        return block._replace(width=max(block.width, _LEAST_LABEL))

    def side_rows(self, rows: Iterable[Row]) -> _Block:
        """They run on like words in a line, each after its label."""
        parts: list[_Block] = []
        for row in rows:
            label = self._label(row, _MOST_SIDE_LABEL)
            groups = self._parts(row.groups, _ROOM - label.width - 2 * _LABEL_GAP)
            height = max((self._size(f).height for g in row.groups for f in g.faces), default=0)
            top = max((height - label.height) // 2, 0)
            placed = [_Piece(_LABEL_GAP, top, label)]
            heading = _Block(_LABEL_GAP + label.width, top + label.height, placed)
            parts += [_beside([heading, *groups[:1]], _LABEL_GAP), *groups[1:]]
        return self._lines(parts)

    def _label(self, row: Row, room: int) -> _Block:
        return _Words(str(row.label), self.scale.words, colours.WHITE, room).block()

    def _lines(self, parts: Sequence[_Block]) -> _Block:
        gap = self.scale.group_gap
        lines = _wrap(parts, gap)
        if len(lines) == _MOST_LINES:  # as even as they can be
            cuts = ([[*parts[:cut]], [*parts[cut:]]] for cut in range(1, len(parts)))
            lines = min(cuts, key=lambda cut: max(_width(line, gap) for line in cut))
        block = _stack([_beside(line, gap) for line in lines], _LINE_GAP, centred=True)
        return block._replace(is_tidy=block.is_tidy and len(lines) <= _MOST_LINES)

    def _parts(self, groups: Iterable[Group], room: int) -> list[_Block]:
        """A group that no line can hold is halved, with its caption under the last part."""
        parts = []
        for faces, caption in groups:
            fan, half = self._fan(faces), (len(faces) + 1) // 2
            if fan.width > room:
                halves = self._parts([Group(faces[:half]), Group(faces[half:], caption)], room)
                parts += [part._replace(is_tidy=False) for part in halves]
            elif caption:
                words = _Words(str(caption), self.scale.words, colours.GOLD, room)
                low = words.block()._replace(height=words.size)  # descenders hang in the gap
                parts.append(_stack([fan, low], 0, centred=True))
            else:
                parts.append(fan)
        return parts

    def _fan(self, faces: Sequence[Face]) -> _Block:
        cards = [(face, self._size(face)) for face in faces]
        left = width = height = 0
        for _face, size in cards:
            width, height = max(width, left + size.width), max(height, size.height)
            left += size.step
        return _Block(width, height, [_Piece(0, 0, _Fan(cards))])

    def _size(self, face: Face) -> Size:
        if face.shape == "die":
            return self.scale.die
        is_long = face.shape == "long" or (face.shape == "back" and self.is_long)
        return self.scale.long if is_long else self.scale.playing


def _paste(image: Image.Image, block: _Block, left: int, top: int) -> None:
    for x, y, content in block.pieces:
        if isinstance(content, _Block):
            _paste(image, content, left + x, top + y)
        elif isinstance(content, _Fan):
            _paste_fan(image, content, left + x, top + y)
        else:
            image.paste(_written(content), (left + x, top + y))


def _paste_fan(image: Image.Image, fan: _Fan, left: int, top: int) -> None:
    for face, size in fan.cards:
        image.paste(card(face, size), (left, top - LIFT * face.raised), outline(size))
        left += size.step


@lru_cache(maxsize=512)
def _written(words: _Words) -> Image.Image:
    mask = lettering(words.text, words.size, words.room)
    tile = Image.new("RGB", mask.size, colours.BACKGROUND)
    tile.paste(words.ink, (0, 0), mask)
    return colours.in_palette(tile)


def _wrap(blocks: Sequence[_Block], gap: int) -> list[list[_Block]]:
    lines: list[list[_Block]] = []
    used = _ROOM
    for block in blocks:
        used += gap + block.width
        if used > _ROOM:
            lines.append([])
            used = block.width
        lines[-1].append(block)
    return lines


def _width(blocks: Sequence[_Block], gap: int) -> int:
    return max(sum([block.width + gap for block in blocks]) - gap, 0)


def _beside(blocks: Sequence[_Block], gap: int) -> _Block:
    pieces: list[_Piece] = []
    x = 0
    for block in blocks:
        pieces.append(_Piece(x, 0, block))
        x += block.width + gap
    height = max((block.height for block in blocks), default=0)
    return _Block(max(x - gap, 0), height, pieces, all(block.is_tidy for block in blocks))


def _stack(blocks: Sequence[_Block], gap: int, centred: bool = False) -> _Block:
    width = max((block.width for block in blocks), default=0)
    pieces: list[_Piece] = []
    y = 0
    for block in blocks:
        pieces.append(_Piece((width - block.width) // 2 if centred else 0, y, block))
        y += block.height + gap
    return _Block(width, max(y - gap, 0), pieces, all(block.is_tidy for block in blocks))
